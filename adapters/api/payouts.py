"""Payouts, their statements, and what each seller is owed. A seller's key sees only its own."""

import re
from collections.abc import Callable
from datetime import date
from typing import get_args

from msgspec import Struct

from actors.payout import PayoutActors, Request, answer_with
from adapters.api.idempotency import Idempotency
from adapters.api.operations import PAGED, Asked, Operation, Page
from adapters.api.payment_bodies import EvidenceBody
from adapters.api.payments import HistoryView
from adapters.api.roles import FINANCE, STAFF, WITH_SELLERS
from domain.change import Answer
from domain.ledger import NAME_PATTERN
from domain.payouts import dues
from domain.payouts.decide import WriteOff
from domain.payouts.model import Payout, PayoutView, StatementLine, Status, payout_view
from domain.refusal import invalid, not_found
from storage.database import Database
from storage.dues import standings


class Statement(Struct):
    payout: PayoutView
    data: list[StatementLine]
    next_cursor: str | None


class PayoutApi:
    def __init__(
        self, actors: PayoutActors, idempotency: Idempotency, database: Database, terms: Callable[[], dues.Terms]
    ) -> None:
        self._actors, self._idempotency, self._database, self._terms = actors, idempotency, database, terms

    def operations(self) -> list[Operation]:
        payout = "/v1/payouts/{payout_id}"
        # fmt: off
        return [
            Operation("payouts.list", "GET /v1/payouts", WITH_SELLERS, self._list,
                      query=("seller_id", "day", "status", *PAGED), choices={"status": get_args(Status)},
                      summary="List payouts, newest first", returns=Page[PayoutView]),
            Operation("payouts.get", f"GET {payout}", WITH_SELLERS, self._get,
                      summary="Show a payout", returns=PayoutView),
            Operation("payouts.statement", f"GET {payout}/statement", WITH_SELLERS, self._statement, query=PAGED,
                      summary="List the sales and deductions that a payout covers", returns=Statement),
            Operation("payouts.events", f"GET {payout}/events", STAFF, self._history, query=PAGED,
                      summary="List a payout's history", returns=Page[HistoryView]),
            Operation("payouts.fail", f"POST {payout}/fail", FINANCE, self._write_off, EvidenceBody, "optional",
                      summary="Write off a payout that never left; it takes two people", returns=PayoutView),
            Operation("sellers.balance", "GET /v1/sellers/{seller_id}/balance", WITH_SELLERS, self._balance,
                      summary="Show what a seller is owed, and what of it is held", returns=dues.Balance),
        ]
        # fmt: on

    async def _read(self, asked: Asked) -> Payout:
        payout = await self._actors.store.read(asked.ids["payout_id"])
        if payout is None or asked.caller.seller_id not in (None, payout.seller_id):
            raise not_found("payout")
        return payout

    async def _list(self, asked: Asked) -> Page[PayoutView]:
        seller_id, status = asked.query.get("seller_id", asked.caller.seller_id), asked.query.get("status")
        if asked.caller.seller_id not in (None, seller_id):
            raise not_found("seller")
        day = _date(asked.query["day"], "day", "must be like 2027-01-04") if "day" in asked.query else None
        last_day, _, last_id = (asked.cursor or str(date.max)).partition(".")
        before = _date(last_day, "cursor", "must be a `next_cursor` of this list"), last_id
        store = self._actors.store
        found = await store.page(seller_id=seller_id, day=day, status=status, before=before, limit=asked.limit)
        return asked.page([payout_view(each) for each in found], lambda view: f"{view.day}.{view.id}")

    async def _get(self, asked: Asked) -> PayoutView:
        return payout_view(await self._read(asked))

    async def _statement(self, asked: Asked) -> Statement:
        payout = await self._read(asked)
        lines = await self._actors.store.statement(payout, after=asked.cursor, limit=asked.limit)
        return Statement(payout_view(payout), lines, asked.page(lines, lambda line: line.reference).next_cursor)

    async def _history(self, asked: Asked) -> Page[HistoryView]:
        payout = await self._read(asked)
        found = await self._actors.stage.payments.history(payout.id, after=asked.numeric_cursor, limit=asked.limit)
        views = [
            HistoryView(
                row.revision, row.at, row.status, row.source, row.note, row.message.decode(errors="replace") or None
            )
            for row in found
        ]
        return asked.page(views, lambda view: view.sequence)

    async def _write_off(self, asked: Asked) -> Answer:
        async def begin() -> Answer:
            request = Request(WriteOff(by=asked.caller.name, evidence=asked.body.evidence), asked.key)
            payout, _ = await self._actors.ask(asked.ids["payout_id"], request)
            return answer_with(payout)

        return await self._idempotency.once(asked.key, begin)

    async def _balance(self, asked: Asked) -> dues.Balance:
        seller_id, terms = asked.ids["seller_id"], self._terms()
        if not re.fullmatch(NAME_PATTERN, seller_id) or asked.caller.seller_id not in (None, seller_id):
            raise not_found("seller")
        (standing,) = await standings(self._database, [seller_id], terms, to_claim=False)
        return dues.balance(standing, terms)


def _date(text: str, field: str, why: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise invalid(field, why) from None
