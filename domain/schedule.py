"""When the nightly run is due, and what is remembered of one."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Literal

from msgspec import Struct


class Step(Struct, frozen=True):
    name: str
    status: Literal["done", "failed", "skipped", "missing"]  # "missing": a file that was due has not come
    detail: str


class Run(Struct, frozen=True):
    id: int
    started_by: str
    started_at: datetime
    status: Literal["running", "interrupted", "failed", "done"]
    steps: list[Step]


def next_due(after: datetime, at: time, zone: tzinfo) -> datetime:
    """The first time that the clock shows `at`. However many nights were missed since, one run makes up for them."""
    day = after.astimezone(zone).date()
    moments = (datetime.combine(day + timedelta(days), at, zone).astimezone(UTC) for days in range(3))
    return next(moment for moment in moments if moment > after)
