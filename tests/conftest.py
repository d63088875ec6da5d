import contextlib
from itertools import count

import asyncpg
import pytest
from hypothesis import HealthCheck, settings

from sandbox.servers import Postgres
from storage.database import Database
from storage.migrate import migrate
from tests import clocks
from tests.shop import Shop

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

_numbers = count()


@pytest.fixture(autouse=True)
def real_time():
    yield
    clocks.reset()


@pytest.fixture(scope="session")
async def postgres(tmp_path_factory):
    async with Postgres(tmp_path_factory.mktemp("servers")) as server:
        url = await server.create_database("migrated")
        for schema in ("payments", "ledger"):
            async with Database(url, schema, timeout_s=None) as database:
                await migrate(database, lanes=4)
        yield server


@pytest.fixture
async def database_url(postgres):
    """A migrated, empty database."""
    name = f"test_{next(_numbers)}"
    connection = await asyncpg.connect(postgres.url())
    await connection.execute(f"create database {name} template migrated")
    yield postgres.url(name)
    await connection.execute(f"drop database {name} with (force)")
    await connection.close()


@pytest.fixture
async def open_shop(database_url, tmp_path):
    """Opens the test's shop with other settings: `await open_shop(fees={"gst_bps": 1800})`."""
    async with contextlib.AsyncExitStack() as stack:

        async def opened(*, serve=True, **sections):
            shop = await stack.enter_async_context(Shop(tmp_path, database_url, sections))
            if serve:
                await shop.start_node()
            return shop

        yield opened


@pytest.fixture
async def shop(open_shop):
    """A node with the usual settings. When the test ends, its books must hold and equal the gateway's."""
    shop = await open_shop()
    yield shop
    await shop.check_books()
