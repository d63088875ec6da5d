from typing import Annotated

from msgspec import Meta

from config.section import Section


class Settlement(Section):
    """A gateway's settlement cycle."""

    after_days: Annotated[int, Meta(ge=0, le=60)] = 2  # bank working days


class Recon(Section):
    bank_account: str | None = None
