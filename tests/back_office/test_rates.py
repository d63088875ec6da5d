from sandbox.servers import free_port
from tests.back_office.helpers import ASKER, actions, days_away, every_page, on_both, put_seller


def add(shop, **rule):
    return shop.post("/v1/rate-rules", rule, **ASKER)


async def fees(shop, query="", port=None):
    methods = (await shop.get(f"/v1/rates?{query}", port=port))["methods"]
    return methods["upi"]["platform_bps"], methods["card"]["platform_bps"]


async def test_the_narrowest_rule_in_force_wins(shop):
    await add(shop, method="card", platform_bps=300)
    await add(shop, platform_bps=250, effective_from=days_away(1))
    await put_seller(shop, rates={"platform_bps": 100})
    await put_seller(shop, rates={"platform_bps": 100})
    await shop.rpc("rate_rules.create", {"seller_id": "s_17", "method": "card", "platform_bps": 150}, **ASKER)
    assert await fees(shop) == (200, 300)
    assert await fees(shop, f"at={days_away(2)}") == (250, 300)
    assert await fees(shop, f"at={days_away(-1)}&seller_id=s_17") == (200, 200)
    assert await fees(shop, "seller_id=s_17") == (100, 150)
    assert (await actions(shop, "s_17")).count(("finance-1", "rates.set")) == 2


async def test_each_posting_keeps_the_rates_that_it_used(shop):
    before = await shop.paid("ord_1")
    await add(shop, platform_bps=500, gst_bps=1800, tcs_bps=50, tds_bps=10)
    after = await shop.paid("ord_2")
    await shop.refund(before, 100_000)
    assert await shop.balances() == {
        "gateway_receivable:main": 200_000,
        "refunds_payable": 100_000,
        "seller_payable:s_17": 93_500,
        "fee_income": 5000,
        "gst_payable": 900,
        "tcs_payable": 500,
        "tds_payable": 100,
    }
    memos = dict(await shop.ledger_database.fetch("select reference, memo from postings"))
    assert "fee 200 gst 0 tcs 0 tds 0 bps" in memos[f"{before}:1"]
    assert "fee 500 gst 1800 tcs 50 tds 10 bps" in memos[f"{after}:1"]


async def test_a_backdated_empty_or_impossible_rule_is_refused(shop):
    await add(shop, seller_id="s_9", method="card", platform_bps=9000, effective_from=days_away(30))
    assert (await add(shop, platform_bps=1, effective_from=days_away(-1)))["field"] == "effective_from"
    for rule in ({}, {"gst_bps": 10_001}, {"gst_bps": 1.5}, {"gst_bps": 1, "effective_from": "9999-12-31T23:00:00Z"}):
        assert (await add(shop, **rule)).refusal == (400, "invalid_request")
    # Harmless today, but too much for one seller's card sales next month.
    for refused in (await add(shop, gst_bps=1800), await put_seller(shop, "s_9", rates={"tds_bps": 1001})):
        assert refused.refusal == (400, "impossible_rates") and "card sales of s_9" in refused["detail"]
    assert await shop.database.value("select (select count(*) from rate_rules) + (select count(*) from sellers)") == 1
    assert (await add(shop, method="upi", gst_bps=1800)).status == 201


async def test_rules_added_on_two_nodes_are_each_stored_once_and_reach_both(shop):
    other = await shop.start_node(free_port())

    def add_one(number, port):
        rule = {"seller_id": f"s_{number // 2}", "platform_bps": number // 2}
        return shop.post("/v1/rate-rules", rule, key=f"rule-{number // 2}", port=port, **ASKER)

    assert {reply.status for reply in await on_both(shop, other, 20, add_one)} == {201}
    assert len(await every_page(shop, "/v1/rate-rules?limit=3", **ASKER)) == 10
    for port in (shop.port, other):
        assert [(await fees(shop, f"seller_id=s_{each}", port))[0] for each in range(10)] == list(range(10))
