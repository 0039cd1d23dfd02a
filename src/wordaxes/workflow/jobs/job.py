"""Run one job. Its description comes on standard input, and its log's path is the argument."""

import gc
import inspect
import json
import logging
import os
import resource
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name

import msgspec

from wordaxes.errors import DISK_ADVICE, InputError
from wordaxes.progress import log
from wordaxes.textfiles import file_digest, write_json
from wordaxes.workflow.jobs.files import READERS, WRITERS
from wordaxes.workflow.jobs.lock import mark_job_running
from wordaxes.workflow.jobs.messages import open_log, warnings_so_far
from wordaxes.workflow.jobs.paths import listed_by
from wordaxes.workflow.jobs.receipts import read_receipt, write_receipt

# Each library reads its variable once, when it is imported. Arrow and PyTorch follow OpenMP's.
_THREADED = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "VECLIB_MAXIMUM", "NUMBA_NUM")
THREAD_LIMITS = [f"{library}_THREADS" for library in _THREADED]
_STREAMING = ("corpus.tokens", "corpus.vocabulary", "corpus.indexing")
_WITHOUT_PANDAS = (*_STREAMING, "corpus.repeats", "vectors.counting", "vectors.teachers.svd")


class _NoPandas:
    """Arrow would import it to ask whether an array is a Series, at a quarter of a job's time."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def run(
    function: str,
    threads: int,
    settings: Mapping[str, object],
    reads: Mapping[str, object],
    inputs: Sequence[str],
    outputs: Mapping[str, str],
) -> None:
    """Call a stage's function on its settings and inputs, and write its outputs.

    The function returns its one output, or has an attribute for each. Or it takes the path.
    """
    os.environ.update(dict.fromkeys(THREAD_LIMITS, str(threads)))
    stage = resolve_name(f"wordaxes.{function}")
    places = {name: _draft(path) if listed_by(path) else path for name, path in outputs.items()}
    taken = inspect.signature(stage, eval_str=True).parameters
    typed = {
        name: msgspec.convert(value, taken[name].annotation) for name, value in settings.items()
    }
    offered = {"threads": threads} | {name: places[name] for name in places.keys() - WRITERS.keys()}
    values = {name: READERS[name](source) for name, source in reads.items()}
    wanted = {name: offered[name] for name in offered if name in taken}
    result = stage(**values, **typed, **wanted)
    for name, path in outputs.items():
        if name in WRITERS:
            WRITERS[name](places[name], getattr(result, name) if len(outputs) > 1 else result)
        listed = _publish(places[name], path) if listed_by(path) else {}
        write_receipt(path, listed, inputs, list(outputs.values()), warnings_so_far())


def _draft(listing: str) -> str:
    """An empty folder to fill. One that is there already is a killed job's."""
    shutil.rmtree(f"{listing}.draft", ignore_errors=True)
    os.makedirs(f"{listing}.draft")
    return f"{listing}.draft"


def _publish(draft: str, listing: str) -> dict[str, str]:
    """Move the files to their folder, in place of those that this job put there the last time."""
    folder, before = str(listed_by(listing)), read_receipt(listing)
    listed = {f"{folder}/{file.name}": file_digest(file) for file in sorted(Path(draft).iterdir())}
    for file, written in before.files.items() if before else ():
        if os.path.isfile(file) and file not in listed and file_digest(file) == written:
            os.remove(file)
    os.makedirs(folder, exist_ok=True)
    for file in listed:
        shutil.move(Path(draft, Path(file).name), file)
    os.rmdir(draft)
    write_json(listing, listed)
    return listed


def main() -> int:
    started = time.monotonic()
    job = json.load(sys.stdin)
    # Imports make many objects and no garbage.
    gc.set_threshold(100_000)
    if job["function"].startswith(_WITHOUT_PANDAS):
        sys.meta_path.insert(0, _NoPandas())
    try:
        open_log(sys.argv[1])
        mark_job_running()
        run(**job)
        # This spares Python a last search for garbage.
        gc.freeze()
    except InputError as error:
        log.error("%s", error, extra={"bad_input": True})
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
    for path in filter(listed_by, job["outputs"].values()):
        shutil.rmtree(f"{path}.draft", ignore_errors=True)
    return 1
