from typing import Annotated

from msgspec import Meta

from config.section import Bps, Section
from domain.money import MAX_AMOUNT

Days = Annotated[int, Meta(ge=0, le=366)]


class Payouts(Section):
    provider: str | None = None
    hold_days: Days = 2
    reserve_bps: Bps = 0
    reserve_days: Days = 30
    min_amount: Annotated[int, Meta(ge=100, le=MAX_AMOUNT)] = 100  # RazorpayX refuses less than a rupee
