"""Work that may outlast a request, and the latest answers."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from wordaxes.analysis.coding.files import state_of_codings
from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.progress import listener

# A browser asks only once a minute from a tab that is not shown.
SECONDS_TO_GIVE_UP = 90
# How long a browser waits before it is shown the progress instead.
SECONDS_TO_PROGRESS = 1.5


class GivenUp(Exception):
    """Nobody waits for the answer any longer."""


class Job:
    def __init__(self, work: Callable[[], Any], pool: ThreadPoolExecutor) -> None:
        self.task, self.done, self.is_stopped = "Waiting for earlier work to end", 0.0, False
        self.wanted_until = time.monotonic() + SECONDS_TO_GIVE_UP
        self.is_told = False
        self.future: Future[Any] = pool.submit(self._run, work)

    def wait(self, seconds: float) -> bool:
        """Whether it has ended."""
        self.wanted_until = time.monotonic() + SECONDS_TO_GIVE_UP
        return bool(wait([self.future], seconds).done)

    def outcome(self) -> Any:
        while not self.wait(5):
            pass
        self.is_told = True
        return self.future.result()

    @property
    def is_spent(self) -> bool:
        """A failure is not kept once it is told, since its cause may be put right."""
        error = self.future.exception() if self.future.done() else None
        return isinstance(error, GivenUp) or (error is not None and self.is_told)

    def _run(self, work: Callable[[], Any]) -> Any:
        listener.set(self._tell)
        self._tell("Reading the corpus", 0.0)
        return work()

    def _tell(self, task: str, done: float) -> None:
        if self.is_stopped or time.monotonic() > self.wanted_until:
            raise GivenUp
        self.task, self.done = task, done


class Jobs:
    def __init__(self, at_once: int, held: int) -> None:
        self._pool, self._held = ThreadPoolExecutor(at_once), held
        self._jobs: dict[Hashable, Job] = {}
        self._turn = threading.Lock()

    def start(self, key: Hashable, work: Callable[[], Any]) -> Job:
        """Start the work, or give the job that has this key. One with no key is not kept."""
        if key is None:
            return Job(work, self._pool)
        with self._turn:
            job = self._jobs.pop(key, None)
            if job is None or job.is_spent:
                job = Job(work, self._pool)
            self._jobs[key] = job
            for old in [k for k, held in self._jobs.items() if held.future.done()][: -self._held]:
                del self._jobs[old]
            return job

    def stop(self) -> None:
        """Each ends when it next tells of its progress."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        with self._turn:
            for job in self._jobs.values():
                job.is_stopped = True


class Answers:
    """A job's outcome is a question's result, with its cautions."""

    def __init__(self, project: Path) -> None:
        self._project = project
        # A ranking takes all cores and much memory, so they take turns.
        self._quick, self._slow = Jobs(8, held=30), Jobs(1, held=8)

    def start(self, question: Question[Any], subject: Subject, is_kept: bool = True) -> Job:
        """A ranking is made whole, once, and is cut where it is shown."""
        jobs, arguments = self._quick, question.arguments()
        if question.is_ranking:
            jobs, question, is_kept = self._slow, replace(question, top=None), True
        asked = (
            value if isinstance(value, Subject) else repr(value) for value in arguments.values()
        )
        codes = question.rests_on_codes and state_of_codings(self._project)
        key = (
            (subject, question.name(), question.top, codes, *arguments, *asked) if is_kept else None
        )
        return jobs.start(key, partial(question.ask_with_cautions, subject))

    def prepare(self, key: Hashable, work: Callable[[], None]) -> Job:
        """Start work that is no question, unless it has been done."""
        return self._quick.start(key, work)

    def stop(self) -> None:
        self._quick.stop()
        self._slow.stop()
