"""A few nodes behind a balancer that knows nothing of their health, and the disasters that befall them."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, TypeVar

from domain.provider import FOR_EVER, Abilities, Webhook
from domain.refusal import Unavailable
from domain.world import Policy
from sandbox.simulation.broker import Broker
from sandbox.simulation.faults import START, Weather, Wire
from sandbox.simulation.gateway import SimulatedGateway
from sandbox.simulation.loop import Process, VirtualLoop
from sandbox.simulation.node import Node, Site
from sandbox.simulation.tables import Books, Tables

Result = TypeVar("Result")
_CALLERS_WAIT_S = 3
_CAREFUL = Abilities(
    methods=frozenset({"upi", "card"}),
    currencies=frozenset({"INR"}),
    dedupes={"charge": FOR_EVER, "capture": FOR_EVER, "void": FOR_EVER, "refund": FOR_EVER, "payout": FOR_EVER},
    manual_capture=frozenset({"card"}),
    partial_capture=True,
    voids=True,
    payouts=True,
)


class Cluster:
    def __init__(self, weather: Weather, loop: VirtualLoop) -> None:
        self._weather, self._loop = weather, loop
        careless = Abilities(
            methods=_CAREFUL.methods,
            currencies=_CAREFUL.currencies,
            dedupes={},
            prepares=weather.chance(0.5),
            voids=weather.chance(0.5),
            payouts=True,
        )
        gateways = {"careful": _CAREFUL, "careless": careless}
        self.site = Site(
            weather=weather,
            # Short, so that payments expire and holds lapse while the faults last.
            policy=Policy(
                expire_after=timedelta(seconds=weather.choice((10, 60))),
                hold_for=timedelta(seconds=weather.choice((10, 60))),
                alert_after=timedelta(seconds=120),
                alert_refunds_after=timedelta(days=10),
                late_success_pays_order=weather.chance(0.8),
                approval_above=70_000,
                return_fee=True,
                wallet_cap=300_000,
            ),
            tables=Tables(),
            books=Books(lanes=2),
            database=Wire(weather, "database"),
            ledger_database=Wire(weather, "ledger"),
            broker=Broker(weather),
            gateways={name: SimulatedGateway(name, can, weather, self._webhook) for name, can in gateways.items()},
        )
        self._nodes = [self._start() for _ in range(weather.choice((1, 2, 3, 3)))]

    def _start(self) -> tuple[Process, Node]:
        process = Process()
        return process, process.context.run(Node, self.site)

    async def reach(self, work: Callable[[Node], Awaitable[Result]]) -> Result | None:
        """Has any node do it. None if no answer came, which says nothing of whether it was done."""
        weather = self._weather
        process, node = weather.choice(self._nodes)
        answer: asyncio.Future[Result | None] = self._loop.create_future()

        def finish(result: Result | None) -> None:
            if not answer.done():
                answer.set_result(result)

        async def serve() -> None:
            try:
                result = await work(node)
            except Unavailable:
                result = None
            if not weather.strikes("answer to a caller lost"):
                finish(result)

        self._loop.create_task(serve(), context=process.context)
        timer = weather.later(_CALLERS_WAIT_S, finish, None)
        result = await answer
        timer.cancel()
        return result

    async def _webhook(self, gateway: str, webhook: Webhook) -> bool:
        async def take(node: Node) -> bool:
            await node.newsdesk.take_webhook(gateway, webhook)
            return True

        return bool(await self.reach(take))

    async def disaster(self) -> None:
        weather, site = self._weather, self.site
        kind = weather.choice(("crash", "crash", "freeze", "outage", "gateway hangs", "broker erased"))
        weather.faults[kind] += 1
        gateway = weather.choice(list(site.gateways.values()))
        if kind in ("crash", "freeze"):
            process, _ = self._nodes[place := weather.randrange(len(self._nodes))]
            if process.held is None:
                self._loop.freeze(process)
                await weather.pause(3 if kind == "crash" else 20)
                if kind == "crash":
                    self._nodes[place] = self._start()
                else:
                    self._loop.thaw(process)
        elif kind == "outage":
            server: Any = weather.choice((site.database, site.ledger_database, site.broker.wire, gateway))
            server.is_down = True
            await weather.pause(10)
            server.is_down = False
        elif kind == "gateway hangs":
            gateway.hangs = True
            await weather.pause(10)
            gateway.hangs = False
        else:
            site.broker.erase()

    async def catch_up(self) -> None:
        gateway = self._weather.choice(list(self.site.gateways))
        await self.reach(lambda node: node.newsdesk.catch_up(gateway, START))
