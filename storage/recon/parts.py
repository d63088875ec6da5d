"""Matches newly imported lines against our books, set by set. Whatever is not a plain match goes to `open_lines`."""

from datetime import date

from domain.recon.terms import WHOLE_RATE, Terms
from storage.database import Database

# Every look-up goes through an index, so that a run costs the same however long the history is.
_PLANS = "set local jit = off; set local work_mem = '32MB'; set local enable_seqscan = off"
_NEXT_PART = """
    delete from unmatched_parts where part = (
        select part from unmatched_parts where gateway = $1 order by part limit 1 for update skip locked
    ) returning part"""
_MATCH_PART = f"""
    with line as materialized (
        select line.*, (select currency from settlement_batches where id = batch_id) as currency
        from settlement_lines as line where part = $1
    ), captures as (
        select line.batch_id, line.file_id, payment.slot, payment.id as payment_id, line.kind, '' as item_id,
            line.gateway_id
        from line, lateral (
            select id, slot, gateway, gateway_id, method, taken, taken_currency from payments
            where id = coalesce(line.reference, (
                select payment_id from aliases where (alias, gateway) = (line.gateway_id, $2) limit 1
            )) offset 0
        ) as payment
        where line.kind = 'payment' and payment.gateway = $2 and line.amount > 0
            and (payment.taken, payment.taken_currency) = (line.amount, line.currency)
            and (payment.gateway_id = line.gateway_id or $4)
            and coalesce(
                abs(line.fee + line.tax * $5::int - div(
                    2 * line.amount::numeric * ($7::int8[])[array_position($6::text[], payment.method)] + {WHOLE_RATE},
                    {2 * WHOLE_RATE}
                )) <= $8::int8, true)
            and exists (select from money_events where reference = payment.id || ':1' offset 0)
    ), refunds as (
        select line.batch_id, line.file_id, refund.slot, refund.payment_id, line.kind, refund.id, line.gateway_id
        from line, lateral (select * from refunds where gateway_id = line.gateway_id offset 0) as refund
        where line.kind = 'refund'
            and (refund.gateway, refund.status, refund.currency) = ($2, 'succeeded', line.currency)
            and exists (
                select from money_events
                where reference > refund.payment_id || ':' and reference < refund.payment_id || ';'
                    and posting ->> 1 = 'refund_succeeded' and starts_with(posting ->> 6, refund.id)
                    and exists (
                        select from json_array_elements(posting -> 5) as entry
                        where entry ->> 0 = 'gateway_receivable:' || $2 and (entry ->> 1)::int8 = line.amount
                    )
                offset 0
            )
    ), claimed as (
        insert into settled_items
        select batch_id, file_id, slot, true, payment_id, kind, item_id, gateway_id
        from (select * from captures union all select * from refunds) as plain
        where payment_id not in (select split_part(reference, ':', 1) from unposted where due_at is null)
        order by payment_id, kind, item_id
        on conflict do nothing returning batch_id, gateway_id, kind
    ), judged as materialized (
        select batch_id, gateway_id, kind, slot, amount, claimed.batch_id is not null as is_matched
        from line full join claimed using (batch_id, gateway_id, kind)
    ), opened as (
        insert into open_lines (batch_id, gateway_id, kind, slot)
        select batch_id, gateway_id, kind, slot from judged where not is_matched
    ), tallied as (
        insert into match_tallies
        select batch_id, $3, kind, count(*), sum(amount), sum(amount)
        from judged where is_matched group by batch_id, kind
    )
    select count(*) from judged"""


async def match_next(database: Database, terms: Terms, today: date) -> int | None:
    """One part, whole or not at all. Returns its number of lines, or None if no part is left."""
    async with database.transaction() as connection:
        if (part := await connection.fetchval(_NEXT_PART, terms.gateway)) is None:
            return None
        await connection.execute(_PLANS)
        habits, rates = terms.habits, terms.rates
        count: int = await connection.fetchval(
            _MATCH_PART,
            *(part, terms.gateway, today, not habits.names_debits, int(habits.tax_in_fee)),
            *(list(rates), list(rates.values()), terms.tolerance),
        )
        return count
