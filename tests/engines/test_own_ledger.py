from functools import partial

from sandbox.servers import Postgres
from storage.database import Database
from tests.engines.conftest import migrated
from tests.faults.rig import PATIENCE_S, Sale, eventually, insist


async def test_a_ledger_on_a_server_of_its_own_can_crash_and_stop_only_wallets(postgres, tmp_path, shop_on):
    async with Postgres(tmp_path) as own:
        url = await own.create_database("books")
        shop = await shop_on(await migrated(postgres), database={"ledger": url, "lanes": 4})
        assert (await shop.cli("migrate"))[0] == 0
        async with Database(url, "ledger", timeout_s=None) as shop.ledger_database:
            assert await shop.database.value("select to_regnamespace('ledger')") is None
            assert await shop.ledger_database.value("select to_regnamespace('payments')") is None
            await shop.spawn_node()
            async with Sale(shop) as sale:
                await own.kill()
                await sale.goes_on()
                assert ((await shop.get("/v1/wallets/b_1")).status, await shop.readiness()) == (503, 200)
                await own.start()
            await sale.check()

            top_up = partial(shop.post, "/v1/wallets/b_1/topups", {"amount": 50_000, "method": "upi"}, key="top-up")
            await shop.reaches((await insist(top_up))["id"], "captured", PATIENCE_S)
            assert (await shop.pay("ord_w", 30_000, method="wallet", buyer_id="b_1"))["status"] == "captured"
            await eventually(lambda: shop.database.value("select count(*) from unposted"), 0)
            assert (await shop.balances())["wallet:b_1"] == 20_000
            assert (await shop.cli("verify"))[0] == 0
