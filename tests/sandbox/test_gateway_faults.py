import asyncio
import time
from random import Random

import aiohttp
import pytest

from sandbox.gateway import Faults, SandboxGateway
from tests.sandbox.conftest import API_KEY, SECRET, UPI, until


async def outcome(caller, timeout_s=20):
    try:
        return (await caller.send("PUT", "/charges/pay_1", UPI, timeout=aiohttp.ClientTimeout(total=timeout_s)))[0]
    except TimeoutError:
        return "silence"
    except aiohttp.ClientError:
        return "cut"
    except ValueError:
        return "garbage"


@pytest.mark.parametrize(
    ("switch", "seen", "booked"),
    [
        ("lose_requests", "cut", 0),
        ("hang_requests", "silence", 0),
        ("fail_requests", 503, 0),
        ("lose_answers", "cut", 1),
        ("hang_answers", "silence", 1),
        ("fail_answers", 503, 1),
        ("garble_answers", "garbage", 1),
        ("delay_answers", "silence", 1),
        ("delay_requests", "silence", 1),
    ],
)
async def test_each_fault_strikes_on_its_side_of_the_book(gateway, caller, switch, seen, booked):
    await caller.ok("PATCH", "/sandbox/faults", {switch: 1})
    assert await outcome(caller, 0.2 if seen == "silence" else 20) == seen
    await until(lambda: gateway.calls["PUT", "pay_1"] and len(gateway.charges()) == booked)
    await caller.ok("DELETE", "/sandbox/faults")
    assert await outcome(caller) == 200


async def test_faults_can_be_aimed_and_counted(gateway, caller):
    gateway.faults.fail_requests, gateway.faults.only, gateway.faults.limit = 1, "PUT /charges", 2
    await caller.ok("GET", "/health")
    assert [await outcome(caller) for _ in range(3)] == [503, 503, 200]


@pytest.mark.parametrize("switches", [{"loose_answers": 1}, {"lose_answers": 2}, {"delay_answers": -1}])
async def test_a_mistaken_switch_is_refused(gateway, caller, switches):
    assert (await caller.send("PATCH", "/sandbox/faults", switches))[0] == 422
    assert gateway.faults == Faults()


async def test_a_stop_cuts_hanging_calls_and_a_start_serves_the_same_book(gateway, caller):
    gateway.faults.hang_answers = 1
    call = asyncio.create_task(outcome(caller))
    await until(gateway.charges)
    await gateway.stop()
    assert await call == "cut"
    await gateway.approve("pay_1")
    gateway.faults.clear()
    await gateway.start()
    assert (await caller.ok("GET", "/charges/pay_1"))["status"] == "captured"


async def test_a_webhook_is_retried_with_one_id_and_a_fresh_time(gateway, caller, inbox):
    inbox.status = 500
    await caller.paid()
    await until(lambda: inbox.events and time.time() >= inbox.events[0]["sent_at"] + 1.1)
    inbox.status = 200
    await gateway.webhooks_delivered()
    assert len({event["event_id"] for event in inbox.events}) == 1
    assert inbox.events[-1]["sent_at"] > inbox.events[0]["sent_at"]
    assert inbox.events[-1]["data"] == gateway.charge("pay_1")


async def test_webhooks_and_timers_outlive_the_gateway(tmp_path, gateway, caller, inbox):
    gateway.timing.approve_after = 0.3
    await caller.charge("pay_1")
    await caller.charge("pay_2")
    await gateway.stop()
    await gateway.approve("pay_2", 5)
    async with SandboxGateway(tmp_path / "book.sqlite", api_key=API_KEY, webhook_secret=SECRET) as successor:
        successor.webhook_url = gateway.webhook_url
        await until(lambda: {event["data"]["amount"] for event in inbox.events} == {5, 100000})
        assert successor.net() == 100005


async def test_webhooks_can_be_lost_withheld_and_repeated(gateway, caller, inbox):
    gateway.faults.lose_webhooks = 1
    await caller.paid()
    gateway.faults.lose_webhooks, gateway.faults.repeat_webhooks = 0, 1
    await gateway.refund_on_dashboard("pay_1", 5, tell=False)
    await gateway.dispute("pay_1")
    await gateway.webhooks_delivered()
    assert inbox.heard() == [("dispute", "open")] * 2
    assert inbox.events[0]["event_id"] == inbox.events[1]["event_id"]


async def test_a_delayed_webhook_is_overtaken(gateway, caller, inbox):
    gateway.faults.delay_webhooks = 3600
    await caller.paid(capture="manual")
    gateway.faults.clear()
    await caller.ok("POST", "/charges/pay_1/capture")
    await until(lambda: inbox.events and gateway.book.webhooks_waiting() == 1)
    assert inbox.heard() == [("charge", "captured")]


def test_a_seed_replays_the_same_disorder():
    def delays(seed):
        dice, faults = Random(seed), Faults(reorder_webhooks=2, lose_webhooks=0.2, repeat_webhooks=0.2)
        return [faults.webhook_delays(dice) for _ in range(50)]

    assert delays(1) == delays(1) != delays(2)
    assert {len(copies) for copies in delays(1)} == {0, 1, 2}


async def test_tell_sends_any_story_and_returns_the_status(gateway, caller, inbox):
    story = await caller.charge() | {"status": "failed"}
    assert await gateway.tell("charge", story, secret="another") == 401
    assert await caller.ok("POST", "/sandbox/tell", {"type": "charge", "data": story}) == {"status": 200}
    assert inbox.heard() == [("charge", "failed")]
    assert gateway.charge("pay_1")["status"] == "pending"
