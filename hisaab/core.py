"""The heart of a node: storage, the rules' surroundings, and the payment, payout, gateway and ledger actors.

It listens to nothing and runs nothing by itself, so commands that must go through a payment's actor use it too.
"""

import asyncio
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from actors.clock import Clock
from actors.gateway import GatewayActor, Watcher
from actors.ledger import Lanes
from actors.newsdesk import Newsdesk
from actors.payment import PaymentActors
from actors.payout import PayoutActors
from actors.stage import Stage
from adapters.console.playground import Playground
from adapters.gateways import registry
from adapters.gateways.wallet import Wallet
from config.settings import GatewaySettings, Settings
from domain.clock import require_agreement
from domain.fees import RateCard
from domain.payments.model import WALLET_GATEWAY
from domain.provider import Gateway
from domain.refusal import Unavailable
from domain.routing import Provider
from domain.world import Policy, World
from hisaab.vault import Keys
from storage.alerts import Alerts
from storage.clock import StoredClock
from storage.database import Database, Schema
from storage.gateways import ALL_SENDS, CatchUps, Pauses
from storage.keyring import Keyring
from storage.ledger import Ledger
from storage.migrate import require_current
from storage.outbox import Outbox
from storage.payments import Payments
from storage.payouts import Payouts
from storage.personal import SealingChanges
from storage.rates import RateRules
from storage.vault import Vault

# Both go on while a laptop sleeps: the first on Linux, and the second on macOS.
_STEADY_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def now() -> datetime:
    """This machine's clock, unchecked. Whatever is stored or decided takes its time from a `Clock`."""
    return datetime.now(UTC)


def steady_s() -> float:
    return time.clock_gettime(_STEADY_CLOCK)


def clock_of(payments: Database) -> Clock:
    return Clock(now, steady_s, StoredClock(payments))


def seconds(count: float) -> timedelta:
    return timedelta(seconds=count)


def database(settings: Settings, schema: Schema, *, for_long_jobs: bool = False) -> Database:
    urls = settings.database
    url = urls.payments if schema == "payments" else urls.ledger or urls.payments
    return Database(url, schema, timeout_s=None if for_long_jobs else urls.timeout)


def replica(settings: Settings, schema: Schema) -> Database:
    """For reports, which only read. Without a replica in the settings, it is the database itself."""
    urls = settings.database
    url = urls.payments_replica
    if schema == "ledger" and (urls.ledger or urls.ledger_replica):
        url = urls.ledger_replica
    return (
        Database(url, schema, timeout_s=None, replica=True) if url else database(settings, schema, for_long_jobs=True)
    )


class Core:
    def __init__(self, settings: Settings, config_path: Path) -> None:
        self.settings, self.config_path = settings, config_path
        self.database, self.ledger_database = database(settings, "payments"), database(settings, "ledger")
        self.clock = clock_of(self.database)
        now, random_bits = self.clock.now, random.SystemRandom().getrandbits
        self.keyring = Keyring(self.database, Vault(self.database, Keys(settings, config_path).read_if_possible))
        changes, rates = SealingChanges(self.database, now, random_bits, self.keyring), RateCard(settings.fees.rates)
        self.stage = stage = Stage(
            now=now,
            world=World(policy=_policy(settings), providers={}, rates=rates, random_bits=random_bits),
            changes=changes,
            payments=Payments(self.database, self.keyring),
            outbox=Outbox(self.database),
            ledger=Ledger(self.ledger_database),
            alerts=Alerts(changes, now, random_bits),
            answer_within_s=settings.http.answer_within,
        )
        self.lanes = Lanes(stage)
        self.payments = PaymentActors(stage, self.lanes.wallet_balance)
        self.payouts = PayoutActors(stage, Payouts(self.database))
        self.pauses, self.catch_ups = Pauses(self.database), CatchUps(self.database)
        self.rates = RateRules(self.database, stage.world.rates)
        self.newsdesk = Newsdesk(stage, self.payments, self.payouts, self.catch_ups, settings.checker.per_second)
        self.gateways: dict[str, Gateway] = {}
        self.playground: Playground | None = None  # only under `hisaab up`
        self.call_watchers: list[Watcher] = []

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings, config_path: Path) -> AsyncIterator["Core"]:
        core = cls(settings, config_path)
        async with AsyncExitStack() as stack:
            for each in (core.database, core.ledger_database):
                await stack.enter_async_context(each)
            for name, gateway in settings.gateways.items():
                core.gateways[name] = adapter = registry.connect(name, gateway, core.clock.now)
                stack.push_async_callback(adapter.close)
                core._start_gateway(name, adapter, gateway, stack)
            own = GatewaySettings(kind=WALLET_GATEWAY, api_key="-", timeout=settings.database.timeout)
            core._start_gateway(WALLET_GATEWAY, Wallet(core.lanes, core.clock.now), own, stack)
            await require_current(core.database)
            await core.clock.check()
            core.stage.installation_id = await core.database.value("select id from installation")
            await core.refresh()
            yield core
            await core.finish_calls()

    def _start_gateway(self, name: str, adapter: Gateway, settings: GatewaySettings, stack: AsyncExitStack) -> None:
        can = adapter.abilities
        provider = self.stage.world.providers[name] = Provider(
            name=name,
            abilities=replace(
                can,
                methods=can.methods if settings.methods is None else can.methods & settings.methods,
                currencies=can.currencies if settings.currencies is None else can.currencies & settings.currencies,
            ),
            delays=tuple(map(seconds, settings.delays or self.settings.checker.delays)),
            timeout=seconds(settings.timeout),
            priority=settings.priority,
            weight=settings.weight,
            cost_bps={str(method): bps for method, bps in settings.cost_bps.items()},
            min_amount=settings.min_amount,
            max_amount=settings.max_amount,
        )
        actor = GatewayActor(self.stage, provider, adapter, settings.calls_per_second, self.call_watchers)
        self.stage.gateways[name] = actor.actor_ref
        stack.callback(actor.end)

    async def refresh(self) -> None:
        """Reads what operators change while we run: rates and pauses."""
        await self.rates.refresh()
        paused = await self.pauses.all()
        for name, provider in self.stage.world.providers.items():
            provider.paused = f"gateway:{name}" in paused
            provider.is_held = ALL_SENDS in paused

    async def require_clocks_to_agree(self) -> None:
        """Before books are closed or money is released."""
        await self.clock.require_agreement(self.stage.now())
        if self.settings.database.ledger:
            with suppress(Unavailable):  # payouts go on without the ledger
                ledger_at = await StoredClock(self.ledger_database).time()
                require_agreement(self.stage.now(), "ledger", ledger_at)

    async def finish_calls(self) -> None:
        """Lets calls that are out come back and be committed. The checker sees to any that take longer."""
        longest_s = max(provider.timeout for provider in self.stage.world.providers.values()).total_seconds()
        give_up_at = asyncio.get_running_loop().time() + longest_s + 1
        while (self.payments.are_busy or self.payouts.are_busy) and asyncio.get_running_loop().time() < give_up_at:
            await asyncio.sleep(0.02)


def _policy(settings: Settings) -> Policy:
    return Policy(
        expire_after=seconds(settings.payments.expire_after),
        hold_for=seconds(settings.payments.hold_for),
        alert_after=seconds(settings.checker.alert_after),
        alert_refunds_after=seconds(settings.checker.alert_refunds_after),
        late_success_pays_order=settings.payments.late_success == "pay_order",
        approval_above=settings.refunds.approval_above,
        return_fee=settings.refunds.return_fee,
        wallet_cap=settings.wallets.cap,
    )
