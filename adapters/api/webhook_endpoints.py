"""Operations on webhook endpoints and their deliveries. A key reaches only its owner's."""

import asyncio
from datetime import datetime, timedelta
from typing import Annotated, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, convert
from msgspec.json import encode
from msgspec.structs import asdict

from actors.stage import Stage
from adapters.api.answers import DeliveryView
from adapters.api.fields import Body, Empty, Line, whole
from adapters.api.operations import CREATED, PAGED, Asked, Operation, Page
from adapters.webhook_sender import Sender
from domain import webhooks
from domain.change import Answer
from domain.ids import slot_of
from domain.people import Role
from domain.refusal import conflict, not_found
from domain.webhooks import MARKETPLACE, DeliveryStatus, Endpoint, EndpointStatus
from storage.webhook_deliveries import Deliveries, Logged
from storage.webhook_endpoints import Endpoints

# An event is an endpoint's if its time is later than the endpoint's. We answer this much later still, so that what
# the caller does next counts even on a node whose clock is behind.
CLOCKS_AGREE_WITHIN_S = 0.25
_OWNERS: tuple[Role, ...] = ("service", "seller")

Url = Annotated[str, Meta(pattern=whole(r"[^\x00-\x20\x7f-\x9f]{1,2000}"))]
EventType = Annotated[str, Meta(pattern=whole(r"[a-z_]{1,32}\.(?:[a-z_]{1,64}|\*)"))]
EventTypes = Annotated[list[EventType], Meta(max_length=50)]


class NewEndpointBody(Body):
    url: Url
    event_types: EventTypes = []
    description: Line | None = None


class EndpointChangeBody(Body):
    url: Url | UnsetType = UNSET
    event_types: EventTypes | UnsetType = UNSET
    description: Line | UnsetType | None = UNSET


class RotationBody(Body):
    overlap: Annotated[int, Meta(ge=0, le=7 * 86_400, description="Seconds that the old secret signs too")] = 86_400


class ReplayBody(Body):
    since: Annotated[datetime, Meta(tz=True)]


class EndpointView(Struct):
    id: str
    seller_id: str | None
    url: str
    event_types: list[str]
    description: str | None
    status: EndpointStatus
    created_at: datetime
    listening_since: datetime
    old_secret_until: datetime | None


class EndpointWithSecret(EndpointView):
    secret: str


class Secret(Struct):
    secret: str


class Deleted(Struct):
    id: str
    deleted: bool


class Replayed(Struct):
    replayed: int


class WebhookApi:
    def __init__(self, stage: Stage, endpoints: Endpoints, deliveries: Deliveries, sender: Sender) -> None:
        self._stage, self._endpoints, self._deliveries, self._sender = stage, endpoints, deliveries, sender

    def operations(self) -> list[Operation]:
        every = "/v1/webhook-endpoints"
        one = every + "/{endpoint_id}"
        delivery = one + "/deliveries/{delivery_id}"
        # fmt: off
        return [
            Operation("webhooks.create", f"POST {every}", _OWNERS, self._create, NewEndpointBody,
                      summary="Register a URL to be sent events", returns=EndpointWithSecret, statuses=CREATED),
            Operation("webhooks.list", f"GET {every}", _OWNERS, self._list, query=("seller_id",),
                      summary="List webhook endpoints", returns=Page[EndpointView]),
            Operation("webhooks.get", f"GET {one}", _OWNERS, self._get,
                      summary="Show an endpoint", returns=EndpointView),
            Operation("webhooks.change", f"PATCH {one}", _OWNERS, self._change, EndpointChangeBody,
                      summary="Change an endpoint's URL, event types or description", returns=EndpointView),
            Operation("webhooks.delete", f"DELETE {one}", _OWNERS, self._delete,
                      summary="Delete an endpoint", returns=Deleted),
            Operation("webhooks.disable", f"POST {one}/disable", _OWNERS, self._disable, Empty,
                      summary="Stop sending to an endpoint", returns=EndpointView),
            Operation("webhooks.enable", f"POST {one}/enable", _OWNERS, self._enable, Empty,
                      summary="Send to an endpoint again", returns=EndpointView),
            Operation("webhooks.secret", f"GET {one}/secret", _OWNERS, self._secret,
                      summary="Show an endpoint's signing secret", returns=Secret),
            Operation("webhooks.rotate", f"POST {one}/rotate-secret", _OWNERS, self._rotate, RotationBody,
                      summary="Replace the signing secret, with an overlap", returns=EndpointWithSecret),
            Operation("webhooks.replay_failed", f"POST {one}/replay", _OWNERS, self._replay_failed, ReplayBody,
                      summary="Send again the deliveries that failed since a time", returns=Replayed),
            Operation("webhooks.deliveries", f"GET {one}/deliveries", _OWNERS, self._log,
                      query=("status", *PAGED), choices={"status": get_args(DeliveryStatus)},
                      summary="List an endpoint's deliveries, newest first", returns=Page[DeliveryView]),
            Operation("webhooks.delivery", f"GET {delivery}", _OWNERS, self._delivery,
                      summary="Show a delivery with its tries", returns=DeliveryView),
            Operation("webhooks.replay", f"POST {delivery}/replay", _OWNERS, self._replay, Empty,
                      summary="Send one delivery again", returns=DeliveryView),
        ]
        # fmt: on

    async def _own(self, asked: Asked) -> Endpoint:
        endpoint = await self._endpoints.get(asked.ids["endpoint_id"])
        if endpoint is None or not _may_reach(asked, endpoint.seller_id):
            raise not_found("endpoint")
        return endpoint

    async def _create(self, asked: Asked) -> Answer:
        """It takes no Idempotency-Key, whose stored answer would hold the secret. A repeat is known by its URL."""
        await self._sender.check(asked.body.url)
        owner, secret = asked.caller.seller_id or MARKETPLACE, webhooks.new_secret(self._stage.world.random_bits)
        endpoint_id = self._stage.new_id("whe", slot_of(owner + asked.body.url))
        endpoint = await self._endpoints.create(endpoint_id, owner, asdict(asked.body), secret, by=asked.caller.name)
        await asyncio.sleep(CLOCKS_AGREE_WITHIN_S)
        return Answer(201, encode(EndpointWithSecret(**asdict(_view(endpoint)), secret=secret)))

    async def _list(self, asked: Asked) -> Page[EndpointView]:
        owner = asked.query.get("seller_id", asked.caller.seller_id or MARKETPLACE)
        if not _may_reach(asked, owner):
            raise not_found("seller")
        return Page([_view(each) for each in await self._endpoints.of_owners([owner])], None)

    async def _get(self, asked: Asked) -> EndpointView:
        return _view(await self._own(asked))

    async def _change(self, asked: Asked) -> EndpointView:
        endpoint = await self._own(asked)
        fields = {name: value for name, value in asdict(asked.body).items() if value is not UNSET}
        if "url" in fields:
            await self._sender.check(fields["url"])
        return _view(await self._endpoints.change(endpoint.id, fields, by=asked.caller.name))

    async def _delete(self, asked: Asked) -> Deleted:
        endpoint = await self._own(asked)
        await self._endpoints.delete(endpoint.id, by=asked.caller.name)
        await self._close_cases(endpoint, f"deleted by {asked.caller.name}")
        return Deleted(endpoint.id, deleted=True)

    async def _disable(self, asked: Asked) -> EndpointView:
        return _view(await self._endpoints.set_status((await self._own(asked)).id, "disabled", by=asked.caller.name))

    async def _enable(self, asked: Asked) -> EndpointView:
        endpoint = await self._restore(await self._own(asked), asked.caller.name)
        await asyncio.sleep(CLOCKS_AGREE_WITHIN_S)
        return _view(endpoint)

    async def _restore(self, endpoint: Endpoint, by: str) -> Endpoint:
        """Cases close first: the other way round, a fresh failure's alert could be closed with them."""
        await self._close_cases(endpoint, f"enabled again by {by}")
        return await self._endpoints.set_status(endpoint.id, "enabled", by=by)

    async def _close_cases(self, endpoint: Endpoint, why: str) -> None:
        for kind in (webhooks.FAILING, webhooks.GONE):
            await self._stage.alerts.solve(kind, endpoint.id, why)

    async def _secret(self, asked: Asked) -> Secret:
        return Secret(await self._endpoints.reveal(await self._own(asked), by=asked.caller.name))

    async def _rotate(self, asked: Asked) -> EndpointWithSecret:
        secret, overlap = webhooks.new_secret(self._stage.world.random_bits), timedelta(seconds=asked.body.overlap)
        endpoint = await self._endpoints.rotate((await self._own(asked)).id, secret, overlap, by=asked.caller.name)
        return EndpointWithSecret(**asdict(_view(endpoint)), secret=secret)

    async def _log(self, asked: Asked) -> Page[Logged]:
        endpoint, status = await self._own(asked), asked.query.get("status")
        wanted = [status] if status else get_args(DeliveryStatus)
        found = await self._deliveries.newest(endpoint.id, wanted, before=asked.cursor, limit=asked.limit)
        return asked.page(found, lambda each: each.id)

    async def _delivery(self, asked: Asked) -> Logged:
        if delivery := await self._deliveries.get((await self._own(asked)).id, asked.ids["delivery_id"]):
            return delivery
        raise not_found("delivery")

    async def _replay(self, asked: Asked) -> Logged:
        endpoint, delivery = _listening(await self._own(asked)), await self._delivery(asked)
        await self._endpoints.note(endpoint, "replay_asked", {"delivery_id": delivery.id}, by=asked.caller.name)
        if not await self._deliveries.replay(endpoint.id, delivery.id):
            raise conflict("delivery_in_progress", "This delivery is being sent. Wait for its result.")
        return await self._delivery(asked)

    async def _replay_failed(self, asked: Asked) -> Replayed:
        endpoint = _listening(await self._own(asked))
        await self._endpoints.note(endpoint, "replay_asked", {"since": asked.body.since}, by=asked.caller.name)
        if endpoint.status == "failing":
            await self._restore(endpoint, asked.caller.name)
        return Replayed(await self._deliveries.replay_failed(endpoint.id, asked.body.since))


def _may_reach(asked: Asked, owner: str) -> bool:
    """An admin reaches sellers' endpoints too, or nobody could stop those of a seller who has left."""
    return asked.caller.role == "admin" or owner == (asked.caller.seller_id or MARKETPLACE)


def _listening(endpoint: Endpoint) -> Endpoint:
    if endpoint.status == "disabled":
        raise conflict("endpoint_disabled", "This endpoint is disabled. Enable it first.")
    return endpoint


def _view(endpoint: Endpoint) -> EndpointView:
    return convert(asdict(endpoint) | {"seller_id": endpoint.seller_id or None}, EndpointView)
