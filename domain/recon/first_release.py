"""Takes a file out of what 0.1.0 stored of an account, for which it kept one stretch and no file's own balances."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from domain.recon.coverage import Coverage
from domain.statements import BankLine


def without(
    stored: Coverage, lines: Sequence[BankLine], keys: Sequence[str], other_days: tuple[date, date] | None
) -> tuple[list[Coverage], list[str]] | None:
    """What remains, and the keys of `lines`. None unless they lie at the ends, where each file added its own.

    A key is `day/currency/amount/balance/count`, so the balances lead from each end along the file's lines.
    `other_days` are the first and last on which other files have lines, if they have any.
    """
    unused, used = defaultdict(list), []
    for key in sorted(keys):
        day, _, amount, balance, *count = key.split("/")
        if count:
            unused[date.fromisoformat(day), int(amount), int(balance)].append(key)
    first_day, last_day = other_days or (date.min, date.min)
    rest, opening, closing = list(lines), stored.opening, stored.closing
    while rest and rest[-1].booked_on >= last_day and (found := unused[rest[-1].booked_on, rest[-1].amount, closing]):
        used.append(found.pop())
        closing -= rest.pop().amount
    for line in rest:
        opening += line.amount
        if line.booked_on > first_day or not (found := unused[line.booked_on, line.amount, opening]):
            return None
        used.append(found.pop())
    if not other_days:
        return [], used
    remaining = replace(
        stored, start=stored.start + len(rest), lines=stored.lines - len(lines), opening=opening, closing=closing,
        first_day=first_day, last_day=last_day, covered_until=last_day,
    )  # fmt: skip
    return [remaining], used
