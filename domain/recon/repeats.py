"""Which lines of a download repeat stored ones: those with the same day and amount, and words that agree.

Neither a line's place nor its running balance counts, since banks reorder a day's lines between downloads. Words need
not be equal, since each format cuts them differently.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property

from msgspec import Struct

from domain.statements import BankLine, utr_candidates

MAX_COMPARISONS = 10_000  # among one day's lines of one amount. Past it, only equal words or references make a repeat

Lines = Mapping[int, BankLine]


class Repeats(Struct):
    pairs: dict[int, int]  # a line of the download, and the stored line that it repeats
    undecided: int | None = None  # a line that is left over, and fits a stored one as well as the line that took it


class Words:
    def __init__(self, line: BankLine) -> None:
        self._line = line
        self.narration = re.sub(r"[\W_]", "", line.narration.upper())
        self.text = self.narration + re.sub(r"[\W_]", "", line.reference.upper())

    @cached_property
    def tokens(self) -> set[str]:
        return utr_candidates(self._line)

    @cached_property
    def references(self) -> set[str]:
        return {token for token in self.tokens if sum(map(str.isdigit, token)) >= 6}

    def _references_not_in(self, other: "Words") -> set[str]:
        return {token for token in self.references if token not in other.text}

    def contradicts(self, other: "Words") -> bool:
        """Each has a reference that the other lacks. Equal lengths tell two UTRs from two formats' own numbers."""
        return bool(set(map(len, self._references_not_in(other))) & set(map(len, other._references_not_in(self))))

    def has_the_form_of(self, other: "Words") -> bool:
        """The same first word and punctuation. Words that differ then name another party, and not another format."""
        one, another = (re.sub(r"(?<=\W)\w+", "*", each._line.narration.upper()) for each in (self, other))
        return one == another

    def may_be(self, other: "Words", *, loosely: bool) -> bool:
        if self.is_within(other) or other.is_within(self):
            return True
        return loosely and not self.contradicts(other) and not self.has_the_form_of(other)

    def is_within(self, other: "Words") -> bool:
        return all(token in other.text for token in self.tokens if len(token) >= 3)

    def likeness(self, other: "Words") -> tuple[int, int]:
        shorter, longer = sorted((self.narration, other.narration), key=len)
        return len(shorter) if shorter in longer else 0, sum(map(len, self.tokens & other.tokens))


_Twins = dict[str, tuple[Words, list[int]]]  # the unpaired lines of one day and amount, by their text


def _twins(lines: Lines) -> dict[tuple[date, int], _Twins]:
    groups: dict[tuple[date, int], _Twins] = defaultdict(dict)
    for place, line in reversed(list(lines.items())):  # so that `pop` gives the earliest
        words = Words(line)
        groups[line.booked_on, line.amount].setdefault(words.text, (words, []))[1].append(place)
    return groups


def _left(twins: _Twins) -> _Twins:
    return {text: each for text, each in twins.items() if each[1]}


def _by_reference(stored: _Twins, new: _Twins) -> Iterator[tuple[str, str]]:
    """The texts that alone have some reference, on each side."""
    having: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, twins in enumerate((stored, new)):
        for text, (words, _) in twins.items():
            for reference in words.references:
                having[reference][side].append(text)
    for _, (old, fresh) in sorted(having.items()):
        if len(old) == len(fresh) == 1 and not stored[old[0]][0].contradicts(new[fresh[0]][0]):
            yield old[0], fresh[0]


def _pair_twins(stored: _Twins, new: _Twins, found: Repeats, *, loosely: bool) -> None:
    def take(old: str, fresh: str) -> bool:
        old_places, places = stored[old][1], new[fresh][1]
        if not (old_places and places):
            return False
        while old_places and places:
            found.pairs[places.pop()] = old_places.pop()
        return True

    for text in stored.keys() & new.keys():
        take(text, text)
    if _left(stored):
        for old, fresh in _by_reference(_left(stored), _left(new)):
            take(old, fresh)
    stored, new = _left(stored), _left(new)
    if len(stored) * len(new) > MAX_COMPARISONS:
        return
    ranked = sorted(
        (
            (old_words.likeness(words), old, fresh)
            for old, (old_words, _) in stored.items()
            for fresh, (words, _) in new.items()
            if words.may_be(old_words, loosely=loosely)
        ),
        reverse=True,
    )
    taken = {(likeness, old): fresh for likeness, old, fresh in ranked if take(old, fresh)}
    for likeness, old, fresh in ranked:
        if new[fresh][1] and taken.get((likeness, old), fresh) != fresh:
            found.undecided = new[fresh][1][-1]


def repeats(stored: Lines, download: Lines, *, loosely: bool) -> Repeats:
    """Pairs as many lines as it can, each once, and the most alike first.

    `loosely` also pairs lines whose words differ and do not contradict, as those of two formats may, or of two twins.
    """
    found, new = Repeats({}), _twins(download) if stored else {}
    for likeness, twins in _twins(stored).items():
        if likeness in new:
            _pair_twins(twins, new[likeness], found, loosely=loosely)
    return found


def keeps_references(line: BankLine, repeat: BankLine) -> bool:
    """Whether all that could be a UTR in `line` is one in `repeat` too."""
    return Words(line).references <= Words(repeat).tokens
