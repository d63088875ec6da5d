"""What a node's actors are handed: storage, each other, the time and the rules' surroundings."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic

import pykka
from typing_extensions import TypeVar

from domain import ports
from domain.ids import new_id, new_payment_id
from domain.world import World

# An actor's plain `Stage` shows only the ports. Whoever builds one keeps the types that they put in.
Changes = TypeVar("Changes", bound=ports.Changes, default=ports.Changes, covariant=True)
Outbox = TypeVar("Outbox", bound=ports.Outbox, default=ports.Outbox, covariant=True)
Ledger = TypeVar("Ledger", bound=ports.Ledger, default=ports.Ledger, covariant=True)


@dataclass(kw_only=True, slots=True)
class Stage(Generic[Changes, Outbox, Ledger]):
    now: Callable[[], datetime]
    world: World
    changes: Changes
    payments: ports.Payments
    outbox: Outbox
    ledger: Ledger
    alerts: ports.Alerts
    answer_within_s: float
    installation_id: str = ""
    gateways: dict[str, pykka.ActorRef[Any]] = field(default_factory=dict)

    def new_id(self, prefix: str, slot: int) -> str:
        return new_id(prefix, slot, self.now(), self.world.random_bits)

    def new_payment_id(self, slot: int, key: bytes = b"") -> str:
        return new_payment_id(slot, self.now(), self.world.random_bits, self.installation_id, key)
