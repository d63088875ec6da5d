"""One actor for each gateway account: its breaker, its rate limit and its retries. Calls run side by side."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import structlog
import tenacity

from actors.runtime import Actor, Reply, ask
from actors.stage import Stage
from actors.tasks import Running
from domain.provider import Call, Gateway, NeverSent, Outcome, Refused, Unknown
from domain.refusal import Unavailable
from domain.routing import Provider
from domain.token_bucket import TokenBucket

log = structlog.get_logger()

MAX_CALLS = 10_000  # running or queued
MAX_TRIES = 3
# Retries may add a tenth to the traffic, so that they cannot finish off a gateway that is struggling.
RETRY_COST = 10
RETRY_RESERVE = 10 * RETRY_COST
_PAUSE_S = 0.1
_LONGEST_RETRY_AFTER_S = 60

Watcher = Callable[[Call, Outcome, float], None]  # told how each call ended, and its seconds with any retries


def place(stage: Stage, call: Call) -> asyncio.Future[Outcome]:
    """Never fails: a call that cannot even be queued was never sent."""
    try:
        return ask(stage.gateways[call.gateway], call)
    except (Unavailable, KeyError) as error:
        refused: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        refused.set_result(NeverSent(f"not queued: {error}"))
        return refused


class _Refilled:
    """The token bucket has a token again."""


class GatewayActor(Actor):
    mailbox_size = MAX_CALLS

    def __init__(
        self,
        stage: Stage,
        provider: Provider,
        adapter: Gateway,
        calls_per_second: float | None,
        watchers: Sequence[Watcher] = (),
    ) -> None:
        super().__init__(f"gateway:{provider.name}")
        self._stage, self._provider, self._adapter, self._watchers = stage, provider, adapter, watchers
        self._loop = asyncio.get_running_loop()
        self._running = Running()
        # Half of the time-out, so that a call has ended by about the time that its payment assumes it has.
        self._patience_s = provider.timeout.total_seconds() / 2
        self._retry_budget = RETRY_RESERVE
        self._recovered_at = 0  # as a breaker's ticket
        self._bucket = TokenBucket(calls_per_second, self._loop.time()) if calls_per_second else None
        self._quiet_until = 0.0
        self._buyers: deque[tuple[Call, Reply, float]] = deque()
        self._checks: deque[tuple[Call, Reply, float]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    async def receive(self, mail: Call | _Refilled) -> Outcome | None:
        if isinstance(mail, _Refilled):
            self._timer = None
        elif len(self._running) + len(self._buyers) + len(self._checks) >= MAX_CALLS:
            return NeverSent("too many calls are waiting")
        else:
            queue = self._checks if mail.is_lookup else self._buyers
            queue.append((mail, self.defer(), self._loop.time() + self._patience_s))
        self._start_what_may_go()
        return None

    def _start_what_may_go(self) -> None:
        now = self._loop.time()
        for queue in (self._buyers, self._checks):
            while queue:
                call, reply, give_up_at = queue[0]
                breaker = self._provider.lookups if call.is_lookup else self._provider.sends
                if max(now, self._quiet_until) > give_up_at:
                    self._answer(call, reply, NeverSent("the rate limit left no room"))
                elif not breaker.allows(at := self._stage.now()):
                    self._answer(call, reply, NeverSent("the breaker is open"))
                elif self._take_token(now):
                    self._running.start(self._run(call, reply, breaker.begin(at), give_up_at))
                else:
                    break
                queue.popleft()
        if (self._buyers or self._checks) and self._timer is None:
            refill_s = self._bucket.refill_s if self._bucket else 0
            wait_s = min(max(refill_s, self._quiet_until - now, 0.002), _PAUSE_S)
            self._timer = self._loop.call_later(wait_s, self.remind, _Refilled())

    def _take_token(self, now: float) -> bool:
        return now >= self._quiet_until and (self._bucket is None or self._bucket.take(now))

    async def _run(self, call: Call, reply: Reply, ticket: int, give_up_at: float) -> None:
        self._retry_budget = min(self._retry_budget + 1, RETRY_RESERVE)
        began = self._loop.time()
        outcome = await self._try(call)
        if isinstance(outcome, NeverSent | Unknown):
            outcome = await self._retry(call, outcome, give_up_at)
        self._judge_health(call, outcome, ticket)
        self._answer(call, reply, outcome, self._loop.time() - began)

    def _answer(self, call: Call, reply: Reply, outcome: Outcome, seconds: float = 0) -> None:
        reply.set(outcome)
        for watch in self._watchers:
            watch(call, outcome, seconds)

    async def _try(self, call: Call) -> Outcome:
        try:
            outcome: Outcome = await getattr(self._adapter, call.kind)(*call.arguments)
        except Exception as error:
            log.exception("an adapter failed", gateway=call.gateway, call=call.kind)
            return Unknown(f"the adapter failed: {type(error).__name__}", unreadable=True)
        if isinstance(outcome, NeverSent | Unknown) and outcome.retry_after_s:
            quiet_until = self._loop.time() + min(outcome.retry_after_s, _LONGEST_RETRY_AFTER_S)
            self._quiet_until = max(self._quiet_until, quiet_until)
        return outcome

    async def _retry(self, call: Call, first: Outcome, give_up_at: float) -> Outcome:
        outcomes = [first]

        async def attempt() -> Outcome:
            is_first = retrying.statistics["attempt_number"] == 1  # made already, without tenacity's overhead
            if not is_first and self._retry_budget >= RETRY_COST and self._take_token(self._loop.time()):
                self._retry_budget -= RETRY_COST
                outcomes.append(await self._try(call))
            return outcomes[-1]

        def pause_s(state: tenacity.RetryCallState) -> float:
            jitter = self._stage.world.random_bits(10) / 1024
            return max(self._quiet_until - self._loop.time(), 0) + _PAUSE_S * (1 << state.attempt_number) * jitter

        def is_spent(state: tenacity.RetryCallState) -> bool:
            return self._retry_budget < RETRY_COST or self._loop.time() + state.upcoming_sleep > give_up_at

        retrying: Any = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_result(lambda outcome: self._may_repeat(call, outcome)),
            wait=pause_s,
            stop=lambda state: state.attempt_number >= MAX_TRIES or is_spent(state),
            retry_error_callback=lambda _: None,
        )
        await retrying(attempt)
        last = outcomes[-1]
        in_doubt = next((each for each in outcomes if isinstance(each, Unknown)), None)
        # A later "never sent" or "no" speaks for its own try alone.
        if in_doubt and (isinstance(last, NeverSent) or (isinstance(last, Refused) and not last.final)):
            return in_doubt
        return last

    def _may_repeat(self, call: Call, outcome: Outcome) -> bool:
        if isinstance(outcome, NeverSent):
            return True
        if not isinstance(outcome, Unknown) or outcome.unreadable:
            return False
        return call.is_lookup or call.kind == "prepare" or call.kind in self._provider.abilities.dedupes

    def _judge_health(self, call: Call, outcome: Outcome, ticket: int) -> None:
        provider = self._provider
        breaker = provider.lookups if call.is_lookup else provider.sends
        was_open = breaker.is_open
        if not isinstance(outcome, NeverSent | Unknown):
            breaker.answered()
        else:
            now = self._stage.now()
            breaker.failed(ticket, now)
            if call.kind in ("prepare", "charge") and ticket >= self._recovered_at:
                provider.success[call.arguments[0].method].note(False, now)
        if breaker.is_open != was_open:
            log.warning("breaker " + ("opened" if breaker.is_open else "closed"), gateway=provider.name, call=call.kind)
            if was_open and breaker is provider.sends:
                provider.success.clear()  # the outage is over: neither it nor its stragglers speak of the present
                self._recovered_at = breaker.answers

    def on_stop(self) -> None:
        for task in self._running:
            task.cancel()
