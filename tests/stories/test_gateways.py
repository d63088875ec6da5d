import asyncio
import json
from datetime import datetime, timedelta
from itertools import count

import pytest

from sandbox.gateway import SandboxGateway
from tests.shop import GATEWAY_KEY, WEBHOOK_SECRET, until


@pytest.fixture
async def spare(tmp_path):
    async with SandboxGateway(tmp_path / "spare.sqlite", api_key=GATEWAY_KEY, webhook_secret=WEBHOOK_SECRET) as gateway:
        yield gateway


@pytest.fixture
async def pair(open_shop, spare):
    settings = {"kind": "bridge", "url": spare.url, "api_key": GATEWAY_KEY, "priority": 2}
    gateways = {"main": {"priority": 1, "timeout": 4}, "spare": settings}
    return await open_shop(gateways=gateways, checker={"delays": [5]}, http={"answer_within": 0.5})


def references(gateway):
    return {reference for method, reference in gateway.calls if method == "PUT"}


async def test_payments_leave_a_hanging_gateway_within_five_seconds_come_back_and_go_to_only_one(pair, spare):
    made, numbers, selling = [], count(), True

    async def buyer():
        while selling:
            made.append((await pair.pay(f"ord_{next(numbers)}")).json)
            await asyncio.sleep(0.1)

    def latest():
        return {payment["gateway"] for payment in made[-20:]}

    buyers = [asyncio.create_task(buyer()) for _ in range(10)]
    await until(latest, {"main"})
    pair.gateway.faults.hang_answers, hung_from = 1, len(made)
    await until(latest, {"spare"})
    pair.gateway.faults.clear()
    await until(latest, {"main"}, 20)
    selling = False
    await asyncio.gather(*buyers)

    moved = next(payment for payment in made if payment["gateway"] == "spare")
    took = datetime.fromisoformat(moved["created_at"]) - datetime.fromisoformat(made[hung_from]["created_at"])
    assert took < timedelta(seconds=5)
    assert moved["route_reason"] == "priority 2; main: not answering"
    assert not references(pair.gateway) & references(spare)


async def test_a_refused_connection_fails_over_and_a_lost_answer_does_not(pair, spare):
    pair.gateway.faults.lose_answers = 1
    lost = await pair.pay("ord_1")
    await pair.reaches(lost["id"], "unknown")
    await pair.gateway.stop()
    moved = await pair.pay("ord_2")
    await until(lambda: references(spare), {moved["id"]})
    assert (await pair.get(f"/v1/payments/{moved['id']}"))["route_reason"] == "priority 2; main: not reached"
    assert (await pair.get(f"/v1/payments/{lost['id']}"))["gateway"] == "main"


async def test_with_every_gateway_down_payments_wait_as_pending_and_are_sent_when_one_returns(shop):
    await shop.gateway.stop()
    payments = await asyncio.gather(*(shop.pay(f"ord_{number}") for number in range(8)))
    assert {(payment.status, payment["status"]) for payment in payments} == {(201, "pending")}
    await shop.gateway.start()
    await until(lambda: len(shop.gateway.charges()), 8)


async def test_an_operator_pauses_and_resumes_a_gateway(pair):
    numbers = count()

    async def next_route():
        return (await pair.pay(f"ord_{next(numbers)}"))["route_reason"]

    assert (await pair.cli("gateways", "pause", "main"))[0] == 0
    await until(next_route, "priority 2; main: paused")
    assert (await pair.cli("gateways", "resume", "main"))[0] == 0
    await until(next_route, "priority 1")


async def test_check_tries_the_credentials_and_prints_the_webhook_address(pair):
    pair.configure(http={"public_url": "https://pay.example.in/"}, gateways={"spare": {"api_key": "wrong"}})
    code, printed, _ = await pair.cli("gateways", "check", "--json")
    assert code == 1
    assert [(each["ok"], each["webhook"]) for each in json.loads(printed)["gateways"]] == [
        (True, "https://pay.example.in/v1/gateway-events/main"),
        (False, "https://pay.example.in/v1/gateway-events/spare"),
    ]


@pytest.mark.parametrize("by", ["command", "schedule"])
async def test_a_catch_up_finds_what_no_webhook_told_us(open_shop, by):
    shop = await open_shop(checker={"delays": [600], "catch_up_every": 0.5 if by == "schedule" else 600})
    sold, waiting = await shop.paid(), (await shop.pay("ord_2"))["id"]
    await shop.gateway.approve(waiting, tell=False)
    await shop.gateway.refund_on_dashboard(sold, 30_000, tell=False)
    await shop.gateway.dispute(waiting, tell=False)
    if by == "command":
        code, printed, _ = await shop.cli("gateways", "catch-up", "--json")
        assert (code, json.loads(printed)) == (0, {"reports": {"main": 4}})
    await until(shop.open_cases, ["dispute"])
    await shop.check_books()
