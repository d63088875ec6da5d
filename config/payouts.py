from typing import Annotated

from msgspec import Meta

from config.section import DAY, Bps, Section

Days = Annotated[int, Meta(ge=0, le=366)]


class Payouts(Section):
    provider: str | None = None
    hold_days: Days = 2
    reserve_bps: Bps = 0
    reserve_days: Days = 30
    cooling_off: Annotated[float, Meta(ge=0, le=30 * DAY)] = DAY  # before an unapproved change of bank account counts
