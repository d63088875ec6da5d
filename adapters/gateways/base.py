"""What all adapters share: one HTTP exchange, and the sorting of everything that can go wrong with it."""

import hashlib
import hmac
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import aiohttp
import msgspec
from msgspec import Struct
from yarl import URL

from domain.masking import mask
from domain.provider import NeverSent, Outcome, Unknown
from domain.refusal import Refusal
from domain.reports import MAX_TEXT

MAX_ANSWER_BYTES = 4 << 20  # a page of a thousand settlement lines is about one megabyte
MAX_MESSAGE_BYTES = 16 << 10
MAX_CONNECTIONS = 2048  # calls that no buyer waits for can take only 768 of them
WEBHOOK_TOLERANCE_S = 300

# What reading a strange answer raises: msgspec's errors and a report's own checks are ValueErrors.
UNREADABLE = (ValueError, LookupError, TypeError, ArithmeticError, RecursionError)
_NOT_CONNECTED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.InvalidURL)
_PRIVATE_FIELD = re.compile(
    r"(?i)(card_?)?(number|no|cvv2?|cvc|exp(iry)?_?(month|year|mm|yy)|expiry)|pan|client_secret"
    r"|payment_session_id|(bank_)?account_number|vpa|upi_id|(receipt_)?email|contact|(customer|billing)_details"
)
# Most of a bridge's answers hold none of these, and are then kept without being parsed again.
_MAY_BE_PRIVATE = (
    "card", "cvv", "cvc", "secret", '"pan"', "number", "exp_", "expi", "session", "vpa", "upi_id", "email", "contact",
    "_details", "reason", "descr", "message", "error",
)  # fmt: skip
_REMARK = re.compile(r"(?i)reason|descr|message|error")  # free text, in which a bank may quote anything


class Answer(Struct, frozen=True):
    status: int
    headers: Mapping[str, str]
    body: bytes

    @property
    def message(self) -> bytes:
        return storable(self.body)

    def unknown(self) -> Unknown:
        return Unknown(f"HTTP {self.status}", self.message, retry_after_s=self.retry_after_s)

    @property
    def retry_after_s(self) -> float | None:
        value = self.headers.get("Retry-After", "")
        try:
            if value.isdecimal():
                return float(value)
            return max(0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
        except (ValueError, TypeError):
            return None


class Wire:
    """A connection pool for one gateway account, so that a slow gateway starves no other."""

    def __init__(self, url: str, headers: Mapping[str, str], timeout_s: float) -> None:
        self._url = str(URL(url)).rstrip("/")
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=MAX_CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers=headers,
            # Connecting gives up first, because only that time-out proves that nothing was sent.
            timeout=aiohttp.ClientTimeout(total=timeout_s, connect=timeout_s / 2),
        )

    async def exchange(
        self,
        method: str,
        path: str,
        read: Callable[[Answer], Outcome],
        *,
        body: bytes | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Outcome:
        """Sends one request, whose `path` is already quoted, and has `read` translate the answer."""
        answer = await self.request(method, path, body=body, headers=headers)
        if not isinstance(answer, Answer):
            return answer
        try:
            return read(answer)
        except UNREADABLE as error:
            return Unknown(f"unreadable answer: {error!r:.200}", answer.message, unreadable=True)

    async def request(
        self, method: str, path: str, *, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> Answer | NeverSent | Unknown:
        tries = 0

        async def count(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
            nonlocal tries
            tries += 1  # aiohttp repeats a PUT by itself when the connection drops
            return await send(request)

        url, data = URL(self._url + path, encoded=True), None if body is None else aiohttp.BytesPayload(body)
        try:
            async with self._session.request(
                method, url, data=data, headers=headers, allow_redirects=False, middlewares=(count,)
            ) as response:
                content = b""
                while not response.content.at_eof():
                    content += await response.content.readany()
                    if len(content) > MAX_ANSWER_BYTES:
                        return Unknown("the answer is too large", unreadable=True)
                return Answer(response.status, response.headers, content)
        except _NOT_CONNECTED as error:
            reason = f"no connection: {type(error).__name__}"
            return NeverSent(reason) if tries <= 1 else Unknown(reason)
        except (aiohttp.ClientError, OSError) as error:
            return Unknown(f"no answer: {type(error).__name__}")

    async def close(self) -> None:
        await self._session.close()


def storable(body: bytes) -> bytes:
    """A gateway's message as we may keep it: without card fields, secrets or the buyer's details, and bounded."""
    if any(map(body.decode("latin-1").lower().__contains__, _MAY_BE_PRIVATE)):
        try:
            body = _ENCODER.encode(_without_private_fields(_DECODER.decode(body)))
        except (ValueError, RecursionError):
            body = b"(not kept: it is not JSON, and may hold card data)"
    return body[:MAX_MESSAGE_BYTES]


_DECODER = msgspec.json.Decoder(float_hook=lambda text: msgspec.Raw(text))  # amounts stay as they were written
_ENCODER = msgspec.json.Encoder()


def _without_private_fields(value: Any, under: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _without_private_fields(each, name) for name, each in value.items() if not _is_private(name)}
    if isinstance(value, list):
        return [_without_private_fields(each, under) for each in value]
    if isinstance(value, str) and "_secret_" in value:  # Stripe repeats its client secret inside URLs
        return "***"
    return mask(value) if isinstance(value, str) and (" " in value or _REMARK.search(under)) else value


def _is_private(name: str) -> bool:
    return _PRIVATE_FIELD.fullmatch(name) is not None


def event_id_of(given: object, signed: bytes) -> str:
    """An event's own id if it has one that can be stored, or else a digest of what it says."""
    is_usable = isinstance(given, str) and 0 < len(given) <= MAX_TEXT and given.isprintable()
    return str(given) if is_usable else hashlib.sha256(signed).hexdigest()


def require_signature(offered: Iterable[str], expected: Iterable[str]) -> None:
    """Any offered signature under any active secret is enough."""
    wanted = [each.encode() for each in expected]
    for signature in offered:
        for each in wanted:
            if hmac.compare_digest(signature.encode(errors="replace"), each):
                return
    raise Refusal(401, "bad_signature", "The signature does not match the body under any webhook secret.")


def require_fresh(sent_at: float, now: datetime, max_age_s: int = WEBHOOK_TOLERANCE_S) -> None:
    if not now.timestamp() - max_age_s <= sent_at <= now.timestamp() + WEBHOOK_TOLERANCE_S:
        raise Refusal(401, "stale_webhook", "The event's time is too far from ours.")
