import contextlib
from urllib.parse import urlsplit

import pytest

from sandbox.proxy import Proxy
from tests.faults.rig import PATIENCE_S, USUAL


@pytest.fixture
async def shop(open_shop, proxy_to):
    """Its tests start the node as a process. When they end, the ledger must equal the gateway's book."""
    shop = await open_shop(serve=False, **USUAL)
    yield shop  # the proxies outlive it
    await shop.check_books(PATIENCE_S)


@pytest.fixture
async def proxy_to(open_shop, database_url):
    """Leads the shop's next nodes through a proxy to "payments", "ledger", "nats" or "gateway"."""
    async with contextlib.AsyncExitStack() as stack:

        async def proxied(shop, part):
            url = {"nats": shop.nats.url, "gateway": shop.gateway.url}.get(part, database_url)
            proxy = await stack.enter_async_context(Proxy(urlsplit(url).port))
            url = proxy.reroute(url)
            sections = {"nats": {"nats": {"servers": [url]}}, "gateway": {"gateways": {"main": {"url": url}}}}
            shop.configure(**sections.get(part, {"database": {part: url}}))
            return proxy

        yield proxied
