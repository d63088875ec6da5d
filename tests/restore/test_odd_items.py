"""One thing that a gateway describes in words we do not know does not keep every node from starting."""

from tests.stories.test_odd_items import listed


async def test_a_node_starts_although_a_foreign_charge_has_an_unknown_status(disaster):
    shop = disaster.shop
    backup = await disaster.back_up()
    lost = await shop.paid("ord_1")
    listed(shop, "charge", id="ch_theirs", reference="theirs")
    await disaster.strike(payments=backup, stream_survives=True)
    await disaster.recover()
    assert (await shop.status(lost), await shop.open_cases()) == ("captured", ["unreadable_item"])
    await shop.paid("ord_2")


async def test_our_own_odd_charge_stays_undecided_and_an_odd_lost_payout_is_not_paid_again(disaster):
    shop, book = disaster.shop, disaster.gateway.book
    await disaster.sell(100_000)
    odd = (await shop.pay("ord_odd"))["id"]
    backup = await disaster.back_up()
    await disaster.settle(payout := await disaster.pay_out(100_000))
    await disaster.strike(payments=backup, stream_survives=False)
    book.put("charge", shop.gateway.charge(odd) | {"status": "flagged"})
    book.put("payout", shop.gateway.payout(payout) | {"status": "flagged"})
    await disaster.recover()

    found = await shop.database.fetch("select subject_id from cases where kind = 'unreadable_answer'")
    assert {row[0] for row in found} == {odd, "seller:s_17"}
    assert (await shop.pay("ord_odd")).refusal == (409, "payment_in_progress")
    assert await disaster.skipped() == ["open_case"]
