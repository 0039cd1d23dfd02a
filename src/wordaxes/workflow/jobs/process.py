"""A process that runs jobs: one that is described in a file, or many that `workers.py` sends."""

import ctypes
import gc
import json
import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from wordaxes.textfiles import read_json
from wordaxes.workflow.jobs.files import forget_values
from wordaxes.workflow.jobs.job import peak_megabytes, run_logged

# Each library reads its variable once, when it is imported. Arrow and PyTorch follow OpenMP's.
_THREADED = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM", "NUMBA_NUM")
THREAD_LIMITS = [f"{library}_THREADS" for library in _THREADED]
_PRELOADED = ("pandas", "pyarrow.parquet", "pyarrow.compute", "scipy.sparse", "numba")
# Options of the GNU C library: how many blocks to map apart, from what size, and what to hold free.
_M_MMAP_MAX, _M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD = -4, -3, -1
_STREAMING = ("corpus.tokens.", "corpus.vocabulary.", "corpus.indexing.")


def main(first: str, second: str, *flags: str) -> int:
    """It takes a job's file and its log, or `--serve` and a number of threads."""
    if first == "--serve":
        _prepare(int(second))
        return _serve(preloads="--preload" in flags)
    job = read_json(first)
    Path(first).unlink(missing_ok=True)
    _prepare(job["threads"])
    _reuse_memory(job["function"].startswith(_STREAMING))
    went_well = run_logged(job, second)
    # This spares Python a last search for garbage.
    gc.freeze()
    return 0 if went_well else 1


def _prepare(threads: int) -> None:
    os.environ.update(
        dict.fromkeys(THREAD_LIMITS, str(threads)), ARROW_DEFAULT_MEMORY_POOL="system"
    )
    # Imports make many objects and no garbage.
    gc.set_threshold(100_000)


def _serve(preloads: bool) -> int:
    """Take a job from each line of the input. Whatever a library prints goes to the terminal."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    own = {name: os.environ[name] for name in (*THREAD_LIMITS, "ARROW_DEFAULT_MEMORY_POOL")}
    with suppress(KeyboardInterrupt, BrokenPipeError):
        for library in _PRELOADED if preloads else ():
            import_module(library)
        for line in requests:
            folder, environment, job, log = json.loads(line)
            os.chdir(folder)
            os.environ.update(environment | own)
            _reuse_memory(job["function"].startswith(_STREAMING))
            went_well = run_logged(job, log)
            # No file may stay open, and no value may reach the next job.
            forget_values()
            gc.collect()
            gc.freeze()
            _reuse_memory(False)
            replies.write(json.dumps([went_well, peak_megabytes()]).encode() + b"\n")
    return 0


def _reuse_memory(is_on: bool) -> None:
    """A job that goes from shard to shard would spend a third of its time on having the same
    memory taken back and given again. Only the GNU C library can be told not to."""
    with suppress(OSError, AttributeError):
        library = ctypes.CDLL("libc.so.6")
        library.mallopt(_M_MMAP_MAX, 0 if is_on else 65_536)
        library.mallopt(_M_TRIM_THRESHOLD, 500_000_000 if is_on else 64_000_000)
        library.mallopt(_M_MMAP_THRESHOLD, 32_000_000)
        library.malloc_trim(0)
