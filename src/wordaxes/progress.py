"""How far a long stage has come. The stage says so, and whoever runs it shows it."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

# Above INFO, which goes to the job's log alone, so that the user sees it too.
NOTICE = 25
SECONDS_TO_FIRST_LINE, SECONDS_BETWEEN_LINES = 5, 15

T = TypeVar("T")
log = logging.getLogger("wordaxes")
# Whoever waits for this thread's query. It is told the task, and the fraction that is done.
listener: ContextVar[Callable[[str, float], None] | None] = ContextVar("listener", default=None)


class Progress:
    def __init__(self, task: str, total: float) -> None:
        self._task = task
        self._total = max(total, 1)
        self._started = time.monotonic()
        self._due = self._started + SECONDS_TO_FIRST_LINE

    def update(self, done: float, detail: str = "") -> None:
        """The log's record also has the fraction that is `done`."""
        now = time.monotonic()
        if now < self._due or done <= 0:
            return
        self._due = now + SECONDS_BETWEEN_LINES
        fraction = min(done / self._total, 1)
        parts = [f"{fraction:.0%}", detail, time_left(now - self._started, fraction)]
        line = ", ".join(filter(None, parts))
        log.log(NOTICE, "%s: %s", self._task, line, extra={"done": fraction})


def logged(steps: Sequence[T], task: str) -> Iterator[T]:
    """Give the steps in turn, and log how far the loop over them has come."""
    progress = Progress(task, len(steps))
    for done, step in enumerate(steps, start=1):
        yield step
        progress.update(done)


def bar(steps: Iterable[T], task: str, total: int) -> Iterator[T]:
    """Show a query's progress on standard error, once it has taken a while. A job logs it."""
    from tqdm import tqdm

    shape = "{desc}: {percentage:3.0f}% |{bar:30}| {remaining} left"
    look = {"delay": 2, "mininterval": 0.5, "leave": False, "bar_format": shape}
    tell, progress = listener.get(), Progress(task, total)
    drawn = tqdm(steps, task, total, disable=bool(tell or log.handlers), **look)
    for done, step in enumerate(drawn, start=1):
        yield step
        if tell:
            tell(task, done / total)
        else:
            progress.update(done)


def seconds_left(seconds: float, fraction: float) -> float:
    return seconds * (1 / fraction - 1)


def time_left(seconds: float, fraction: float) -> str:
    return f"about {duration(seconds_left(seconds, fraction))} left"


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
