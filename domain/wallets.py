"""A buyer has money in the wallet or a debt, and never both.

A dispute or a journal may take more out of a wallet than it holds. The rest is the buyer's debt, which the next
money to reach the wallet pays off. The wallet's lane books each such set-off beside the posting that calls for it.
"""

from msgspec import Struct

from domain import ledger
from domain.ledger import Entry, Posting


class Wallet(Struct, gc=False):
    balance: int
    debt: int


def debt_account(wallet_account: str) -> str:
    return ledger.BUYER_DEBT + wallet_account.removeprefix(ledger.WALLET)


def set_off_reference(posting: Posting) -> str:
    return f"{posting.reference}:setoff"


def apply(wallet: Wallet, account: str, posting: Posting) -> list[Posting]:
    """Updates `wallet`, and returns the posting with any set-off, in the order that keeps both accounts above zero."""
    balance = wallet.balance - sum(entry.amount for entry in posting.entries if entry.account == account)
    debt = wallet.debt + sum(entry.amount for entry in posting.entries if entry.account == debt_account(account))
    wallet.balance, wallet.debt = max(balance - debt, 0), max(debt - balance, 0)
    if not (lent := wallet.balance - balance):
        return [posting]
    entries = (Entry(debt_account(account), lent), Entry(account, -lent))
    reference = set_off_reference(posting)
    set_off = Posting(reference, ledger.WALLET_SET_OFF, posting.slot, posting.currency, posting.occurred_at, entries)
    return [set_off, posting] if lent > 0 else [posting, set_off]
