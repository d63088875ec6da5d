"""The review queue."""

from collections.abc import Awaitable, Callable
from typing import cast, get_args

from msgspec.structs import astuple

from adapters.api.fields import Body, Line, Text
from adapters.api.idempotency import Idempotency
from adapters.api.operations import PAGED, Asked, Operation, Page
from adapters.api.roles import STAFF
from domain.change import Answer
from domain.people import Role
from storage.cases import Cases, CaseView, CaseWithNotes, Status

_HANDLERS: tuple[Role, ...] = ("support", "finance")


class AssignBody(Body):
    owner: Line | None


class NoteBody(Body):
    text: Text


class ResolveBody(Body):
    resolution: Text


class ReopenBody(Body):
    reason: Text


def operations(cases: Cases, idempotency: Idempotency) -> list[Operation]:
    async def queue(asked: Asked) -> Page[CaseView]:
        overdue = asked.query.get("overdue")
        found = await cases.page(
            asked.limit,
            after_id=asked.cursor,
            status=cast(Status, asked.query.get("status", "open")),
            kind=asked.query.get("kind"),
            owner=asked.query.get("owner"),
            payment_id=asked.query.get("payment_id"),
            overdue=None if overdue is None else overdue == "true",
        )
        return asked.page(found, lambda case: case.id)

    def step(verb: str, path: str, work: Callable[..., Awaitable[Answer]], body: type[Body], summary: str) -> Operation:
        async def run(asked: Asked) -> Answer:
            arguments = (asked.ids["case_id"], *astuple(asked.body))
            return await idempotency.once(asked.key, lambda: work(*arguments, by=asked.caller.name, key=asked.key))

        route = f"POST /v1/cases/{{case_id}}/{path}"
        return Operation(f"cases.{verb}", route, _HANDLERS, run, body, "optional", summary=summary, returns=CaseView)

    # fmt: off
    return [
        Operation("cases.list", "GET /v1/cases", STAFF, queue,
                  query=("status", "kind", "owner", "payment_id", "overdue", *PAGED),
                  choices={"status": get_args(Status), "overdue": ("true", "false")},
                  summary="List review cases, oldest first", returns=Page[CaseView]),
        Operation("cases.get", "GET /v1/cases/{case_id}", STAFF, lambda asked: cases.show(asked.ids["case_id"]),
                  summary="Show a case with its notes", returns=CaseWithNotes),
        step("assign", "assign", cases.assign, AssignBody, "Give a case an owner, or none"),
        step("note", "notes", cases.note, NoteBody, "Add a note to a case"),
        step("resolve", "resolve", cases.resolve, ResolveBody, "Resolve a case"),
        step("reopen", "reopen", cases.reopen, ReopenBody, "Reopen a resolved case"),
    ]
    # fmt: on
