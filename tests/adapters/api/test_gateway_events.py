import asyncio
import hmac
import json
import time

import pytest

from sandbox.servers import free_port
from tests.shop import WEBHOOK_SECRET


@pytest.fixture
async def quiet(open_shop):
    """Nothing but the test's own webhooks tells this shop anything."""
    shop = await open_shop(
        checker={"delays": [60]}, gateways={"main": {"webhook_secrets": [WEBHOOK_SECRET, "the-next"]}}
    )
    shop.payment_id = (await shop.pay())["id"]
    shop.capture = await shop.gateway.approve(shop.payment_id, tell=False)
    return shop


async def deliver(shop, body, *, signed=None, port=None):
    headers = {"X-Signature": "sha256=" + hmac.digest(WEBHOOK_SECRET.encode(), signed or body, "sha256").hex()}
    url = f"http://127.0.0.1:{port or shop.port}/v1/gateway-events/main"
    async with shop.http.post(url, data=body, headers=headers) as reply:
        return reply.status


def event(data, event_id="evt_1"):
    return {"event_id": event_id, "sent_at": int(time.time()), "type": "charge", "data": data}


async def test_the_signature_is_checked_over_the_bytes_received(quiet):
    text = json.dumps(event(quiet.capture | {"note": "भुगतान ₹550 🙂 a/b"}), ensure_ascii=False, indent=3)
    body = text.replace("/", "\\/").encode()
    assert await deliver(quiet, body.replace(b"550", b"551"), signed=body) == 401
    assert await quiet.status(quiet.payment_id) == "pending"
    assert await deliver(quiet, body) == 200
    assert await quiet.status(quiet.payment_id) == "captured"


async def test_a_stale_time_or_a_retired_secret_is_refused_and_either_active_secret_serves(quiet):
    for wrong in ({"age_s": 330}, {"age_s": -330}, {"secret": "retired"}):
        assert await quiet.gateway.tell("charge", quiet.capture, **wrong) == 401
    assert await quiet.status(quiet.payment_id) == "pending"
    assert await quiet.gateway.tell("charge", quiet.capture, secret="the-next", age_s=240) == 200
    assert await quiet.status(quiet.payment_id) == "captured"


async def test_one_payment_announced_many_times_on_two_nodes_is_booked_once(quiet):
    ports = [quiet.port, await quiet.start_node(free_port())]
    bodies = [json.dumps(event(quiet.capture, f"evt_{number % 3}")).encode() for number in range(18)]
    statuses = await asyncio.gather(*(deliver(quiet, body, port=ports[n % 2]) for n, body in enumerate(bodies)))
    assert set(statuses) == {200}
    assert [each["type"] for each in await quiet.events()] == ["payment.pending", "payment.captured", "order.paid"]
    assert (await quiet.balances())["gateway_receivable:main"] == 100_000


async def test_events_that_are_not_ours_are_stored_and_acknowledged(quiet):
    strange = [
        ("charge", quiet.capture | {"reference": "pay_" + "0" * 31}),
        ("charge", quiet.capture | {"reference": "theirs\0"}),
        ("subscription", {"id": "sub_1", "card": {"number": "4111111111111111"}}),
        ("charge", quiet.capture | {"status": "on_hold"}),
        ("charge", quiet.capture | {"captured_amount": 1000.5}),
    ]
    for place, (kind, data) in enumerate(strange * 2):
        assert await quiet.gateway.tell(kind, data, event_id=f"evt_{place % 5}") == 200
    stored = await quiet.database.fetch("select remark, message from stray_events order by event_id")
    assert [remark for remark, _ in stored][::2] == ["not_ours", "unknown_type", "unreadable"]
    assert len(stored) == 5 and b"4111" not in stored[2]["message"]
    await quiet.reaches(quiet.payment_id, "captured")  # by the look-up that the last two set off
    history = (await quiet.get(f"/v1/payments/{quiet.payment_id}/events"))["data"]
    assert [each["source"] for each in history if each["status"] == "captured"] == ["lookup:main"]
    assert await quiet.open_cases() == ["unreadable_item", "unreadable_webhook"]
    assert len(await quiet.events("alert.raised")) == 2


async def test_an_oversized_event_or_an_unknown_gateway_is_refused(quiet):
    assert await deliver(quiet, b" " * 1_100_000) == 413
    assert (await quiet.call("POST", "/v1/gateway-events/wallet", {}, role=None)).status == 404


async def test_odd_optional_fields_do_not_keep_a_capture_out_of_the_books(quiet):
    odd = {"id": 77, "rrn": 412345678901, "next_action": [], "failure_reason": {"code": 0}}
    assert await quiet.gateway.tell("charge", quiet.capture | odd) == 200
    payment = await quiet.get(f"/v1/payments/{quiet.payment_id}")
    assert (payment["status"], payment["gateway_id"], payment["rrn"]) == ("captured", "77", "412345678901")


async def test_a_card_number_that_a_gateway_quotes_is_not_kept(quiet):
    failure = {"status": "failed", "failure_reason": "4111111111111111 declined for buyer@okbank"}
    await quiet.gateway.tell("charge", quiet.capture | failure)
    payment = await quiet.get(f"/v1/payments/{quiet.payment_id}")
    history = await quiet.get(f"/v1/payments/{quiet.payment_id}/events")
    assert payment["failure_reason"] == "*** declined for ***"
    assert payment["failure_reason"] in history["data"][-1]["message"]
