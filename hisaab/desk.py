"""The back office's way to write, for commands."""

import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from hisaab import running
from hisaab.core import clock_of
from storage.changes import Changes
from storage.desk import Desk


@asynccontextmanager
async def open_desk() -> AsyncIterator[Desk]:
    """It has no time-out, since a load of opening balances is one commit. The nodes publish what it writes."""
    random_bits = random.SystemRandom().getrandbits
    async with running.open_database("payments") as database:
        clock = clock_of(database)
        await clock.check()
        yield Desk(database, Changes(database, clock.now, random_bits), clock.now, random_bits)
