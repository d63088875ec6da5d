"""The batches and payouts of 0.1.0, against statements that come after the upgrade."""

from datetime import UTC, date, datetime

from domain.ids import slot_of
from tests.clocks import travel_to
from tests.recon.conftest import Controller
from tests.recon.test_payouts_in_bank import MISSING, cases_after_a_run
from tests.upgrade.write import SECTIONS

PAID = "po_74984aa23fd6e988c74b6000000015e"
RESOLVED_UNPAID = f"""
    update settlement_batches set fees = fees - 100, is_open = true, case_kind = 'bank_amount_differs';
    insert into cases values (
        'case_1a2e10cdaa5c901b131c50a5d8038{slot_of("batch:1"):02x}', {slot_of("batch:1")}, 'bank_amount_differs',
        'batch:1', null, 'short', now(), now(), null, now(), 'support-1', 'ok'
    )"""


async def test_a_resolved_difference_opens_again_and_an_old_payout_awaits_its_debit(open_shop):
    shop = await open_shop(serve=False, **SECTIONS)
    async with shop.database.connection() as connection:
        await connection.execute(RESOLVED_UNPAID)
    assert (await shop.cli("migrate"))[0] == 0
    travel_to(datetime(2027, 1, 12, 6, tzinfo=UTC))
    await shop.start_node()
    controller = Controller(shop)
    controller.today, controller.balance = date(2027, 1, 12), 98_327
    await controller.bank(100, "INTEREST")
    assert await cases_after_a_run(controller) == {PAID: MISSING}
    assert "bank_amount_differs" in await shop.open_cases()
    await controller.bank(-55_313, "NEFT DR-SNDBXN6032789924")
    assert await cases_after_a_run(controller) == {}
