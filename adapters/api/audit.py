"""Reading the audit log, newest first."""

from adapters.api.operations import PAGED, Asked, Operation, Page
from adapters.api.roles import BOOKKEEPERS
from storage import audit
from storage.database import Database


def operations(database: Database) -> list[Operation]:
    async def entries(asked: Asked) -> Page[audit.AuditEntry]:
        found = await audit.newest(
            database,
            asked.limit,
            before_id=asked.numeric_cursor or None,
            subject=asked.query.get("subject"),
            actor=asked.query.get("actor"),
            action=asked.query.get("action"),
            since=asked.time("since"),
            until=asked.time("until"),
        )
        return asked.page(found, lambda entry: entry.id)

    return [
        Operation(
            "audit.list",
            "GET /v1/audit-log",
            BOOKKEEPERS,
            entries,
            query=("subject", "actor", "action", "since", "until", *PAGED),
            summary="List who changed what, newest first",
            returns=Page[audit.AuditEntry],
        )
    ]
