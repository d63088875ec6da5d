"""How a new statement overlaps stored ones. Words say which lines could be repeats, and the balances prove it."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from msgspec.structs import replace

from domain.recon.coverage import Coverage, Stretch
from domain.recon.repeats import Lines, Repeats, Words, repeats
from domain.statements import BankLine, RefusedFileError, Statement

MAX_REORDERED_LINES = 12  # of one day, whose every order is tried


class Stored(NamedTuple):
    """What a stretch has on the days of a new statement."""

    lines: Lines
    lines_before: int  # how many it has on earlier days
    opening: int  # its balance after those


class Overlap(NamedTuple):
    start: int  # the place of the stretch's first line, counted from the statement's first
    found: Repeats
    stretch: Stretch  # with room for any new lines inside it


def _cuts(lines: Sequence[BankLine], first_day: date, last_day: date) -> list[tuple[int, int]]:
    """How many of these lines may come before something that runs between those days, and their sum.

    The others come after it, so there is no way if a line is on a day in between. If it has one day, any of that day's
    lines may come first, but of a long day only the order that we know is tried.
    """
    least = sum(line.booked_on < last_day for line in lines)
    most = sum(line.booked_on <= first_day for line in lines)
    cuts = list(enumerate(accumulate((line.amount for line in lines), initial=0)))[least : most + 1]
    reordered = set(cuts[:1])
    for line in lines[least:most] if most - least <= MAX_REORDERED_LINES else ():
        reordered |= {(count + 1, total + line.amount) for count, total in reordered}
    return sorted(reordered.union(cuts))


def _widened(stretch: Stretch, inside: Sequence[BankLine]) -> Stretch | None:
    """Two parts of a day follow on by their balances even if a credit and its recall lie between them."""
    for day, group in groupby(inside, key=lambda line: line.booked_on):
        lines, parts = list(group), stretch.parts
        if sum(line.amount for line in lines) or any(part.first_day < day < part.last_day for part in parts):
            return None
        parts = [replace(part, start=part.start + len(lines)) if part.first_day >= day else part for part in parts]
        parts = [
            replace(part, lines=part.lines + len(lines)) if part.first_day < day == part.last_day else part
            for part in parts
        ]
        stretch = replace(stretch, parts=parts, end=stretch.end + len(lines))
    return stretch


class Download:
    """A new statement. A line's place counts from its first, with its days in order."""

    def __init__(self, statement: Statement, new: Coverage) -> None:
        self.new, self.currency = new, statement.currency
        self.order = sorted(range(new.lines), key=lambda place: statement.lines[place].booked_on)
        self.lines = [statement.lines[place] for place in self.order]
        self.balances = list(accumulate((line.amount for line in self.lines), initial=new.opening))
        self.repeated: dict[int, int] = {}  # the pairs with the stretches that it has joined so far

    def places(self, stretch: Stretch) -> range:
        def day(line: BankLine) -> date:
            return line.booked_on

        return range(
            bisect_left(self.lines, stretch.first_day, key=day), bisect_right(self.lines, stretch.last_day, key=day)
        )

    def repeats(self, stored: Stored, places: range, *, loosely: bool = False) -> Repeats:
        free = {place: self.lines[place] for place in places if place not in self.repeated}
        return repeats(stored.lines, free, loosely=loosely)

    def refusal(self, cause: str, place: int) -> RefusedFileError:
        return RefusedFileError(cause, self.lines[min(place, len(self.lines) - 1)].line_number if self.lines else None)

    def overlap(self, stretch: Stretch, stored: Stored, may_start: Callable[[int], bool]) -> Overlap | None:
        """The one way in which the download and the stretch agree. Raises RefusedFileError if there are more."""
        places, ways = self.places(stretch), list[Overlap]()
        for loosely in (False, True):
            found = self.repeats(stored, places, loosely=loosely)
            for way in chain(self._overlaps(stretch, stored, found), self._continuations(stretch, stored, loosely)):
                if not may_start(way.start) or (ways and self._amounts(way) == self._amounts(ways[0])):
                    continue
                has_all = len(way.found.pairs) == len(stored.lines)
                opens_alike = way.start == places.start - stored.lines_before
                is_guess = loosely and not (has_all or opens_alike)
                if ways or is_guess or self._may_have_moved(way, found, stored):
                    raise self.refusal(
                        "this may be a stored line or a new one just like it. Download the statement again with the "
                        "whole of this day and the days on either side",
                        min(found.pairs, default=0),
                    )
                ways.append(way)
                # A download that opens as the stored day does and has all of its lines is taken for the whole day.
                if has_all and opens_alike and not loosely:
                    return self._decided(way)
        return self._decided(ways[0]) if ways else None

    def _decided(self, way: Overlap) -> Overlap:
        if (place := way.found.undecided) is not None:
            raise self.refusal(
                "several lines of this day have this amount, and the stored narration does not tell which of them is "
                "new. Download the statement in the earlier file's format, or withdraw that file",
                place,
            )
        return way

    def _may_have_moved(self, way: Overlap, found: Repeats, stored: Stored) -> bool:
        """A line that comes again under its UTR, with no recall, may only have changed places with a new one."""
        again = [self.lines[place] for place in found.pairs.keys() - way.found.pairs.keys()]
        if not (again := [line for line in again if Words(line).references]):
            return False
        day = [line for line in self.lines if line.booked_on == again[0].booked_on]
        amounts = {line.amount for line in (*day, *stored.lines.values())}
        follows_recall = not way.found.pairs and all(-line.amount in amounts for line in again)
        return len(day) > len(found.pairs) and not follows_recall

    def _amounts(self, way: Overlap) -> Counter[int]:
        return Counter(self.lines[place].amount for place in way.found.pairs)

    def _overlaps(self, stretch: Stretch, stored: Stored, found: Repeats) -> Iterator[Overlap]:
        """Where the stretch may start if every pair is a repeat. What only one of them has lies beyond the other."""
        new, places, paired = self.new, self.places(stretch), set(found.pairs.values())
        only_stored = [line for key, line in stored.lines.items() if key not in paired]
        only_new = [self.lines[place] for place in places if place not in found.pairs]
        inside = [line for line in only_new if stretch.first_day < line.booked_on < stretch.last_day]
        if (widened := _widened(stretch, inside)) is None:
            return
        only_new = [line for line in only_new if not stretch.first_day < line.booked_on < stretch.last_day]
        new_cuts = _cuts(only_new, stretch.first_day, stretch.last_day)
        stored_cuts = _cuts(only_stored, new.first_day, new.last_day)
        lead, start = self.balances[places.start] - stored.opening, places.start - stored.lines_before
        # At most one of them has lines before the other's first, and at most one has lines after the other's last.
        cuts = [((0, 0), cut) for cut in reversed(stored_cuts) if (0, 0) in new_cuts[:1]]
        cuts += [(cut, (0, 0)) for cut in new_cuts if (0, 0) in stored_cuts[:1]]
        for (new_first, new_total), (stored_first, stored_total) in cuts:
            if lead + new_total == stored_total and (new_first == len(only_new) or stored_first == len(only_stored)):
                yield Overlap(start + new_first - stored_first, found, widened)
        # The balances of a reordered day cannot prove a part of it, but the other has that day whole.
        if not only_stored and new.first_day < stretch.first_day == stretch.last_day < new.last_day and found.pairs:
            yield Overlap(start, found, stretch)
        if not only_new and stretch.first_day < new.first_day == new.last_day < stretch.last_day and found.pairs:
            yield Overlap(start, found, stretch)

    def _continuations(self, stretch: Stretch, stored: Stored, loosely: bool) -> Iterator[Overlap]:
        """One of them ends within a day on which the other begins, so lines that look alike may be twins."""
        places, size = self.places(stretch), self.new.lines
        ends = range(places.start, places.stop + 1)
        if self.new.first_day == stretch.last_day:
            for end in (end for end in ends if self.balances[end] == stretch.closing):
                if len((found := self.repeats(stored, range(end), loosely=loosely)).pairs) < end:
                    break
                yield Overlap(end - (stretch.end - stretch.start), found, stretch)
        if self.new.last_day == stretch.first_day:
            for start in (start for start in reversed(ends) if self.balances[start] == stretch.opening):
                if len((found := self.repeats(stored, range(start, size), loosely=loosely)).pairs) < size - start:
                    break
                yield Overlap(start, found, stretch)
