"""The Stripe adapter against a Stripe that others wrote. It proves nothing about idempotency or refund limits."""

import asyncio
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from adapters.gateways.registry import connect
from config.settings import GatewaySettings
from domain.provider import Done, NotFound, Refused
from tests.adapters.gateways.fakes.bridge import Inbox
from tests.adapters.gateways.rig import AMOUNT, is_about, learn, new_payment, new_refund, now, only, told


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-P", Path(__file__).parent / "fakes/run_localstripe.py", str(listener.fileno())]
        with subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()]):
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
async def gateway(url):
    settings = GatewaySettings(
        kind="stripe", url=f"{url}/v1", api_key="sk_test_key", webhook_secrets=("whsec_local",), timeout=60
    )
    gateway = connect("main", settings)
    yield gateway
    await gateway.close()


async def prepared(gateway, token="pm_card_visa", **details):
    payment = new_payment(token=token, return_url=None, **details)
    learn(payment, await gateway.prepare(payment))
    return payment


async def test_a_card_is_charged_found_and_refunded(gateway):
    assert isinstance(await gateway.ping(), Done)
    payment, refund = await prepared(gateway), new_refund()
    assert await gateway.find_charge(payment) == NotFound()
    charged = only(learn(payment, await gateway.charge(payment)))
    assert (charged.status, charged.amount, charged.currency) == ("captured", AMOUNT, "INR")
    assert only(await gateway.find_charge(payment)) == only(await gateway.charge(payment)) == charged
    assert await gateway.find_refund(payment, refund) == NotFound()
    refunded = only(await gateway.refund(payment, refund))
    assert (refunded.status, refunded.amount, refunded.refund_id) == ("succeeded", refund.amount, refund.id)
    assert only(await gateway.find_refund(payment, refund)) == refunded
    assert (await gateway.find_charge(payment)).reports == (charged, refunded)


@pytest.mark.parametrize("amount", [AMOUNT, 70_007])
async def test_a_hold_is_captured_in_full_or_in_part(gateway, amount):
    payment = await prepared(gateway, capture="manual")
    assert told((await gateway.charge(payment)).reports) == [("authorized", AMOUNT)]
    payment.capture_amount = AMOUNT + 1
    assert isinstance(await gateway.capture(payment), Refused)
    payment.capture_amount = amount
    assert told([only(await gateway.capture(payment)) for _ in range(2)]) == [("captured", amount)] * 2
    assert only(await gateway.void(payment)).status == "captured"


async def test_a_hold_is_cancelled(gateway):
    payment = await prepared(gateway, capture="manual")
    await gateway.charge(payment)
    assert [only(await gateway.void(payment)).status for _ in range(2)] == ["voided", "voided"]


async def test_a_decline_is_unpaid_until_it_is_cancelled(gateway):
    payment = await prepared(gateway, "pm_card_chargeCustomerFail")
    declined = only(await gateway.charge(payment))
    assert (declined.status, declined.reason) == ("unpaid", "Your card was declined.")
    assert only(await gateway.void(payment)).status == "voided"
    assert isinstance(await gateway.prepare(new_payment(token="pm_nobodys")), Refused)


async def test_its_signed_webhooks_agree_with_its_answers(gateway, url):
    async with Inbox() as inbox, aiohttp.ClientSession() as session:
        await session.post(f"{url}/_config/webhooks/ours", data={"url": inbox.url, "secret": "whsec_local"})
        payments = [await prepared(gateway, token) for token in ("pm_card_visa", "pm_card_chargeCustomerFail")]
        answers = [only(await gateway.charge(payment)) for payment in payments]
        heard = []
        async with asyncio.timeout(30):
            while len(heard) < 2:
                await asyncio.sleep(0.02)
                reports = [r for event in await inbox.events() for r in gateway.read_webhook(*event, now()).reports]
                heard += [report for report in reports if any(is_about(report, payment) for payment in payments)]
    assert {(r.gateway_id, r.status, r.amount) for r in heard} == {(r.gateway_id, r.status, r.amount) for r in answers}
