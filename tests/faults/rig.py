"""Ways to hold a real node at a step from outside, and callers that behave as the API asks them to."""

import asyncio
import contextlib
from functools import partial

import aiohttp

from tests.shop import until

PATIENCE_S = 60
eventually = partial(until, seconds=PATIENCE_S)
# The nightly jobs would add postings of their own at some hours.
USUAL = {"http": {"answer_within": 20}, "gateways": {"main": {"timeout": 3}}, "schedule": {"enabled": False}}
# A node that waits wherever it is held, and does not look anything up in the meantime.
PATIENT = USUAL | {
    "database": {"timeout": 60},
    "checker": {"delays": [600]},
    "gateways": {"main": {"timeout": 60}},
}


async def insist(send, seconds=PATIENCE_S):
    """Repeats a request, which must carry the same key each time, until it has a final answer."""
    async with asyncio.timeout(seconds):
        while True:
            with contextlib.suppress(aiohttp.ClientError):
                reply = await send()
                if reply.status != 503 and reply.refusal != (409, "request_in_progress"):
                    return reply
            await asyncio.sleep(0.1)


async def kill(process):
    process.kill()
    await process.wait()


class Lock:
    """Holds up the node's statements that need what `statement` locks."""

    def __init__(self, database, statement):
        self._database, self._statement, self._held = database, statement, contextlib.AsyncExitStack()

    async def __aenter__(self):
        connection = await self._held.enter_async_context(self._database.transaction())
        await connection.execute(self._statement)
        self._waiters = f"from pg_stat_activity where {connection.get_server_pid()} = any(pg_blocking_pids(pid))"
        return self

    async def __aexit__(self, *_):
        await self.release()

    async def release(self):
        await self._held.aclose()

    async def is_awaited(self):
        return await self._database.value(f"select count(*) > 0 {self._waiters}")

    async def abort_waiters(self):
        """PostgreSQL would otherwise finish a dead node's statement once the lock is gone."""
        await self._database.fetch(f"select pg_terminate_backend(pid, 30000) {self._waiters}")


def sends(gateway):
    """How often each charge and refund was sent."""
    return {reference: count for (method, reference), count in gateway.calls.items() if method == "PUT"}


async def orders_paid(shop):
    """An event may be delivered again, but only under the same id."""
    return sorted({event["id"]: event["subject"] for event in await shop.events("order.paid")}.values())


class Sale:
    """Buyers who pay ₹100 one order after another, and return half of every third. It ends by itself."""

    def __init__(self, shop, buyers=4, most_each=150):
        self.shop, self.payments, self.refunds, self._open = shop, {}, [], True
        self._buyers, self._most_each = buyers, most_each
        shop.gateway.timing.approve_after = shop.gateway.timing.settle_refunds_after = 0.02

    async def __aenter__(self):
        for role in ("service", "finance"):  # the API keys are made while all is well
            assert (await insist(partial(self.shop.get, "/v1/orders/none", role=role))).status == 404
        self._buying = asyncio.gather(*map(self._buy, range(self._buyers)))
        await self.goes_on()
        return self

    async def __aexit__(self, error, *_):
        self._open = False
        if error:
            self._buying.cancel()
        await asyncio.gather(self._buying, return_exceptions=bool(error))

    async def goes_on(self, orders=12):
        wanted = len(self.payments) + orders
        await eventually(lambda: len(self.payments) >= wanted or self._buying.done())
        assert not self._buying.done(), self._buying.result()

    async def _buy(self, buyer):
        shop = self.shop
        for number in range(self._most_each):
            order_id = f"ord_{buyer}_{number}"
            payment = await insist(partial(shop.pay, order_id, 10_000, key=order_id))
            assert payment.status == 201, payment
            self.payments[order_id] = payment["id"]
            if number % 3 == 2:
                await shop.reaches(payment["id"], "captured", PATIENCE_S)
                refund = await insist(partial(shop.refund, payment["id"], 5000, key=f"return {order_id}"))
                self.refunds.append(refund["id"])
            await asyncio.sleep(0.2)
            if not self._open:
                return

    async def check(self):
        """Each order was charged, booked and announced once, and each refund was paid once."""
        shop, net = self.shop, 10_000 * len(self.payments) - 5000 * len(self.refunds)
        await eventually(shop.gateway.net, net)
        await shop.check_books(PATIENCE_S)
        assert sorted(each["reference"] for each in shop.gateway.charges()) == sorted(self.payments.values())
        assert sorted(each["reference"] for each in shop.gateway.refunds()) == sorted(self.refunds)
        owed = {"gateway_receivable:main": net, "seller_payable:s_17": net * 98 // 100, "fee_income": net * 2 // 100}
        await eventually(shop.balances, owed)
        assert await orders_paid(shop) == sorted(self.payments)
