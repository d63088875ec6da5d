"""Group commit: what is waiting goes to the database together, in one statement."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

import asyncpg
import msgspec

from domain.refusal import Unavailable
from storage.database import Database

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_BATCH = 200
MAX_WAITING = 20_000
# Another node wrote the same rows at the same moment. The guards will see its commit on the next try.
_RACES = (asyncpg.UniqueViolationError, asyncpg.NotNullViolationError, asyncpg.TransactionRollbackError)
_TRIES = 5
# Other columns travel as JSON lists. asyncpg inspects each element of an array in Python, which took a sixth of a
# node's time, and it would truncate a fraction bound to an integer where PostgreSQL refuses it.
_AS_ARRAYS = ("bytea", "json")


class Batcher(Generic[Item, Result]):
    """Runs items together with no added wait, and never lets one item's error fail its neighbours."""

    def __init__(
        self,
        run: Callable[[list[Item]], Awaitable[Sequence[Result | Exception]]],
        touches: Callable[[Item], Iterable[Hashable]] | None = None,
    ) -> None:
        """Two items that `touches` the same row never share a batch, and keep their order."""
        self._run, self._touches = run, touches
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        if len(self._waiting) >= MAX_WAITING:
            raise Unavailable("too much is waiting for the database")
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((item, future))
        if self._worker is None:
            self._worker = loop.create_task(self._work())
        return future

    async def _work(self) -> None:
        try:
            while self._waiting:
                batch = self._take()
                try:
                    await self._settle(batch)
                except Unavailable as error:
                    batch, self._waiting = batch + self._waiting, []  # none should sit through a second time-out
                    _resolve(batch, [Unavailable(*error.args) for _ in batch])
        finally:
            self._worker = None

    def _take(self) -> list[tuple[Item, asyncio.Future[Result]]]:
        batch, rest = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
        if self._touches and len(batch) > 1:
            candidates, batch = batch, []
            later: list[tuple[Item, asyncio.Future[Result]]] = []
            taken: set[Hashable] = set()
            for entry in candidates:
                rows = self._touches(entry[0])
                (batch if taken.isdisjoint(rows) else later).append(entry)
                taken.update(rows)
            rest = later + rest
        self._waiting = rest
        return batch

    async def _settle(self, batch: list[tuple[Item, asyncio.Future[Result]]], tries: int = _TRIES) -> None:
        try:
            _resolve(batch, await self._run([item for item, _ in batch]))
        except Unavailable:
            raise
        except Exception as error:
            if isinstance(error, _RACES) and tries > 1 and (len(batch) == 1 or tries == _TRIES):
                await self._settle(batch, tries - 1)
            elif len(batch) == 1:
                _resolve(batch, [error])
            else:
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])


def _resolve(batch: list[tuple[Any, asyncio.Future[Any]]], results: Sequence[Any]) -> None:
    for (_, future), result in zip(batch, results, strict=True):
        if future.done():
            continue
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)


@dataclass(frozen=True, eq=False)
class Rows:
    """One kind of row in a group commit. Each row starts with the number of the item that it belongs to.

    `guard` selects (item, reason) from `{name}_in`, for the items that must not be written. It is the polite refusal:
    a race that it cannot see must still break a constraint. `writes` read `{name}`, the rows of all other items, and
    may read each other as `{name}_0`, `{name}_1`.
    """

    name: str
    columns: str
    writes: tuple[str, ...] = ()
    guard: str | None = None

    @cached_property
    def typed(self) -> list[list[str]]:
        """Each column's name and type."""
        return [column.split() for column in f"item int4, {self.columns}".split(",")]


Batch = defaultdict[Rows, list[tuple[Any, ...]]]


@lru_cache(maxsize=256)
def _statement(kinds: tuple[Rows, ...]) -> str:
    parts, number = [], 0
    for kind in kinds:
        sources = ", ".join(
            f"unnest(${place}::{of}[])" if of in _AS_ARRAYS else f"json_array_elements_text(${place}::text::json)"
            for place, (_, of) in enumerate(kind.typed, number + 1)
        )
        names, cast = ", ".join(name for name, _ in kind.typed), ", ".join("::".join(each) for each in kind.typed)
        parts.append(f"{kind.name}_in as (select {cast} from rows from ({sources}) as row ({names}))")
        number += len(kind.typed)
    guards = [kind.guard for kind in kinds if kind.guard] or ["select 0, '' where false"]
    parts.append(f"refused (item, reason) as materialized ({' union all '.join(guards)})")
    for kind in kinds:
        accepted = f"select * from {kind.name}_in where item <> all (array(select item from refused))"
        parts.append(f"{kind.name} as ({accepted})")
        parts += [f"{kind.name}_{place} as ({write})" for place, write in enumerate(kind.writes)]
    return "with " + ",\n".join(parts) + "\nselect item, reason from refused order by reason desc"


async def write(database: Database, batch: Batch) -> dict[int, str]:
    """Commits every item that no guard refuses, and returns each refused item's alphabetically first reason."""
    kinds = tuple(sorted(batch, key=lambda kind: kind.name))
    columns: list[Any] = []
    for kind in kinds:
        rows = sorted(batch[kind], key=itemgetter(1))  # every node takes rows in one order, which keeps deadlocks rare
        for (_, of), column in zip(kind.typed, zip(*rows, strict=True), strict=True):
            columns.append(column if of in _AS_ARRAYS else msgspec.json.encode(column).decode())
    return {row[0]: row[1] for row in await database.fetch(_statement(kinds), *columns)} if kinds else {}
