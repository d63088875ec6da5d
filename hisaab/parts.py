"""What a feature is handed when a node starts."""

from contextlib import AsyncExitStack
from dataclasses import dataclass

from actors.supervisor import Supervisor
from adapters.api.idempotency import Idempotency
from adapters.api.operations import Api
from hisaab.core import Core
from messaging.bus import Bus


@dataclass(frozen=True)
class Parts:
    core: Core
    api: Api
    idempotency: Idempotency
    bus: Bus
    supervisor: Supervisor
    stack: AsyncExitStack  # closed when the node stops
