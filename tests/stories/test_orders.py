from datetime import UTC, datetime
from urllib.parse import quote

from tests.shop import until

SOLD = {"gateway_receivable:main": 100_000, "seller_payable:s_17": 98_000, "fee_income": 2000}
CART = [
    {"seller_id": "s_1", "amount": 5000},
    {"seller_id": "s_2", "amount": 4505, "taxable_amount": 0},
    {"seller_id": "s_1", "amount": 505},
]


async def failed_attempt(shop):
    payment_id = (await shop.pay(method="card"))["id"]
    await shop.gateway.decline(payment_id)
    await shop.reaches(payment_id, "failed")
    return payment_id


async def test_a_cart_is_split_over_its_sellers_with_their_taxes(open_shop):
    shop = await open_shop(fees={"gst_bps": 1800, "tcs_bps": 50, "tds_bps": 10})
    order = await shop.rpc("orders.create", {"order_id": "ord_1", "amount": 10_010, "splits": CART})
    assert (order.status, order["status"]) == (201, "open")
    assert (await shop.pay(amount=10_010)).refusal == (409, "order_mismatch")
    assert (await shop.pay(amount=10_011, seller_id=None)).refusal == (409, "order_mismatch")
    payment_id = await shop.paid(amount=10_010, seller_id=None)
    assert await shop.balances() == {
        "gateway_receivable:main": 10_010,
        "seller_payable:s_1": 5341,
        "seller_payable:s_2": 4399,
        "fee_income": 200,
        "gst_payable": 36,
        "tcs_payable": 28,
        "tds_payable": 6,
    }
    (paid,) = await shop.events("order.paid")
    assert paid["data"] == (await shop.get("/v1/orders/ord_1")).json
    assert paid["data"]["payment_id"] == payment_id


async def test_each_currency_has_its_own_books_and_each_moment_its_balance(shop):
    await shop.paid("ord_1", 1525, currency="JPY", method="card")
    await shop.paid("ord_2")
    await shop.posted()
    before = quote(datetime.now(UTC).isoformat())
    await shop.paid("ord_3")
    assert await shop.balances("JPY") == {
        "gateway_receivable:main": 1525,
        "seller_payable:s_17": 1494,
        "fee_income": 31,
    }
    for query, balance in [("", 4000), (f"?at={before}", 2000), ("?at=2020-01-01T00:00:00+05:30", 0)]:
        assert (await shop.get(f"/v1/ledger/accounts/fee_income{query}", role="auditor"))["balance"] == balance


async def test_cancelling_an_order_voids_its_live_attempt_and_takes_no_other(open_shop):
    shop = await open_shop(checker={"delays": [60]})
    payment_id = (await shop.pay())["id"]
    for _ in range(2):
        assert (await shop.post("/v1/orders/ord_1/cancel"))["status"] == "cancelled"
    await shop.reaches(payment_id, "voided")
    assert shop.gateway.charge(payment_id)["status"] == "voided"
    assert (await shop.pay()).refusal == (409, "order_cancelled")
    assert len(await shop.events("order.cancelled")) == 1


async def test_a_paid_order_cannot_be_cancelled(shop):
    await shop.paid()
    assert (await shop.post("/v1/orders/ord_1/cancel")).refusal == (409, "order_already_paid")
    assert (await shop.post("/v1/orders/ord_2/cancel")).status == 404


async def test_an_old_failure_touches_only_its_own_attempt(shop):
    card, upi = await failed_attempt(shop), await shop.paid()
    await shop.gateway.tell("charge", shop.gateway.charge(card))
    attempts = (await shop.get("/v1/orders/ord_1/payments"))["data"]
    assert [(each["id"], each["status"]) for each in attempts] == [(card, "failed"), (upi, "captured")]


async def test_a_late_success_that_no_webhook_announces_pays_the_order_and_voids_the_newer_attempt(shop):
    first, second = await failed_attempt(shop), (await shop.pay())["id"]
    await shop.gateway.approve(first, tell=False)
    await shop.reaches(second, "voided")
    late = await shop.get(f"/v1/payments/{first}")
    assert (late["status"], late["late"], late["funds"]) == ("captured", True, "order")
    history = (await shop.get(f"/v1/payments/{first}/events"))["data"]
    assert [row["status"] for row in history][-2:] == ["failed", "captured"]
    assert history[-1]["note"].startswith("late")
    assert await shop.balances() == SOLD


async def test_when_two_attempts_succeed_the_surplus_goes_back_without_touching_the_seller(shop):
    first, _ = await failed_attempt(shop), await shop.paid()
    await shop.gateway.approve(first)
    await until(lambda: len(shop.gateway.refunds()), 1)
    assert await shop.balances() == SOLD | {"gateway_receivable:main": 200_000, "refunds_payable": 100_000}
    assert (await shop.refund(first, 1)).refusal == (409, "exceeds_refundable")

    await shop.gateway.settle_refund(shop.gateway.refunds()[0]["reference"], "succeeded")
    await shop.reaches(first, "refunded")
    assert await shop.balances() == SOLD
    assert await shop.database.value("select count(*) from seller_lines") == len(await shop.events("order.paid")) == 1


async def test_money_for_a_voided_payment_goes_back_even_though_the_order_is_open(shop):
    payment_id = (await shop.pay())["id"]
    shop.gateway.faults.fail_requests, shop.gateway.faults.only = 1, "POST"
    await shop.post(f"/v1/payments/{payment_id}/void")
    await shop.reaches(payment_id, "voided")
    shop.gateway.timing.settle_refunds_after = 0
    await shop.gateway.approve(payment_id, tell=False)
    await shop.reaches(payment_id, "refunded")
    assert ((await shop.get("/v1/orders/ord_1"))["status"], await shop.balances()) == ("open", {})
