"""Which of our bank accounts a statement is of, and whether it follows on from the earlier ones."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from domain.money import display
from domain.statements import RefusedFileError, Statement


class Account(Struct, frozen=True):
    """The unbroken stretch of an account that statements have covered."""

    id: int
    number: str | None
    currency: str
    opening: int
    closing: int
    first_day: date
    last_day: date


def _plain(number: str | None) -> str:
    """Hidden digits become one star. A number that is not given is all hidden."""
    text = re.sub(r"[^0-9A-Z*•]", "", (number or "*").upper())
    return re.sub(r"[*•]+|X{2,}", "*", text).lstrip("0") or "*"


def _may_be_same(one: str | None, other: str | None) -> bool:
    if "*" not in _plain(one) + _plain(other):
        shorter, longer = sorted((_plain(one), _plain(other)), key=len)
        # MT940 puts the bank's code before the number.
        return longer == shorter or (len(shorter) >= 9 and longer.endswith(shorter))
    parts = [_plain(number).split("*") for number in (one, other)]
    (short_head, long_head), (short_tail, long_tail) = (sorted((p[end] for p in parts), key=len) for end in (0, -1))
    return long_head.startswith(short_head) and long_tail.endswith(short_tail)


def fuller(one: str | None, other: str | None) -> str | None:
    return max(one, other, key=lambda number: ("*" not in _plain(number), len(_plain(number))))


def number_of(statement: Statement, *, given: str | None, usual: str | None) -> str | None:
    if given and not _may_be_same(statement.account, given):
        raise RefusedFileError(f"the statement is of the account {statement.account!r}, not {given!r}")
    named = given or usual
    return fuller(statement.account, named) if _may_be_same(statement.account, named) else statement.account


def account_of(number: str | None, currency: str, known: Sequence[Account]) -> Account | None:
    fitting = [each for each in known if each.currency == currency and _may_be_same(each.number, number)]
    if len(fitting) > 1:
        raise RefusedFileError("the statement could be of several of our accounts: name one with --account")
    return fitting[0] if fitting else None


def stretch_of(statement: Statement, account_id: int, number: str | None) -> Account:
    days = [line.booked_on for line in statement.lines]
    opening, closing = statement.opening or 0, statement.closing or 0
    return Account(account_id, number, statement.currency, opening, closing, min(days), max(days))


def extended(account: Account, statement: Statement, known: Sequence[bool]) -> Account:
    """`known` marks the lines that are stored already. The others must join the stretch at one of its ends."""
    new = stretch_of(statement, account.id, account.number)
    before = replace(account, opening=new.opening, first_day=min(new.first_day, account.first_day))
    if not any(known):
        if new.opening == account.closing and new.last_day >= account.last_day:
            return replace(account, closing=new.closing, last_day=new.last_day)
        if new.closing == account.opening and new.first_day <= account.first_day:
            return before
        raise _gap(account, statement, 0)
    start, end = known.index(True), len(known) - known[::-1].index(True)
    if not all(known[start:end]):
        raise _gap(account, statement, known.index(False, start))
    if new.first_day == account.last_day:
        _require_no_twins(account, statement, start, end)
    if start > 0:
        if new.opening + sum(line.amount for line in statement.lines[:start]) != account.opening:
            raise _gap(account, statement, start - 1)
        account = before
    if end < len(known):
        if new.closing - sum(line.amount for line in statement.lines[end:]) != account.closing:
            raise _gap(account, statement, end)
        account = replace(account, closing=new.closing, last_day=max(new.last_day, account.last_day))
    return account


def _require_no_twins(account: Account, statement: Statement, start: int, end: int) -> None:
    """Twins are counted from a download's first line, so one that begins within the day may take new for stored."""
    balances = list(accumulate((line.amount for line in statement.lines[:end]), initial=statement.opening or 0))
    repeats_to_the_end = start == 0 and balances[-1] == account.closing
    if account.closing in balances[:-1] and not repeats_to_the_end:
        raise RefusedFileError(
            "this may be a stored line or a new one just like it. Download the statement again, from before "
            f"{account.last_day} or from that day's first line",
            statement.lines[end - 1].line_number,
        )


def _gap(account: Account, statement: Statement, place: int) -> RefusedFileError:
    opening, closing = (display(balance, account.currency) for balance in (account.opening, account.closing))
    return RefusedFileError(
        f"this does not follow on from the account's statements, which run from {opening} on {account.first_day} to "
        f"{closing} on {account.last_day}. Import the days in between first; for another account, use --account",
        statement.lines[place].line_number,
    )
