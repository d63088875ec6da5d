"""The review queue."""

from collections.abc import Awaitable, Callable
from typing import Any, cast, get_args

from msgspec.structs import astuple

from adapters.api.fields import Body, Line, Text
from adapters.api.idempotency import Idempotency
from adapters.api.operations import STAFF, Asked, Operation, Page
from domain.change import Answer
from domain.refusal import invalid
from storage.cases import Cases, Status


class AssignBody(Body):
    owner: Line | None


class NoteBody(Body):
    text: Text


class ResolveBody(Body):
    resolution: Text


class ReopenBody(Body):
    reason: Text


def choice_in(asked: Asked, name: str, choices: tuple[str, ...]) -> str | None:
    if (value := asked.query.get(name)) not in (None, *choices):
        raise invalid(name, f"must be one of {', '.join(choices)}")
    return value


def operations(cases: Cases, idempotency: Idempotency) -> list[Operation]:
    async def queue(asked: Asked) -> Page[dict[str, Any]]:
        overdue = choice_in(asked, "overdue", ("true", "false"))
        found = await cases.page(
            asked.limit,
            after_id=asked.cursor,
            status=cast(Status, choice_in(asked, "status", get_args(Status)) or "open"),
            kind=asked.query.get("kind"),
            owner=asked.query.get("owner"),
            payment_id=asked.query.get("payment_id"),
            overdue=None if overdue is None else overdue == "true",
        )
        return asked.page(found, lambda case: case["id"])

    def step(verb: str, path: str, work: Callable[..., Awaitable[Answer]], body: type[Body]) -> Operation:
        async def run(asked: Asked) -> Answer:
            arguments = (asked.ids["case_id"], *astuple(asked.body))
            return await idempotency.once(asked.key, lambda: work(*arguments, by=asked.caller.name, key=asked.key))

        route = f"POST /v1/cases/{{case_id}}/{path}"
        return Operation(f"cases.{verb}", route, ("support", "finance"), run, body, "optional")

    filters = ("status", "kind", "owner", "payment_id", "overdue", "cursor", "limit")
    return [
        Operation("cases.list", "GET /v1/cases", STAFF, queue, query=filters),
        Operation("cases.get", "GET /v1/cases/{case_id}", STAFF, lambda asked: cases.show(asked.ids["case_id"])),
        step("assign", "assign", cases.assign, AssignBody),
        step("note", "notes", cases.note, NoteBody),
        step("resolve", "resolve", cases.resolve, ResolveBody),
        step("reopen", "reopen", cases.reopen, ReopenBody),
    ]
