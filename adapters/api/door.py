"""An HTTP connection that can shed a request before parsing it, so that refusals leave the CPU to payments.

To keep 80% of its rate at five times its capacity, a node may spend on a refusal a twenty-first of what it spends on
a payment. Through aiohttp's parser and router it spends more than that, as `benchmarks/overload.py` shows.
"""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from aiohttp import web

from adapters.api.operations import OVERLOADED, Operation, Watch, headers_of

_HEADERS = headers_of(OVERLOADED) | {"Content-Length": str(len(OVERLOADED.body))}
_HEAD = "".join(f"{name}: {value}\r\n" for name, value in _HEADERS.items())
_REFUSAL = f"HTTP/1.1 503 Service Unavailable\r\n{_HEAD}\r\n".encode() + OVERLOADED.body
_FRAMING = re.compile(rb"\n(?:content-length: (\d{1,9})\r|content-length|transfer-enc|upgrade|expect|connection: *c)")


def _is_one_request(data: bytes) -> bool:
    """Whole and plainly framed. Anything else is for aiohttp's parser to judge."""
    body_at = data.find(b"\r\n\r\n") + 4
    framing = _FRAMING.findall(data[:body_at].lower()) or [b"0"]
    return body_at > 4 and framing == [b"%d" % (len(data) - body_at)]


class _Keeper:
    """Judges for all connections, since a whole burst is read before any of it is counted as work."""

    def __init__(self, operations: Sequence[Operation], watch: Watch) -> None:
        self._by_first_line = {f"{each.route} HTTP/1.1".encode(): each for each in operations}
        self._watch, self._loop = watch, asyncio.get_running_loop()
        self._coming = 0

    def turns_away(self, request: bytes) -> bool:
        operation = self._by_first_line.get(request[: request.index(b"\r")])
        if operation is None or operation.is_shed is None:
            return False
        if operation.is_shed(self._coming):
            self._watch("http", operation.name, OVERLOADED, 0)
            return True
        self._coming += 1
        self._loop.call_soon(self._loop.call_soon, self._note_arrival)  # aiohttp takes two turns to start a handler
        return False

    def _note_arrival(self) -> None:
        self._coming -= 1


class _Door(web.RequestHandler):
    def __init__(self, server: web.Server, keeper: _Keeper) -> None:
        super().__init__(server, loop=asyncio.get_running_loop(), access_log=cast(Any, None))
        self._keeper = keeper
        self._is_in_step = True  # so far each read was one request, so the next read starts one
        self._unanswered = 0

    def data_received(self, data: bytes) -> None:
        if data and self._is_in_step:
            self._is_in_step = _is_one_request(data)
            may_answer = self._is_in_step and not self._unanswered and not self.writing_paused
            if may_answer and self.transport and self._keeper.turns_away(data):
                self.transport.write(_REFUSAL)
                return
            self._unanswered += 1
        super().data_received(data)

    async def finish_response(self, *args: Any, **kwargs: Any) -> Any:
        finished = await super().finish_response(*args, **kwargs)
        self._unanswered -= 1
        return finished


def doors(server: web.Server, operations: Sequence[Operation], watch: Watch) -> Callable[[], asyncio.Protocol]:
    return partial(_Door, server, _Keeper(operations, watch))
