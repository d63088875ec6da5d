"""What a provider says of a payout is checked before it frees money or passes as a clean success."""

import pytest

from tests.payouts.conftest import SETTINGS, Market
from tests.shop import Shop, merged, until


@pytest.mark.parametrize(("was", "told"), [("pending", "failed"), ("pending", "reversed"), ("paid", "reversed")])
async def test_news_of_a_return_frees_no_money_until_a_look_up_confirms_it(market, was, told):
    shop, gateway = market.shop, market.gateway
    await market.sell(10_000)
    payout = await market.pay_out(10_000)
    await until(lambda: gateway.payout(payout) is not None)
    if was == "paid":
        await market.settle(payout)
    gateway.faults.only, gateway.faults.fail_requests = "GET /payouts", 1
    assert await gateway.tell("payout", gateway.payout(payout) | {"status": told}) == 200
    market.pass_days(1)
    assert ((await market.run()).payouts, await shop.status(payout)) == ([], was)

    gateway.faults.clear()
    market.pass_days(1)
    if was == "pending":
        await market.settle(payout)
    await until(shop.open_cases, [])
    assert (await market.skipped(), len(gateway.payouts())) == ([], 1)


async def test_a_transfer_to_another_account_opens_a_case(market):
    await market.sell(10_000)
    payout = await market.pay_out(10_000)
    await until(lambda: market.gateway.payout(payout) is not None)
    for number, cases in (("XXXXXX4321", []), ("XXXXXXXX", []), ("99990000", ["wrong_payout_account"])):
        told = market.gateway.payout(payout) | {"account_number": number}
        assert (await market.gateway.tell("payout", told), await market.shop.open_cases()) == (200, cases)


async def test_a_history_with_bytes_that_are_no_text_can_be_read(market):
    await market.sell(10_000)
    payout = await market.pay_out(10_000)
    await market.shop.database.fetch("update history set message = $1 where subject_id = $2", b"caf\xe9", payout)
    history = await market.shop.get(f"/v1/payouts/{payout}/events", role="auditor")
    assert history["data"][0]["message"] == "caf\ufffd"


async def test_two_installations_on_one_provider_account_each_pay_their_own_seller(market, postgres, tmp_path):
    await market.sell(10_000)
    await market.settle(await market.pay_out(10_000))

    (tmp_path / "second").mkdir()
    shared = {"gateways": {"main": {"url": market.gateway.url}}}
    async with Shop(tmp_path / "second", await postgres.create_database("second"), merged(SETTINGS, shared)) as shop:
        assert (await shop.cli("migrate"))[0] == 0
        await shop.start_node()
        second = Market(shop)
        await second.register()
        entries = [{"account": "write_offs", "debit": 10_000}, {"account": "seller_payable:s_17", "credit": 10_000}]
        journal = await shop.post("/v1/journals", {"memo": "goodwill", "entries": entries}, role="finance")
        await shop.post(f"/v1/journals/{journal['id']}/approve", role="finance", name="finance-2")
        payout = await second.pay_out(10_000)
        await until(lambda: len(market.gateway.payouts()), 2, 5)
        assert await shop.status(payout) == "pending"
