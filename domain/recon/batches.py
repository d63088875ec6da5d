"""Which bank lines paid a settlement batch, and what a paid batch posts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from msgspec import Struct

from domain import ledger
from domain.ids import slot_of
from domain.ledger import Entry, Posting
from domain.money import display
from domain.recon.cycle import Cycle

LIKELY_WITHIN_DAYS = 5  # of the settlement's date, for a credit that has its amount and not its UTR


class Batch(Struct, kw_only=True):
    id: int
    gateway: str
    settlement_id: str
    currency: str
    settled_on: date
    utr_tokens: list[str]
    net: int
    fees: int
    tax: int
    credited: int  # by the bank lines that are matched to it
    waived: int  # what two people have said that no bank line will bring
    cleared: int  # what its lines take off the receivable
    paid_file_id: int  # 0 if the bank has paid for none of its lines
    postings: int
    booked: tuple[Entry, ...]
    case_kind: str | None

    @property
    def due(self) -> int:
        return self.net - self.credited - self.waived

    @property
    def subject_id(self) -> str:
        return f"batch:{self.id}"


class BankEntry(NamedTuple):
    """A bank line that nothing explains yet."""

    id: int
    booked_on: date
    amount: int
    currency: str
    tokens: list[str]


class Credit(NamedTuple):
    batch_id: int
    bank_line_id: int
    amount: int


class Bank:
    """The unexplained bank lines, as batches take them."""

    def __init__(self, lines: Sequence[BankEntry]) -> None:
        self._taken: set[int] = set()
        self._found: defaultdict[tuple[str, str | int], list[BankEntry]] = defaultdict(list)
        for line in lines:
            clues: list[str | int] = [line.amount, *line.tokens]
            for clue in clues:
                self._found[line.currency, clue].append(line)

    def _free(self, currency: str, clues: Sequence[str | int]) -> list[BankEntry]:
        found = {line.id: line for clue in clues for line in self._found.get((currency, clue), ())}
        return [found[each] for each in sorted(found.keys() - self._taken)]

    def naming(self, batch: Batch) -> list[BankEntry]:
        return self._free(batch.currency, batch.utr_tokens)

    def resembling(self, batch: Batch) -> list[BankEntry]:
        alike = self._free(batch.currency, [batch.due])
        return [line for line in alike if abs((line.booked_on - batch.settled_on).days) <= LIKELY_WITHIN_DAYS]

    def pay(self, batches: Sequence[Batch]) -> Iterator[tuple[list[Batch], list[Credit]]]:
        """The batches that are paid together, with their credits. Both the UTR and the amount must agree."""
        sharing = defaultdict(list)
        for batch in batches:
            for token in batch.utr_tokens:
                sharing[batch.currency, token].append(batch)
        negative = [batch for batch in batches if batch.due < 0]
        for batch in batches:
            if not batch.due or not (named := self.naming(batch)):
                continue
            alike = {each.id: each for token in batch.utr_tokens for each in sharing[batch.currency, token] if each.due}
            debts = [each for each in negative if each is not batch and _may_be_deducted(each, batch)]
            groups = [[batch], list(alike.values()), [batch, *debts], *([batch, debt] for debt in debts)]
            if paid := _all_lines_for(batch, named) or _one_line_for(groups, named):
                group, credits = paid
                self._taken.update(credit.bank_line_id for credit in credits)
                for each in group:
                    each.credited += each.due
                yield paid


def _may_be_deducted(debt: Batch, batch: Batch) -> bool:
    is_same_account = (debt.gateway, debt.currency) == (batch.gateway, batch.currency)
    return is_same_account and debt.due < 0 and debt.settled_on <= batch.settled_on


def _one_line_for(groups: list[list[Batch]], named: list[BankEntry]) -> tuple[list[Batch], list[Credit]] | None:
    """A credit that the bank has taken back pays nothing."""
    amounts = Counter(line.amount for line in named)
    for group in groups:
        total = sum(batch.due for batch in group)
        if amounts[total] > amounts[-total]:
            line = next(line for line in named if line.amount == total)
            return group, [Credit(batch.id, line.id, batch.due) for batch in group]
    return None


def _all_lines_for(batch: Batch, named: list[BankEntry]) -> tuple[list[Batch], list[Credit]] | None:
    if sum(line.amount for line in named) != batch.due:
        return None
    return [batch], [Credit(batch.id, line.id, line.amount) for line in named]


def finding(batch: Batch, bank: Bank, cycle: Cycle, statements_reach: date | None) -> tuple[str, str] | None:
    """The case that an unpaid batch needs, if its money is not simply on its way."""
    what = f"{batch.gateway}'s settlement {batch.settlement_id} (batch {batch.id}) is for "
    what += display(batch.net, batch.currency)
    if named := bank.naming(batch):
        lines = ", ".join(f"line {line.id} for {display(line.amount, line.currency)}" for line in named[:5])
        return "bank_amount_differs", f"{what}, but the bank has its UTR on {lines}"
    if alike := bank.resembling(batch):
        lines = ", ".join(f"line {line.id} of {line.booked_on}" for line in alike[:5])
        command = f"hisaab recon confirm {batch.id} {alike[0].id}"
        return "bank_credit_to_confirm", f"{what}. The bank has that, without the UTR, on {lines}. If right: {command}"
    if batch.postings:
        how = "now, but the bank paid" if batch.paid_file_id else "and the bank took a credit back, which leaves"
        return "bank_amount_differs", f"{what} {how} {display(batch.credited, batch.currency)}"
    if statements_reach and statements_reach > cycle.next_working_day(batch.settled_on):
        return "bank_credit_missing", f"{what}, and the bank's statements up to {statements_reach} do not have it"
    return None


def position(batch: Batch) -> tuple[Entry, ...]:
    """Where a batch's money belongs. What the bank brought and our books did not expect is suspense."""
    if batch.due:  # it is unpaid, perhaps after a recall: what the bank has kept is only on account
        entries = [Entry(ledger.BANK, batch.credited), Entry(ledger.RECEIVABLE + batch.gateway, -batch.credited)]
        return tuple(entries) if batch.credited else ()
    entries = [
        Entry(ledger.BANK, batch.credited),
        Entry(ledger.GATEWAY_FEES, batch.fees),
        Entry(ledger.GST_INPUT, batch.tax),
        Entry(ledger.RECEIVABLE + batch.gateway, -batch.cleared),
    ]
    entries.append(Entry(ledger.SUSPENSE, -sum(entry.amount for entry in entries)))
    return tuple(entry for entry in entries if entry.amount)


def posting(batch: Batch, now: datetime) -> Posting | None:
    """What leads from the batch's postings so far to its position, as when it grows or is recalled."""
    if not (entries := ledger.difference(position(batch), batch.booked)):
        return None
    kind = "settlement_correction" if batch.postings else "settlement"
    reference, slot = f"settlement:{batch.id}:{batch.postings + 1}", slot_of(batch.subject_id)
    memo = f"{batch.gateway} {batch.settlement_id} of {batch.settled_on}"
    return Posting(reference, kind, slot, batch.currency, now, entries, memo)
