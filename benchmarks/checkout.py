"""Times UPI payments, refunds and wallet payments on one node, each until the ledger has it, and checks the books."""

import asyncio
import hmac
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import Any

import aiohttp
import click
import msgspec
import nats
import uvloop
from aiohttp import web

from config.settings import load
from hisaab import node
from hisaab.core import database
from sandbox.servers import Nats, Postgres, free_port
from storage.api_keys import ApiKeys
from storage.verify import verify

CALLERS, BUYERS, AMOUNT = 256, 2000, 10_000
SETTINGS = """
http.listen = "127.0.0.1:{port}"
database.payments = "{database}"
nats.servers = ["{nats}"]
fees = {{platform_bps = 200, gst_bps = 1800, tcs_bps = 50, tds_bps = 10}}
gateways.main = {{kind = "bridge", url = "http://127.0.0.1:{gateway}", api_key = "unused", webhook_secrets = ["s"]}}
"""


def record(reference: str, status: str, asked: dict[str, Any]) -> dict[str, Any]:
    return {"id": f"x{reference}", "reference": reference, "status": status, "currency": "INR"} | asked


async def gateway(request: web.BaseRequest) -> web.Response:
    """It keeps no book, unlike the sandbox's, so that it leaves the CPU to what is timed."""
    if request.method != "PUT":
        return web.Response(status=404)
    answer = record(request.path.rpartition("/")[2], "pending", msgspec.json.decode(await request.read()))
    return web.Response(body=msgspec.json.encode(answer))


class Shop:
    def __init__(self, http: aiohttp.ClientSession, bus: nats.NATS | None, key: str) -> None:
        self._http, self._bus, self._authorization = http, bus, f"Bearer {key}"
        self.paid: dict[int, str] = {}

    async def _ask(self, name: str, path: str, ids: dict[str, str], body: dict[str, Any], key: str, status: str) -> str:
        headers = {"Authorization": self._authorization, "Idempotency-Key": key}
        if self._bus:
            raw = (
                await self._bus.request(f"hisaab.rpc.{name}", msgspec.json.encode(body | ids), 30, False, headers)
            ).data
        else:
            async with self._http.post(path.format(**ids), data=msgspec.json.encode(body), headers=headers) as response:
                raw = await response.read()
        if (answer := msgspec.json.decode(raw))["status"] != status:
            raise click.ClickException(f"{name} answered {answer}")
        return str(answer["id"])

    async def _tell(self, kind: str, data: dict[str, Any]) -> None:
        body = msgspec.json.encode({"event_id": data["id"], "sent_at": int(time.time()), "type": kind, "data": data})
        headers = {"X-Signature": "sha256=" + hmac.digest(b"s", body, "sha256").hex()}
        async with self._http.post("/v1/gateway-events/main", data=body, headers=headers) as response:
            response.raise_for_status()

    async def _approve(self, payment_id: str, amount: int) -> None:
        await self._tell("charge", record(payment_id, "captured", {"amount": amount, "captured_amount": amount}))

    async def create(self, order_id: str, number: int, status: str = "pending", **fields: str) -> str:
        seller_id = "s_0" if number % 5 == 0 else f"s_{number % 4999}"
        body = {"order_id": order_id, "amount": AMOUNT, "method": "upi", "seller_id": seller_id} | fields
        return await self._ask("payments.create", "/v1/payments", {}, body, order_id, status)

    async def pay(self, number: int) -> None:
        self.paid[number] = await self.create(f"upi_{number}", number)
        await self._approve(self.paid[number], AMOUNT)

    async def refund(self, number: int) -> None:
        ids, body = {"payment_id": self.paid[number]}, {"amount": AMOUNT // 3}
        made = await self._ask(
            "refunds.create", "/v1/payments/{payment_id}/refunds", ids, body, f"r{number}", "pending"
        )
        await self._tell("refund", record(made, "succeeded", body | {"charge_reference": self.paid[number]}))

    async def top_up(self, number: int) -> None:
        ids, body = {"buyer_id": f"b_{number}"}, {"amount": 1000 * AMOUNT, "method": "upi"}
        made = await self._ask("wallets.topup", "/v1/wallets/{buyer_id}/topups", ids, body, f"t{number}", "pending")
        await self._approve(made, 1000 * AMOUNT)

    async def spend(self, number: int) -> None:
        await self.create(f"wallet_{number}", number, "captured", method="wallet", buyer_id=f"b_{number % BUYERS}")


async def measure(folder: Path, count: int, over: str) -> None:
    async with AsyncExitStack() as stack:
        postgres, broker = (
            await stack.enter_async_context(Postgres(folder)),
            await stack.enter_async_context(Nats(folder)),
        )
        ports, config = {"port": free_port(), "gateway": free_port()}, folder / "hisaab.toml"
        config.write_text(SETTINGS.format(database=await postgres.create_database("bench"), nats=broker.url, **ports))
        await node.upgrade(settings := load(config), config, lambda done: None)
        payments = await stack.enter_async_context(database(settings, "payments", for_long_jobs=True))
        books = await stack.enter_async_context(database(settings, "ledger", for_long_jobs=True))
        await (runner := web.ServerRunner(web.Server(gateway, access_log=None))).setup()
        stack.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", ports["gateway"], backlog=4096).start()

        command = (sys.executable, "-m", "hisaab", "--config", config, "serve")
        served = await asyncio.create_subprocess_exec(
            *command, stderr=(stack.enter_context((folder / "log").open("wb")))
        )
        stack.push_async_callback(served.wait)
        stack.callback(served.terminate)
        async with asyncio.timeout(60):
            while b'"serving"' not in (folder / "log").read_bytes():
                await asyncio.sleep(0.05)
        http = aiohttp.ClientSession(f"http://{settings.http.listen}", connector=aiohttp.TCPConnector(limit=0))
        bus = await stack.enter_async_context(await nats.connect(broker.url)) if over == "nats" else None
        key = await ApiKeys(payments).create(name="benchmark", role="service", seller_id=None, by="benchmark")
        shop = Shop(await stack.enter_async_context(http), bus, key)

        async def per_second(job: Callable[[int], Awaitable[None]], times: int) -> float:
            numbers, began = iter(range(times)), time.perf_counter()

            async def caller() -> None:
                for number in numbers:
                    await job(number)

            await asyncio.gather(*(caller() for _ in range(CALLERS)))
            async with asyncio.timeout(120):
                while await payments.value("select exists (select from unposted)"):
                    await asyncio.sleep(0.02)
            return times / (time.perf_counter() - began)

        await per_second(shop.top_up, BUYERS)
        upi = await per_second(shop.pay, count)
        click.echo(f"UPI payments over {over}: {upi:.0f} a second")
        for name, job in (("refunds", shop.refund), ("wallet payments", shop.spend)):
            rate = await per_second(job, count)
            click.echo(f"{name}: {rate:.0f} a second, {rate / upi:.2f} of the UPI rate")
        waits = []
        for number in range(200):
            began = time.perf_counter()
            await shop.create(f"idle_{number}", number)
            waits.append(time.perf_counter() - began)
        click.echo(f"a create when idle, with the gateway's call: median {median(waits) * 1000:.1f} ms")

        began = time.perf_counter()
        verdict = await verify(payments, books)
        if verdict.faults or verdict.postings != BUYERS + 5 * count:
            raise click.ClickException(f"the books are wrong: {verdict}")
        click.echo(f"verify: {verdict.postings} postings in {time.perf_counter() - began:.1f} s")


@click.command(help=__doc__)
@click.argument("count", type=click.IntRange(1, 1_000_000))
@click.option("--over", type=click.Choice(["http", "nats"]), default="http", show_default=True)
def main(count: int, over: str) -> None:
    node.allow_many_connections()
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(measure(Path(folder), count, over))


if __name__ == "__main__":
    main()
