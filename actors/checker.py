"""One actor for each node, which wakes the payments that are due. Their schedules are in PostgreSQL."""

import asyncio
from datetime import timedelta

import structlog

from actors.payment import PaymentActors
from actors.runtime import Actor
from actors.stage import Stage
from domain.payments.messages import Check
from domain.refusal import Unavailable

log = structlog.get_logger()

_POSTPONE_FOR = timedelta(minutes=5)


class Tick:
    """Wake the next few."""


class CheckerActor(Actor):
    def __init__(self, stage: Stage, payments: PaymentActors, per_second: float) -> None:
        super().__init__("checker")
        self._stage, self._payments = stage, payments
        # A bounded number at each tick, so that the backlog of an outage cannot flood a recovering gateway.
        self._each_tick = max(1, round(per_second / 5))
        self._tick_s = self._each_tick / per_second

    async def receive(self, tick: Tick) -> None:
        ends_at = asyncio.get_running_loop().time() + self._tick_s
        due = await self._stage.payments.due(self._stage.now(), self._each_tick)
        await asyncio.gather(*map(self._check, due))
        await asyncio.sleep(ends_at - asyncio.get_running_loop().time())

    async def _check(self, payment_id: str) -> None:
        try:
            await self._payments.ask(payment_id, Check())
        except Unavailable:
            return  # it is still due
        except Exception as error:
            log.exception("a payment cannot be checked", payment=payment_id)
            await self._stage.payments.postpone(payment_id, self._stage.now() + _POSTPONE_FOR)
            detail = f"this payment cannot be checked: {error}"[:500]
            await self._stage.alerts.open("check_failed", payment_id, detail, payment_id=payment_id)
