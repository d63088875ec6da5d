"""Ordinary bank lines, such as charges and our own funding, and what people and rules say that they are."""

from datetime import datetime

from msgspec import Struct

from domain import ledger
from domain.ids import slot_of
from domain.ledger import Entry, Posting


class Explanation(Struct, frozen=True):
    """Some bank lines that are posted to `account`, or that a journal has posted."""

    id: int
    currency: str
    account: str | None
    journal_id: str | None
    rule_id: int | None
    memo: str
    asked_by: str
    approved_by: str | None
    made_at: datetime
    lines: int  # 0 once it is undone
    amount: int  # their sum; money out is negative


def posting(explanation: Explanation, *, postings: int, booked: int, now: datetime) -> Posting:
    """What leads from the explanation's postings so far to the sum of the lines that it has now."""
    if explanation.account is None:
        raise ValueError(f"explanation {explanation.id} links a journal, and posts nothing itself")
    amount, subject = explanation.amount - booked, f"explanation:{explanation.id}"
    entries = Entry(ledger.BANK, amount), Entry(explanation.account, -amount)
    kind, memo = "bank_line_correction", f"takes lines back from: {explanation.memo}"
    if not postings:
        kind = "bank_line"
        memo = f"{explanation.memo}; asked by {explanation.asked_by}, approved by {explanation.approved_by}"
    return Posting(f"{subject}:{postings + 1}", kind, slot_of(subject), explanation.currency, now, entries, memo)
