"""Alerts that no payment's decision raises."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from domain.change import Change, Stale
from domain.ids import RandomBits, slot_of
from storage.batching import Rows
from storage.changes import Changes

_ONLY_IF_NEW = Rows(
    "first_alerts",
    "subject_id text, kind text, slot int2",
    guard="""select item, 'stale' from first_alerts_in join cases using (subject_id, kind, slot)
    where resolved_at is null""",
)


class Alerts:
    def __init__(self, changes: Changes, now: Callable[[], datetime], random_bits: RandomBits) -> None:
        self._changes, self._now, self._random_bits = changes, now, random_bits

    async def open(self, kind: str, subject_id: str, detail: str, *, payment_id: str | None = None) -> None:
        """Opens a case and announces it, unless the subject has an open one of this kind."""
        change = Change()
        change.alert(kind, subject_id, detail, self._now(), self._random_bits, payment_id=payment_id)
        with suppress(Stale):
            await self._changes.commit(change, [(_ONLY_IF_NEW, (subject_id, kind, slot_of(subject_id)))])

    async def solve(self, kind: str, subject_id: str, why: str) -> None:
        await self._changes.commit(Change(solved=((kind, subject_id, why),)))
