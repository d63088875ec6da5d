"""Which parts of an account its statements cover.

Think of the account's lines as one list. Each statement covers a range of it, and ranges may overlap.
"""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from msgspec import Struct

from domain.statements import RefusedFileError, Statement


class Coverage(Struct, frozen=True, kw_only=True):
    """One stored statement."""

    id: int = 0
    file_id: int | None  # None for all that 0.1.0 stored of the account
    number: str | None
    start: int = 0  # the place of its first line in the account's list
    lines: int
    opening: int
    closing: int
    first_day: date  # of its lines. One without lines has the first day of its period for both
    last_day: date
    covered_until: date

    @property
    def end(self) -> int:
        return self.start + self.lines


class Stretch(Struct, kw_only=True):
    """Statements that overlap, or follow on within a day."""

    parts: list[Coverage]
    start: int
    end: int
    opening: int
    closing: int
    first_day: date
    last_day: date


def coverage_of(statement: Statement, file_id: int, number: str | None, today: date) -> Coverage | None:
    """None if it has neither lines nor a period. A period may run past the download, and so counts only until today."""
    for line in statement.lines:
        if line.booked_on > today:
            raise RefusedFileError(
                f"{line.booked_on} is in the future. If a spreadsheet has exchanged day and month, import the file "
                "as the bank gave it",
                line.line_number,
            )
    if not (days := [line.booked_on for line in statement.lines] or (statement.period or ())[:1]):
        return None
    if min(days) > today:
        raise RefusedFileError(f"the statement begins on {min(days)}, which is in the future")
    until = max(*days, min(statement.period[1], today)) if statement.period else max(days)
    return Coverage(
        file_id=file_id, number=number, lines=len(statement.lines), opening=statement.opening or 0,
        closing=statement.closing or 0, first_day=min(days), last_day=max(days), covered_until=until,
    )  # fmt: skip


def stretches(covered: Sequence[Coverage]) -> list[Stretch]:
    found: list[Stretch] = []
    for each in sorted(covered, key=lambda each: (each.start, each.first_day, each.end)):
        if not found or (each.start, each.first_day) > (found[-1].end, found[-1].last_day):
            found.append(
                Stretch(
                    parts=[], start=each.start, end=each.end, opening=each.opening, closing=each.closing,
                    first_day=each.first_day, last_day=each.last_day,
                )
            )  # fmt: skip
        last = found[-1]
        last.parts.append(each)
        last.last_day = max(last.last_day, each.last_day)
        if each.end > last.end:
            last.end, last.closing = each.end, each.closing
    return found


def gaps(covered: Sequence[Coverage]) -> list[tuple[Stretch, Stretch]]:
    """Only a withdrawal leaves one."""
    return [(one, other) for one, other in pairwise(stretches(covered)) if one.closing != other.opening]
