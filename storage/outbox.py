"""Committed events and money events on their way out. Each is marked by row, so none can be skipped."""

from datetime import datetime, timedelta

import msgspec

from domain.change import Event
from domain.ids import first_id_at, slot_in
from domain.ledger import Posting
from storage.batching import Batcher
from storage.database import Database

# A sweep that dies, or whose message is lost, is repeated after this long.
SWEEP_AGAIN_AFTER = timedelta(seconds=10)
_EVENT = msgspec.json.Decoder(Event)
_POSTING = msgspec.json.Decoder(Posting)
_WITH_KEY = "unnest($1::text[], $2::int2[]) as wanted (reference, slot)"


def _event(body: bytes) -> Event:
    head = _EVENT.decode(body)
    return Event(head.id, head.type, head.subject, body)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting = Batcher(self._read_waiting)
        self._of_wallets = Batcher(self._read_of_wallets)
        self._posted = Batcher(self._delete_posted)

    async def claim_events(self, now: datetime, limit: int) -> dict[str, list[Event]]:
        claimed = await self._database.fetch(
            """update outbox as old set due_at = $3
            from (select id, slot from outbox where due_at <= $1 order by due_at limit $2) as due
            where (old.id, old.slot) = (due.id, due.slot) and old.due_at <= $1 returning old.id, old.events""",
            now,
            limit,
            now + SWEEP_AGAIN_AFTER,
        )
        return {row[0]: [_event(body) for body in row[1]] for row in sorted(claimed, key=lambda row: row[0])}

    async def mark_published(self, ids: list[str]) -> None:
        await self._database.fetch(
            """update outbox as old set due_at = null from unnest($1::text[], $2::int2[]) as sent (id, slot)
            where (old.id, old.slot) = (sent.id, sent.slot)""",
            ids,
            [slot_in(each) for each in ids],
        )

    async def park_event(self, row_id: str, event: Event, reason: str) -> None:
        query = "insert into outbox (id, slot, events, parked_for) values ($1, $2, $3, $4)"
        await self._database.fetch(query, row_id, slot_in(row_id), [event.body], reason)

    async def replay_events(self, since: datetime, now: datetime) -> int:
        """Returns how many commits' events will be published again."""
        count: int = await self._database.value(
            """with again as (update outbox set due_at = $2 where id >= $1 and parked_for is null returning 1)
            select count(*) from again""",
            first_id_at("obx", since),
            now,
        )
        return count

    async def forget_some(self, older_than: datetime, limit: int) -> int:
        forgotten = await self._database.fetch(
            """delete from outbox as old using (
                select id, slot from outbox where id < $1 and due_at is null and parked_for is null order by id limit $2
            ) as expired
            where (old.id, old.slot) = (expired.id, expired.slot) returning 1""",
            first_id_at("obx", older_than),
            limit,
        )
        return len(forgotten)

    async def claim_unposted(self, now: datetime, limit: int) -> list[tuple[str, int]]:
        """References, each with its slot."""
        claimed = await self._database.fetch(
            """update unposted as old set due_at = $3
            from (select reference, slot from unposted where due_at <= $1 order by due_at limit $2) as due
            where (old.reference, old.slot) = (due.reference, due.slot) and old.due_at <= $1
            returning old.reference, old.slot""",
            now,
            limit,
            now + SWEEP_AGAIN_AFTER,
        )
        return sorted((row[0], row[1]) for row in claimed)

    async def unposted(self, wanted: list[tuple[str, int]]) -> list[Posting]:
        """Those of these money events that still wait, read from their own rows: JetStream only names them."""
        return await self._waiting.submit(wanted)

    async def _read_waiting(self, wanted: list[list[tuple[str, int]]]) -> list[list[Posting]]:
        found = await self._database.fetch(
            f"""select reference, posting from {_WITH_KEY} join unposted using (reference, slot)
            join money_events using (reference, slot) where parked_for is null""",
            [reference for each in wanted for reference, _ in each],
            [slot for each in wanted for _, slot in each],
        )
        stored = {row[0]: row[1] for row in found}
        return [[_POSTING.decode(stored[name]) for name in dict(each) if name in stored] for each in wanted]

    async def unposted_of_wallet(self, account: str) -> list[Posting]:
        return await self._of_wallets.submit(account)

    async def _read_of_wallets(self, accounts: list[str]) -> list[list[Posting]]:
        found = await self._database.fetch(
            """select wallet, posting from unnest($1::text[]) as wanted (wallet) join unposted using (wallet)
            join money_events using (reference, slot) where parked_for is null""",
            list(set(accounts)),
        )
        return [[_POSTING.decode(row[1]) for row in found if row[0] == account] for account in accounts]

    async def mark_posted(self, postings: list[Posting]) -> None:
        await self._posted.submit(postings)

    async def _delete_posted(self, groups: list[list[Posting]]) -> list[None]:
        keys = sorted({(posting.reference, posting.slot) for group in groups for posting in group})
        await self._database.fetch(
            f"""delete from unposted as old using {_WITH_KEY}
            where (old.reference, old.slot) = (wanted.reference, wanted.slot) and parked_for is null""",
            [reference for reference, _ in keys],
            [slot for _, slot in keys],
        )
        return [None] * len(groups)

    async def park_posting(self, posting: Posting, reason: str) -> None:
        query = "update unposted set due_at = null, parked_for = $3 where reference = $1 and slot = $2"
        await self._database.fetch(query, posting.reference, posting.slot, reason)

    async def parked(self) -> list[tuple[str, str]]:
        found = await self._database.fetch(
            """select id, parked_for from outbox where parked_for is not null
            union all select reference, parked_for from unposted where due_at is null"""
        )
        return [(row[0], row[1]) for row in found]

    async def replay_parked(self, now: datetime) -> int:
        count: int = await self._database.value(
            """with
            events as (update outbox set due_at = $1, parked_for = null where parked_for is not null returning 1),
            postings as (update unposted set due_at = $1, parked_for = null where due_at is null returning 1)
            select (select count(*) from events) + (select count(*) from postings)""",
            now,
        )
        return count
