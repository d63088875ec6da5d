"""Reads the stream of events in order, and goes on where it was after NATS has been away."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from datetime import datetime

import nats.errors
from nats.aio.msg import Msg
from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from domain.refusal import Unavailable
from messaging.bus import Bus
from messaging.subjects import EVENTS_STREAM

_AT_ONCE = 500
_POLL_S = 1
_FORGOTTEN_AFTER_S = 60


class EventReader:
    def __init__(self, bus: Bus, subject: str, since: datetime | None) -> None:
        """Without `since`, it starts at `open`."""
        self._bus, self._subject, self._since = bus, subject, since
        self._last_sequence = self._delivered = self._waiting = 0
        self._pulls: JetStreamContext.PullSubscription | None = None

    async def open(self) -> JetStreamContext.PullSubscription:
        await self._bus.connect()
        config = api.ConsumerConfig(
            deliver_policy=api.DeliverPolicy.BY_START_TIME if self._since else api.DeliverPolicy.NEW,
            opt_start_time=self._since,
            filter_subject=self._subject,
            ack_policy=api.AckPolicy.NONE,
            inactive_threshold=_FORGOTTEN_AFTER_S,
            mem_storage=True,
        )
        async with self._bus.translated():
            jetstream = self._bus.client.jetstream()
            try:
                consumer = await jetstream.add_consumer(EVENTS_STREAM, config)
            except NotFoundError:
                raise Unavailable(f"NATS has no stream {EVENTS_STREAM}; run `hisaab migrate`") from None
            self._pulls = await jetstream.pull_subscribe_bind(consumer.name, EVENTS_STREAM)
        self._since, self._delivered, self._waiting = self._since or consumer.created, 0, consumer.num_pending or 0
        return self._pulls

    async def batches(self, *, follow: bool) -> AsyncGenerator[list[bytes], None]:
        """The events' bodies."""
        async with aclosing(self.messages(follow=follow)) as batches:
            async for batch in batches:
                yield [message.data for message in batch]

    async def messages(self, *, follow: bool) -> AsyncGenerator[list[Msg], None]:
        """Unless it follows, it ends with the stream, and an outage raises Unavailable."""
        while follow or self._waiting or not self._pulls:
            try:
                yield await self._next(self._pulls or await self.open())
            except Unavailable:
                await self._drop()
                if not follow:
                    raise
                await asyncio.sleep(_POLL_S)

    async def _next(self, pulls: JetStreamContext.PullSubscription) -> list[Msg]:
        fresh = []
        async with self._bus.translated():
            try:
                messages = await pulls.fetch(min(self._waiting or 1, _AT_ONCE), timeout=_POLL_S)
            except TimeoutError:
                messages = []
                try:
                    consumer = await pulls.consumer_info()
                except NotFoundError:  # it lapsed while our output was not being read
                    await self._drop()
                    return []
                self._waiting = consumer.num_pending or 0
                if consumer.delivered and consumer.delivered.consumer_seq != self._delivered:
                    await self._drop()
        for message in messages:
            at, sequence = message.metadata.timestamp, message.metadata.sequence
            if sequence.consumer != self._delivered + 1:  # one was lost on the way
                await self._drop()
                break
            self._delivered, self._waiting = sequence.consumer, message.metadata.num_pending
            # A new consumer starts by time, because a stream that was lost counts from 1 again.
            if sequence.stream > self._last_sequence or (self._since and at > self._since):
                self._since, self._last_sequence = at, sequence.stream
                fresh.append(message)
        return fresh

    async def _drop(self) -> None:
        pulls, self._pulls = self._pulls, None
        if pulls:
            with suppress(nats.errors.Error, RuntimeError):
                await pulls.unsubscribe()
