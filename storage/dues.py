"""What sellers are owed, from their unclaimed lines, and the claim that a payout makes on those lines."""

from collections.abc import Sequence

import asyncpg
import msgspec

from domain.ids import slot_in, slot_of
from domain.payments.model import WALLET_GATEWAY
from domain.payouts.dues import HOLDS, Standing, Terms
from domain.payouts.model import CURRENCY, Account, Payout
from storage.batching import Rows
from storage.changes import Extra
from storage.database import Database

_LONGEST_STATEMENT_S = 900


def dues_database(url: str) -> Database:
    """It keeps to the indexes, as a node's does, but has time for a seller with lakhs of unclaimed lines."""
    # A run fills tables within seconds, and a plan made for an empty one may read all of it for each seller.
    plan_each_time = "set plan_cache_mode = force_custom_plan"
    return Database(url, "payments", timeout_s=_LONGEST_STATEMENT_S, size=4, session=plan_each_time)


# The unclaimed lines of one sale, journal or earlier payout are judged together. If they come to a debit or to
# nothing they are always claimed; if to a credit, only when nothing holds it. So the refund of a sale that is still
# held comes out of that sale, and what is left behind is never negative: no payout can exceed what we owe.
# The look-ups are scalar subqueries, which PostgreSQL never turns into a read of the whole table. A refund that awaits
# approval has debited nobody yet, so it holds its sale as a case would; the few of them are read once.
_JUDGED = f"""
    select *, case
        when net <= 0 or currency <> '{CURRENCY}' then null
        when credited_at >= $3 and not is_return then 'in_hold'
        when is_sale and coalesce(
            (select false from reconciled_payments where payment_id = source limit 1),
            (select gateway <> '{WALLET_GATEWAY}' from payments where id = source limit 1),
            true
        ) then 'not_reconciled'
        when is_sale and (select bool_or(resolved_at is null) from cases where payment_id = source) then 'open_case'
        when is_sale and source in (select payment_id from refunds where status = 'awaiting_approval') then 'open_case'
        when not is_sale and (
            select true from cases where subject_id = source and resolved_at is null and kind <> 'payout_failed'
            order by kind limit 1
        ) then 'open_case'
    end as hold
    from (
        select currency, source, starts_with(source, 'pay_') as is_sale, starts_with(source, 'po_') as is_return,
            sum(amount)::int8 as net, max(occurred_at) filter (where amount > 0) as credited_at,
            string_agg(reference, E'\\n') as lines
        from (
            select *, split_part(reference, ':', 1) as source
            from seller_lines where seller_id = seller.id and payout_id is null
        ) as unclaimed
        group by source, currency
    ) as sources
    offset 0"""

_CLEARED = f"hold is null and currency = '{CURRENCY}'"
_YOUNG_SALE = f"{_CLEARED} and is_sale and net > 0 and credited_at >= $4"
_STANDINGS = f"""
    select seller.id, owed.*, reserve.*, last.sequence, last.day,
        name, account_secret_id, account_last4, ifsc, payouts_paused,
        (
            select true from cases where subject_id = 'seller:' || seller.id and resolved_at is null
            order by kind limit 1
        ) as reviewed
    from unnest($1::text[], $2::int2[]) as seller (id, slot)
    cross join lateral (
        select sum(net) filter (where {_CLEARED})::int8 as cleared,
            {", ".join(f"sum(net) filter (where hold = '{hold}')::int8 as {hold}" for hold in HOLDS)},
            sum(net) filter (where {_YOUNG_SALE})::int8 as young_sales,
            max(credited_at) filter (where {_YOUNG_SALE}) as newest_sale_at,
            array_agg(currency) filter (where currency <> '{CURRENCY}') as other_currencies,
            array_agg(net) filter (where currency <> '{CURRENCY}') as other_amounts,
            array_agg(source) filter (where {_CLEARED} and is_return) as returned,
            string_agg(lines, E'\\n') filter (where {_CLEARED} and $6) as lines
        from ({_JUDGED}) as judged
    ) as owed
    cross join lateral (
        select sum(amount) filter (where release_on > $5)::int8 as kept,
            sum(amount) filter (where release_on <= $5)::int8 as matured,
            string_agg(payout_id, E'\\n') filter (where release_on <= $5) as matured_reserves
        from reserves where seller_id = seller.id and released_by is null
    ) as reserve
    left join lateral (
        select sequence, day from payouts where seller_id = seller.id and slot = seller.slot order by day desc limit 1
    ) as last on true
    left join lateral (select * from payable_accounts where seller_id = seller.id limit 1) as account on true"""


async def standings(database: Database, seller_ids: Sequence[str], terms: Terms, *, to_claim: bool) -> list[Standing]:
    """One statement, so that the lines and the last payout's number are of the same moment."""
    slots = [slot_of(each) for each in seller_ids]
    past_hold, past_reserve = terms.aged_before(terms.hold_days), terms.aged_before(terms.reserve_days)
    found = await database.fetch(_STANDINGS, seller_ids, slots, past_hold, past_reserve, terms.day, to_claim)
    return [_standing(row) for row in found]


def _standing(row: asyncpg.Record) -> Standing:
    others: dict[str, int] = {}
    for currency, amount in zip(row["other_currencies"] or (), row["other_amounts"] or (), strict=True):
        others[currency] = others.get(currency, 0) + amount
    account = row["name"], row["account_secret_id"], row["account_last4"], row["ifsc"]
    return Standing(
        seller_id=row["id"],
        cleared=row["cleared"] or 0,
        held={hold: row[hold] for hold in HOLDS if row[hold]},
        young_sales=row["young_sales"] or 0,
        newest_sale_at=row["newest_sale_at"],
        kept=row["kept"] or 0,
        matured=row["matured"] or 0,
        other_currencies={currency: amount for currency, amount in others.items() if amount},
        under_review=bool(row["reviewed"]),
        account=Account(*account) if row["account_secret_id"] else None,
        paused=bool(row["payouts_paused"]),
        last_sequence=row["sequence"] or 0,
        last_day=row["day"],
        references=row["lines"] or "",
        matured_reserves=row["matured_reserves"] or "",
        returned=row["returned"] or [],
    )


async def sellers_with_dues(database: Database) -> list[str]:
    found = await database.fetch(
        """select distinct seller_id from seller_lines where payout_id is null
        union select distinct seller_id from reserves where released_by is null order by 1"""
    )
    return [row[0] for row in found]


# The id is the fence: whoever claimed any of these lines since they were read has taken the seller's next number.
# And if what is claimed does not add up to what is paid, the amount becomes null, and the table refuses that.
_NEW_PAYOUTS = Rows(
    "new_payouts",
    """id text, slot int2, seller_id text, sequence int4, day date, amount int8, currency text, gateway text,
    created_at timestamptz, reserve int8, release_on date, lines text, reserves text, state json""",
    (
        # `is null` in place of `num_nulls` could lead PostgreSQL from the primary key to all of a partial index.
        """update seller_lines as line set payout_id = claim.id
        from (select id, seller_id, string_to_table(lines, E'\\n') as reference from new_payouts) as claim
        where (line.seller_id, line.reference) = (claim.seller_id, claim.reference) and num_nulls(line.payout_id) = 1
        returning line.amount""",
        """update reserves as old set released_by = (select id from new_payouts where seller_id = old.seller_id)
        where payout_id = any (array(select string_to_table(reserves, E'\\n') from new_payouts))
            and num_nulls(released_by) = 1
        returning old.amount""",
        "insert into reserves select id, slot, seller_id, reserve, release_on from new_payouts where reserve > 0",
        """insert into payouts (
            id, slot, seller_id, sequence, day, currency, gateway, created_at, revision, status, next_check_at, state,
            amount
        )
        select id, slot, seller_id, sequence, day, currency, gateway, created_at, 1, 'pending', created_at, state,
            case when (select sum(amount + reserve) from new_payouts) = (
                select sum(amount) from (table new_payouts_0 union all table new_payouts_1) as claimed
            ) then amount end
        from new_payouts""",
    ),
    """select item, 'stale' from new_payouts_in as new
    where (select true from payouts where (id, slot) = (new.id, new.slot))""",
)


def claim(payout: Payout, standing: Standing, terms: Terms) -> Extra:
    release_on = standing.newest_sale_at and terms.release_on(standing.newest_sale_at)
    row = (
        payout.id, slot_in(payout.id), payout.seller_id, payout.sequence, payout.day, payout.amount, payout.currency,
        payout.gateway, payout.created_at, payout.reserve_kept, release_on, standing.references,
        standing.matured_reserves, msgspec.json.encode(payout).decode(),
    )  # fmt: skip
    return [(_NEW_PAYOUTS, row)]
