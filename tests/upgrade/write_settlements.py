"""Wrote `settlements/`: a copy of 0.1.0 ran it with pytest.

File 1 has a sale. File 2 has it too, with a second sale, one that was never paid, an invented refund and dispute, a
refund of ours that is still pending, and a real one from the dashboard. File 3 has the two real sales.
"""

import asyncio
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.recon.conftest import PATIENT, Controller
from tests.shop import merged
from tests.upgrade.write import SECTIONS, without_chatter

SETTLEMENTS = Path(__file__).with_name("settlements")
SETTINGS = merged(SECTIONS, PATIENT)


@pytest.fixture
async def database_url(postgres):
    return await postgres.create_database("settlements")


async def test_write(open_shop):
    shop = await open_shop(serve=False, **SETTINGS)
    await shop.cli("migrate")
    await shop.start_node()
    office, gateway = Controller(shop), shop.gateway
    first, later, invented, real = [await shop.paid(f"ord_{name}") for name in ("first", "later", "invented", "real")]
    unpaid, ours = (await shop.pay("ord_unpaid"))["id"], (await shop.refund(first, 10_000))["id"]
    dashboard = await gateway.refund_on_dashboard(real, 5000, tell=False)
    await office.settle(office.sale(first))
    await office.settle(
        *map(office.sale, (first, later, unpaid)),
        office.line("refund", invented, "re_invented", -30_000),
        office.line("dispute", invented, "dp_invented", -20_000),
        office.line("refund", ours, gateway.refund(ours)["id"], -10_000),
        office.line("refund", real, dashboard["id"], -5000),
    )
    await office.settle(*map(office.sale, (later, first)))
    await office.bank(235_000)
    await office.run()
    assert (await office.money())["bank"] == 235_000
    await shop.stop_node()

    shutil.rmtree(SETTLEMENTS, ignore_errors=True)
    SETTLEMENTS.mkdir()
    command = ["pg_dump", "--no-owner", "--rows-per-insert=1000", shop.sections["database"]["payments"]]
    dump = await asyncio.to_thread(subprocess.check_output, command, encoding="utf-8")
    (SETTLEMENTS / "hisaab.sql").write_text(without_chatter(dump), "utf-8")
    with closing(sqlite3.connect(shop.folder / "book.sqlite")) as book:
        (SETTLEMENTS / "gateway.sql").write_text("\n".join(book.iterdump()) + "\n", "utf-8")
