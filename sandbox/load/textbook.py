"""The yardstick: the textbook design, with a transaction for each step, on the libraries that Hisaab uses.

It has the happy path only, with no authentication, checker or taxes, and every usual tuning: uvloop, a warm pool,
prepared statements, a batched outbox relay and sixteen parts for each hot account. It is no model for the product.
"""

import asyncio
import hashlib
import hmac
import random
import secrets
import sys
import time
from pathlib import Path
from typing import Any

import aiohttp
import asyncpg
import nats
import uvloop
from aiohttp import web
from msgspec.json import decode, encode
from nats.js import JetStreamContext

from config import settings as settings_file
from config.settings import GatewaySettings

PARTS = 16
SCHEMA = """
create table keys (key text primary key, hash bytea, response bytea, at timestamptz default now());
create table orders (id text primary key, amount bigint, seller text);
create table payments (
    id text primary key, order_id text, attempt int, seller text, amount bigint, status text, ref text,
    version int default 0, check_at timestamptz default now(), unique (order_id, attempt)
);
create unique index on payments (order_id) where status = 'captured';
create index on payments (check_at) where status = 'pending';
create table events (
    payment_id text, version int, status text, at timestamptz default now(), primary key (payment_id, version)
);
create table inbox (id text primary key, body bytea);
create table outbox (id bigserial primary key, subject text, body bytea);
create table postings (ref text primary key, at timestamptz default now());
create table entries (id bigserial primary key, ref text, account text, amount bigint);
create index on entries (account, id);
create table balances (account text, part int, amount bigint, primary key (account, part));
"""
_FEE_BPS, _RELAYED_AT_ONCE, _POSTED_AT_ONCE = 200, 1000, 64


async def open_pool(url: str) -> "asyncpg.Pool[asyncpg.Record]":
    async def keep_session(connection: object) -> None: ...

    pool = await asyncpg.create_pool(url, min_size=16, max_size=16, reset=keep_session)
    await pool.execute(SCHEMA)
    return pool


async def post(pool: "asyncpg.Pool[asyncpg.Record]", reference: str, entries: list[tuple[str, int]], part: int) -> None:
    async with pool.acquire() as db, db.transaction():
        if await db.fetchval("insert into postings values ($1) on conflict do nothing returning 1", reference):
            for account, amount in entries:
                await db.execute(
                    "insert into entries (ref, account, amount) values ($1, $2, $3)", reference, account, amount
                )
                await db.execute(
                    """insert into balances values ($1, $2, $3)
                    on conflict (account, part) do update set amount = balances.amount + $3""",
                    *(account, part, amount),
                )


def _entries(sale: dict[str, Any]) -> list[tuple[str, int]]:
    amount, fee = sale["amount"], sale["amount"] * _FEE_BPS // 10_000
    return [
        ("fee_income", -fee),
        ("gateway_receivable:main", amount),
        (f"seller_payable:{sale['seller']}", fee - amount),
    ]


async def _announce(db: Any, payment_id: str, version: int, status: str, amount: int, seller: str) -> None:
    await db.execute("insert into events values ($1, $2, $3)", payment_id, version, status)
    event = encode({"type": f"payment.{status}", "data": {"id": payment_id, "amount": amount, "seller": seller}})
    subject = f"hisaab.events.payment.{status}.{payment_id}"
    await db.execute("insert into outbox (subject, body) values ($1, $2)", subject, event)


class Textbook:
    def __init__(
        self, pool: "asyncpg.Pool[asyncpg.Record]", stream: JetStreamContext, gateway: GatewaySettings
    ) -> None:
        self._pool, self._stream, self._gateway = pool, stream, gateway
        self._http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))

    async def create(self, request: web.Request) -> web.Response:
        raw, key = await request.read(), request.headers["Idempotency-Key"]
        asked, digest, payment_id = (
            decode(raw),
            hashlib.sha256(raw).digest(),
            f"pay_{time.time_ns():x}{secrets.token_hex(5)}",
        )
        order, amount, seller = asked["order_id"], asked["amount"], asked["seller_id"]
        async with self._pool.acquire() as db, db.transaction():
            claim = "insert into keys values ($1, $2) on conflict do nothing returning 1"
            if not await db.fetchval(claim, key, digest):
                ((saved, response),) = await db.fetch("select hash, response from keys where key = $1", key)
                if saved != digest:
                    return web.Response(status=422, body=b"{}")
                return web.Response(status=201 if response else 409, body=response or b'{"code":"request_in_progress"}')
            await db.execute("insert into orders values ($1, $2, $3) on conflict do nothing", order, amount, seller)
            await db.execute(
                "insert into payments values ($1, $2, 1, $3, $4, 'pending')", payment_id, order, seller, amount
            )
            await _announce(db, payment_id, 0, "pending", amount, seller)
        body = encode({"amount": amount, "currency": "INR"})
        async with self._http.put(f"{self._gateway.url}/charges/{payment_id}", data=body) as reply:
            charge = decode(await reply.read())
        response = encode(
            {"id": payment_id, "status": "pending", "gateway": "main", "next_action": charge["next_action"]}
        )
        async with self._pool.acquire() as db, db.transaction():
            await db.execute("update payments set ref = $2 where id = $1", payment_id, charge["id"])
            await db.execute("update keys set response = $2 where key = $1", key, response)
        return web.Response(status=201, body=response)

    async def capture(self, request: web.Request) -> web.Response:
        raw = await request.read()
        signature = hmac.digest(self._gateway.webhook_secrets[0].encode(), raw, "sha256").hex()
        if not hmac.compare_digest(f"sha256={signature}", request.headers["X-Signature"]):
            return web.Response(status=401)
        event = decode(raw)
        payment_id = event["data"]["reference"]
        async with self._pool.acquire() as db, db.transaction():
            await db.execute("insert into inbox values ($1, $2) on conflict do nothing", event["event_id"], raw)
            move = "update payments set status = 'captured', version = 1 where id = $1 and status = 'pending'"
            if row := await db.fetchrow(move + " returning amount, seller", payment_id):
                await _announce(db, payment_id, 1, "captured", *row)
        return web.Response(body=b"{}")

    async def relay(self) -> None:
        oldest = f"select id from outbox order by id limit {_RELAYED_AT_ONCE} for update skip locked"
        while True:
            async with self._pool.acquire() as db, db.transaction():
                rows = await db.fetch(f"delete from outbox where id = any(array({oldest})) returning *")
                await asyncio.gather(*[
                    await self._stream.publish_async(subject, body, headers={"Nats-Msg-Id": str(number)})
                    for number, subject, body in rows
                ])  # fmt: skip
            await asyncio.sleep(0.02 if len(rows) < _RELAYED_AT_ONCE else 0)

    async def keep_books(self) -> None:
        captures = await self._stream.pull_subscribe("hisaab.events.payment.captured.>", "ledger")
        while True:
            try:
                messages = await captures.fetch(500, timeout=0.1)
            except TimeoutError:
                continue
            for start in range(0, len(messages), _POSTED_AT_ONCE):
                sales = [decode(message.data)["data"] for message in messages[start : start + _POSTED_AT_ONCE]]
                await asyncio.gather(
                    *(post(self._pool, sale["id"], _entries(sale), random.randrange(PARTS)) for sale in sales)
                )
            for message in messages:
                await message.ack()


async def serve(config: Path) -> None:
    settings = settings_file.load(config)
    stream = (await nats.connect(list(settings.nats.servers))).jetstream()
    await stream.add_stream(name="HISAAB_EVENTS", subjects=["hisaab.events.>"])
    textbook = Textbook(await open_pool(settings.database.payments), stream, settings.gateways["main"])
    app = web.Application()
    app.add_routes([web.post("/v1/payments", textbook.create), web.post("/v1/gateway-events/main", textbook.capture)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, *settings.http.address, backlog=4096).start()
    print('"serving"', flush=True)
    await asyncio.gather(textbook.relay(), textbook.keep_books())


if __name__ == "__main__":
    uvloop.run(serve(Path(sys.argv[1])))
