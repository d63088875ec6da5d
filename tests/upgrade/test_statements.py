"""`statements.sql` has the statements of three more accounts, as 0.1.0 imported them: see `write_statements.py`."""

from pathlib import Path

import asyncpg
import pytest

from domain.refusal import Refusal
from domain.statements import RefusedFileError
from tests.recon.conftest import Controller
from tests.recon.downloads import accounts, take
from tests.recon.test_withdrawing_statements import withdrawn
from tests.upgrade.conftest import kept_database
from tests.upgrade.write import SECTIONS

ONE, TWO, CASH, LATER = (14, 500, "CLG/000101/ONE"), (14, 70, "CLG/000202/TWO"), (15, 5, "CASH"), (16, 9, "LATER")


@pytest.fixture
async def database_url(postgres):
    url = await kept_database(postgres)
    connection = await asyncpg.connect(url)
    await connection.execute(
        "set search_path = payments; truncate source_files, statement_accounts, bank_line_keys, bank_lines"
    )
    await connection.execute(Path(__file__).with_name("statements.sql").read_text("utf-8"))
    await connection.close()
    return url


async def test_old_lines_are_known_again_and_old_files_can_be_withdrawn(open_shop):
    shop = await open_shop(**SECTIONS, serve=False)
    status, _, err = await shop.cli("migrate")
    assert status == 0, err
    await shop.start_node()
    office = Controller(shop)
    with pytest.raises(RefusedFileError, match=r"on 2099-01-04\. .* withdraw it"):
        await take(office, 1580, [LATER], account="50200000000111")
    assert await withdrawn(office, 5) == 1
    lines = await office.count("bank_lines")
    await take(office, 1000, [TWO, ONE, CASH, CASH, LATER], account="50200000000111")  # ONE is archived
    assert await office.count("bank_lines") == lines + 1
    assert await withdrawn(office, 4) == 1
    assert await office.count("bank_lines") == lines + 1

    for file_id, reason in ((3, "1 of its lines are archived"), (6, "file 7 may hold its lines too")):
        with pytest.raises(Refusal, match=reason):
            await withdrawn(office, file_id)
    await withdrawn(office, 7)
    await withdrawn(office, 8)
    assert (await accounts(office))[1:] == [(1000, 14, 1589, 16), (1, 14, 3, 14), (1, 14, 2, 14)]
    await withdrawn(office, 6)
    assert len(await accounts(office)) == 3

    # The file that paid the kept settlement.
    assert await office.reconciled()
    assert await withdrawn(office, 2) == 2
    assert await office.reconciled() == set()
    assert await office.count("bank_line_keys") == await office.count("bank_lines") + 1
