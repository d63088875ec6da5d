"""Somebody's open transaction holds one row. Only the work that needs that row may wait."""

import asyncio

from tests.faults.rig import Lock, insist
from tests.shop import until

# A wait that is shared would last this long, and so outlast each test's own patience.
SLOW_TO_GIVE_UP = {"database": {"timeout": 60}, "http": {"answer_within": 20}}


async def test_a_locked_payment_stops_no_other_payment_or_check(open_shop):
    shop = await open_shop(**SLOW_TO_GIVE_UP)
    shop.gateway.webhook_url = None  # so that only the checker can learn of a capture
    locked = (await shop.pay("ord_locked"))["id"]
    async with Lock(shop.database, f"select from payments where id = '{locked}' for update") as lock:
        await shop.gateway.approve(locked)
        await until(lock.is_awaited)
        async with asyncio.timeout(15):
            others = await asyncio.gather(*(shop.paid(f"ord_{number}") for number in range(30)))
        assert (len(set(others)), await shop.status(locked)) == (30, "pending")
    await shop.reaches(locked, "captured")
    await shop.check_books()


async def test_taps_on_a_locked_order_and_repeats_of_a_locked_key_wait_alone(open_shop):
    shop = await open_shop(**SLOW_TO_GIVE_UP)
    await shop.post("/v1/orders", {"order_id": "ord_1", "amount": 100_000, "seller_id": "s_17"})
    first = await shop.pay("ord_2", key="locked")
    async with Lock(shop.database, "select from orders for update; select from idempotency_keys for update") as lock:
        taps = asyncio.gather(*(insist(lambda n=n: shop.pay(key=f"tap-{n}")) for n in range(20)))
        repeat = asyncio.create_task(shop.pay("ord_2", key="locked"))
        await until(lock.is_awaited)
        async with asyncio.timeout(15):
            other = await shop.pay("ord_3", key="free")
            assert (await shop.pay("ord_3", key="free")).json == other.json
    assert sorted(reply.status for reply in await taps) == [201] + [409] * 19
    assert (await repeat).json == first.json


async def test_a_locked_lane_stops_no_other_lane(open_shop):
    shop = await open_shop(**SLOW_TO_GIVE_UP)
    async with Lock(shop.ledger_database, "select from lanes where lane = 0 for update"):
        for number in range(12):
            await shop.paid(f"ord_{number}")
        await until(lambda: shop.database.value("select array_agg(distinct slot % 4) from unposted"), [0])
    await shop.check_books()


async def test_a_node_is_not_ready_while_it_can_write_no_payment(shop):
    await shop.start_node()
    async with Lock(shop.database, "lock table payments in share mode"):
        assert await shop.readiness() == 503
    assert await shop.readiness() == 200


async def test_a_lock_on_the_record_of_the_last_run_stops_no_node_from_starting(open_shop):
    shop = await open_shop(serve=False)
    async with Lock(shop.database, "select from clock for update"):
        await shop.start_node()
        await shop.paid()
