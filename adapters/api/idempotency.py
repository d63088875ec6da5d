"""A known key replays its first answer. One that a crash left without an answer resumes what it began."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from domain.change import Answer, Key, KeyTaken, KeyUse
from domain.refusal import Refusal, Unavailable, conflict
from storage.idempotency import IdempotencyKeys

_ROUNDS = 4


class Idempotency:
    def __init__(
        self, keys: IdempotencyKeys, now: Callable[[], datetime], *, keep_for: timedelta, answer_within: timedelta
    ) -> None:
        self._keys, self._now, self._keep_for = keys, now, keep_for
        # By then a living node has answered. Taking over too early is harmless: only one answer can be stored.
        self._abandoned_after = answer_within + timedelta(seconds=1)

    async def once(
        self,
        key: Key | None,
        begin: Callable[[], Awaitable[Answer]],
        resume: Callable[[KeyUse], Awaitable[Answer]] | None = None,
    ) -> Answer:
        """`begin` commits the key with its first write, and raises KeyTaken if it is known."""
        for _ in range(_ROUNDS):
            try:
                return await begin()
            except KeyTaken:
                if key is None or (use := await self._keys.use_of(key)) is None:
                    continue
            now = self._now()
            if use.at < now - self._keep_for:
                await self._keys.forget(key, now - self._keep_for)
            elif use.key.fingerprint != key.fingerprint:
                raise Refusal(422, "idempotency_key_reused", "This key was used for another request. Use a new key.")
            elif use.answer:
                return use.answer
            elif resume is None or now - use.at < self._abandoned_after:
                raise conflict("request_in_progress", "This key's first request is still running. Send it again soon.")
            else:
                try:
                    return await resume(use)
                except KeyTaken:
                    continue
        raise Unavailable("this key is being used by too many requests at once")
