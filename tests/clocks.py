"""Moves the time that nodes inside the test's process see. Commands, being other processes, keep the real one."""

import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from hisaab import core
from sandbox.gateway import webhooks

_ahead = SimpleNamespace()


def reset():
    _ahead.world = _ahead.machine = _ahead.database = timedelta()


def travel(by):
    """Time passes: for the nodes, for the database and its record of them, and for the gateway's webhooks."""
    _ahead.world += by


def travel_to(at):
    _ahead.world = at - datetime.now(UTC)


def set_wrong(*, machine=timedelta(), database=timedelta()):
    """No time passes, and these clocks are ahead by so much."""
    _ahead.machine, _ahead.database = machine, database


class _Datetime(datetime):
    @classmethod
    def now(cls, zone):
        return datetime.now(zone) + _ahead.world + _ahead.machine


reset()
core.datetime = _Datetime
webhooks.time = SimpleNamespace(time=lambda: time.time() + _ahead.world.total_seconds())
