"""What each bank account's ledger account should hold, given its statements, and why it differs from the bank."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple

from domain import ledger
from domain.ids import slot_of
from domain.ledger import Entry, Posting


class BankAccount(NamedTuple):
    id: int
    currency: str
    number: str | None
    first_day: date | None  # None, like `last_day`, once all its statements are withdrawn
    last_day: date | None
    opening: int
    closing: int
    unexplained_lines: int
    unexplained: int
    postings: int
    assigned: int  # what runs have moved to it from `bank`

    @property
    def name(self) -> str:
        return ledger.bank_account(self.id)


class JournalEntry(NamedTuple):
    """What a journal put in `bank` or in one bank account, less what its reversal took back."""

    journal_id: str
    account: str
    currency: str
    amount: int
    linked: int  # the sum of the bank lines that are linked to it
    is_opening: bool
    posted_at: datetime
    memo: str

    @property
    def unlinked(self) -> int:
        return self.amount - self.linked


class BankBook:
    """The bank accounts of one currency, with the journals that touch them."""

    def __init__(self, currency: str, accounts: list[BankAccount], entries: list[JournalEntry]) -> None:
        self.currency, self.accounts, self.entries = currency, accounts, entries
        loaded: Counter[str] = Counter()
        for entry in entries:
            loaded[entry.account] += entry.unlinked if entry.is_opening else 0
        needs = {each.name: each.opening - loaded[each.name] for each in accounts}
        self._shares = _shares_of(loaded[ledger.BANK], needs)
        # By account: the statements' opening balance, less what the books have of it.
        self.opening_not_loaded = {name: need - self._shares[name] for name, need in needs.items()}
        self.opening_not_loaded[ledger.BANK] = self._shares.total() - loaded[ledger.BANK]

    def to_assign(self, account: BankAccount) -> int:
        """Explained lines are counted by the balances, so those that have gone to the archive count too."""
        explained = account.closing - account.opening - account.unexplained
        there_already = sum(entry.linked for entry in self.entries if entry.account == account.name)
        return explained + self._shares[account.name] - there_already - account.assigned

    def assignment(self, account: BankAccount, now: datetime) -> Posting | None:
        if not (amount := self.to_assign(account)):
            return None
        reference = f"{account.name}:{self.currency}:{account.postings + 1}"
        entries = Entry(account.name, amount), Entry(ledger.BANK, -amount)
        memo = f"explained lines up to {account.last_day}" if account.last_day else "its statements are withdrawn"
        return Posting(reference, ledger.BANK_ASSIGNMENT, slot_of(account.name), self.currency, now, entries, memo)


def _shares_of(loaded: int, needs: dict[str, int]) -> Counter[str]:
    """Which accounts an opening balance of plain `bank` is for: all, the one with that very figure, or the first."""
    if loaded == sum(needs.values()):
        return Counter(needs)
    shares: Counter[str] = Counter()
    for name in sorted(needs, key=lambda name: needs[name] != loaded):
        low, high = sorted((0, needs[name]))
        shares[name] = min(max(loaded - shares.total(), low), high)
    return shares
