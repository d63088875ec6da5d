"""Proves the books. It only reads, from snapshots, so it is safe under load and raises no false alarm."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field

import asyncpg
import msgspec

from domain import ledger
from domain.ledger import Posting
from domain.money import display
from storage.database import Connection, Database
from storage.ledger import POSTING_COLUMNS, posting_from

MAX_FAULTS = 1000
_PAGE = 5000
_POSTING = msgspec.json.Decoder(Posting)


@dataclass
class Verdict:
    postings: int = 0
    on_their_way: int = 0  # money events that the ledger has yet to take
    fault_count: int = 0
    faults: list[str] = field(default_factory=list)

    def fault(self, text: str) -> None:
        self.fault_count += 1
        if len(self.faults) < MAX_FAULTS:
            self.faults.append(text)


async def verify(payments: Database, books: Database) -> Verdict:
    """Three moments, in this order: what was marked as posted at the first is in the ledger at the second, and
    what the ledger holds then has its money event at the third."""
    verdict = Verdict()
    async with payments.snapshot() as before, books.snapshot() as posted, payments.snapshot() as after:
        for connection in (before, posted, after):
            await connection.execute("select 1")  # a snapshot begins at its first query
        await _check_chains(posted, verdict)
        await _check_balances(posted, verdict)
        await _check_money_events(before, posted, after, verdict)
        await _check_payments(after, verdict)
    return verdict


async def _check_chains(posted: Connection, verdict: Verdict) -> None:
    for lane, last, head_hash in await posted.fetch("select lane, sequence, hash from lanes order by lane"):
        sequence, digest, booked_at = 0, ledger.GENESIS, None
        query = f"select {POSTING_COLUMNS}, sequence, booked_at, hash from postings where lane = $1 order by sequence"
        async for row in posted.cursor(query, lane, prefetch=_PAGE):
            verdict.postings += 1
            if row["sequence"] != sequence + 1:
                verdict.fault(f"lane {lane}: postings {sequence + 1} to {row['sequence'] - 1} are missing")
            elif (total := sum(row["amounts"])) != 0:
                verdict.fault(f"posting {row['reference']} is out of balance by {display(total, row['currency'])}")
            elif ledger.link_hash(digest, row["sequence"], row["booked_at"], posting_from(row)) != row["hash"]:
                verdict.fault(f"lane {lane}: the hash chain breaks at posting {row['reference']}")
            if booked_at and row["booked_at"] < booked_at:
                verdict.fault(f"lane {lane}: time goes back at posting {row['reference']}")
            sequence, digest, booked_at = row["sequence"], row["hash"], row["booked_at"]
        if (sequence, digest) != (last, head_hash):
            verdict.fault(f"lane {lane}: its head is at posting {last}, which is not where its chain ends")


async def _check_balances(posted: Connection, verdict: Verdict) -> None:
    drifted = await posted.fetch(
        f"""select account, currency, lane, coalesce(balance, 0) - coalesce(total, 0) as drift
        from balances full join (
            select account collate "C", currency, lane, sum(amount) as total from entries group by 1, 2, 3
        ) as summed using (account, currency, lane)
        where balance is distinct from total order by 1, 2, 3 limit {MAX_FAULTS}"""
    )
    for account, currency, lane, drift in drifted:
        amount = display(abs(int(drift)), currency)
        verdict.fault(f"the cached balance of {account}#{lane} is {amount} away from the sum of its entries")
    wrong = await posted.fetch(
        f"""with expected as (
            select account collate "C", currency, lane, booked_at,
                sum(sum(amount)) over (partition by account, currency, lane order by booked_at) as total
            from entries group by account, currency, lane, booked_at
        ), cached as (
            select distinct on (account, currency, lane, booked_at) account, currency, lane, booked_at, balance
            from movements order by account, currency, lane, booked_at, sequence desc
        )
        select account, lane, min(booked_at) from expected full join cached using (account, currency, lane, booked_at)
        where balance is distinct from total group by 1, 2 order by 1, 2 limit {MAX_FAULTS}"""
    )
    for account, lane, at in wrong:
        verdict.fault(f"the past balance of {account}#{lane} at {at.isoformat()} differs from its entries")


async def _rows(connection: Connection, query: str) -> AsyncIterator[asyncpg.Record]:
    async for row in connection.cursor(query, prefetch=_PAGE):
        yield row


async def _check_money_events(before: Connection, posted: Connection, after: Connection, verdict: Verdict) -> None:
    """Walks the money events and the postings side by side, since they may be in different databases."""
    events = _rows(after, "select reference, posting from money_events order by reference")
    postings = _rows(posted, f"select {POSTING_COLUMNS} from postings order by reference")
    without_posting: list[str] = []
    wallet_debits: list[str] = []
    event, row = await anext(events, None), await anext(postings, None)
    while event or row:
        if row and (event is None or row["reference"] < event["reference"]):
            if row["kind"] == ledger.WALLET_DEBIT:
                wallet_debits.append(row["reference"].partition(":")[0])
            elif row["kind"] != ledger.WALLET_REFUSAL:
                verdict.fault(f"posting {row['reference']} has no money event, or is there twice")
            row = await anext(postings, None)
        elif event and (row is None or event["reference"] < row["reference"]):
            without_posting.append(event["reference"])
            event = await anext(events, None)
        elif event and row:
            if sum(row["amounts"]) != 0 or posting_from(row) != _POSTING.decode(event["posting"]):
                verdict.fault(f"posting {row['reference']} differs from its money event")
            event, row = await anext(events, None), await anext(postings, None)
        if len(without_posting) + len(wallet_debits) >= _PAGE or not (event or row):
            await _explain_missing(before, without_posting, verdict)
            await _explain_wallet_debits(after, wallet_debits, verdict)
            without_posting, wallet_debits = [], []


async def _explain_missing(before: Connection, references: list[str], verdict: Verdict) -> None:
    faults = await before.fetch(
        """select reference, parked_for from money_events left join unposted using (reference, slot)
        where reference = any($1) and due_at is null""",
        references,
    )
    verdict.on_their_way += len(references) - len(faults)
    for reference, parked_for in faults:
        verdict.fault(f"money event {reference} has no posting" + (f": parked, {parked_for}" if parked_for else ""))


async def _explain_wallet_debits(after: Connection, owners: list[str], verdict: Verdict) -> None:
    orphans = await after.fetch(
        """select id from unnest($1::text[]) as debit (id)
        where not exists (select from payments where id = debit.id)
            and not exists (select from refunds where id = debit.id)""",
        owners,
    )
    for (owner,) in orphans:
        verdict.fault(f"a wallet was debited for {owner}, which does not exist")


async def _check_payments(after: Connection, verdict: Verdict) -> None:
    unbooked = await after.fetch(
        f"""select id, coalesce(found, 0), coalesce((state ->> 'postings')::int, 0) as made
        from payments left join (
            select split_part(reference, ':', 1) as id, count(*) as found from money_events group by 1
        ) as counted using (id)
        where coalesce(found, 0) <> coalesce((state ->> 'postings')::int, 0) or (taken > 0 and found is null)
        limit {MAX_FAULTS}"""
    )
    for payment_id, found, made in unbooked:
        verdict.fault(f"payment {payment_id} made {made} money events, and {found} are stored")
    astray = await after.fetch(
        f"""select seller_id, reference from (
            select reference, substr(entry ->> 0, {len(ledger.SELLER) + 1}) collate "C" as seller_id,
                -sum((entry ->> 1)::int8) as due
            from money_events, json_array_elements(posting -> 5) as entry
            where starts_with(entry ->> 0, '{ledger.SELLER}') group by 1, 2
        ) as posted full join seller_lines using (seller_id, reference)
        where due is distinct from amount limit {MAX_FAULTS}"""
    )
    for seller_id, reference in astray:
        verdict.fault(f"the line of seller {seller_id} for {reference} differs from its posting")
