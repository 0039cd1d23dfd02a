"""The processes in which a local run's jobs take turns, so that imports are paid for only once.

A worker runs one job at a time. One whose job has failed or died is never used again.
"""

import gc
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

LAUNCH = str(Path(__file__).with_name("launch.py"))
# A worker that has needed more memory than this is let go, and gives all of it back.
MOST_MEGABYTES = 1_500


class _Worker:
    def __init__(self, threads: int, preloads: bool = False) -> None:
        self.threads, self.megabytes = threads, 0.0
        command = [sys.executable, "-P", "-X", "utf8", LAUNCH, "--serve", str(threads)]
        self._process = subprocess.Popen(
            command + ["--preload"] * preloads, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def run(self, job: Mapping[str, Any], log: str) -> bool:
        """Tell whether the job went well. If the worker dies, it did not."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        with suppress(OSError, ValueError):
            requests.write(json.dumps([os.getcwd(), dict(os.environ), job, log]).encode() + b"\n")
            requests.flush()
            went_well, self.megabytes = json.loads(replies.readline())
            return bool(went_well)
        return False

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()

    def end(self) -> None:
        """End it between two jobs, when it has nothing to save."""
        self.kill()
        with suppress(OSError):
            self._process.communicate()


class Workers:
    def __init__(self) -> None:
        self._idle, self._busy, self._turn = list[_Worker](), set[_Worker](), threading.Lock()

    @contextmanager
    def warmed_up(self) -> Iterator[None]:
        """Start one that makes the usual imports, while Snakemake makes its own and plans."""
        self._idle.append(_Worker(1, preloads=True))
        # Imports make many objects and no garbage.
        thresholds = gc.get_threshold()
        gc.set_threshold(100_000)
        try:
            yield
        finally:
            gc.set_threshold(*thresholds)
            self.dismiss()
            # This spares Python a last search for garbage.
            gc.freeze()

    def run(self, job: Mapping[str, Any], log: str) -> bool:
        """Libraries fix their number of threads as they load, so a worker has one for good."""
        with self._turn:
            fitting = [
                own for own in self._idle if own.threads == job["threads"] and own.is_alive()
            ]
            worker = fitting[-1] if fitting else _Worker(job["threads"])
            self._idle = [own for own in self._idle if own is not worker]
            self._busy.add(worker)
        went_well = worker.run(job, log)
        with self._turn:
            self._busy.discard(worker)
            if is_kept := went_well and worker.threads == 1 and worker.megabytes < MOST_MEGABYTES:
                self._idle.append(worker)
        if not is_kept:
            worker.end()
        return went_well

    def dismiss(self) -> None:
        """End those that have no job."""
        with self._turn:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.end()

    def kill(self) -> None:
        """End all. The workflow trusts nothing that a job has left unfinished."""
        self.dismiss()
        with self._turn:
            for worker in self._busy:
                worker.kill()


WORKERS = Workers()
