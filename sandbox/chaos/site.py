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
from sandbox.chaos.gateway import Gateway
from sandbox.chaos.judge import FEES
from sandbox.chaos.wrong_clock import Clock
from sandbox.clusters import NatsCluster, PostgresPair, kill_all, until
from sandbox.servers import Server, ServerError, write_private

NODES = 3
PROVIDER = "main"  # of payouts, and the issuer of cards' tokens
GATEWAYS = (PROVIDER, "spare")
GATEWAY_TIMEOUT_S = 2
# Sooner than the defaults, since the sale lasts minutes and its faults seconds.
_SETTINGS = """\
database = {{payments = "{payments}", ledger = "{ledger}"}}
nats = {{servers = {nats}, replicas = 3}}
fees = {{{fees}}}
checker.delays = [3, 5, 10]
payments.keep_keys = 2
payouts = {{provider = "{provider}", hold_days = 0}}
schedule.enabled = false
"""
_GATEWAY = """gateways.{name} = {{kind = "bridge", url = "{url}", api_key = "{key}", webhook_secrets = ["{key}"], \
timeout = {timeout}}}\n"""
_OF_EACH_PROCESS = 'http.listen = "env:HISAAB_LISTEN"\ntime_zone = "env:HISAAB_ZONE"\n'
_ZONE = "Asia/Kolkata"
_COMMAND_WITHIN_S = 900


class Node(Server):
    name = "node"
    ready_line = b'"serving"'
    stop_signal = signal.SIGTERM
    crash_signal = signal.SIGKILL

    def __init__(self, folder: Path, config: Path, program: tuple[str, ...] = ("hisaab",)) -> None:
        super().__init__(folder)
        self.command = (sys.executable, "-P", "-m", *program, "--config", str(config))
        self.environment = os.environ | {"HISAAB_LISTEN": f"127.0.0.1:{self.port}", "HISAAB_ZONE": _ZONE}

    async def _launch(self, lock: int, log: IO[bytes]) -> subprocess.Popen[bytes]:
        return self._spawn(*self.command, "serve", log=log, env=self.environment, pass_fds=[lock])

    async def keep_starting(self) -> None:
        """As a supervisor would."""

        async def starts() -> bool:
            with suppress(ServerError):
                await self.start()
            return self.is_running

        await until(starts, f"the node with the log {self.log} does not start")


class Site:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.config, self._key = folder, folder / "hisaab.toml", secrets.token_hex(16)
        self.postgres, self.nats = PostgresPair(folder), NatsCluster(folder)
        self.clocks = [Clock(folder / f"clock-{number + 1}") for number in range(NODES)]
        self.nodes = [
            Node(folder / f"node-{number}", self.config, clock.program) for number, clock in enumerate(self.clocks, 1)
        ]
        self.gateways = {
            name: Gateway(folder / f"{name}.sqlite", self._key, seed * len(GATEWAYS) + number)
            for number, name in enumerate(GATEWAYS)
        }
        for number, gateway in enumerate(self.gateways.values()):
            gateway.bank.account += str(number)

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
                provider=PROVIDER,
                fees=", ".join(f"{name} = {bps}" for name, bps in FEES.items()),
            )
            text += "".join(
                _GATEWAY.format(name=name, url=gateway.url, key=self._key, timeout=GATEWAY_TIMEOUT_S)
                for name, gateway in self.gateways.items()
            )
            write_private(self.config, _OF_EACH_PROCESS + text)
            settings = settings_file.parse(text)
            await node.upgrade(settings, self.config, lambda done: None)
            parts.push_async_callback(kill_all, self.nodes)
            async with asyncio.TaskGroup() as starting:
                for each in self.nodes:
                    starting.create_task(each.keep_starting())
            yield settings

    async def command(self, *words: str, zone: str = _ZONE) -> Any:
        """Repeats a `hisaab` command until it gets as far as its report, as each is safe to repeat."""
        give_up_at = asyncio.get_running_loop().time() + PATIENCE_S
        while not (report := await self._run(("hisaab",), words, zone)):
            if asyncio.get_running_loop().time() > give_up_at:
                raise SaleError(f"`hisaab {' '.join(words)}` keeps failing; see {self.folder / 'commands.log'}")
        return json.loads(report)

    async def command_with_a_wrong_clock(self, *words: str, days_ahead: int) -> None:
        """It may refuse. The judge sees to what it has left behind."""
        (clock := Clock(self.folder / "clock-of-commands")).set(days_ahead=days_ahead)
        await self._run(clock.program, words, _ZONE)

    async def _run(self, program: tuple[str, ...], words: tuple[str, ...], zone: str) -> bytes:
        with open(self.folder / "commands.log", "ab") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", *program, "--config", str(self.config), *words, "--json"),
                stdout=subprocess.PIPE,
                stderr=log,
                env=self.nodes[0].environment | {"HISAAB_ZONE": zone},
                start_new_session=True,
            )
        try:
            return (await asyncio.wait_for(process.communicate(), _COMMAND_WITHIN_S))[0]
        except TimeoutError:
            return b""
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
