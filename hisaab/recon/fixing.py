"""How a run reads and changes payments. A preview puts another in its place, which changes none."""

import asyncio
from datetime import datetime, timedelta
from typing import cast

import structlog
from msgspec.structs import replace

from actors.gateway import place
from domain.errand import Errand
from domain.payments.file_fixes import FILE
from domain.payments.messages import Check, NeverSettled
from domain.payments.model import Payment, Refund
from domain.provider import Call, Done, NotFound
from domain.recon.lines import Fix
from domain.refusal import Refusal, Unavailable
from domain.reports import RefundReport
from hisaab.core import Core

log = structlog.get_logger()

LIST_WITHOUT_CATCH_UP = timedelta(days=7)  # how far back to read if no node has ever caught up


class Fixer:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._lists: dict[str, asyncio.Future[bool]] = {}

    async def payment(self, payment_id: str) -> Payment | None:
        try:
            return (await self._core.stage.payments.state(payment_id)).payment
        except Refusal:  # it is archived
            return None

    async def apply(self, gateway: str, payment_id: str, fix: Fix) -> None:
        if isinstance(fix, str):
            await self._core.payments.ask(payment_id, Check(FILE, at_once=True))
            return
        is_refund = isinstance(fix, RefundReport) and fix.status == "succeeded" and not fix.charge_id
        if not (is_refund and await self._ask_instead(gateway, payment_id, cast(RefundReport, fix))):
            await self._core.newsdesk.deliver(FILE, gateway, (fix,), b"")

    async def _ask_instead(self, gateway: str, payment_id: str, line: RefundReport) -> bool:
        """A buyer is told of a refund on a file's word only if the gateway has no way to tell us. Whether it has."""
        stage, payment = self._core.stage, await self.payment(payment_id)
        if payment is None:
            return True
        unheard = Refund(stage.new_id("rf", 0), line.amount, "pending", Errand(stage.now()), origin="gateway")
        refund = replace(payment.refund(line.refund_id) or unheard, gateway_id=line.gateway_id)
        outcome = await place(stage, Call(gateway, "find_refund", refund.id, (payment, refund)))
        if isinstance(outcome, Done):
            await self._core.newsdesk.deliver("lookup", gateway, outcome.reports, outcome.message)
        return not isinstance(outcome, NotFound) or await self.read_list(gateway)

    async def calls_answered(self, payment_ids: list[str]) -> None:
        """Every call ends within its gateway's time-out."""
        actors = self._core.payments.actors
        while any(each in actors and actors[each].is_busy for each in payment_ids):
            await asyncio.sleep(0.01)

    async def fail_as_never_settled(self, payment_id: str) -> None:
        await self._core.payments.ask(payment_id, NeverSettled())

    async def read_list(self, gateway: str) -> bool:
        """Once a run. Returns False if the gateway has no list of changes."""
        if gateway not in self._lists:
            self._lists[gateway] = asyncio.ensure_future(self.catch_up(gateway))
        return await self._lists[gateway]

    async def catch_up(self, gateway: str, since: datetime | None = None) -> bool:
        core = self._core
        since = since or await core.catch_ups.covered_until(gateway) or core.stage.now() - LIST_WITHOUT_CATCH_UP
        try:
            return await core.newsdesk.catch_up(gateway, since) is not None
        except Unavailable as error:
            log.warning("the gateway's list of changes could not be read", gateway=gateway, reason=str(error))
            return True
