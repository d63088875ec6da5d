import asyncio
import gc
import weakref

import pykka
import pytest

from actors.runtime import Actor, Directory, ask
from actors.supervisor import Supervisor
from domain.refusal import Unavailable
from tests.shop import until


class Tally(Actor):
    mailbox_size = 3

    def __init__(self, name="tally"):
        super().__init__(name)
        self.total = 0

    async def receive(self, amount):
        before = self.total
        await asyncio.sleep(0)
        self.total = before + amount
        return self.total

    def on_restart(self, error):
        self.total = 0


async def test_pykkas_tell_and_ask_reach_the_actor_one_message_at_a_time():
    ref = Tally.start()
    assert isinstance(ref, pykka.ActorRef) and pykka.ActorRegistry.get_all() == []
    ref.tell(1)
    ref.tell(2)
    assert await ref.ask(3, block=False) == 6


async def test_an_actor_holds_a_task_only_while_it_has_mail():
    actor, before = Tally(), asyncio.all_tasks()
    answer = ask(actor.actor_ref, 1)
    (task,) = asyncio.all_tasks() - before
    await answer
    assert task.done() and actor.is_idle


async def test_a_full_mailbox_refuses_at_once():
    ref = Tally.start()
    accepted = [ask(ref, 1) for _ in range(3)]
    with pytest.raises(Unavailable):
        ref.tell(1)
    assert await asyncio.gather(*accepted) == [1, 2, 3]


async def test_a_failure_reaches_the_asker_and_restarts_the_actor_with_its_mail():
    ref = Tally.start()
    first, failed, last = await asyncio.gather(*(ask(ref, each) for each in (5, "x", 1)), return_exceptions=True)
    assert (first, type(failed), last) == (5, TypeError, 1)


async def test_whoever_waits_on_a_stopped_actor_gets_an_answer():
    ref = Tally.start()
    ref.stop(block=False)
    with pytest.raises(Unavailable):
        await ask(ref, 1)
    with pytest.raises(pykka.ActorDeadError):
        ref.tell(1)


async def test_a_dropped_actor_is_freed_without_the_cycle_collector_and_comes_back_new():
    directory = Directory(Tally)
    await directory.ask("a", 5)
    gone = weakref.ref(directory.actors["a"])
    gc.disable()
    try:
        directory.drop(gone())
        assert gone() is None
    finally:
        gc.enable()
    assert await directory.ask("a", 1) == 1


async def test_the_supervisor_restarts_failed_work_and_stops_work_that_swallows_a_cancellation():
    supervisor, runs = Supervisor(), []

    async def job():
        runs.append(len(runs))
        if len(runs) < 3:
            raise RuntimeError("broken")
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            await asyncio.Event().wait()

    supervisor.every("job", 0, job)
    await until(lambda: runs, [0, 1, 2])
    await asyncio.wait_for(supervisor.stop(), 10)
