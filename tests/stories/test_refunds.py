import asyncio

import pytest

from sandbox.servers import free_port
from tests.shop import until

SOLD = {"gateway_receivable:main": 100_000, "seller_payable:s_17": 98_000, "fee_income": 2000}


async def refunded(shop, payment_id, amount, **fields):
    refund_id = (await shop.refund(payment_id, amount, **fields))["id"]
    await shop.gateway.settle_refund(refund_id, "succeeded")
    await shop.reaches(refund_id, "succeeded")
    return refund_id


async def test_partial_refunds_lead_to_exactly_zero(shop):
    payment_id = await shop.paid()
    await refunded(shop, payment_id, 33_333)
    payment = await shop.get(f"/v1/payments/{payment_id}")
    assert (payment["status"], payment["refunded_amount"]) == ("partially_refunded", 33_333)
    await refunded(shop, payment_id, 66_667)
    assert (await shop.status(payment_id), await shop.balances()) == ("refunded", {})
    assert len(await shop.events("refund.succeeded")) == 2


async def test_refunds_that_race_on_two_nodes_never_exceed_the_capture(shop):
    ports = [shop.port, await shop.start_node(free_port())]
    payments = await asyncio.gather(*(shop.paid(f"ord_{number}") for number in range(10)))
    replies = await asyncio.gather(
        *(shop.refund(each, 30_000, port=ports[n % 2]) for each in payments for n in range(6))
    )
    assert sorted(reply.refusal for reply in replies) == [(201, None)] * 30 + [(409, "exceeds_refundable")] * 30
    await until(lambda: len(shop.gateway.refunds()), 30)
    assert {refund["status"] for refund in shop.gateway.refunds()} == {"pending"}


@pytest.mark.parametrize("fault", ["lose_requests", "lose_answers"])
async def test_a_refund_that_times_out_is_made_once(shop, fault):
    payment_id = await shop.paid()
    shop.gateway.timing.settle_refunds_after, shop.gateway.faults.lose_webhooks = 0, 1
    setattr(shop.gateway.faults, fault, 1)
    refund = await shop.refund(payment_id, 40_000, key="k")
    await shop.reaches(refund["id"], "unknown")
    assert (await shop.refund(payment_id, 40_000, key="k")).json == refund.json
    setattr(shop.gateway.faults, fault, 0)
    await shop.reaches(refund["id"], "succeeded")
    assert shop.gateway.net() == 60_000


async def test_a_refund_that_fails_after_succeeding_stays_owed_and_can_be_made_again(shop):
    payment_id = await shop.paid()
    refund_id = await refunded(shop, payment_id, 100_000)
    await shop.gateway.settle_refund(refund_id, "failed")
    await shop.reaches(refund_id, "failed")
    assert await shop.balances() == {"gateway_receivable:main": 100_000, "refunds_payable": 100_000}
    assert (await shop.open_cases(), len(await shop.events("refund.failed"))) == (["refund_failed"], 1)
    await until(lambda: shop.database.value("select next_check_at from payments"), None)  # the look-up has confirmed it
    await refunded(shop, payment_id, 100_000)
    assert (await shop.balances(), await shop.open_cases()) == ({}, [])


async def test_a_refund_made_on_the_dashboard_is_booked_once_and_lowers_the_cap(shop):
    payment_id = await shop.paid()
    theirs = await shop.gateway.refund_on_dashboard(payment_id, 30_000, tell=False)
    for _ in range(2):
        await shop.gateway.tell("refund", theirs)
    assert await shop.balances() == {
        "gateway_receivable:main": 70_000,
        "seller_payable:s_17": 68_600,
        "fee_income": 1400,
    }
    refused = await shop.refund(payment_id, 80_000)
    assert (*refused.refusal, refused["refundable"]) == (409, "exceeds_refundable", 70_000)


async def test_a_large_refund_needs_a_second_person_even_in_small_pieces(open_shop):
    shop = await open_shop(refunds={"approval_above": 50_000})
    payment_id, asker = await shop.paid(), {"role": "finance", "name": "finance-1"}
    pieces = [await shop.refund(payment_id, 25_000, **asker) for _ in range(4)]
    assert [piece["status"] for piece in pieces] == ["pending"] * 2 + ["awaiting_approval"] * 2
    assert (len(shop.gateway.refunds()), (await shop.refund(payment_id, 1)).status) == (2, 409)
    waiting = [each["id"] for each in (await shop.get("/v1/refund-approvals"))["data"]]
    assert sorted(waiting) == sorted(piece["id"] for piece in pieces[2:])

    approve, reject = f"/v1/refunds/{waiting[0]}/approve", f"/v1/refunds/{waiting[1]}/reject"
    assert (await shop.post(approve, **asker)).refusal == (403, "second_person_required")
    assert (await shop.post(approve, role="support")).refusal == (403, "forbidden")
    assert (await shop.post(approve, role="finance", name="finance-2"))["status"] == "pending"
    assert (await shop.post(approve, role="finance", name="finance-3")).refusal == (409, "not_awaiting_approval")
    assert (await shop.post(reject, role="finance", name="finance-2"))["status"] == "rejected"
    assert (await shop.balances())["refunds_payable"] == 75_000
    memo = await shop.ledger_database.value("select memo from postings where starts_with(memo, $1)", waiting[0])
    assert "requested by finance-1 and approved by finance-2" in memo
    await shop.check_books()


@pytest.mark.parametrize("verdict", ["won", "lost"])
async def test_a_dispute_holds_the_sale_and_refuses_refunds_until_it_is_decided(shop, verdict):
    payment_id = await shop.paid()
    dispute = await shop.gateway.dispute(payment_id)
    await until(shop.open_cases, ["dispute"])
    assert await shop.balances() == {"gateway_receivable:main": 100_000, "disputes_held": 100_000}
    assert (await shop.refund(payment_id, 1)).refusal == (409, "payment_disputed")

    await shop.gateway.settle_dispute(dispute["id"], verdict)
    await until(shop.open_cases, [])
    assert await shop.balances() == (SOLD if verdict == "won" else {})
    assert (await shop.refund(payment_id, 1)).status == (201 if verdict == "won" else 409)
    assert [each["status"] for each in (await shop.get(f"/v1/payments/{payment_id}/disputes"))["data"]] == [verdict]


async def test_money_that_left_twice_is_borne_once_and_raised(shop):
    payment_id = await shop.paid()
    dispute = await shop.gateway.dispute(payment_id)
    await shop.gateway.refund_on_dashboard(payment_id, 100_000)
    await shop.gateway.settle_dispute(dispute["id"], "lost")
    await shop.gateway.webhooks_delivered()
    assert await shop.balances() == {"gateway_receivable:main": -100_000, "suspense": -100_000}
    assert await shop.open_cases() == ["paid_back_twice"]
