"""Keep two runs out of one folder.

Snakemake's lock is a file, which outlives a killed run and would stop the next one, so the default
profile turns it off. These are the kernel's, which end with their process.
"""

import fcntl
import os
import time
from contextlib import suppress
from pathlib import Path

from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log

RUN, JOBS = ".snakemake/run.lock", ".snakemake/jobs.lock"


def claim_folder() -> int:
    """Hold the folder until the process ends, or closes the descriptor that is returned."""
    run, jobs = _open(RUN), _open(JOBS)
    try:
        # A page that asks whether a run is at work holds the lock for an instant.
        if not any(_lock(run, after) for after in (0, 0.05, 0.15)):
            raise InputError(f"Another run is at work in {os.getcwd()}.\nWait for it to end.")
        # A run's jobs can outlive it, and would write to the same files as ours.
        if not _lock(jobs):
            log.log(NOTICE, "Jobs of an earlier run are still at work. Waiting for them to end.")
            fcntl.flock(jobs, fcntl.LOCK_EX)
    except OSError:
        log.warning("This disk has no locks, so see to it that no other run is at work here.")
    os.close(jobs)
    return run


def is_claimed(folder: Path) -> bool:
    return is_locked(folder / RUN)


def is_locked(path: Path) -> bool:
    with suppress(OSError), open(path, "rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def mark_job_running() -> None:
    with suppress(OSError):
        fcntl.flock(_open(JOBS), fcntl.LOCK_SH)


def _lock(descriptor: int, after: float = 0) -> bool:
    time.sleep(after)
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _open(path: str) -> int:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
