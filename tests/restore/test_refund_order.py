from tests.restore.test_restore import fail_refund, settled


async def test_a_refund_that_was_approved_after_a_later_one_had_failed_replaces_it_again(open_disaster):
    disaster = await open_disaster(refunds={"approval_above": 50_000})
    shop = disaster.shop
    sale = await shop.paid("ord_1", 200_000)
    backup = await disaster.back_up()
    first, second = [(await shop.refund(sale, 60_000))["id"] for _ in range(2)]
    await shop.post(f"/v1/refunds/{second}/approve", role="finance", name="finance-2")
    await fail_refund(shop, second)
    await shop.post(f"/v1/refunds/{first}/approve", role="finance", name="finance-2")
    await settled(shop, first)
    balances = await shop.balances()
    await disaster.strike(payments=backup, stream_survives=True)
    await disaster.recover()
    assert (await shop.balances(), await shop.open_cases()) == (balances, [])
