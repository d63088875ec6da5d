"""The bank lines that have a payout's UTR and amount."""

from typing import NamedTuple

from storage.database import Database

DIFFERS = "bank_payout_differs"

_NAMED = """
    select line.id, line.slot, line.amount, line.currency, line.file_id, payout.id as payout_id, payout.status
    from bank_lines as line, unnest(line.tokens) as token, lateral (
        select id, amount, currency, status from payouts
        where utr is not null and ltrim(upper(btrim(utr)), '0') = token offset 0
    ) as payout
    where line.explained_as is null and (payout.amount, payout.currency) = (abs(line.amount), line.currency)"""
_HAS_LINE = "exists (select from bank_lines where (payout_id, explained_as) = (named.payout_id, {}) offset 0)"
# A payout leaves the account once, and comes back once at most.
_EXPLAIN = f"""
    update bank_lines as old set explained_as = $1, payout_id = new.payout_id
    from (
        select distinct on (payout_id) * from (
            select distinct on (id) * from ({_NAMED}) as named where {{fits}} order by id, payout_id
        ) as named
        where not {_HAS_LINE.format("$1")} order by payout_id, id
    ) as new
    where (old.id, old.slot) = (new.id, new.slot)"""
_IS_RETURN = "amount > 0 and status in ('reversed', 'failed')"
# Without its return, the debit of a payout that we gave back to the seller is money that has gone.
_IS_DEBIT = "amount < 0 and (status = 'paid' or " + _HAS_LINE.format("'payout_return'") + ")"
_DIFFERING = f"""
    select distinct on (payout_id) payout_id, status, named.id, amount, currency, (opened_at >= imported_at) is true
    from ({_NAMED}) as named join source_files as file on file.id = file_id left join (
        select subject_id, max(opened_at) as opened_at from cases where kind = '{DIFFERS}' group by 1
    ) as latest on subject_id = payout_id
    order by payout_id, named.id desc"""


class Difference(NamedTuple):
    payout_id: str
    status: str
    line_id: int
    amount: int
    currency: str
    has_had_case: bool  # since that line was imported


async def explain(database: Database) -> None:
    await database.fetch(_EXPLAIN.format(fits=_IS_RETURN), "payout_return")
    await database.fetch(_EXPLAIN.format(fits=_IS_DEBIT), "payout")


async def differences(database: Database) -> list[Difference]:
    """For each payout, the latest line that its status does not explain."""
    return [Difference(*row) for row in await database.fetch(_DIFFERING)]


async def with_open_case(database: Database) -> set[str]:
    query = "select subject_id from cases where kind = $1 and resolved_at is null"
    return {row[0] for row in await database.fetch(query, DIFFERS)}
