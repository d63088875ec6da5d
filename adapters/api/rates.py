"""Fee and tax rates: adding dated rules, and reading them."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, astuple, replace

from adapters.api.fields import Body, Name
from adapters.api.idempotency import Idempotency
from adapters.api.operations import CREATED, PAGED, Asked, Operation, Page
from adapters.api.roles import FINANCE, STAFF, WITH_SELLERS
from config.section import Bps
from domain.change import Answer
from domain.fees import RateRule
from domain.payments.model import Method
from domain.rate_rules import METHODS
from domain.refusal import invalid, not_found
from storage.desk import Deed, Desk
from storage.rates import NumberedRule, RateRules

_FURTHEST_YEARS = 10


class RatesBody(Body):
    platform_bps: Bps | None = None
    gst_bps: Bps | None = None
    tcs_bps: Bps | None = None
    tds_bps: Bps | None = None


class RuleBody(RatesBody):
    seller_id: Name | None = None
    method: Method | None = None
    effective_from: Annotated[datetime, Meta(tz=True)] | None = None


class MethodRates(Struct):
    platform_bps: int
    gst_bps: int
    tcs_bps: int
    tds_bps: int


class RatesInForce(Struct):
    seller_id: str | None
    at: datetime
    methods: dict[Method, MethodRates]


def _seller_in(asked: Asked) -> str | None:
    own, named = asked.caller.seller_id, asked.query.get("seller_id")
    if own and named not in (None, own):
        raise not_found("seller")
    return own or named


def operations(desk: Desk, rules: RateRules, idempotency: Idempotency) -> list[Operation]:
    async def add(asked: Asked) -> Answer:
        async def decide() -> Deed:
            await rules.refresh()
            now = desk.now()
            rule = RateRule(**asdict(replace(asked.body, effective_from=asked.body.effective_from or now)))
            if rule.effective_from.year > now.year + _FURTHEST_YEARS:
                raise invalid("effective_from", f"is more than {_FURTHEST_YEARS} years away")
            return Deed(rule, rules.adding(rule, now, by=asked.caller.name), status=201)

        answer = await idempotency.once(asked.key, lambda: desk.carry_out(decide, asked.key))
        await rules.refresh()
        return answer

    async def list_rules(asked: Asked) -> Page[NumberedRule]:
        found = await rules.page(asked.limit, after_id=asked.numeric_cursor, seller_id=_seller_in(asked))
        return asked.page(found, lambda rule: rule.id)

    async def in_force(asked: Asked) -> RatesInForce:
        await rules.refresh()
        seller_id, at = _seller_in(asked), asked.time("at") or desk.now()
        by_method = {method: MethodRates(*astuple(rules.card.rates(seller_id or "", method, at))) for method in METHODS}
        return RatesInForce(seller_id, at, by_method)

    # fmt: off
    return [
        Operation("rate_rules.create", "POST /v1/rate-rules", FINANCE, add, RuleBody, "optional",
                  summary="Set fee and tax rates, from now or from a later time", returns=RateRule, statuses=CREATED),
        Operation("rate_rules.list", "GET /v1/rate-rules", (*STAFF, "seller"), list_rules, query=("seller_id", *PAGED),
                  summary="List the rate rules, oldest first", returns=Page[NumberedRule]),
        Operation("rates.get", "GET /v1/rates", WITH_SELLERS, in_force, query=("seller_id", "at"),
                  summary="Show the rates in force for each method", returns=RatesInForce),
    ]
    # fmt: on
