"""Whether a file's dates are day first or month first, and whether they fall in the period that it states."""

import re
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from adapters.files.cells import attempt, moment
from adapters.files.tables import Row
from domain.statements import RefusedFileError

DATE = r"(?<!\d)(?:\d{4}-\d\d-\d\d|(?:\d\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/., ]|[a-z]{3,9} \d\d?,) ?(?:\d{4}|\d\d))(?!\d)"
# A line posted over a weekend may bear a date just outside the period. Exchanging day and month moves one by 27 days.
MARGIN = timedelta(days=3)

_PERIOD = re.compile(
    rf"(?:from|period|start date|between|shown|summary|statement)\D{{0,30}}?({DATE})(?:[ T][\d:]{{5,8}})?"
    rf"\W{{0,9}}(?:(?:to|till|and|end)(?![a-z])|-|\u2013)\D{{0,20}}?({DATE})",
    re.I,
)
_DAY_AND_MONTH = re.compile(r"^\s*(\d\d?)([-/.])(\d\d?)(?=[-/.]\d)")
_AMERICAN = re.compile(
    r"\s*(\d/\d\d?|\d\d/\d)/"
)  # no bank or gateway leaves out the zeros, but Excel in US English does


class Dates(NamedTuple):
    month_first: bool = False
    period: tuple[date, date] | None = None
    margin: timedelta = MARGIN  # after the period

    def day_first(self, text: str) -> str:
        return _DAY_AND_MONTH.sub(r"\3\2\1", text) if self.month_first else text

    def is_date(self, text: str) -> bool:
        """In either order."""
        return bool(attempt(moment, text) or attempt(Dates(month_first=True).read, text))

    def read(self, text: str) -> datetime:
        try:
            found = moment(self.day_first(text))
        except ValueError:
            moment(text)  # names what is wrong with it
            raise ValueError(f"{text.strip()!r} is day first, but other dates in the file are month first") from None
        if self.period and not self.period[0] - MARGIN <= found.date() <= self.period[1] + self.margin:
            first, last = self.period
            raise ValueError(f"{text.strip()!r} is outside the file's own period, which is {first} to {last}")
        return found


def stated_period(texts: Iterable[str]) -> tuple[date, date] | None:
    if match := _PERIOD.search(" ".join(" ".join(texts).split())):
        for dates in (Dates(), Dates(month_first=True)):
            first, last = (attempt(dates.read, text) for text in match.groups())
            if first and last and first <= last:
                return first.date(), last.date()
    return None


def dates_of(
    rows: list[Row],
    own: Collection[int],
    others: Collection[int],
    period: tuple[date, date] | None,
    today: date | None,
    margin: timedelta = MARGIN,
) -> Dates:
    """Day first, unless the file proves otherwise. The dates to be read are in the columns `own`."""
    usual, turned = Dates(False, period, margin), Dates(True, period, margin)
    texts, other_texts = (
        {
            cell: number
            for number, cells in reversed(rows)
            for at in places
            for cell in cells[at : at + 1]
            if _DAY_AND_MONTH.match(cell) and usual.is_date(cell)
        }
        for places in (own, others)
    )

    def fits(dates: Dates) -> bool:
        unbounded = dates._replace(period=None)
        return all(attempt(dates.read, x) for x in texts) and all(attempt(unbounded.read, x) for x in other_texts)

    def is_within(dates: Dates, first: date, last: date) -> bool:
        return all(first <= dates.read(text).date() <= last for text in texts)

    if not (fits(usual) and fits(turned)):
        return turned if fits(turned) else usual
    is_suspect = period and is_within(turned, *period) and not is_within(usual, *period)
    doubtful = [x for x in texts if (is_suspect or _AMERICAN.match(x)) and usual.read(x) != turned.read(x)]
    past = [dates for dates in (usual, turned) if today and is_within(dates, date.min, today)]
    if doubtful and len(past) != 1:
        one, other = (f"{dates.read(doubtful[-1]):%-d %B}" for dates in (usual, turned))
        raise RefusedFileError(
            f"{doubtful[-1].strip()!r} may be {one}, or {other} saved month first by a spreadsheet: "
            "use the file as downloaded, or write its dates like 2027-01-31",
            texts[doubtful[-1]],
        )
    return past[0] if doubtful else usual
