"""Looks up and expires idempotency keys. They are written with their changes."""

from datetime import datetime

from domain.change import Answer, Key, KeyUse
from storage.batching import Batcher
from storage.database import Database


class IdempotencyKeys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._uses: Batcher[Key, KeyUse | None] = Batcher(self._read)

    async def use_of(self, key: Key) -> KeyUse | None:
        """The stored use, with the fingerprint that it was stored with."""
        return await self._uses.submit(key)

    async def _read(self, keys: list[Key]) -> list[KeyUse | None]:
        digests = sorted({key.digest for key in keys})
        # A write, because a row left by a commit in doubt may be visible and yet not have reached the standby.
        found = await self._database.fetch(
            """update idempotency_keys as old set fingerprint = old.fingerprint
            from unnest($1::bytea[], $2::int2[]) as wanted (digest, slot)
            where (old.digest, old.slot) = (wanted.digest, wanted.slot)
            returning old.digest, fingerprint, owner_id, subject_id, created_at, answer_status, answer""",
            digests,
            [digest[0] for digest in digests],
        )
        uses = {
            digest: KeyUse(Key(digest, fingerprint), owner_id, subject_id, at, Answer(status, body) if status else None)
            for digest, fingerprint, owner_id, subject_id, at, status, body in found
        }
        return [uses.get(key.digest) for key in keys]

    async def forget(self, key: Key, older_than: datetime) -> None:
        query = "delete from idempotency_keys where digest = $1 and slot = $2 and created_at < $3"
        await self._database.fetch(query, key.digest, key.slot, older_than)

    async def forget_some(self, older_than: datetime, limit: int) -> int:
        forgotten = await self._database.fetch(
            """delete from idempotency_keys as old using (
                select digest, slot from idempotency_keys where created_at < $1 order by created_at limit $2
            ) as expired
            where (old.digest, old.slot) = (expired.digest, expired.slot) and old.created_at < $1 returning 1""",
            older_than,
            limit,
        )
        return len(forgotten)
