"""Every `alert.raised` names a case that exists."""

from tests.shop import until


async def announced_and_stored(shop):
    announced = [event["data"]["id"] for event in await shop.events("alert.raised")]
    return sorted(announced), [row[0] for row in await shop.database.fetch("select id from cases order by id")]


async def test_a_case_that_its_own_change_withdraws_is_not_announced(open_shop):
    shop = await open_shop(checker={"delays": [600]})
    payment_id = (await shop.pay())["id"]
    await shop.gateway.webhooks_delivered()
    dispute = {"id": "dp_1", "charge_reference": payment_id, "amount": 100_000, "currency": "INR"}
    for status in ("open", "won"):  # both overtake the capture, and are taken together with it
        await shop.gateway.tell("dispute", dispute | {"status": status})
    await shop.gateway.approve(payment_id)
    await shop.reaches(payment_id, "captured")
    assert await announced_and_stored(shop) == ([], [])
    kinds = [event["type"] for event in await shop.events() if event["type"].startswith(("dispute", "payment.upd"))]
    assert kinds == ["dispute.opened", "payment.updated", "dispute.won", "payment.updated"]


async def test_a_case_that_is_open_already_is_not_announced_again(shop):
    payment_id = await shop.paid()
    for refund_id in [(await shop.refund(payment_id, amount))["id"] for amount in (40_000, 10_000)]:
        await shop.gateway.settle_refund(refund_id, "failed")
        await shop.reaches(refund_id, "failed")
    await until(shop.open_cases, ["refund_failed"])
    announced, stored = await announced_and_stored(shop)
    assert announced == stored != []
