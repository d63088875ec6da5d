"""Reading JSON from a gateway so that one odd value or item spoils nothing else."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

import msgspec
from msgspec import Raw

from domain.gateway_messages import scrub
from domain.provider import UnreadableItem

T = TypeVar("T")
R = TypeVar("R")

# What reading a strange answer raises: msgspec's errors and a report's own checks are ValueErrors.
UNREADABLE = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError)

_MAX_DEPTH = 32
_SYNTAX = msgspec.json.Decoder(Raw)
# A whole pair or another escape is matched too, so that the search never starts inside one.
_SURROGATE = re.compile(rb"(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")
_STRING_OR_BRACKETS = re.compile(rb'"(?:[^"\\]+|\\.)*+"?|[\[{]+|[\]}]+', re.DOTALL)


def well_formed(body: bytes) -> bytes:
    """A name cut in the middle of a character, or a value nested without end, would fail the whole document."""
    if not body.isascii():
        body = body.decode(errors="replace").encode()
    if not body.rstrip().endswith((b"}", b"]")):
        return body
    try:
        _SYNTAX.decode(body)
    except (ValueError, RecursionError):
        body = _SURROGATE.sub(lambda found: rb"\ufffd" if found[1] else found[0], body)
        return b"".join(_without_deep_values(body))
    return body


def _without_deep_values(body: bytes) -> Iterator[bytes]:
    depth = kept_from = 0
    for found in _STRING_OR_BRACKETS.finditer(body):
        before, first = depth, found[0][0]
        depth += len(found[0]) * ((first in b"[{") - (first in b"]}"))
        if before <= _MAX_DEPTH < depth:
            yield body[kept_from : found.start() + _MAX_DEPTH - before] + b"null"
        elif depth <= _MAX_DEPTH < before:
            kept_from = found.start() + before - _MAX_DEPTH
    if depth <= _MAX_DEPTH:
        yield body[kept_from:]


class Items:
    """Reads the items of lists one at a time, and collects those that it cannot."""

    def __init__(self) -> None:
        self.unreadable: list[UnreadableItem] = []

    def read(self, items: Iterable[Raw], shape: type[T], translate: Callable[[T], Iterable[R]]) -> list[R]:
        found: list[R] = []
        for item in items:
            try:
                found += translate(msgspec.json.decode(item, type=shape))
            except UNREADABLE:
                self.set_aside(item)
        return found

    def set_aside(self, item: Raw) -> None:
        self.unreadable.append(UnreadableItem(scrub(bytes(item))))
