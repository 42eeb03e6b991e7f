"""Calling a user's function on threads, where other processes could not import it."""

import inspect
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from generator.core.errors import InputError
from generator.runtime.guarded import Reply, guard

T = TypeVar("T")


def map_on_threads(
    handle: Callable[[T], Any], items: Iterable[T], jobs: int, timeout: float
) -> Iterator[tuple[T, Reply]]:
    """As `GuardedPool.map`. A thread cannot be ended, so one that times out is left behind."""
    waiting = iter(items)
    under_way: dict[Future[Reply], tuple[T, float]] = {}
    while True:
        for item in islice(waiting, jobs - len(under_way)):
            under_way[_start(handle, item)] = item, time.perf_counter() + timeout
        if not under_way:
            return
        left = min(deadline for _, deadline in under_way.values()) - time.perf_counter()
        wait(under_way, min(left, threading.TIMEOUT_MAX), FIRST_COMPLETED)
        for future, (item, deadline) in list(under_way.items()):
            if future.done():
                del under_way[future]
                yield item, future.result()
            elif deadline <= time.perf_counter():
                del under_way[future]
                yield item, Reply(None, f"Timed out after {timeout:g} s.", timeout)


def _start(handle: Callable[[T], Any], item: T) -> Future[Reply]:
    future: Future[Reply] = Future()

    def call() -> None:
        started, value, error = time.perf_counter(), None, None
        try:
            value = guard(handle, item)
        except InputError as failure:
            error = str(failure)
        future.set_result(Reply(value, error, time.perf_counter() - started))

    threading.Thread(target=call, daemon=True).start()  # an executor's would hold up the exit
    return future


def awaited_on_thread(result: Any) -> Any:
    """As `user_code.awaited`, but from any number of threads, and beside a notebook's own loop."""
    if not inspect.isawaitable(result):
        return result
    import asyncio

    async def finish(awaitable: Awaitable[Any]) -> Any:
        return await awaitable

    with _ONE_LOOP:
        loop = _running_loop()
    return asyncio.run_coroutine_threadsafe(finish(result), loop).result()


_ONE_LOOP = threading.Lock()


@cache
def _running_loop() -> Any:
    import asyncio

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop
