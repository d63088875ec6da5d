"""Where a new statement belongs among an account's. It must overlap or meet one, and part none that follow on."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from domain.money import display
from domain.recon.coverage import Coverage, Stretch
from domain.recon.overlaps import Download, Stored
from domain.statements import RefusedFileError, Statement


class Placed(NamedTuple):
    covered: list[Coverage]  # all of the account's, with the new one
    repeated: dict[int, int]  # by a line's place in the statement, its key in `Stored.lines`


def _moved(group: Sequence[Stretch], by: int) -> list[Coverage]:
    return [replace(part, start=part.start + by) for stretch in group for part in stretch.parts]


def _may_start(
    new: Coverage, stretch: Stretch, start: int, *, least: int | None, has_fixed_opening: bool, has_fixed_closing: bool
) -> bool:
    """Stretches keep their order, and a balance that a neighbouring day confirms cannot change."""
    moves_opening = start > 0 and new.opening != stretch.opening
    moves_closing = start + stretch.end - stretch.start < new.lines and new.closing != stretch.closing
    if (moves_opening and has_fixed_opening) or (moves_closing and has_fixed_closing):
        return False
    return least is None or start >= least


def place(statement: Statement, new: Coverage, known: Sequence[Stretch], stored: Mapping[int, Stored]) -> Placed:
    """`stored` is for each stretch that shares a day with the statement, by its index in `known`."""
    download, joined, merged, taken_until = Download(statement, new), [], [new], None
    follows = [False, *(one.end == other.start for one, other in pairwise(known)), False]  # on the stretch before it
    for index, held in stored.items():
        stretch = known[index]
        may_start = partial(
            _may_start,
            new,
            stretch,
            least=taken_until,
            has_fixed_opening=follows[index] and index - 1 not in stored,
            has_fixed_closing=follows[index + 1] and index + 1 not in stored,
        )
        if overlap := download.overlap(stretch, held, may_start):
            joined.append(index)
            merged += _moved([overlap.stretch], overlap.start - stretch.start)
            download.repeated |= overlap.found.pairs
            taken_until = overlap.start + overlap.stretch.end - stretch.start
        elif download.repeats(held, download.places(stretch)).pairs:
            raise _does_not_follow(download, stretch, held)
    head, tail = min(merged, key=lambda each: each.start), max(merged, key=lambda each: each.end)
    earlier = sum(stretch.last_day < new.first_day for stretch in known)
    bounds = [(joined[0], joined[-1] + 1)] if joined else [(at, at) for at in range(earlier, earlier + len(stored) + 1)]
    for first, end in bounds:
        before, after = known[:first], known[end:]
        meets_before = bool(before) and before[-1].closing == head.opening
        meets_after = bool(after) and after[0].opening == tail.closing
        is_in_order = all(each.last_day <= new.first_day for each in before[-1:])
        is_in_order &= all(each.first_day >= new.last_day for each in after[:1])
        is_attached = len(joined) == end - first and (joined or meets_before or meets_after or not known)
        if is_in_order and is_attached and meets_before >= follows[first] and meets_after >= follows[end]:
            # An unused place marks a gap, which may be filled piece by piece.
            shift = (before[-1].end + (not meets_before) if before else 0) - head.start
            covered = _moved(before, 0) + [replace(each, start=each.start + shift) for each in merged]
            covered += _moved(after, tail.end + shift + (not meets_after) - after[0].start) if after else []
            return Placed(covered, {download.order[place]: key for place, key in download.repeated.items()})
    nearest = next((index for index in stored if index not in joined), max(earlier - 1, 0))
    raise _does_not_follow(download, known[nearest], stored.get(nearest))


def _does_not_follow(download: Download, stretch: Stretch, stored: Stored | None) -> RefusedFileError:
    places = download.places(stretch)
    paired = download.repeats(stored, places, loosely=True).pairs if stored else {}
    opening, closing = (display(balance, download.currency) for balance in (stretch.opening, stretch.closing))
    return download.refusal(
        f"this does not follow on from the account's statements, of which the nearest run from {opening} on "
        f"{stretch.first_day} to {closing} on {stretch.last_day}. Import whole days, with those in between first. "
        "If a stored file is wrong, withdraw it; for another account, use --account",
        next((place for place in places if place not in paired), 0),
    )
