"""The faults. Each strikes one part, lasts a few seconds and is mended; those of different parts overlap."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from sandbox.chaos.sale import Sale
from sandbox.chaos.site import GATEWAYS, Site

Strike = Callable[[Site, Random], Awaitable[None]]


async def _a_while(dice: Random, longest_s: float = 3) -> None:
    await asyncio.sleep(dice.uniform(1, longest_s))


async def _kill_node(site: Site, dice: Random) -> None:
    await (node := dice.choice(site.nodes)).kill()
    await _a_while(dice)
    await node.keep_starting()


async def _freeze_node(site: Site, dice: Random) -> None:
    (node := dice.choice(site.nodes)).freeze()
    await _a_while(dice, 12)  # some outlast its leases and every time-out, so that it wakes up stale
    node.thaw()


async def _kill_primary(site: Site, dice: Random) -> None:
    await site.postgres.promote()
    await site.postgres.start_standby()


async def _kill_standby_then_primary(site: Site, dice: Random) -> None:
    """The primary dies holding commits that the standby never saw."""
    await site.postgres.standby.kill()
    await _a_while(dice, 2)
    await site.postgres.primary.kill()
    await site.postgres.standby.start()
    await _kill_primary(site, dice)


async def _kill_nats(site: Site, dice: Random, *, erase: bool = False) -> None:
    await (server := dice.choice(site.nats.servers)).kill()
    if erase:
        await server.erase()
    await _a_while(dice)
    await site.nats.start()


async def _erase_all_nats(site: Site, dice: Random) -> None:
    await site.nats.erase()
    await _a_while(dice)
    await site.nats.start()


async def _misbehave(switches: dict[str, float], site: Site, dice: Random) -> None:
    gateways = [site.gateways[name] for name in dice.sample(GATEWAYS, dice.randint(1, len(GATEWAYS)))]
    for gateway in gateways:
        for switch, value in switches.items():
            setattr(gateway.faults, switch, value)
    await _a_while(dice)
    for gateway in gateways:
        for switch in switches:
            setattr(gateway.faults, switch, 0)


@dataclass(frozen=True)
class Fault:
    name: str
    part: str
    in_a_hundred: int
    strike: Strike


def _of_gateways(name: str, part: str, in_a_hundred: int, **switches: float) -> Fault:
    return Fault(name, part, in_a_hundred, partial(_misbehave, switches))


FAULTS = (
    Fault("node killed", "nodes", 12, _kill_node),
    _of_gateways("answers lost", "calls", 8, lose_requests=0.2, lose_answers=0.6),
    Fault("primary killed", "postgres", 4, _kill_primary),
    _of_gateways("false failures", "webhooks", 9, false_failures=0.3),
    Fault("all NATS stores erased", "nats", 2, _erase_all_nats),
    Fault("node frozen", "nodes", 8, _freeze_node),
    _of_gateways("gateway hangs", "calls", 7, hang_requests=0.3, hang_answers=0.7),
    _of_gateways("webhooks lost", "webhooks", 8, lose_webhooks=0.8),
    Fault("NATS server killed", "nats", 8, _kill_nats),
    _of_gateways("answers garbled", "calls", 7, garble_answers=0.5),
    Fault("standby, then primary killed", "postgres", 2, _kill_standby_then_primary),
    _of_gateways(
        "webhooks repeated and reordered", "webhooks", 12, repeat_webhooks=0.5, reorder_webhooks=2, false_failures=0.05
    ),
    Fault("NATS store erased", "nats", 5, partial(_kill_nats, erase=True)),
    _of_gateways("5xx answers", "calls", 8, fail_requests=0.2, fail_answers=0.6),
)


def deal(count: int, dice: Random) -> list[Fault]:
    """One of each kind, and then the rest of each hundred in any order."""
    hand: list[Fault] = []
    while len(hand) < count:
        rest = [fault for fault in FAULTS for _ in range(fault.in_a_hundred - 1)]
        hand += [*FAULTS, *dice.sample(rest, len(rest))]
    return hand[:count]


class Storm:
    def __init__(self, site: Site, sale: Sale, *, count: int, seed: int) -> None:
        self.struck: Counter[str] = Counter()
        self.latest = "no fault yet"
        self._site, self._sale, self._dice = site, sale, Random(f"faults {seed}")
        self._hand, self._busy = deal(count, self._dice), set[str]()

    async def run(self, last_at: Callable[[], int]) -> None:
        """Spreads the faults evenly over the sale. Buyers wait for a fault that is late, and at `last_at()`."""
        sale, count = self._sale, len(self._hand)
        async with asyncio.TaskGroup() as strikes:
            for number in range(1, count + 1):
                due_at, next_at = (sale.size * each // (count + 1) for each in (number, number + 1))
                while (fault := self._next()) is None or len(sale.orders) < due_at:
                    sale.open_up_to = min(next_at, last_at())
                    await asyncio.sleep(0.02)
                self._hand.remove(fault)
                self._busy.add(fault.part)
                self.struck[fault.name] += 1
                self.latest = fault.name
                strikes.create_task(self._strike(fault, Random(self._dice.random())))
            while last_at() < sale.size:
                sale.open_up_to = last_at()
                await asyncio.sleep(0.02)
            sale.open_up_to = sale.size

    def _next(self) -> Fault | None:
        return next((fault for fault in self._hand if fault.part not in self._busy), None)

    async def _strike(self, fault: Fault, dice: Random) -> None:
        await fault.strike(self._site, dice)
        self._busy.remove(fault.part)
