"""Let a killed run be started again with no flag, while two live runs still can't share a folder.

Snakemake's lock is a file, which outlives a killed run. These are the kernel's, which don't.
"""

import fcntl
import os
import shutil
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path

from wordaxes.progress import NOTICE, log

RUN, JOBS, SNAKEMAKES = ".snakemake/run.lock", ".snakemake/jobs.lock", ".snakemake/locks"


def claim_folder() -> bool:
    """Whether no other run is at work here. If so, tidy up after a killed one."""
    return _claim(os.getcwd())


def mark_job_running() -> None:
    # Some network file systems have no locks.
    with suppress(OSError):
        fcntl.flock(_open(JOBS), fcntl.LOCK_SH)


@cache
def _claim(folder: str) -> bool:
    Path(folder, RUN).parent.mkdir(exist_ok=True)
    run, host = _open(RUN), socket.gethostname()
    try:
        fcntl.flock(run, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        return not any(Path(SNAKEMAKES).glob("*"))
    # A cluster's locks may not reach between its hosts, so a run on another one may still be alive.
    if any(Path(SNAKEMAKES).glob("*")) and os.read(run, 1000).decode() != host:
        return False
    shutil.rmtree(SNAKEMAKES, ignore_errors=True)
    os.ftruncate(run, 0)
    os.pwrite(run, host.encode(), 0)
    _wait_for_orphans()
    return True


def _wait_for_orphans() -> None:
    """A run's jobs can outlive it, and would write to the same files as ours."""
    jobs = _open(JOBS)
    try:
        fcntl.flock(jobs, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        log.log(NOTICE, "Jobs of an earlier run are still at work here. Waiting for them to end.")
        fcntl.flock(jobs, fcntl.LOCK_EX)
    os.close(jobs)


def _open(path: str) -> int:
    """A bare descriptor stays open, and so locked, until the process ends."""
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
