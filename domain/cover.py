"""Whether the money that we hold covers the money that is other people's."""

from collections.abc import Iterable

from domain import ledger

_HELD = {ledger.BANK: "cash", ledger.RECEIVABLE: "receivables"}
_OWED = {
    ledger.SELLER: "sellers",
    ledger.PAYOUTS_IN_TRANSIT: "sellers",
    ledger.WALLET: "wallets",
    ledger.REFUNDS_PAYABLE: "refunds",
    ledger.DISPUTES_HELD: "disputes",
    ledger.SUSPENSE: "suspense",
    ledger.GST_PAYABLE: "tax",
    ledger.TCS_PAYABLE: "tax",
    ledger.TDS_PAYABLE: "tax",
}
SURPLUS = "surplus"


def cover(balances: Iterable[tuple[str, int, int]]) -> dict[str, int]:
    """Takes each account, or family of accounts, with its debit balances and its credit balances.

    What one seller owes us pays no other seller, and a tax credit is not cash, so neither counts.
    """
    held, owed = dict.fromkeys(_HELD.values(), 0), dict.fromkeys(_OWED.values(), 0)
    for account, debit, credit in balances:
        family = "".join(account.partition(":")[:2])
        if family in _HELD:
            held[_HELD[family]] += debit - credit
        elif family in _OWED:
            owed[_OWED[family]] += credit
    return held | owed | {SURPLUS: sum(held.values()) - sum(owed.values())}
