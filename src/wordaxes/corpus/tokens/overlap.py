"""Let the stages of reading overlap. Each keeps its order, so the result is the same."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from multiprocessing import get_context, parent_process
from os import _exit
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")
# It takes some work, and gives a function that returns the work's result or raises its error.
Start = Callable[[Callable[[], Any]], Callable[[], Any]]
# Likewise, for work on some bytes.
Share = Callable[[Callable[[memoryview], Any], memoryview], Callable[[], Any]]
# In a worker, the memory that it shares with its parent.
_slots: list[Any] = []


def when_needed(work: Callable[[], T]) -> Callable[[], T]:
    return work


@contextmanager
def overlapping(threads: int) -> Iterator[Start]:
    """With more than one thread, work starts at once."""
    with ThreadPoolExecutor(2) as pool:
        yield (lambda work: pool.submit(work).result) if threads > 1 else when_needed


@contextmanager
def in_processes(count: int, room: int) -> Iterator[Share]:
    """For work that holds Python's lock.

    Data of up to `room` bytes go by shared memory, which is used again after `waiting(count)` more.
    """
    if count == 1:
        yield partial
        return
    # A forked process would inherit the locks of any thread that an earlier job has left.
    context = get_context("spawn")
    slots = [context.RawArray("B", room) for _ in range(waiting(count) + 1)]
    turns = cycle(range(len(slots)))

    def share(work: Callable[[memoryview], Any], data: memoryview) -> Callable[[], Any]:
        if len(data) > room:
            return partial(work, data)
        memoryview(slots[slot := next(turns)]).cast("B")[: len(data)] = data
        return pool.submit(_work_on, work, slot, len(data)).result

    with ProcessPoolExecutor(count, context, _begin, (slots,)) as pool:
        yield share


def waiting(processes: int) -> int:
    """How many pieces of work may be unfinished while the next is made."""
    return 2 * (processes - 1)


def _work_on(work: Callable[[memoryview], T], slot: int, size: int) -> T:
    return work(memoryview(_slots[slot]).cast("B")[:size])


def _begin(slots: list[Any]) -> None:
    """A killed job must leave no process that holds the project's lock."""
    _slots.extend(slots)

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            _exit(1)

    Thread(target=wait, daemon=True).start()
