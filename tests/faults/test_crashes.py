"""kill -9 at each step. One payment and one refund are held at the step together, and the node has no hook for it."""

import asyncio

import aiohttp

from messaging.subjects import EVENTS_STREAM, event_subject
from tests.faults.rig import PATIENCE_S, PATIENT, Lock, eventually, insist, kill, orders_paid, sends

RESUMED_WITHIN_S = 30  # the API's promise for a key that a crash left in progress
BRISK = {"http": {"answer_within": 0.5}, "checker": {"delays": [0.2]}, "gateways": {"main": {"timeout": 2}}}


class Story:
    """₹1,000 was paid earlier. Now ₹400 of that is refunded, and another order is paid with ₹999."""

    def __init__(self, shop):
        self.shop, self.gateway = shop, shop.gateway

    async def begin(self, **sections):
        self.shop.configure(**PATIENT | sections)
        self.node = await self.shop.spawn_node()
        self.earlier = await self.shop.paid("ord_earlier")
        await self.shop.posted(PATIENCE_S)
        return self

    def pay(self):
        return self.shop.pay("ord_1", 99_900, key="pay")

    def refund(self):
        return self.shop.refund(self.earlier, 40_000, key="refund")

    def ask(self):
        self.asking = asyncio.gather(self.pay(), self.refund(), return_exceptions=True)

    async def answered(self):
        self.ids = [reply["id"] for reply in await asyncio.gather(self.pay(), self.refund())]
        await self.shop.posted(PATIENCE_S)

    async def in_progress(self):
        query = "select subject_id from idempotency_keys where answer is null order by subject_id"
        self.ids = [row[0] for row in await self.shop.database.fetch(query)]
        return len(self.ids)

    def booked(self):
        return len(self.gateway.charges()) - 1 + len(self.gateway.refunds())

    async def money_moves(self):
        await eventually(self.booked, 2)
        await self.gateway.approve(self.ids[0])
        await self.gateway.settle_refund(self.ids[1])

    async def statuses(self):
        return [await self.shop.status(each) for each in self.ids]

    async def postings(self):
        return await self.shop.ledger_database.value("select count(*) from postings")

    async def kill_before_any_answer(self):
        await kill(self.node)
        assert all(isinstance(each, aiohttp.ClientError) for each in await self.asking)
        assert await self.in_progress() == 2

    async def retries_resume_the_same(self):
        self.shop.configure(**BRISK)
        await self.shop.spawn_node()
        replies = await asyncio.gather(*(insist(each, RESUMED_WITHIN_S) for each in (self.pay, self.refund)))
        assert [(reply.status, reply["id"]) for reply in replies] == [(201, each) for each in self.ids]
        await self.money_moves()

    async def ends_well(self):
        await eventually(self.statuses, ["captured", "succeeded"])
        assert sends(self.gateway) == dict.fromkeys([self.earlier, *self.ids], 1)
        owed = {"gateway_receivable:main": 159_900, "seller_payable:s_17": 156_702, "fee_income": 3198}
        await self.shop.posted(PATIENCE_S)
        assert (await self.shop.balances(), await self.postings()) == (owed, 4)
        assert await orders_paid(self.shop) == ["ord_1", "ord_earlier"]
        assert len(await self.shop.events("refund.succeeded")) == 1


async def test_killed_with_the_intent_committed_and_not_sent(shop, proxy_to):
    road = await proxy_to(shop, "gateway")
    story = await Story(shop).begin()
    road.go_silent()
    story.ask()
    await eventually(story.in_progress, 2)
    await story.kill_before_any_answer()
    road.refuse()
    await road.heal()
    assert story.booked() == 0
    await story.retries_resume_the_same()
    await story.ends_well()


async def test_killed_with_the_call_booked_and_not_answered(shop):
    story = await Story(shop).begin()
    shop.gateway.faults.hang_answers = 1
    story.ask()
    await eventually(story.booked, 2)
    await story.kill_before_any_answer()
    shop.gateway.faults.clear()
    await story.retries_resume_the_same()
    await story.ends_well()


async def test_killed_with_the_answer_received_and_not_committed(shop):
    story, may_answer = await Story(shop).begin(), asyncio.Event()
    shop.gateway.before_answer = lambda *_: may_answer.wait()
    story.ask()
    await eventually(story.booked, 2)
    async with Lock(shop.database, "lock payments in share mode") as lock:
        may_answer.set()
        await eventually(lock.is_awaited)
        await story.kill_before_any_answer()
        await lock.abort_waiters()
    await story.retries_resume_the_same()
    await story.ends_well()


async def test_killed_with_no_caller_retrying_and_no_webhook_the_checker_finishes_the_work(shop):
    story = await Story(shop).begin(checker={"delays": [0.3]})
    shop.gateway.faults.hang_answers = shop.gateway.faults.lose_webhooks = 1
    story.ask()
    await eventually(story.booked, 2)
    await story.kill_before_any_answer()
    await story.money_moves()
    shop.gateway.faults.hang_answers = 0
    await shop.spawn_node()
    await story.ends_well()


async def test_killed_with_a_webhook_in_progress(shop):
    story = await Story(shop).begin()
    await story.answered()
    async with Lock(shop.database, "lock payments in share mode") as lock:
        await story.money_moves()
        await eventually(lock.is_awaited)
        await kill(story.node)
        await lock.abort_waiters()
    assert shop.gateway.book.webhooks_waiting() == 2
    await shop.spawn_node()
    await story.ends_well()


async def test_killed_with_the_capture_committed_and_not_published(shop, proxy_to):
    road = await proxy_to(shop, "nats")
    story = await Story(shop).begin()
    await story.answered()
    await shop.events()
    road.go_silent()
    await story.money_moves()
    await eventually(story.statuses, ["captured", "succeeded"])
    await kill(story.node)
    road.refuse()
    await road.heal()
    stream = await (await shop.bus()).jetstream().stream_info(EVENTS_STREAM, event_subject("order.paid", "ord_1"))
    assert (stream.state.subjects or None, await story.postings()) == (None, 2)
    await shop.spawn_node()
    await story.ends_well()


async def test_killed_with_the_capture_published_and_half_posted(shop):
    story = await Story(shop).begin()
    await story.answered()
    async with Lock(shop.ledger_database, "select from balances for update") as lock:
        await story.money_moves()
        await eventually(story.statuses, ["captured", "succeeded"])
        await eventually(lock.is_awaited)
        assert "ord_1" in await orders_paid(shop)
        await kill(story.node)
        await lock.abort_waiters()
    assert await story.postings() < 4
    assert (await shop.cli("verify"))[0] == 0  # entries and balances went together or not at all
    await shop.spawn_node()
    await story.ends_well()


async def test_killed_with_the_capture_posted_and_not_marked(shop):
    story = await Story(shop).begin()
    await story.answered()
    async with Lock(shop.ledger_database, "lock postings in share mode") as posting:
        await story.money_moves()
        await eventually(story.statuses, ["captured", "succeeded"])
        async with Lock(shop.database, "select from unposted for key share") as marking:
            await posting.release()
            await eventually(story.postings, 4)
            await eventually(marking.is_awaited)
            await kill(story.node)
            await marking.abort_waiters()
    assert await shop.database.value("select count(*) from unposted") == 2
    await shop.spawn_node()
    await story.ends_well()


async def test_sigterm_drains_the_requests_in_flight_and_exits_0(shop):
    shop.configure(**PATIENT)
    node, may_answer = await shop.spawn_node(), asyncio.Event()
    shop.gateway.before_answer = lambda *_: may_answer.wait()
    body = {"amount": 100_000, "method": "card", "card": {"token": "tok_ok"}, "seller_id": "s_17"}
    asking = asyncio.gather(
        shop.post("/v1/payments", body | {"order_id": "by_http"}),
        shop.rpc("payments.create", body | {"order_id": "by_nats"}, key="k"),
    )
    shop.gateway.faults.lose_webhooks = 1
    await eventually(lambda: len(shop.gateway.charges()), 2)
    node.terminate()

    async def is_listening():
        try:
            return bool(await shop.readiness())
        except aiohttp.ClientError:
            return False

    await eventually(is_listening, False)
    assert node.returncode is None
    may_answer.set()
    assert [(reply.status, reply["status"]) for reply in await asking] == [(201, "captured")] * 2
    assert await asyncio.wait_for(node.wait(), PATIENCE_S) == 0
    assert await shop.database.value("select count(*) from outbox where due_at is not null") == 0
    assert await orders_paid(shop) == ["by_http", "by_nats"]
    await shop.spawn_node()
