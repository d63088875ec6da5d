"""`settlements/` has a wrong file that 0.1.0 imported and acted on: see `write_settlements.py`."""

import pytest

from tests.recon.conftest import Controller
from tests.recon.test_withdrawing import withdrawn
from tests.upgrade.conftest import kept_database, load_gateway_book
from tests.upgrade.write_settlements import SETTINGS, SETTLEMENTS


@pytest.fixture
async def database_url(postgres, tmp_path):
    load_gateway_book(tmp_path, SETTLEMENTS)
    return await kept_database(postgres, SETTLEMENTS)


async def test_an_old_file_is_withdrawn_with_the_fixes_that_only_it_caused(open_shop):
    shop = await open_shop(serve=False, **SETTINGS)
    status, _, err = await shop.cli("migrate")
    assert status == 0, err
    await shop.start_node()
    office = Controller(shop)
    assert "Lines that stay, because another file holds them: 2." in await withdrawn(office, 2)

    statuses = dict(await shop.database.fetch("select order_id, status from payments"))
    assert statuses.pop("ord_unpaid") in ("pending", "failed")  # it has expired since, which a look-up soon finds
    assert statuses == {
        **dict.fromkeys(("ord_first", "ord_later", "ord_invented"), "captured"),
        "ord_real": "partially_refunded",
    }
    refunds = dict(await shop.database.fetch("select amount, status from refunds"))
    assert refunds == {10_000: "pending", 30_000: "failed", 5000: "succeeded"}
    assert await office.money() == {"gateway_receivable": 395_000}
    assert await shop.database.value("select net from settlement_batches") == 200_000
