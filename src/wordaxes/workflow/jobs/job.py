"""Run one job: read its values, call its stage, and write what that gives."""

import inspect
import logging
import os
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import msgspec

from wordaxes.errors import DISK_ADVICE, InputError
from wordaxes.progress import log
from wordaxes.textfiles import file_digest, move_over, write_json
from wordaxes.workflow.jobs.files import READERS, WRITERS
from wordaxes.workflow.jobs.lock import job_running
from wordaxes.workflow.jobs.messages import close_log, open_log, warnings_so_far
from wordaxes.workflow.jobs.paths import listed_by
from wordaxes.workflow.jobs.receipts import read_receipt, write_receipt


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
        move_over(Path(draft, Path(file).name), file)
    os.rmdir(draft)
    write_json(listing, listed)
    return listed


def run_logged(job: Mapping[str, Any], log_file: str) -> bool:
    """Run the job that is so described, and tell whether it went well. Its log says why not."""
    try:
        return _attempt(job, log_file)
    finally:
        close_log()


def peak_megabytes() -> float:
    """Give the most memory that this process has held. Each system counts it in its own way."""
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    with suppress(OSError):
        # Linux's getrusage would include what the parent held when it started this process.
        lines = Path("/proc/self/status").read_bytes().splitlines()
        for line in lines:
            if line.startswith(b"VmHWM:"):
                return int(line.split()[1]) * 1024 / 1e6
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _attempt(job: Mapping[str, Any], log_file: str) -> bool:
    started = time.monotonic()
    try:
        open_log(log_file)
        with job_running():
            run(**job)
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
        seconds = time.monotonic() - started
        log.info("Done in %.1f s, with %.0f MB at most", seconds, peak_megabytes())
        return True
    for path in filter(listed_by, job["outputs"].values()):
        shutil.rmtree(f"{path}.draft", ignore_errors=True)
    return False
