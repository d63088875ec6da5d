import asyncio

import asyncpg
import pytest

from sandbox.proxy import Proxy
from sandbox.servers import Postgres

LOST = (asyncpg.PostgresConnectionError, asyncpg.InterfaceError, OSError)


@pytest.fixture(scope="module")
async def postgres(tmp_path_factory):
    async with Postgres(tmp_path_factory.mktemp("proxied")) as server:
        yield server


@pytest.fixture
async def proxy(postgres):
    async with Proxy(postgres.port) as running:
        yield running


@pytest.fixture
async def connect(postgres, proxy):
    opened = []

    async def through_proxy():
        opened.append(await asyncpg.connect(proxy.reroute(postgres.url())))
        return opened[-1]

    yield through_proxy
    for connection in opened:
        connection.terminate()


async def test_a_cut_ends_old_connections_only(proxy, connect):
    old = await connect()
    proxy.cut()
    with pytest.raises(LOST):
        await old.fetchval("SELECT 1")
    assert await (await connect()).fetchval("SELECT repeat('x', 1000000)") == "x" * 1000000


async def test_connections_are_refused_until_healed(proxy, connect):
    proxy.refuse()
    with pytest.raises(ConnectionRefusedError):
        await connect()
    await proxy.heal()
    assert await (await connect()).fetchval("SELECT 1") == 1


async def test_silence_holds_bytes_until_healed(proxy, connect):
    connection = await connect()
    proxy.go_silent()
    query = asyncio.create_task(connection.fetchval("SELECT 1"))
    assert not (await asyncio.wait([query], timeout=0.2))[0]
    await proxy.heal()
    assert await query == 1


@pytest.mark.parametrize("after", [b"", b"COMMIT"])
async def test_a_commit_can_be_left_in_doubt(proxy, connect, after):
    connection, table = await connect(), f"doubt_{len(after)}"
    await connection.execute(f"BEGIN; CREATE TABLE {table} AS SELECT 7 AS n")
    proxy.drop_replies(after)
    if after:
        assert await connection.fetchval("SELECT 1") == 1
    commit = asyncio.create_task(connection.execute("COMMIT"))
    await proxy.reply_dropped.wait()
    await proxy.heal()
    with pytest.raises(LOST):
        await commit
    assert await (await connect()).fetchval(f"SELECT n FROM {table}") == 7
