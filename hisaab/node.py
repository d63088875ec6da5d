"""A running node: the core, with its doors open and its long-lived actors under a supervisor."""

import asyncio
import resource
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import structlog
from aiohttp import web

from actors.checker import CheckerActor, Tick
from actors.outbox import SWEEP_EVERY_S, Flush, OutboxActor, Sweep, keep_streams
from actors.runtime import ask
from actors.supervisor import Supervisor
from adapters.api import books, http
from adapters.api.idempotency import Idempotency
from adapters.api.operations import Api
from adapters.api.payments import PaymentApi
from adapters.api.rpc import Rpc
from config import tls
from config.settings import Settings
from domain.refusal import Refusal, Unavailable
from hisaab.core import Core, database, now, seconds
from hisaab.features import FEATURES
from hisaab.parts import Parts
from messaging.bus import Bus
from storage.api_keys import ApiKeys
from storage.idempotency import IdempotencyKeys
from storage.migrate import migrate, require_current

log = structlog.get_logger()

_FORGET_AT_ONCE = 5000
_DRAIN_FOR_S = 25  # inside the half minute that supervisors usually allow
_OPEN_FILES = 65_536


async def upgrade(settings: Settings, config_path: Path, report: Callable[[str], None]) -> None:
    """Creates or upgrades the schemas and streams."""
    for schema in ("payments", "ledger"):
        async with database(settings, schema, for_long_jobs=True) as each:
            applied = await migrate(each, lanes=settings.database.lanes)
        report(f"{schema}: " + (f"applied {', '.join(applied)}" if applied else "up to date"))
    bus = Bus(settings.nats)
    async with Core.open(settings, config_path) as core:
        try:
            await keep_streams(core.stage, bus)
            await bus.create_streams(update=True)
        finally:
            await bus.close()
    report("streams: up to date")


def allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@asynccontextmanager
async def running(core: Core) -> AsyncIterator[None]:
    """On the way out it stops taking requests, answers those it has, and publishes what they committed."""
    settings, stage = core.settings, core.stage
    keys = IdempotencyKeys(core.database)
    keep_for, answer_within = seconds(settings.payments.keep_keys), seconds(settings.http.answer_within)
    idempotency = Idempotency(keys, now, keep_for=keep_for, answer_within=answer_within)
    api, bus, supervisor = Api(ApiKeys(core.database), now, settings.limits), Bus(settings.nats), Supervisor()
    outbox = OutboxActor(stage, bus)
    stage.changes.hand_over = outbox.hand_over

    async def readiness() -> dict[str, Any]:
        try:
            await core.database.value("select 1")
        except Unavailable:
            raise Refusal(503, "unavailable", "The payments database is away.") from None
        return {"ready": True, "nats": bus.is_connected}

    with suppress(Unavailable):  # checkout does not wait for the ledger
        await require_current(core.ledger_database)
        outbox.lane_count = await core.lanes.count()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bus.close)
        stack.push_async_callback(supervisor.stop)
        api.operations += [*PaymentApi(core.payments, idempotency).operations(), *books.operations(stage.ledger)]
        for feature in FEATURES:
            await feature(Parts(core, api, idempotency, bus, supervisor, stack))
        rpc = Rpc(api, bus)
        try:
            await keep_streams(stage, bus)
        except Unavailable as error:
            log.warning("starting without NATS; events will wait", reason=str(error))
        _supervise(core, supervisor, bus, outbox, keys)

        app = http.application(api, core.gateways, core.newsdesk, now, readiness)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=_DRAIN_FOR_S)
        await runner.setup()
        try:
            await web.TCPSite(
                runner, *settings.http.address, backlog=4096, ssl_context=tls.for_http(settings.http)
            ).start()
            log.info("serving", listen=settings.http.listen)
            yield
            log.info("draining")
        finally:
            await asyncio.gather(runner.cleanup(), bus.stop_serving())
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_DRAIN_FOR_S):
                while rpc.is_busy:
                    await asyncio.sleep(0.02)
                await supervisor.stop()
                await core.finish_calls()
                await ask(outbox.actor_ref, Flush())


def _supervise(core: Core, supervisor: Supervisor, bus: Bus, outbox: OutboxActor, keys: IdempotencyKeys) -> None:
    settings, stage = core.settings, core.stage
    checker = CheckerActor.start(stage, core.payments, settings.checker.per_second)

    async def sweep() -> None:
        while await ask(outbox.actor_ref, Sweep()):
            pass

    async def post() -> None:
        outbox.lane_count = await core.lanes.count()
        await core.lanes.consume(bus)

    async def forget() -> None:
        while await keys.forget_some(now() - seconds(settings.payments.keep_keys), _FORGET_AT_ONCE):
            pass
        while await stage.outbox.forget_some(now() - seconds(settings.nats.keep_events), _FORGET_AT_ONCE // 100):
            pass

    supervisor.every("streams", 1, partial(keep_streams, stage, bus))
    supervisor.every("outbox", SWEEP_EVERY_S, sweep)
    supervisor.every("ledger", 0.1, post)
    supervisor.every("checker", 0, lambda: ask(checker, Tick()))
    supervisor.every("rates and pauses", 1, core.refresh)
    supervisor.every("idle actors", 10, core.payments.drop_idle)
    supervisor.every("old keys and events", 10, forget)
    every = settings.checker.catch_up_every
    for name in core.gateways:
        supervisor.every(
            f"catch-up {name}", min(every, 10), partial(core.newsdesk.catch_up_if_due, name, seconds(every))
        )
