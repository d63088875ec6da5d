"""The switches that make the gateway misbehave, and the middleware that obeys those for calls."""

import asyncio
from random import Random
from typing import Annotated

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=365 * 86400)]


class Faults(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A fault of a request strikes before the book is touched; a fault of an answer, after it is written."""

    only: str = ""  # call faults strike only where "METHOD /path" starts with this
    limit: Annotated[int, msgspec.Meta(ge=0)] | None = None  # and only this many more calls
    delay_requests: Seconds = 0
    lose_requests: Chance = 0
    hang_requests: Chance = 0
    fail_requests: Chance = 0
    throttle_requests: Chance = 0
    retry_after: Annotated[int, msgspec.Meta(ge=0)] = 1  # seconds, in the header of a throttled request's 429
    delay_answers: Seconds = 0
    lose_answers: Chance = 0
    hang_answers: Chance = 0
    fail_answers: Chance = 0
    garble_answers: Chance = 0
    no_lists: bool = False  # it has no lists of changes, which a bridge may lack
    lose_webhooks: Chance = 0
    repeat_webhooks: Chance = 0
    false_failures: Chance = 0  # a webhook says that a new charge has failed, and it has not
    delay_webhooks: Seconds = 0
    reorder_webhooks: Seconds = 0  # each is held for a random time up to this

    def clear(self) -> None:
        for field in msgspec.structs.fields(self):
            setattr(self, field.name, field.default)

    def webhook_delays(self, dice: Random) -> list[float]:
        """How long each copy of a new webhook is held. A lost one has no copies."""
        if dice.random() < self.lose_webhooks:
            return []
        copies = 2 if dice.random() < self.repeat_webhooks else 1
        return [self.delay_webhooks + dice.uniform(0, self.reorder_webhooks) for _ in range(copies)]


async def _lose(request: web.Request) -> web.Response:
    if request.transport:
        request.transport.abort()
    return web.Response(status=500)  # never sent


async def _hang(request: web.Request) -> web.Response:
    while request.transport:
        await asyncio.sleep(0.1)
    return await _lose(request)


async def _fail(request: web.Request) -> web.Response:
    return web.json_response({"error": "unavailable"}, status=503)


async def _garble(request: web.Request) -> web.Response:
    return web.Response(body=b'{"status": <html>\xff\x00', content_type="application/json")


def misbehave(faults: Faults, dice: Random) -> Middleware:
    def draw(*chances: tuple[float, Handler]) -> Handler | None:
        return next((fault for chance, fault in chances if chance and dice.random() < chance), None)

    async def throttle(request: web.Request) -> web.Response:
        return web.json_response(
            {"error": "rate limited"}, status=429, headers={"Retry-After": str(faults.retry_after)}
        )

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        if faults.limit == 0 or not f"{request.method} {request.path}".startswith(faults.only):
            return await handler(request)
        # A call's whole fate is drawn as it arrives, so that a seed and an order of calls replay it.
        early = draw(
            (faults.lose_requests, _lose),
            (faults.hang_requests, _hang),
            (faults.fail_requests, _fail),
            (faults.throttle_requests, throttle),
        )
        late = draw(
            (faults.lose_answers, _lose),
            (faults.hang_answers, _hang),
            (faults.fail_answers, _fail),
            (faults.garble_answers, _garble),
        )
        before_s, after_s = faults.delay_requests, faults.delay_answers
        if faults.limit and (early or late or before_s or after_s):
            faults.limit -= 1
        if before_s:
            await request.read()  # so that it is booked even if the caller has given up by then
            await asyncio.sleep(before_s)
        if early:
            return await early(request)
        answer = await handler(request)
        if after_s:
            await asyncio.sleep(after_s)
        return await late(request) if late else answer

    return middleware
