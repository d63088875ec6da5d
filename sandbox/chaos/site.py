"""All that a chaos run stands on and strikes: the clusters, two gateways and the nodes."""

import asyncio
import json
import os
import secrets
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import IO, Any

from config import settings as settings_file
from hisaab import node
from sandbox.chaos.callers import PATIENCE_S, SaleError
from sandbox.chaos.judge import FEES
from sandbox.clusters import NatsCluster, PostgresPair, kill_all, until
from sandbox.gateway import SandboxGateway, Timing
from sandbox.servers import Server, ServerError, write_private

NODES = 3
GATEWAYS = ("main", "spare")
# Sooner than the defaults, since the sale lasts minutes and its faults seconds.
_SETTINGS = """\
http.listen = "env:HISAAB_LISTEN"
database = {{payments = "{payments}", ledger = "{ledger}"}}
nats = {{servers = {nats}, replicas = 3}}
fees = {{{fees}}}
checker.delays = [3, 5, 10]
payouts = {{provider = "main", hold_days = 0}}
schedule.enabled = false
"""
_GATEWAY = """gateways.{name} = {{kind = "bridge", url = "{url}", api_key = "{key}", webhook_secrets = ["{key}"], \
timeout = 2}}\n"""
_COMMAND_WITHIN_S = 900


class Node(Server):
    name = "node"
    ready_line = b'"serving"'
    stop_signal = signal.SIGTERM
    crash_signal = signal.SIGKILL

    def __init__(self, folder: Path, config: Path) -> None:
        super().__init__(folder)
        self.command = (sys.executable, "-P", "-m", "hisaab", "--config", str(config))
        self.environment = os.environ | {"HISAAB_LISTEN": f"127.0.0.1:{self.port}"}

    async def _launch(self, lock: int, log: IO[bytes]) -> subprocess.Popen[bytes]:
        return self._spawn(*self.command, "serve", log=log, env=self.environment, pass_fds=[lock])

    async def keep_starting(self) -> None:
        """As a supervisor would: a node exits if it finds the database away."""

        async def starts() -> bool:
            with suppress(ServerError):
                await self.start()
            return self.is_running

        await until(starts, f"the node with the log {self.log} does not start")


class Site:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.config, self._key = folder, folder / "hisaab.toml", secrets.token_hex(16)
        self.postgres, self.nats = PostgresPair(folder), NatsCluster(folder)
        self.nodes = [Node(folder / f"node-{number + 1}", self.config) for number in range(NODES)]
        self.gateways = {name: self._gateway(name, number, seed) for number, name in enumerate(GATEWAYS)}

    def _gateway(self, name: str, number: int, seed: int) -> SandboxGateway:
        timing = Timing(approve_after=0.4, settle_refunds_after=0.4, settle_payouts_after=0.4)
        book, seed = self.folder / f"{name}.sqlite", seed * len(GATEWAYS) + number
        gateway = SandboxGateway(book, api_key=self._key, webhook_secret=self._key, timing=timing, seed=seed)
        gateway.book.run("PRAGMA synchronous = OFF")  # it lives as long as the run, and a sync would stall the buyers
        gateway.bank.account += str(number)
        return gateway

    @asynccontextmanager
    async def running(self) -> AsyncIterator[settings_file.Settings]:
        async with AsyncExitStack() as parts:
            for gateway in self.gateways.values():
                await parts.enter_async_context(gateway)
            await parts.enter_async_context(self.postgres)
            await parts.enter_async_context(self.nats)
            text = _SETTINGS.format(
                payments=await self.postgres.create_database("payments"),
                ledger=await self.postgres.create_database("ledger"),
                nats=json.dumps(self.nats.urls),
                fees=", ".join(f"{name} = {bps}" for name, bps in FEES.items()),
            )
            text += "".join(
                _GATEWAY.format(name=name, url=gateway.url, key=self._key) for name, gateway in self.gateways.items()
            )
            write_private(self.config, text)
            settings = settings_file.parse(text.partition("\n")[2])  # without a node's own address
            await node.upgrade(settings, self.config, lambda done: None)
            parts.push_async_callback(kill_all, self.nodes)
            async with asyncio.TaskGroup() as starting:
                for each in self.nodes:
                    starting.create_task(each.keep_starting())
            yield settings

    async def command(self, *words: str) -> Any:
        """Repeats a `hisaab` command until it gets as far as its report, as each is safe to repeat."""
        report, first = b"", self.nodes[0]
        give_up_at = asyncio.get_running_loop().time() + PATIENCE_S
        with open(path := self.folder / "commands.log", "ab") as log:
            while not report:
                if asyncio.get_running_loop().time() > give_up_at:
                    raise SaleError(f"`hisaab {' '.join(words)}` keeps failing; see {path}")
                process = await asyncio.create_subprocess_exec(
                    *(*first.command, *words, "--json"),
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=first.environment,
                    start_new_session=True,
                )
                try:
                    with suppress(TimeoutError):
                        report, _ = await asyncio.wait_for(process.communicate(), _COMMAND_WITHIN_S)
                finally:
                    if process.returncode is None:
                        process.kill()
                        await process.wait()
        return json.loads(report)
