import pytest

from tests.adapters.gateways.conftest import VENDORS
from tests.adapters.gateways.rig import AMOUNT
from tests.adapters.gateways.test_through_a_node import deliver, next_action_is_known, pay
from tests.shop import until


@pytest.mark.parametrize("kind", VENDORS)
async def test_what_only_a_vendors_file_told_us_is_not_booked_again_by_its_late_webhooks(open_controller, kind):
    async with VENDORS[kind]() as fake:
        main = fake.account | {"url": fake.url, "calls_per_second": 1000}
        controller = await open_controller(gateways={"main": main})
        shop = controller.shop
        payment_id = (await pay(shop, None))["id"]
        await until(lambda: next_action_is_known(shop, payment_id))
        await fake.approve(payment_id)
        await fake.refund_on_dashboard(payment_id, 30_001)
        await fake.settle_dispute((await fake.dispute(payment_id, 20_001))["id"], "lost")
        [batch] = await fake.settle_up(controller.today)
        await controller.take(fake.settlement_file())
        await controller.bank(batch["net"], f"NEFT-{batch['utr']}")

        assert (await controller.run())["missing_internal"] == 2
        assert await controller.reconciled() == {payment_id}
        await deliver(shop, fake)
        assert await controller.run() == {"matched": 2}
        money = await controller.money()
        assert money.keys() <= {"bank", "gateway_fees", "gst_input"}
        assert (money["bank"], sum(money.values())) == (batch["net"], AMOUNT - 30_001 - 20_001)
