import asyncio
import re
import time
from urllib.parse import parse_qsl, urlsplit

import aiohttp
import pytest

from sandbox.gateway import Refused, bridge
from sandbox.gateway.book import Book
from tests.sandbox.conftest import UPI, until

PAYOUT = {"amount": 500, "currency": "INR", "name": "Seller 17", "account_number": "0012", "ifsc": "HDFC0000001"}


@pytest.mark.parametrize("flow", ["intent", "qr"])
async def test_a_upi_charge_carries_a_link_in_rupees(caller, flow):
    action = (await caller.charge(amount=123405, upi={"flow": flow}))["next_action"]
    fields = dict(parse_qsl(urlsplit(action["url"]).query))
    assert action["type"] == f"upi_{flow}"
    assert action["url"].startswith("upi://pay?pa=hisaab@sandbox&pn=Hisaab%20Sandbox&")
    assert (fields["am"], fields["cu"]) == ("1234.05", "INR")
    assert re.fullmatch("[A-Za-z0-9]{1,35}", fields["tr"])


async def test_a_collect_request_waits_with_no_link(caller):
    charge = await caller.charge(upi={"flow": "collect", "vpa": "buyer@sandbox"})
    assert charge["status"] == "pending"
    assert "next_action" not in charge


async def test_repeated_puts_make_one_charge(gateway, caller):
    answers = await asyncio.gather(*(caller.paid() for _ in range(20)))
    assert answers == gateway.charges() * 20
    assert (gateway.net(), gateway.calls["PUT", "pay_1"]) == (100000, 20)


async def test_an_answered_charge_is_already_on_disk(tmp_path, gateway, caller):
    reader, seen = Book(tmp_path / "book.sqlite"), []

    async def look(method, reference):
        seen.append(reader.get("charge", reference))

    gateway.before_answer = look
    assert [await caller.paid()] == seen
    reader.close()


@pytest.mark.parametrize(("token", "status", "net"), [("tok_ok", "captured", 100000), ("tok_declined", "failed", 0)])
async def test_test_tokens_answer_at_once(gateway, caller, token, status, net):
    assert (await caller.charge(method="card", card={"token": token}))["status"] == status
    assert gateway.net() == net


@pytest.mark.parametrize(
    ("method", "choice", "status"), [("card", "approve", "captured"), ("netbanking", "decline", "failed")]
)
async def test_the_hosted_page_admits_only_the_holder_of_its_link(gateway, caller, method, choice, status):
    url = (await caller.charge(method=method))["next_action"]["url"]
    async with aiohttp.ClientSession() as browser:
        assert "₹1,000.00" in await (await browser.get(url)).text()
        assert (await browser.post(url + "0", data={"choice": choice})).status == 404
        assert gateway.charge("pay_1")["status"] == "pending"
        assert status in await (await browser.post(url, data={"choice": choice})).text()
    assert gateway.charge("pay_1")["status"] == status


async def test_a_hold_is_captured_once_and_never_beyond_its_amount(gateway, caller):
    assert (await caller.paid(capture="manual"))["status"] == "authorized"
    assert (await caller.send("POST", "/charges/pay_1/capture", {"amount": 100001}))[0] == 422
    await caller.ok("POST", "/charges/pay_1/capture", {"amount": 60000})
    await caller.ok("POST", "/charges/pay_1/capture", {"amount": 100000})
    assert (await caller.ok("POST", "/charges/pay_1/void"))["status"] == "captured"
    assert gateway.net() == 60000


async def test_money_can_arrive_late_and_wrong_but_not_twice(gateway, caller):
    await caller.charge()
    assert (await caller.ok("POST", "/charges/pay_1/void"))["status"] == "voided"
    await gateway.approve("pay_1", 999, "USD")
    with pytest.raises(Refused):
        await gateway.approve("pay_1")
    assert (gateway.net("INR"), gateway.net("USD")) == (0, 999)


async def test_charges_expire_and_holds_lapse(gateway, caller):
    gateway.timing.expire_after = gateway.timing.lapse_after = 0
    await caller.charge("pay_1")
    await caller.paid("pay_2", capture="manual")
    await until(lambda: [charge["status"] for charge in gateway.charges()] == ["failed", "voided"])
    assert [charge["failure_reason"] for charge in gateway.charges()] == ["expired", "hold_lapsed"]


async def test_buyers_and_banks_can_act_by_themselves(gateway, caller):
    await caller.ok(
        "PATCH", "/sandbox/timing", {"approve_after": 0, "settle_refunds_after": 0, "settle_payouts_after": 0}
    )
    await caller.charge()
    await until(lambda: gateway.net() == 100000)
    await caller.refund("rf_1", 400)
    await caller.ok("PUT", "/payouts/po_1", PAYOUT)
    await until(lambda: gateway.net() == 99600 and gateway.payout("po_1")["status"] == "paid")


async def test_refunds_are_capped_and_a_refusal_is_for_good(gateway, caller):
    await caller.paid()
    await gateway.refund_on_dashboard("pay_1", 30000)
    assert (await caller.refund("rf_1", 70000))[0] == 200
    assert (await caller.refund("rf_2", 1))[0] == 422
    await gateway.settle_refund("rf_1")
    assert gateway.net() == 0
    await gateway.settle_refund("rf_1", "failed")
    assert gateway.net() == 70000
    assert (await caller.refund("rf_2", 1))[0] == 422
    assert (await caller.refund("rf_3", 1, currency="USD"))[0] == 422
    assert (await caller.refund("rf_4", 1))[0] == 200
    assert gateway.refunds()[0]["reference"] is None


@pytest.mark.parametrize(("outcome", "net"), [("won", 100000), ("lost", 75000)])
async def test_only_a_lost_dispute_takes_money(caller, outcome, net):
    await caller.paid()
    dispute = await caller.ok("POST", "/sandbox/charges/pay_1/dispute", {"amount": 25000})
    assert (dispute["status"], dispute["charge_reference"]) == ("open", "pay_1")
    await caller.ok("POST", f"/sandbox/disputes/{dispute['id']}/settle", {"status": outcome})
    assert await caller.ok("GET", "/sandbox/net") == {"net": net}


async def test_only_a_paid_payout_is_reversed(gateway, caller):
    await caller.ok("PUT", "/payouts/po_1", PAYOUT)
    assert (await caller.send("POST", "/sandbox/payouts/po_1/settle", {"status": "reversed"}))[0] == 422
    utr = (await gateway.settle_payout("po_1"))["utr"]
    await gateway.settle_payout("po_1", "reversed")
    payout = await caller.ok("GET", "/payouts/po_1")
    assert (payout["status"], payout["utr"], len(utr)) == ("reversed", utr, 16)


async def test_lists_page_through_what_changed(gateway, caller, monkeypatch):
    monkeypatch.setattr(bridge, "PAGE_SIZE", 2)
    for number in range(5):
        await caller.charge(f"pay_{number}")
    since = time.time()
    for number in (3, 0, 4):
        await caller.ok("POST", f"/sandbox/charges/pay_{number}/approve")
    first = await caller.ok("GET", f"/charges?changed_since={since}&cursor=")
    last = await caller.ok("GET", f"/charges?changed_since={since}&cursor={first['next_cursor']}")
    assert [charge["reference"] for charge in first["data"] + last["data"]] == ["pay_3", "pay_0", "pay_4"]
    assert last["next_cursor"] is None


@pytest.mark.parametrize("path", ["/health", "/charges", "/sandbox/faults"])
async def test_a_wrong_key_gets_nothing(caller, path):
    assert (await caller.send("GET", path, headers={"Authorization": "Bearer wrong"}))[0] == 401
    assert (await caller.send("GET", path))[0] == 200


@pytest.mark.parametrize(
    "fields", [{"amount": 1.5}, {"amount": 0}, {"amount": 10**30}, {"currency": "USD"}, {"method": "cash"}]
)
async def test_a_bad_charge_is_refused_by_field_and_not_booked(caller, fields):
    status, answer = await caller.send("PUT", "/charges/pay_1", UPI | fields)
    assert status == 422
    assert next(iter(fields)) in answer["detail"]
    assert (await caller.send("GET", "/charges/pay_1"))[0] == 404


@pytest.mark.parametrize("body", [b"{", b'{"currency": "\xff"}', b'{"x":' + b"[" * 50000])
async def test_a_malformed_body_is_refused(caller, body):
    assert (await caller.send("PUT", "/charges/pay_1", data=body))[0] == 422
