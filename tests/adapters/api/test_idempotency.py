import asyncio
from functools import partial

from sandbox.servers import free_port
from tests.faults.rig import insist
from tests.shop import until

BODY = {"order_id": "ord_1", "amount": 100_000, "method": "upi", "seller_id": "s_17"}


async def test_a_key_replays_its_first_answer_whatever_the_transport_the_api_key_or_the_spelling(shop):
    first = await shop.post("/v1/payments", BODY, key="k")
    await shop.gateway.approve(first["id"])
    await shop.reaches(first["id"], "captured")
    respelt = dict(reversed(BODY.items())) | {"currency": "INR", "capture": "automatic", "buyer_id": None}
    for again in (
        await shop.post("/v1/payments", respelt, key='"k"', name="another-service"),
        await shop.rpc("payments.create", BODY, key="k"),
    ):
        assert (again.status, again.json) == (201, first.json)


async def test_a_key_with_another_body_or_route_is_refused(shop):
    payment_id, other_id = await shop.paid(key="k"), await shop.paid("ord_2")
    assert (await shop.pay(amount=5000, key="k")).refusal == (422, "idempotency_key_reused")
    assert (await shop.pay("ord_3", key="k")).status == 422
    assert (await shop.refund(payment_id, 100, key="k")).status == 422
    first = await shop.refund(payment_id, 100, key="r")
    assert (await shop.refund(other_id, 100, key="r")).status == 422
    assert (await shop.rpc("refunds.create", {"payment_id": payment_id, "amount": 100}, key="r")).json == first.json
    assert (len(shop.gateway.charges()), len(shop.gateway.refunds())) == (2, 1)


async def test_money_does_not_move_without_a_key(shop):
    payment_id = await shop.paid()
    for path, body in [
        ("/v1/payments", BODY),
        (f"/v1/payments/{payment_id}/refunds", {"amount": 1}),
        (f"/v1/payments/{payment_id}/capture", {}),
        ("/v1/wallets/b_1/topups", {"amount": 1, "method": "upi"}),
    ]:
        for key in (None, "k" * 256):
            assert (await shop.post(path, body, key=key)).refusal == (400, "idempotency_key_required")


async def test_a_key_without_an_answer_yet_gets_409(open_shop):
    shop = await open_shop(http={"answer_within": 20}, gateways={"main": {"timeout": 30}}, checker={"delays": [30]})
    reached, released = asyncio.Event(), asyncio.Event()
    shop.gateway.before_answer = lambda *_: reached.set() or released.wait()
    first = asyncio.create_task(shop.pay(key="k"))
    await reached.wait()
    assert (await shop.pay(key="k")).refusal == (409, "request_in_progress")
    released.set()
    assert (await first).json == (await shop.pay(key="k")).json


async def test_a_storm_of_taps_and_retries_on_two_nodes_makes_one_charge(shop):
    ports = [shop.port, await shop.start_node(free_port())]
    taps = [partial(shop.pay, key=f"tap-{n % 5}", port=ports[n % 2]) for n in range(100)]
    replies = await asyncio.gather(*map(insist, taps))
    assert {reply.status for reply in replies} == {201, 409}
    assert len({reply["id"] for reply in replies if reply.status == 201}) == len(shop.gateway.charges()) == 1


async def a_day_later(shop):
    """The node sweeps old keys as it starts."""
    await shop.stop_node()
    await shop.database.fetch("update idempotency_keys set created_at = created_at - interval '25 hours'")
    await shop.start_node()
    await until(lambda: shop.database.value("select count(*) from idempotency_keys"), 0)


async def test_a_key_that_made_something_never_makes_it_again(shop):
    sale, declined = await shop.paid(), (await shop.pay("ord_2", key="payment"))["id"]
    await shop.gateway.decline(declined)
    await shop.reaches(declined, "failed")
    top_up = {"amount": 500_000, "method": "card", "card": {"token": "tok_ok"}}
    entries = [{"account": "write_offs", "debit": 500}, {"account": "seller_payable:s_17", "credit": 500}]
    requests = [
        partial(shop.refund, sale, 40_000, key="refund"),
        partial(shop.post, "/v1/wallets/b_1/topups", top_up, key="top-up"),
        partial(shop.pay, "ord_2", key="payment"),
        partial(shop.post, "/v1/orders", {"order_id": "ord_3", "amount": 100, "seller_id": "s_17"}, key="order"),
        partial(shop.post, "/v1/journals", {"memo": "goodwill", "entries": entries}, key="journal", role="finance"),
    ]
    first = [await request() for request in requests]
    await a_day_later(shop)
    for _ in range(2):
        again = [await request() for request in requests]
        assert [(each.status, each["id"]) for each in again] == [(201, each["id"]) for each in first]
    assert again[2]["status"] == "failed"  # as it stands now
    assert (len(shop.gateway.charges()), len(shop.gateway.refunds())) == (3, 1)
    assert (await shop.get("/v1/wallets/b_1"))["balance"] == 500_000
    assert (await shop.refund(sale, 100, key="refund")).refusal == (422, "idempotency_key_reused")


async def test_a_key_that_made_nothing_is_forgotten(shop):
    await shop.post(f"/v1/payments/{(await shop.pay())['id']}/void", key="k")
    await a_day_later(shop)
    assert (await shop.pay("ord_2", key="k")).status == 201


async def test_a_refusal_does_not_use_up_its_key(shop):
    first = await shop.pay()
    assert (await shop.pay(key="k")).status == 409
    await shop.post(f"/v1/payments/{first['id']}/void")
    assert (await shop.pay(key="k"))["attempt"] == 2
