"""Run one job. Its description comes on standard input, and its log's path is the argument."""

import gc
import importlib
import inspect
import json
import logging
import os
import resource
import sys
import time
from typing import Any

from wordaxes.errors import InputError
from wordaxes.pipeline.lock import mark_job_running
from wordaxes.pipeline.logs import DISK_ADVICE, open_log
from wordaxes.progress import log

# Each library reads its variable once, when it is imported. Arrow and PyTorch follow OpenMP's.
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
)
# PyArrow and numba import these if they can, which adds half a second to a job that uses neither.
UNUSED = ("pandas", "scipy.linalg")
MANY_JOBS = ("corpus", "counting", "indexing", "vocabulary")


class _WithoutUnused:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in UNUSED:
            raise ModuleNotFoundError(f"This stage does without {name}", name=name)


def run(function: str, threads: int, arguments: dict[str, Any]) -> None:
    os.environ.update(dict.fromkeys(THREAD_LIMITS, str(threads)))
    module, _, name = function.partition(":")
    if module.partition(".")[0] in MANY_JOBS:
        sys.meta_path.insert(0, _WithoutUnused())
    # Imports make many objects and no garbage.
    gc.set_threshold(100_000)
    stage = getattr(importlib.import_module(f"wordaxes.{module}"), name)
    if "threads" in inspect.signature(stage).parameters:
        arguments["threads"] = threads
    stage(**arguments)


def main() -> int:
    started = time.monotonic()
    open_log(sys.argv[1])
    job = json.load(sys.stdin)
    try:
        mark_job_running()
        run(**job)
        # This spares Python a last search for garbage.
        gc.freeze()
    except InputError as error:
        log.error("%s", error)
    except OSError as error:
        log.error("%s\n%s", error, DISK_ADVICE)
    except MemoryError:
        log.error("%s ran out of memory.\nRun fewer jobs at once with --cores.", job["function"])
    except KeyboardInterrupt:
        log.info("Interrupted")
    except Exception:
        log.log(logging.ERROR, "A fault in wordaxes itself:", exc_info=True)
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        log.info("Done in %.1f s, with %.0f MB at most", time.monotonic() - started, megabytes)
        return 0
    return 1
