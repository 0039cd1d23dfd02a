"""Keep two runs out of one folder.

Snakemake's lock is a file, which outlives a killed run and would stop the next one, so the default
profile turns it off. These are the kernel's, which end with their process.
"""

import os
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log

RUN, JOBS = ".snakemake/run.lock", ".snakemake/job-locks"
# A page that asks whether a run is at work holds the lock for an instant.
SECONDS_OF_A_LOOK = 0.3
_LOOKING = threading.Lock()


def claim_folder() -> FileLock:
    """Hold the folder until the process ends, or lets go of the lock that is returned."""
    run = _lock_at(os.path.abspath(RUN))
    try:
        run.acquire(SECONDS_OF_A_LOOK)
    except Timeout:
        raise InputError(f"Another run is at work in {os.getcwd()}.\nWait for it to end.") from None
    except (OSError, NotImplementedError):
        log.warning("This disk has no locks, so see to it that no other run is at work here.")
        return run
    # A run's jobs can outlive it, and would write to the same files as ours.
    if any(map(is_locked, jobs := list(Path(JOBS).glob("*.lock")))):
        log.log(NOTICE, "Jobs of an earlier run are still at work. Waiting for them to end.")
    for job in jobs:
        with suppress(OSError):
            with _lock_at(job):
                pass
            job.unlink()
    return run


def is_claimed(folder: Path) -> bool:
    return is_locked(folder / RUN)


def is_locked(path: Path) -> bool:
    with _LOOKING, suppress(OSError, NotImplementedError):
        try:
            if path.exists():
                with _lock_at(path).acquire(0.02, 0.005):
                    pass
        except Timeout:
            return True
    return False


@contextmanager
def job_running() -> Iterator[None]:
    """Hold a lock of this job's own, by which a later run knows that it is at work."""
    lock = _lock_at(path := Path(JOBS, f"{uuid.uuid4().hex}.lock").absolute())
    with suppress(OSError, NotImplementedError):
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            path.unlink()


def _lock_at(path: str | Path) -> FileLock:
    """A lock that is a mere file, as the library would fall back on, could outlive its holder."""
    return FileLock(path, thread_local=False, fallback_to_soft=False)
