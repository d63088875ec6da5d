from datetime import date, time
from typing import Annotated

from msgspec import Meta

from config.section import Amount, Section


class Settlement(Section):
    """A gateway's settlement cycle."""

    after_days: Annotated[int, Meta(ge=0, le=60)] = 2  # bank working days
    cut_off: Annotated[time, Meta(tz=False)] | None = None  # what moves from then on counts on the next day
    fee_tolerance: Amount = 1  # gateways round their fee in different ways
    shared_account: bool = False  # another system takes payments too, so a settlement may be mostly not ours


class Recon(Section):
    bank_account: Annotated[str, Meta(pattern="[0-9]", max_length=64)] | None = None  # if statements hide it
    holidays: frozenset[date] = frozenset()  # besides Sundays and second and fourth Saturdays
