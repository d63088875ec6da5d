"""Open settlement batches, the bank lines that may pay them, and the rows that store the outcome."""

from collections.abc import Sequence

import msgspec

from domain.recon.batches import BankEntry, Batch, Credit, position
from storage import approvals, audit
from storage.batching import Rows
from storage.database import Connection, Database
from storage.recon import Row

# A batch waits until every one of its lines has been judged.
_OPEN = """
    select id, gateway, settlement_id, currency, settled_on, utr_tokens, net, fees, tax, waived, postings, booked,
        paid_file_id, case_kind, matched.cleared + open.cleared as cleared,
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
# A debit with a batch's UTR undoes the credit that has its amount, or else all of the batch's credits if it has their
# total. It does so for every batch that they paid.
_RECALL = f"""
    with recall as (
        select debit.id, coalesce(case when paid.alike > 0 then paid.alike_ids[:1] end, paid.ids) as credit_ids
        from bank_lines as debit, unnest(debit.tokens) as token
        join (select id, unnest(utr_tokens) as token from settlement_batches) as batch using (token), lateral (
            select sum(line.amount) as total, array_agg(line.id) as ids,
                max(line.booked_on) filter (where line.amount > 0) as last_on,
                sum(line.amount) filter (where abs(line.amount) = -debit.amount) as alike,
                array_agg(line.id order by line.id desc)
                    filter (where line.amount = -debit.amount and line.booked_on <= debit.booked_on) as alike_ids
            from batch_credits join bank_lines as line on line.id = bank_line_id
            where batch_id = batch.id and line.currency = debit.currency
        ) as paid
        where debit.explained_as is null and debit.amount < 0 and (
            (paid.alike > 0 and paid.alike_ids is not null and paid.total >= -debit.amount)
            or (paid.total = -debit.amount and paid.last_on <= debit.booked_on)
        )
        order by debit.id, paid.alike_ids[1] desc nulls last limit 1
    ), undone as (
        insert into batch_credits select batch_id, recall.id, -sum(amount)
        from recall join batch_credits on bank_line_id = any(credit_ids) group by 1, 2 having sum(amount) <> 0
        returning batch_id
    ), unpaid as (
        update settlement_batches set is_open = true, paid_file_id = 0, paid_at = null
        where id in (select batch_id from undone)
    )
    {_EXPLAIN} = (select id from recall) returning id"""
# An accepted excess was for other batches with the same UTR, if they come to just that and have no line of their own.
_SHARE_EXCESS = """
    with excess as (
        select paid.id, paid.waived, share.bank_line_id, array_agg(later.id) as later_ids
        from settlement_batches as paid
        join batch_credits as share on share.batch_id = paid.id and share.amount + paid.waived > 0
        join settlement_batches as later on later.currency = paid.currency and later.utr_tokens && paid.utr_tokens
        where paid.waived < 0 and paid.paid_file_id <> 0 and later.is_open and later.waived = 0
            and not exists (select from batch_credits where batch_id = later.id)
            and not exists (select from bank_lines where explained_as is null and tokens && later.utr_tokens)
        group by 1, 2, 3 having sum(later.net) = -paid.waived order by 3 desc limit 1
    ), given as (
        insert into batch_credits select later.id, bank_line_id, net
        from excess join settlement_batches as later on later.id = any(later_ids)
    ), kept as (
        update batch_credits as share set amount = amount + waived
        from excess where (batch_id, share.bank_line_id) = (id, excess.bank_line_id)
    )
    update settlement_batches set waived = 0, is_open = true where id = (select id from excess) returning id"""

_CREDITS = Rows(
    "new_credits",
    "batch_id int8, bank_line_id int8, amount int8",
    (
        "insert into batch_credits select batch_id, bank_line_id, amount from new_credits",
        f"{_EXPLAIN} = any (array(select bank_line_id from new_credits))",
    ),
    """select item, 'stale' from new_credits_in join bank_lines on id = bank_line_id where explained_as is not null""",
)
_BOOKED = Rows(
    "booked_batches",
    "id int8, read_at int4, postings int4, booked json, is_paid bool",
    (
        """update settlement_batches as old
        set postings = new.postings, booked = new.booked, is_open = not is_paid,
            paid_file_id = case when is_paid then last_file_id else 0 end,
            paid_at = case when is_paid then coalesce(paid_at, now()) end,
            case_kind = case when not is_paid then case_kind end
        from booked_batches as new where old.id = new.id""",
    ),
    """select item, 'stale' from booked_batches_in as new join settlement_batches as old using (id)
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


async def take_recalls(database: Database) -> None:
    """Their batches are unpaid from this commit on, so no more of their sales are paid out."""
    while await database.fetch(_RECALL):
        pass


async def drop_needless_waivers(database: Database) -> None:
    """A later file has explained the difference that two people accepted."""
    await database.fetch(
        """update settlement_batches set waived = 0 where is_open and waived <> 0
            and net = (select coalesce(sum(amount), 0) from batch_credits where batch_id = id)"""
    )
    while await database.fetch(_SHARE_EXCESS):
        pass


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


def _terms(line: BankEntry | None, waived: int) -> dict[str, int | None]:
    return {"bank_line": line and line.id, "to_suspense": waived}


async def first_to_waive(
    connection: Connection, batch: Batch, line: BankEntry | None, waived: int, *, by: str
) -> str | None:
    return await approvals.first_person(connection, batch.subject_id, "settlement waiver", _terms(line, waived), by=by)


async def confirm(
    connection: Connection, batch: Batch, line: BankEntry | None, *, waived: int, by: str, asked_by: str | None
) -> None:
    if line:
        await connection.execute(
            "insert into batch_credits values ($1, $2, $3, $4)", batch.id, line.id, line.amount, by
        )
        await connection.execute(f"{_EXPLAIN} = $1", line.id)
    await connection.execute("update settlement_batches set waived = waived + $2 where id = $1", batch.id, waived)
    detail = _terms(line, waived) | {"asked_by": asked_by}
    await audit.record(connection, by=by, action="settlement confirmed", subject=batch.subject_id, detail=detail)


def credited(credit: Credit) -> Row:
    return _CREDITS, credit


def booked(batch: Batch, *, posts: bool) -> Row:
    entries = msgspec.json.encode(position(batch)).decode()
    return _BOOKED, (batch.id, batch.postings, batch.postings + posts, entries, not batch.due)


def found(batch: Batch, case_kind: str | None) -> Row:
    return _FINDINGS, (batch.id, case_kind)
