"""The audit log. Each entry commits with the change that it records, and the table refuses edits."""

from typing import Any

import msgspec

from storage.database import Connection


async def record(connection: Connection, *, by: str, action: str, subject: str, detail: Any) -> None:
    query = "insert into audit_log (actor, action, subject, detail) values ($1, $2, $3, $4)"
    await connection.execute(query, by, action, subject, msgspec.json.encode(detail).decode())
