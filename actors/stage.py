"""What a node's actors are handed: storage, each other, the time and the rules' surroundings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import pykka

from domain.ids import new_id
from domain.world import World
from storage.alerts import Alerts
from storage.changes import Changes
from storage.ledger import Ledger
from storage.outbox import Outbox
from storage.payments import Payments


@dataclass(kw_only=True, slots=True)
class Stage:
    now: Callable[[], datetime]
    world: World
    changes: Changes
    payments: Payments
    outbox: Outbox
    ledger: Ledger
    alerts: Alerts
    answer_within_s: float
    gateways: dict[str, pykka.ActorRef[Any]] = field(default_factory=dict)

    def new_id(self, prefix: str, slot: int) -> str:
        return new_id(prefix, slot, self.now(), self.world.random_bits)
