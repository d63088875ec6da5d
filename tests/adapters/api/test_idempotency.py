import asyncio
from functools import partial

from sandbox.servers import free_port
from tests.faults.rig import insist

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


async def test_after_a_key_expires_the_attempt_number_still_guards(shop):
    first = await shop.pay(key="k", attempt=1)
    await shop.gateway.decline(first["id"])
    await shop.reaches(first["id"], "failed")
    await shop.database.fetch("update idempotency_keys set created_at = created_at - interval '25 hours'")
    assert (await shop.pay(key="k", attempt=1)).refusal == (409, "attempt_already_made")
    assert (await shop.pay("ord_2", key="k")).status == 201


async def test_a_refusal_does_not_use_up_its_key(shop):
    first = await shop.pay()
    assert (await shop.pay(key="k")).status == 409
    await shop.post(f"/v1/payments/{first['id']}/void")
    assert (await shop.pay(key="k"))["attempt"] == 2
