"""An order service's way of calling: through a load balancer, and again with the same key until it has an answer."""

import asyncio
import contextlib
import time
from itertools import count
from typing import Any

import msgspec

from sandbox.load.wire import Client

AT_ONCE = 256
TIMEOUT_S = 4
PATIENCE_S = 180  # for one request, with all its repeats
_PAUSE_S = 0.25


class SaleError(Exception):
    """The sale cannot go on. The message is for the user."""


class Callers:
    def __init__(self, ports: list[int], api_key: str) -> None:
        self.tries = self.answered = 0
        self.longest_pause_s = 0.0  # in which somebody waited and nobody was answered
        self._ports = self._healthy = ports
        self._clients = {port: Client("127.0.0.1", port, timeout_s=TIMEOUT_S) for port in ports}
        self._api_key = api_key
        self._turns, self._room = count(), asyncio.Semaphore(AT_ONCE)
        self._waiting, self._waiting_since = 0, 0.0

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def next_port(self) -> int:
        return self._healthy[next(self._turns) % len(self._healthy)]

    async def check_health(self) -> None:
        """As a load balancer would: it knows nothing of the faults but what it sees."""

        async def is_alive(port: int) -> bool:
            with contextlib.suppress(OSError):
                return (await asyncio.wait_for(self._clients[port].send("GET", "/healthz"), 1))[0] == 200
            return False

        alive = await asyncio.gather(*map(is_alive, self._ports))
        self._healthy = [port for port, is_up in zip(self._ports, alive, strict=True) if is_up] or self._ports

    async def ask(
        self, method: str, path: str, body: object = None, key: str = "", api_key: str = ""
    ) -> tuple[int, dict[str, Any]]:
        began = time.monotonic()
        if not self._waiting:
            self._waiting_since = began
        self._waiting += 1
        try:
            while True:
                status, answer = await self.try_once(method, path, body, key, api_key)
                if status and answer.get("code") != "request_in_progress":
                    return status, answer
                if time.monotonic() - began > PATIENCE_S:
                    raise SaleError(f"{method} {path} has had no answer for {PATIENCE_S} s: {answer}")
                await asyncio.sleep(_PAUSE_S if status else 4 * _PAUSE_S)
        finally:
            self._waiting -= 1

    async def try_once(
        self, method: str, path: str, body: object = None, key: str = "", api_key: str = ""
    ) -> tuple[int, dict[str, Any]]:
        """The status is 0 if the caller learned nothing."""
        headers = f"Authorization: Bearer {api_key or self._api_key}\r\n"
        headers += f"Idempotency-Key: {key}\r\n" if key else ""
        data = b"" if body is None else msgspec.json.encode(body)
        async with self._room:
            self.tries += 1
            try:
                status, answer = await self._clients[port := self.next_port()].send(method, path, data, headers)
            except OSError as error:
                self._healthy = [each for each in self._healthy if each != port] or self._ports
                return 0, {"detail": repr(error)}
        if status >= 500 or status == 429:
            return 0, {"detail": answer.decode(errors="replace")}
        now = time.monotonic()
        self.answered += 1
        if self._waiting:
            self.longest_pause_s, self._waiting_since = max(self.longest_pause_s, now - self._waiting_since), now
        return status, msgspec.json.decode(answer)
