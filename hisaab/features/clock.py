"""Compares the node's time with the database's, away from checkout's path."""

from actors.clock import CHECK_EVERY_S
from hisaab.parts import Parts


async def attach(parts: Parts) -> None:
    parts.supervisor.every("clock", CHECK_EVERY_S, parts.core.clock.check)
