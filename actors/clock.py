"""A process's time. It counts seconds from the last time that it believed, so a clock that jumps stamps nothing."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta

import structlog

from domain import clock, ports
from domain.clock import ClockError
from domain.refusal import Unavailable

log = structlog.get_logger()

CHECK_EVERY_S = 1
_RECORD_EVERY = timedelta(seconds=10)
SLOWEST_READING_S = 10
_NOISE_S = 0.01


class Clock:
    def __init__(self, machine: Callable[[], datetime], steady: Callable[[], float], store: ports.StoredClock) -> None:
        """`steady` counts seconds, whatever is done to the machine's clock."""
        self._machine, self._steady, self._store = machine, steady, store
        self._origin: datetime | None = None  # the time at which `steady` was zero
        self.skew = timedelta()  # how far the machine was ahead of the database at the last check
        self.lost = asyncio.Event()  # set for good once no time can be believed; a node then stops

    def now(self) -> datetime:
        if self._origin is None:
            raise RuntimeError("the clock has not been checked")
        return self._origin + timedelta(0, self._steady())

    @property
    def is_skewed(self) -> bool:
        return abs(self.skew) > clock.MAX_SKEW

    async def check(self) -> None:
        """Raises ClockError if no time can be believed. `now` then goes on counting from the last one."""
        began_s = self._steady()
        reading = await self._store.read()
        machine_at, ended_s = self._machine(), self._steady()
        if not 0 <= (took_s := ended_s - began_s) <= SLOWEST_READING_S:
            raise Unavailable("the payments database was too slow in telling its time")
        counted_at = self._origin and self._origin + timedelta(seconds=ended_s)
        was_skewed, self.skew = self.is_skewed, machine_at - reading.database_at
        try:
            at = clock.believed(machine_at, reading, counted_at)
        except ClockError:
            if counted_at:
                await self._store.note_jump()  # or a process that starts now would take the jump for downtime
                self.lost.set()
            raise
        if counted_at is None or abs((at - counted_at).total_seconds()) > took_s + _NOISE_S:
            self._origin = at - timedelta(seconds=ended_s)
        if self.is_skewed:
            if not was_skewed:
                log.error("the clocks disagree", machine=machine_at, database=reading.database_at, believed=at)
        elif reading.seen_at is None or at - reading.seen_at >= _RECORD_EVERY:
            await self._store.record(at)

    async def require_agreement(self, at: datetime) -> None:
        """For closing books and releasing money as of `at`, which can wait until no clock is in doubt."""
        await self.check()
        database_at = self._machine() - self.skew
        for each in (database_at + self.skew, at):
            clock.require_agreement(each, "payments", database_at)
