"""Starting tasks, running a few at a time, and ending them."""

import asyncio
from collections.abc import Awaitable, Coroutine, Iterable, Sequence
from typing import Any


class Running(set[asyncio.Task[None]]):
    """Holds each task until it ends, since the event loop keeps only a weak reference."""

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self.add(task := asyncio.create_task(work))
        task.add_done_callback(self.discard)
        return task


async def side_by_side(jobs: Iterable[Awaitable[None]], *, at_once: int) -> None:
    """`jobs` should be lazy. The first error stops the rest, and is raised as it is."""
    waiting = iter(jobs)

    async def work() -> None:
        for job in waiting:
            await job

    workers = [asyncio.create_task(work()) for _ in range(at_once)]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()


async def cancel(tasks: Sequence[asyncio.Task[Any]]) -> None:
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()  # again if need be: nats-py can swallow a cancellation
        await asyncio.wait(running, timeout=0.2)
