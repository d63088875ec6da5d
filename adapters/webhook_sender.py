"""Posts webhooks to addresses that outsiders chose, and so trusts neither the address nor the answer."""

import asyncio
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from config.settings import Webhooks
from domain.masking import mask
from domain.refusal import invalid
from domain.webhooks import Try, is_public

ANSWER_BYTES_READ = 256
_NOT_PUBLIC = "leads to a private or loopback address"
_RESOLVE_WITHIN_S = 1.5  # at registration, where a caller waits


class _Resolver(AbstractResolver):
    """On threads of its own: the event loop has few, and a seller's slow name server must not hold up a gateway's."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(128, "webhook-dns")

    async def resolve(self, host: str, port: int = 0, family: Any = socket.AF_UNSPEC) -> list[ResolveResult]:
        loop, numeric = asyncio.get_running_loop(), socket.AI_NUMERICHOST | socket.AI_NUMERICSERV
        found = await loop.run_in_executor(self._threads, socket.getaddrinfo, host, port, family, socket.SOCK_STREAM)
        return [
            ResolveResult(hostname=host, host=str(address[0]), port=port, family=of, proto=proto, flags=numeric)
            for of, _, proto, _, address in found
        ]

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _public_socket(address_info: aiohttp.AddrInfoType) -> socket.socket:
    """Sees the very address that is dialled, whatever the URL's name meant when it was registered."""
    family, kind, proto, _, address = address_info
    if not is_public(address[0]):
        raise PermissionError(_NOT_PUBLIC)
    return socket.socket(family, kind, proto)


class Sender:
    def __init__(self, settings: Webhooks, now: Callable[[], datetime]) -> None:
        self._settings, self._now, self._resolver = settings, now, _Resolver()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0,  # the notifiers bound their calls. A queue here would let one endpoint delay another
                keepalive_timeout=2,  # or thousands of sellers would each keep a socket open
                resolver=self._resolver,
                socket_factory=None if settings.allow_private_addresses else _public_socket,
            ),
            headers={"Content-Type": "application/json", "User-Agent": "Hisaab", "Accept-Encoding": "identity"},
            timeout=aiohttp.ClientTimeout(total=settings.timeout),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
        )

    async def close(self) -> None:
        await self._session.close()
        await self._resolver.close()

    async def check(self, text: str) -> None:
        """Refuses a URL that we would not post to. A name that has no address yet is judged when it is dialled."""
        try:
            url = URL(text)
            host = (url.raw_host or "").encode("idna").decode()
        except ValueError:
            raise invalid("url", "is not a URL") from None
        if url.scheme not in ("http", "https") or not host or not url.port:
            raise invalid("url", "must be https://, a host and, if you like, a port and a path")
        if url.user or url.password:
            raise invalid("url", "must not hold a user or password. Check the signature instead")
        if self._settings.allow_private_addresses:
            return
        with suppress(OSError):
            async with asyncio.timeout(_RESOLVE_WITHIN_S):
                if not all(is_public(each["host"]) for each in await self._resolver.resolve(host)):
                    raise invalid("url", _NOT_PUBLIC)
        if url.scheme != "https":
            raise invalid("url", "must start with https://")

    async def send(self, url: str, headers: dict[str, str], body: bytes) -> Try:
        clock, at, status = asyncio.get_running_loop().time, self._now(), None
        began = clock()
        try:
            async with self._session.post(url, data=body, headers=headers, allow_redirects=False) as answer:
                status = answer.status  # it alone decides, whatever becomes of the body
                detail = (await answer.content.read(ANSWER_BYTES_READ)).decode(errors="replace")
        except TimeoutError:
            detail = f"no whole answer within {self._settings.timeout:g} s"
        except Exception as error:  # whatever an outsider's server provokes is a failed try, to be counted and logged
            why = error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error
            detail = ascii(why)[:ANSWER_BYTES_READ]
        return Try(at, url, round((clock() - began) * 1000), status, mask(detail))
