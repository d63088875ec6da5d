from tests.restore.test_restore import topped_up
from tests.shop import until


async def lose_a_top_up_that_was_spent_and_disputed(disaster, *, stream_survives):
    shop = disaster.shop
    backup = await disaster.back_up()
    top_up = await topped_up(shop, 9000)
    await shop.pay("ord_wallet", 7000, method="wallet", buyer_id="b_1")
    await shop.gateway.settle_dispute((await shop.gateway.dispute(top_up))["id"], "lost")
    await disaster.gateway.webhooks_delivered()
    assert await shop.balances() == {"buyer_debt:b_1": 7000, "seller_payable:s_17": 7000}
    await disaster.strike(payments=backup, stream_survives=stream_survives)
    await disaster.recover()
    await shop.check_books()


async def test_what_a_disputed_top_up_bought_stays_paid_and_is_the_buyers_debt(disaster):
    shop = disaster.shop
    await lose_a_top_up_that_was_spent_and_disputed(disaster, stream_survives=True)
    assert await shop.balances() == {"buyer_debt:b_1": 7000, "seller_payable:s_17": 7000}
    assert (await shop.pay("ord_wallet", 7000)).refusal == (409, "order_already_paid")
    await until(shop.open_cases, ["buyer_debt"])


async def test_without_events_a_disputed_top_up_never_reaches_the_wallet(disaster):
    await lose_a_top_up_that_was_spent_and_disputed(disaster, stream_survives=False)
    assert (await disaster.shop.balances(), await disaster.shop.open_cases()) == ({}, [])
