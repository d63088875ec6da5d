import asyncio
import hmac
import json

import aiohttp
import pytest
from aiohttp import web

from sandbox.gateway import SandboxGateway
from sandbox.servers import free_port

API_KEY, SECRET = "test-api-key", "test-webhook-secret"
UPI = {"amount": 100000, "currency": "INR", "method": "upi", "capture": "automatic"}


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


class Caller:
    """The marketplace's side of the bridge protocol."""

    def __init__(self, session):
        self.session = session

    async def send(self, method, path, body=None, **options):
        async with self.session.request(method, path, json=body, **options) as answer:
            return answer.status, await answer.json()

    async def ok(self, method, path, body=None):
        status, answer = await self.send(method, path, body)
        assert status == 200, answer
        return answer

    async def charge(self, reference="pay_1", **fields):
        return await self.ok("PUT", f"/charges/{reference}", UPI | fields)

    async def paid(self, reference="pay_1", **fields):
        return await self.charge(reference, method="card", card={"token": "tok_ok"}, **fields)

    async def refund(self, reference, amount, **fields):
        body = {"charge_reference": "pay_1", "amount": amount, "currency": "INR"} | fields
        return await self.send("PUT", f"/refunds/{reference}", body)


class Inbox:
    """Keeps the webhooks whose signature is right, and answers with `status`."""

    def __init__(self):
        self.events, self.status = [], 200

    async def take(self, request):
        body = await request.read()
        if request.headers["X-Signature"] != "sha256=" + hmac.new(SECRET.encode(), body, "sha256").hexdigest():
            return web.Response(status=401)
        self.events.append(json.loads(body))
        return web.Response(status=self.status)

    def heard(self):
        return [(event["type"], event["data"]["status"]) for event in self.events]


@pytest.fixture
async def gateway(tmp_path):
    async with SandboxGateway(tmp_path / "book.sqlite", api_key=API_KEY, webhook_secret=SECRET) as running:
        yield running


@pytest.fixture
async def caller(gateway):
    async with aiohttp.ClientSession(gateway.url, headers={"Authorization": f"Bearer {API_KEY}"}) as session:
        yield Caller(session)


@pytest.fixture
async def inbox(gateway):
    inbox, port = Inbox(), free_port()
    runner = web.ServerRunner(web.Server(inbox.take))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    gateway.webhook_url = f"http://127.0.0.1:{port}/"
    yield inbox
    await runner.cleanup()
