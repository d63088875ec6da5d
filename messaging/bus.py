"""The connection to NATS. It heals by itself, and while it is down its users get `Unavailable`."""

import asyncio
import json
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js import api
from nats.js.errors import APIError, NotFoundError

from config import tls
from config.settings import Nats
from domain.refusal import Unavailable
from messaging.subjects import EVENTS, EVENTS_STREAM, WORK, WORK_STREAM

log = structlog.get_logger()

ANSWER_WITHIN_S = 5
HEADER_ROOM = 512  # the server counts headers against its limit, and closes the connection for going over
_NS = 10**9
_MAX_WAITING_REQUESTS = 10_000
# uvloop raises RuntimeError for a write to a closed connection, and nats-py lets that through.
_BROKEN = (nats.errors.Error, OSError, RuntimeError)
# Such an error can also end the client's reconnecting without a word, so one that is not back by then is replaced.
RECONNECT_WITHIN_S = 30

Handler = Callable[[Msg], Awaitable[None]]
Outgoing = tuple[str, bytes, dict[str, str] | None]  # subject, body, headers


class _Acks:
    """The acknowledgements that one call of `publish` waits for."""

    def __init__(self, expected: int) -> None:
        self.missing = expected
        self.refusal: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()


class Bus:
    def __init__(self, settings: Nats) -> None:
        self._settings, self._tls = settings, tls.for_nats(settings)
        self._client: Client | None = None
        self._handlers: dict[str, Handler] = {}
        self._serving: list[Subscription] = []
        self._acks: dict[str, _Acks] = {}
        self._calls = count()
        self._inbox = ""
        self._complained = False
        self._lost_at = math.inf
        self._largest_event = -1  # JetStream's word for no limit; `has_streams` reads an operator's own

    @property
    def is_connected(self) -> bool:
        return self._client is not None and self._client.is_connected

    @property
    def client(self) -> Client:
        if self._client is None or not self._client.is_connected:
            raise Unavailable("NATS is away")
        return self._client

    async def connect(self, within_s: float = ANSWER_WITHIN_S) -> None:
        """Does nothing while the client can reconnect by itself. Some server errors close it for good."""
        if self.is_connected:
            return
        if self._client is not None and not self._client.is_closed:
            if asyncio.get_running_loop().time() < self._lost_at + RECONNECT_WITHIN_S:
                return
            await _close(self._client)
        client = Client()
        try:
            async with self.translated(), asyncio.timeout(within_s):
                await client.connect(
                    list(self._settings.servers),
                    name="hisaab",
                    tls=self._tls,
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=1,
                    ping_interval=5,
                    error_cb=self._complain,
                    disconnected_cb=self._note_loss,
                    reconnected_cb=self._rejoice,
                )
                self._inbox = client.new_inbox()
                await client.subscribe(f"{self._inbox}.*", cb=self._on_ack)
                self._serving = [
                    await client.subscribe(subject, "hisaab", handler, pending_msgs_limit=_MAX_WAITING_REQUESTS)
                    for subject, handler in self._handlers.items()
                ]
                await client.flush()
        except BaseException as error:
            cause = client.last_error  # it keeps trying, so a wrong password or certificate ends as our time-out
            await _close(client)
            if cause and isinstance(error, Unavailable):
                raise Unavailable(f"NATS is away: {str(cause) or 'no answer in time'}") from cause
            raise
        self._client, self._complained, self._lost_at = client, False, math.inf

    async def _complain(self, error: Exception) -> None:
        if not self._complained or self.is_connected:
            log.warning("NATS error", error=repr(error))
        self._complained = True

    async def _note_loss(self) -> None:
        self._lost_at = asyncio.get_running_loop().time()

    async def _rejoice(self) -> None:
        self._complained, self._lost_at = False, math.inf
        log.info("NATS is back")

    async def close(self) -> None:
        if client := self._client:
            with suppress(*_BROKEN):
                if client.is_connected:
                    await client.flush(1)
            await _close(client)

    def serve(self, subject: str, handler: Handler) -> None:
        """Nodes share the subject's requests. Call it before `connect`."""
        self._handlers[subject] = handler

    async def stop_serving(self) -> None:
        """Other nodes get the new requests, and those that have reached us are still handed over."""
        self._handlers = {}
        for subscription in self._serving if self.is_connected else ():
            with suppress(*_BROKEN):
                await asyncio.wait_for(subscription.drain(), ANSWER_WITHIN_S)  # type: ignore[no-untyped-call]

    @asynccontextmanager
    async def translated(self) -> AsyncIterator[None]:
        try:
            yield
        except (nats.errors.Error, OSError) as error:
            raise Unavailable(f"NATS is away: {str(error) or 'no answer in time'}") from error

    async def has_streams(self) -> bool:
        async with self.translated():
            try:
                events = await self.client.jetstream().stream_info(EVENTS_STREAM)
                self._largest_event = events.config.max_msg_size or -1
                await self.client.jetstream().stream_info(WORK_STREAM)
            except NotFoundError:
                return False
        return True

    async def create_streams(self, *, update: bool = False) -> None:
        """`update` sets what is named here, and leaves every other setting as an operator made it."""
        keep_ns = int(self._settings.keep_events * _NS)
        streams: dict[str, dict[str, Any]] = {
            EVENTS_STREAM: {"subjects": [EVENTS + ">"], "max_age": keep_ns},
            # What it carries is in PostgreSQL too, and is sent again if it is lost or lapses.
            WORK_STREAM: {
                "subjects": [WORK + ">"],
                "retention": "workqueue",
                "max_msgs": 100_000,
                "max_age": 3600 * _NS,
            },
        }
        async with self.translated():
            for name, own in streams.items():
                own |= {"name": name, "num_replicas": self._settings.replicas}
                if not (stored := await self._stored_config(f"STREAM.INFO.{name}")):
                    await self._ask_jetstream(f"STREAM.CREATE.{name}", own)
                elif update:
                    # The server refuses to look for duplicates further back than it keeps messages.
                    own["duplicate_window"] = min(stored["duplicate_window"], own["max_age"])
                    await self._ask_jetstream(f"STREAM.UPDATE.{name}", stored | own)

    async def _keep_consumer(self, stream: str, consumer: api.ConsumerConfig) -> None:
        """Sets what `consumer` names, and leaves every other setting as an operator made it."""
        unnamed, path = api.ConsumerConfig().as_dict(), f"{stream}.{consumer.durable_name}"
        own = {name: value for name, value in consumer.as_dict().items() if value != unnamed.get(name)}
        config = (await self._stored_config(f"CONSUMER.INFO.{path}") or unnamed) | own
        await self._ask_jetstream(f"CONSUMER.DURABLE.CREATE.{path}", {"stream_name": stream, "config": config})

    async def _stored_config(self, subject: str) -> Any:
        try:
            return (await self._ask_jetstream(subject, {}))["config"]
        except NotFoundError:
            return None

    async def _ask_jetstream(self, subject: str, request: dict[str, Any]) -> Any:
        """As plain JSON, because nats-py's classes drop the settings that they do not know."""
        reply = await self.client.request(
            f"{api.DEFAULT_PREFIX}.{subject}", json.dumps(request).encode(), ANSWER_WITHIN_S
        )
        answer = json.loads(reply.data)
        if "error" in answer:
            raise APIError.from_error(answer["error"])
        return answer

    async def work_waiting(self) -> int:
        async with self.translated():
            return (await self.client.jetstream().stream_info(WORK_STREAM)).state.messages

    def fits(self, body: bytes) -> bool:
        return len(body) + HEADER_ROOM <= self.client.max_payload

    def fits_events_stream(self, body: bytes) -> bool:
        return self.fits(body) and not 0 < self._largest_event < len(body) + HEADER_ROOM

    async def publish(self, messages: list[Outgoing]) -> None:
        """Returns once JetStream has acknowledged every one."""
        if not messages:
            return
        reply = f"{self._inbox}.{next(self._calls)}"
        acks = self._acks[reply] = _Acks(len(messages))
        try:
            async with self.translated(), asyncio.timeout(ANSWER_WITHIN_S):
                client = self.client
                for subject, body, headers in messages:
                    await client.publish(subject, body, reply, headers)
                refusal = await acks.refusal
        finally:
            del self._acks[reply]
        if refusal is not None:
            raise Unavailable(f"JetStream refused a message: {refusal.decode(errors='replace') or 'no stream'}")

    async def _on_ack(self, ack: Msg) -> None:
        acks = self._acks.get(ack.subject)
        if acks is None or acks.refusal.done():
            return
        acks.missing -= 1
        if b'"seq"' not in ack.data or b'"error"' in ack.data:
            acks.refusal.set_result(ack.data)
        elif acks.missing == 0:
            acks.refusal.set_result(None)

    async def consume(
        self, stream: str, consumer: api.ConsumerConfig, handle: Callable[[list[Msg]], Awaitable[None]], batch: int
    ) -> None:
        """Hands over batches, acknowledging each once it is handled, until NATS reconnects or fails."""
        async with self.translated():
            client = self.client
            reconnects, jetstream = client.stats["reconnects"], client.jetstream()
            await self._keep_consumer(stream, consumer)
            subscription = await jetstream.pull_subscribe_bind(consumer.durable_name, stream)
            try:
                while client.is_connected and client.stats["reconnects"] == reconnects:
                    try:
                        messages = await subscription.fetch(batch, timeout=ANSWER_WITHIN_S)
                    except TimeoutError:
                        await subscription.consumer_info()  # a pull on a deleted consumer only times out
                        continue
                    await handle(messages)
                    for message in messages:
                        await message.ack()
            finally:
                with suppress(*_BROKEN):
                    await subscription.unsubscribe()


async def _close(client: Client) -> None:
    with suppress(*_BROKEN, AssertionError):
        await asyncio.wait_for(client.close(), 2)
