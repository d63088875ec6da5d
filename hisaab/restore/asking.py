"""Look-ups that must have an answer."""

import asyncio
from datetime import datetime
from typing import Any

from actors.gateway import place
from actors.stage import Stage
from domain.provider import Call, Done, Lookup, NotFound
from domain.reports import Report

AT_ONCE = 8  # few enough to wait their turn under a vendor's rate limit
_PAUSES_S = (0, 0.2, 1, 3)


class Behind(Exception):
    def __init__(self, gateway: str, detail: str) -> None:
        super().__init__(gateway, detail)
        self.gateway, self.detail = gateway, detail


async def ask(stage: Stage, gateway: str, kind: Lookup, subject_id: str, *arguments: Any) -> Done | None:
    """None if the gateway says that it has no such thing."""
    for pause_s in _PAUSES_S:
        await asyncio.sleep(pause_s)
        outcome = await place(stage, Call(gateway, kind, subject_id, arguments))
        if isinstance(outcome, Done):
            return outcome
        if isinstance(outcome, NotFound):
            return None
        reason = outcome.reason
    raise Behind(gateway, f"no answer to {kind} for {subject_id}: {reason}")


async def changes(stage: Stage, gateway: str, since: datetime) -> list[Report] | None:
    """None if the gateway has no list."""
    reports: list[Report] = []
    cursor = None
    while page := await ask(stage, gateway, "changes", gateway, since, cursor):
        reports += page.reports
        if (cursor := page.next_cursor) is None:
            return reports
    return None
