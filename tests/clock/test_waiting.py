"""`hisaab serve` when the payments database is away at its start."""

import asyncio
from urllib.parse import urlsplit

import pytest

from sandbox.proxy import Proxy
from tests.shop import until


@pytest.fixture
async def proxy(database_url):
    async with Proxy(urlsplit(database_url).port) as proxy:
        proxy.refuse()
        yield proxy


@pytest.fixture
async def shop(open_shop, proxy, database_url):
    return await open_shop(serve=False, database={"payments": proxy.reroute(database_url)})


async def waiting_node(shop, workers):
    node = await shop.spawn("serve", "--workers", workers, stderr=asyncio.subprocess.PIPE)
    await until(lambda: node.returncode or shop.readiness(), 503, 30)
    return node


async def ended(node):
    _, log = await asyncio.wait_for(node.communicate(), 60)
    return node.returncode, log.decode()


@pytest.mark.parametrize("workers", [1, 2])
async def test_it_waits_and_starts_by_itself(shop, proxy, workers):
    node = await waiting_node(shop, workers)
    assert (await shop.get("/healthz", role=None)).status == 200
    refused = await shop.pay()
    assert (refused.refusal, refused.headers["Retry-After"]) == ((503, "unavailable"), "1")
    await proxy.heal()
    await until(lambda: shop.database.value("select count(*) from nodes"), workers, 60)
    await shop.paid()
    node.terminate()
    assert (await ended(node))[0] == 0


@pytest.mark.parametrize("workers", [1, 2])
async def test_it_stops_cleanly_while_it_waits(shop, workers):
    node = await waiting_node(shop, workers)
    node.terminate()
    status, log = await ended(node)
    assert (status, "database is away" in log, "Traceback" in log) == (0, True, False)


async def test_an_old_schema_still_ends_it_once_the_database_is_back(shop, proxy):
    await shop.database.fetch("delete from migrations where name = (select max(name) from migrations)")
    node = await waiting_node(shop, 2)
    await proxy.heal()
    status, log = await ended(node)
    assert (status, log.count("run `hisaab migrate`")) == (1, 1)


@pytest.mark.parametrize("mistake", ["name", "user", "several hosts"])
async def test_a_server_that_refuses_the_settings_is_not_waited_for(shop, proxy, database_url, mistake):
    url = urlsplit(database_url)
    wrong = {
        "name": url._replace(path="/misspelt"),
        "user": url._replace(netloc=f"misspelt@127.0.0.1:{url.port}"),
        "several hosts": url._replace(netloc=f"{url.netloc},127.0.0.1:{proxy.port}", path="/misspelt"),
    }
    shop.configure(database={"payments": wrong[mistake].geturl()})
    status, _, err = await shop.cli("serve")
    assert (status, "misspelt" in err) == (1, True)
