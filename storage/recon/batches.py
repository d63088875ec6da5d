"""Open settlement batches, the bank lines that may pay them, and the rows that store the outcome."""

from collections.abc import Sequence
from typing import Any

import msgspec

from domain.recon.batches import BankEntry, Batch, Credit, position
from storage import audit
from storage.batching import Rows
from storage.database import Connection, Database

# A batch waits until every one of its lines has been judged.
_OPEN = """
    select id, gateway, settlement_id, currency, settled_on, utr_tokens, net, fees, tax, waived, postings, booked,
        case_kind, matched.cleared + open.cleared as cleared,
        (select coalesce(sum(amount), 0)::int8 from batch_credits where batch_id = id) as credited
    from settlement_batches as batch, lateral (
        select coalesce(sum(lines), 0) as lines, coalesce(sum(cleared), 0)::int8 as cleared
        from match_tallies where batch_id = id
    ) as matched, lateral (
        select count(outcome) as lines, coalesce(sum(cleared), 0)::int8 as cleared from open_lines where batch_id = id
    ) as open
    where is_open and matched.lines + open.lines = batch.lines order by settled_on, id"""
_BANK_ENTRY = "select id, booked_on, amount, currency, tokens from bank_lines where explained_as is null"
_EXPLAIN = "update bank_lines set explained_as = 'settlement' where explained_as is null and id"

_CREDITS = Rows(
    "new_credits",
    "batch_id int8, bank_line_id int8, amount int8",
    (
        "insert into batch_credits select batch_id, bank_line_id, amount from new_credits",
        f"{_EXPLAIN} = any (array(select bank_line_id from new_credits))",
    ),
    """select item, 'stale' from new_credits_in join bank_lines on id = bank_line_id where explained_as is not null""",
)
_PAID = Rows(
    "paid_batches",
    "id int8, read_at int4, postings int4, booked json",
    (
        """update settlement_batches as old
        set postings = new.postings, booked = new.booked, paid_file_id = last_file_id, is_open = false,
            case_kind = null, paid_at = coalesce(paid_at, now())
        from paid_batches as new where old.id = new.id""",
    ),
    """select item, 'stale' from paid_batches_in as new join settlement_batches as old using (id)
    where old.postings <> new.read_at""",
)
_FINDINGS = Rows(
    "batch_findings",
    "id int8, case_kind text",
    (
        """update settlement_batches as old set case_kind = new.case_kind
        from batch_findings as new where old.id = new.id""",
    ),
)
Row = tuple[Rows, tuple[Any, ...]]


async def open_batches(database: Database) -> list[Batch]:
    return [
        msgspec.convert(dict(row) | {"booked": msgspec.json.decode(row["booked"])}, Batch)
        for row in await database.fetch(_OPEN)
    ]


async def candidates(database: Database, batches: Sequence[Batch]) -> list[BankEntry]:
    rows = await database.fetch(
        f"""{_BANK_ENTRY} and (amount in (select unnest($2::int8[]))
            or exists (select from unnest(tokens) as token where token in (select unnest($1::text[]))))""",
        [token for batch in batches for token in batch.utr_tokens],
        [batch.due for batch in batches],
    )
    return [BankEntry(*row) for row in rows]


async def unexplained_line(connection: Connection, line_id: int) -> BankEntry | None:
    row = await connection.fetchrow(f"{_BANK_ENTRY} and id = $1", line_id)
    return BankEntry(*row) if row else None


async def confirm(connection: Connection, batch: Batch, line: BankEntry | None, *, waived: int, by: str) -> None:
    if line:
        await connection.execute(
            "insert into batch_credits values ($1, $2, $3, $4)", batch.id, line.id, line.amount, by
        )
        await connection.execute(f"{_EXPLAIN} = $1", line.id)
    await connection.execute("update settlement_batches set waived = waived + $2 where id = $1", batch.id, waived)
    detail = {"bank_line": line and line.id, "to_suspense": waived}
    await audit.record(connection, by=by, action="settlement confirmed", subject=batch.subject_id, detail=detail)


def credited(credit: Credit) -> Row:
    return _CREDITS, credit


def paid(batch: Batch, *, posts: bool) -> Row:
    return _PAID, (batch.id, batch.postings, batch.postings + posts, msgspec.json.encode(position(batch)).decode())


def found(batch: Batch, case_kind: str | None) -> Row:
    return _FINDINGS, (batch.id, case_kind)
