"""How the cluster is doing, and the switches that pause parts of it."""

from collections.abc import Callable, Collection
from datetime import datetime

from msgspec import Struct

from adapters.api.fields import Body
from adapters.api.operations import Asked, Operation
from adapters.api.roles import STAFF
from domain.payouts.model import PAUSE
from domain.refusal import not_found
from storage import vitals
from storage.database import Database
from storage.gateways import Pauses
from storage.payouts import Payouts
from storage.traffic import Traffic, traffic


class PauseBody(Body):
    paused: bool


class PauseView(Struct):
    paused: bool


class Overview(Struct):
    traffic: Traffic
    backlogs: dict[str, vitals.Backlog]
    open_cases: dict[str, vitals.OpenCases]
    counted_up_to: int  # where the counts of backlogs and cases stop
    gateways: dict[str, PauseView]
    payouts: PauseView


def operations(database: Database, gateways: Collection[str], now: Callable[[], datetime]) -> list[Operation]:
    pauses = Pauses(database)

    async def overview(asked: Asked) -> Overview:
        paused = await pauses.all()
        return Overview(
            await traffic(database, now()),
            await vitals.backlogs(database),
            await vitals.open_cases(database),
            vitals.COUNTED_UP_TO,
            {name: PauseView(f"gateway:{name}" in paused) for name in gateways},
            PauseView(PAUSE in paused),
        )

    async def pause_gateway(asked: Asked) -> PauseView:
        if asked.ids["gateway"] not in gateways:
            raise not_found("gateway")
        await pauses.switch(f"gateway:{asked.ids['gateway']}", paused=asked.body.paused, by=asked.caller.name)
        return PauseView(asked.body.paused)

    async def pause_payouts(asked: Asked) -> PauseView:
        await pauses.switch(PAUSE, paused=asked.body.paused, by=asked.caller.name)
        if not asked.body.paused:
            await Payouts(database).wake_unsent(now())
        return PauseView(asked.body.paused)

    # fmt: off
    return [
        Operation("overview", "GET /v1/overview", STAFF, overview,
                  summary="Show the latest payments' outcomes, backlogs, open cases and pauses", returns=Overview),
        Operation("gateways.pause", "PUT /v1/gateways/{gateway}/pause", (), pause_gateway, PauseBody,
                  summary="Send a gateway no new payments, or undo that", returns=PauseView),
        Operation("payouts.pause", "PUT /v1/payout-pause", ("finance",), pause_payouts, PauseBody,
                  summary="Plan and send no payouts, or undo that", returns=PauseView),
    ]
    # fmt: on
