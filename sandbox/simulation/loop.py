"""An event loop with no I/O, whose clock jumps to the next timer, and whose processes can be frozen or killed."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from contextvars import Context, ContextVar, copy_context
from heapq import heappop, heappush
from itertools import count
from typing import Any

_PROCESS: ContextVar["Process"] = ContextVar("process")


class _Handle:
    __slots__ = ("arguments", "callback", "context")

    def __init__(self, callback: Callable[..., Any], arguments: tuple[Any, ...], context: Context | None) -> None:
        self.callback: Callable[..., Any] | None = callback
        self.arguments, self.context = arguments, copy_context() if context is None else context

    def cancel(self) -> None:
        self.callback = None


class Process:
    """Owns every task and timer that starts in its context. One that is frozen for good has been killed."""

    def __init__(self) -> None:
        self.context = Context()
        self.context.run(_PROCESS.set, self)
        self.held: list[_Handle] | None = None


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self._now, self._order = 0.0, count()
        self._soon: deque[_Handle] = deque()
        self._timers: list[tuple[float, int, _Handle]] = []
        self._frozen: list[Process] = []
        self._kept: set[asyncio.Task[Any]] = set()

    def time(self) -> float:
        return self._now

    def call_soon(self, callback: Any, *arguments: Any, context: Context | None = None) -> Any:  # type: ignore[override]
        self._soon.append(handle := _Handle(callback, arguments, context))
        return handle

    def call_at(self, when: float, callback: Any, *arguments: Any, context: Context | None = None) -> Any:  # type: ignore[override]
        heappush(self._timers, (when, next(self._order), handle := _Handle(callback, arguments, context)))
        return handle

    def call_later(self, delay: float, callback: Any, *arguments: Any, context: Context | None = None) -> Any:  # type: ignore[override]
        return self.call_at(self._now + delay, callback, *arguments, context=context)

    def freeze(self, process: Process) -> None:
        if process.held is None:
            process.held = []
            self._frozen.append(process)
            self._kept |= asyncio.all_tasks(self)  # or the garbage collector would run their `finally` blocks

    def thaw(self, process: Process) -> None:
        self._soon += process.held or ()
        process.held = None

    def run(self, main: Coroutine[Any, Any, None], *, most_steps: int) -> None:
        """Runs `main` to its end, and then cancels whatever is left."""
        outer = asyncio._get_running_loop()
        asyncio._set_running_loop(self)
        try:
            task = self.create_task(main, context=Process().context)
            self._run_until(task, most_steps)
            task.result()
        finally:
            self.set_exception_handler(lambda *_: None)
            for process in self._frozen:
                self.thaw(process)
            self._timers.clear()
            while tasks := asyncio.all_tasks(self):
                for each in tasks:
                    each.cancel()
                while self._soon:
                    self._step(self._soon.popleft())
            asyncio._set_running_loop(outer)
            self.close()

    def _run_until(self, task: asyncio.Task[None], most_steps: int) -> None:
        soon, timers, step = self._soon, self._timers, self._step
        for _ in range(most_steps):
            if soon:
                step(soon.popleft())
            elif task.done():
                return
            else:
                when, _, handle = heappop(timers)
                if when > self._now:
                    self._now = when
                step(handle)
        raise RuntimeError(f"still busy after {most_steps} steps, at {self._now:.0f} s")

    @staticmethod
    def _step(handle: _Handle) -> None:
        if handle.callback is not None:
            held = handle.context[_PROCESS].held
            if held is None:
                handle.context.run(handle.callback, *handle.arguments)
            else:
                held.append(handle)
