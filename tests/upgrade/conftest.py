import sqlite3
from contextlib import closing
from itertools import count

import asyncpg
import pytest

from tests.upgrade.write import KEPT

_numbers = count()


async def kept_database(postgres, folder=KEPT):
    """The URL of a new copy of the kept data, not yet migrated."""
    url = await postgres.create_database(f"kept_copy_{next(_numbers)}")
    connection = await asyncpg.connect(url)
    await connection.execute((folder / "hisaab.sql").read_text("utf-8"))
    await connection.execute("update payments.last_known_whole set written_in = default")  # this is no restore
    await connection.close()
    return url


def load_gateway_book(tmp_path, folder):
    with closing(sqlite3.connect(tmp_path / "book.sqlite")) as book:
        book.executescript((folder / "gateway.sql").read_text("utf-8"))


@pytest.fixture
async def database_url(postgres, tmp_path):
    load_gateway_book(tmp_path, KEPT)
    return await kept_database(postgres)
