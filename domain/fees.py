"""Our fee and the taxes: which rates apply, and how a seller's share of a sale divides."""

from bisect import insort
from datetime import datetime

from msgspec import Struct

from domain.money import WHOLE_BPS, portion

RATE_NAMES = ("platform_bps", "gst_bps", "tcs_bps", "tds_bps")


class Rates(Struct, frozen=True, array_like=True, gc=False):
    platform_bps: int = 0
    gst_bps: int = 0  # on our fee
    tcs_bps: int = 0  # on the taxable amount
    tds_bps: int = 0  # on the taxable amount

    @property
    def exceed_the_sale(self) -> bool:
        fee_with_gst = self.platform_bps * (WHOLE_BPS + self.gst_bps)
        return fee_with_gst + (self.tcs_bps + self.tds_bps) * WHOLE_BPS > WHOLE_BPS**2

    def __str__(self) -> str:
        return f"fee {self.platform_bps} gst {self.gst_bps} tcs {self.tcs_bps} tds {self.tds_bps} bps"


class Deductions(Struct, frozen=True, array_like=True, gc=False):
    fee: int = 0
    gst: int = 0
    tcs: int = 0
    tds: int = 0

    @property
    def total(self) -> int:
        return self.fee + self.gst + self.tcs + self.tds


def _within(amount: int, fee: int, gst: int, tcs: int, tds: int) -> Deductions:
    """Rounding each part up must not take more than there is."""
    fee = min(fee, amount)
    gst = min(gst, amount - fee)
    tcs = min(tcs, amount - fee - gst)
    return Deductions(fee, gst, tcs, min(tds, amount - fee - gst - tcs))


def deduct(amount: int, taxable_amount: int, rates: Rates) -> Deductions:
    """Each part is rounded half up, and the seller gets the rest."""
    fee = portion(amount, rates.platform_bps, WHOLE_BPS)
    return _within(
        amount,
        fee,
        portion(fee, rates.gst_bps, WHOLE_BPS),
        portion(taxable_amount, rates.tcs_bps, WHOLE_BPS),
        portion(taxable_amount, rates.tds_bps, WHOLE_BPS),
    )


def still_deducted(taken: Deductions, amount: int, given_back: int, *, return_fee: bool) -> Deductions:
    """What stands after `given_back` of a sale is returned. It rests on the running total, so it ends at zero."""
    if given_back == 0:
        return taken
    parts = (part - portion(part, given_back, amount) for part in (taken.fee, taken.gst, taken.tcs, taken.tds))
    left = _within(amount - given_back, *parts)
    return left if return_fee else Deductions(taken.fee, taken.gst, left.tcs, left.tds)


class RateRule(Struct, frozen=True, kw_only=True):
    """From `effective_from`, the rates that it names replace the flat ones for a seller, a method, both or all."""

    seller_id: str | None = None
    method: str | None = None
    effective_from: datetime
    platform_bps: int | None = None
    gst_bps: int | None = None
    tcs_bps: int | None = None
    tds_bps: int | None = None


class RateCard:
    def __init__(self, flat: Rates) -> None:
        self._flat = flat
        self._rules: dict[tuple[str | None, str | None], list[RateRule]] = {}

    def add(self, rule: RateRule) -> None:
        """Of two rules with the same scope and date, the one added later wins."""
        insort(self._rules.setdefault((rule.seller_id, rule.method), []), rule, key=lambda each: each.effective_from)

    def rates(self, seller_id: str, method: str, at: datetime) -> Rates:
        """For each rate, the narrowest scope that names it wins, and within a scope the latest rule in force."""
        if not self._rules:
            return self._flat
        values = {name: getattr(self._flat, name) for name in RATE_NAMES}
        for scope in ((None, None), (None, method), (seller_id, None), (seller_id, method)):
            for rule in self._rules.get(scope, ()):
                if rule.effective_from <= at:
                    values |= {name: bps for name in RATE_NAMES if (bps := getattr(rule, name)) is not None}
        return Rates(**values)
