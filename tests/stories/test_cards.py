import pytest

from tests.shop import until


async def held(shop):
    payment_id = (await shop.pay(method="card", card={"token": "tok_ok"}, capture="manual"))["id"]
    await shop.reaches(payment_id, "authorized")
    return payment_id


@pytest.mark.parametrize(("token", "status"), [("tok_ok", "captured"), ("tok_declined", "failed")])
async def test_a_saved_card_is_answered_at_once(shop, token, status):
    payment = await shop.pay(method="card", card={"token": token})
    assert (payment.status, payment["status"]) == (201, status)


@pytest.mark.parametrize("method", ["card", "netbanking"])
async def test_a_hosted_page_is_the_next_action(shop, method):
    assert (await shop.pay(method=method))["next_action"]["type"] == "redirect"


async def test_a_hold_is_captured_once_and_in_part(shop):
    payment_id = await held(shop)
    assert (await shop.balances(), (await shop.pay()).refusal) == ({}, (409, "payment_in_progress"))
    assert (await shop.refund(payment_id, 1)).refusal == (409, "not_captured")
    path = f"/v1/payments/{payment_id}/capture"
    assert (await shop.post(path, {"amount": 100_001})).refusal == (409, "exceeds_authorized")

    captured = await shop.rpc("payments.capture", {"payment_id": payment_id, "amount": 60_000}, key="k")
    assert (captured.status, captured["status"], captured["captured_amount"]) == (200, "captured", 60_000)
    assert (await shop.post(path, {"amount": 60_000}, key="k")).json == captured.json
    assert (await shop.post(path)).refusal == (409, "not_capturable")
    assert (await shop.post(f"/v1/payments/{payment_id}/void")).refusal == (409, "not_voidable")
    assert (await shop.refund(payment_id, 60_001)).refusal == (409, "exceeds_refundable")
    assert (await shop.get(f"/v1/payments/{payment_id}")).json == captured.json, "a refusal changes nothing"
    assert await shop.balances() == {
        "gateway_receivable:main": 60_000,
        "seller_payable:s_17": 58_800,
        "fee_income": 1200,
    }


async def test_a_void_releases_the_hold_and_the_order(shop):
    payment_id = await held(shop)
    assert (await shop.rpc("payments.void", {"payment_id": payment_id}))["status"] == "voided"
    assert shop.gateway.charge(payment_id)["status"] == "voided"
    assert (await shop.post(f"/v1/payments/{payment_id}/capture")).refusal == (409, "not_capturable")
    assert (await shop.pay()).status == 201


async def test_a_hold_that_lapses_at_the_gateway_is_found(shop):
    shop.gateway.timing.lapse_after, shop.gateway.faults.lose_webhooks = 0.5, 1
    payment = await shop.pay(method="card", card={"token": "tok_ok"}, capture="manual")
    await shop.reaches(payment["id"], "voided")


@pytest.mark.parametrize("fault", ["lose_requests", "lose_answers"])
async def test_a_capture_without_an_answer_is_unknown_and_then_finished(shop, fault):
    payment_id = await held(shop)
    setattr(shop.gateway.faults, fault, 1)
    shop.gateway.faults.lose_webhooks = 1
    await shop.post(f"/v1/payments/{payment_id}/capture", {"amount": 70_000})
    await shop.reaches(payment_id, "unknown")
    assert (await shop.post(f"/v1/payments/{payment_id}/void")).refusal == (409, "capture_in_progress")
    setattr(shop.gateway.faults, fault, 0)
    await shop.reaches(payment_id, "captured")
    assert shop.gateway.net() == 70_000


async def test_a_void_without_an_answer_holds_on_our_side_and_is_asked_for_again(shop):
    payment_id = await held(shop)
    shop.gateway.faults.lose_requests = 1
    await shop.post(f"/v1/payments/{payment_id}/void")
    await shop.reaches(payment_id, "voided")
    assert shop.gateway.charge(payment_id)["status"] == "authorized"
    shop.gateway.faults.clear()
    await until(lambda: shop.gateway.charge(payment_id)["status"], "voided")


async def test_a_void_that_comes_too_late_shows_the_capture(open_shop):
    shop = await open_shop(checker={"delays": [60]})
    payment_id = (await shop.pay())["id"]
    await shop.gateway.approve(payment_id, tell=False)
    lost_race = await shop.post(f"/v1/payments/{payment_id}/void")
    assert (lost_race["status"], lost_race["funds"]) == ("captured", "order")
