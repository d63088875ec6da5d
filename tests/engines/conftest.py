import contextlib
from itertools import count

import pytest

from sandbox.clusters import PostgresPair
from storage.database import Database
from storage.migrate import migrate
from tests.faults.rig import USUAL
from tests.shop import Shop, merged

_numbers = count()


async def migrated(server, *schemas):
    """A new database that has only these schemas."""
    url = await server.create_database(f"engines_{next(_numbers)}")
    for schema in schemas:
        async with Database(url, schema, timeout_s=None) as database:
            await migrate(database, lanes=4)
    return url


@pytest.fixture(scope="module")
async def pair(tmp_path_factory):
    async with PostgresPair(tmp_path_factory.mktemp("pair")) as pair:
        yield pair


@pytest.fixture
async def shop_on(tmp_path):
    """Opens a shop, with no node yet, on a database of the test's choice."""
    async with contextlib.AsyncExitStack() as stack:

        async def opened(url, **sections):
            return await stack.enter_async_context(Shop(tmp_path, url, merged(USUAL, sections)))

        yield opened
