"""What a posting adds to a seller's monthly GST, TCS and TDS, and to their bases."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from domain import ledger
from domain.ledger import Entry
from domain.money import portion
from domain.payments.model import Split

_DEDUCTIONS = {
    ledger.FEE_INCOME: "fee",
    ledger.GST_PAYABLE: "gst",
    ledger.TCS_PAYABLE: "tcs",
    ledger.TDS_PAYABLE: "tds",
}


class TaxFigures(Struct, gc=False):
    sales: int = 0  # what buyers paid
    returns: int = 0  # refunds and disputes, less those that were undone
    taxable_sales: int = 0
    taxable_returns: int = 0
    fee: int = 0  # these four are net of returns
    gst: int = 0
    tcs: int = 0
    tds: int = 0
    fee_returned: int = 0  # these two need credit notes
    gst_returned: int = 0
    late_postings: int = 0  # they occurred in a month that had closed

    def add(self, other: "TaxFigures") -> None:
        for name in FIGURES:
            setattr(self, name, getattr(self, name) + getattr(other, name))


FIGURES: tuple[str, ...] = TaxFigures.__struct_fields__


class Tally:
    """Figures by month, seller and currency. A posting counts in the month in which it occurred, or in `first_open`
    if that month had closed when it was booked."""

    def __init__(self, first_open: str) -> None:
        self._first_open = first_open
        self.totals: defaultdict[tuple[str, str, str], TaxFigures] = defaultdict(TaxFigures)

    def add(
        self,
        month: str,
        currency: str,
        kind: str,
        entries: Sequence[Entry],
        splits: Sequence[Split],
        earlier: Sequence[Entry],
    ) -> None:
        """`splits` and `earlier` are the terms and the earlier entries of the posting's payment, if it has one."""
        by_seller: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.seller_id and (splits or entry.account in _DEDUCTIONS):
                by_seller[entry.seller_id].append(entry)
        terms = {split.seller_id: split for split in splits}
        for seller_id, own in by_seller.items():
            figures = self.totals[max(month, self._first_open), seller_id, currency]
            figures.late_postings += month < self._first_open
            credited = {_DEDUCTIONS[entry.account]: -entry.amount for entry in own if entry.account in _DEDUCTIONS}
            for name, amount in credited.items():
                setattr(figures, name, getattr(figures, name) + amount)
            if split := terms.get(seller_id):
                gross = -sum([entry.amount for entry in own])
                before = -sum([entry.amount for entry in earlier if entry.seller_id == seller_id])
                taxable = _taxable(split, before + gross) - _taxable(split, before)
                if kind in ("capture", "capture_reversed"):
                    figures.sales += gross
                    figures.taxable_sales += taxable
                else:
                    figures.returns -= gross
                    figures.taxable_returns -= taxable
                    figures.fee_returned -= credited.get("fee", 0)
                    figures.gst_returned -= credited.get("gst", 0)


def _taxable(split: Split, standing: int) -> int:
    """It rests on what still stands of the sale, so a series of refunds ends at exactly zero."""
    return portion(split.taxable_amount, standing, split.amount)
