"""A run that a page starts. It has a session of its own, so that it outlives the server."""

import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import psutil
from filelock import FileLock

from wordaxes.textfiles import read_json, replace_json
from wordaxes.workflow.jobs.lock import is_claimed
from wordaxes.workflow.jobs.paths import CONFIG, RECORD, REPORT, STATE, listing

# The variable that names the file in which a run is to keep its outlook.
OUTLOOK = "WORDAXES_OUTLOOK"
# The variable by which the processes of one run are known.
MARK, ROUNDS_OF_KILLING = "WORDAXES_RUN", 20
# What keeps a process from ending with its terminal. Each system passes over the other's option.
_APART: dict[str, Any] = {"start_new_session": True}
_APART["creationflags"] = getattr(subprocess, "CREATE_NO_WINDOW", 0)
SECONDS_TO_STOP, CHARACTERS_QUOTED = 10, 2_000
_PYTHON = [sys.executable, "-P", "-X", "utf8", "-m"]
State = Literal["not begun", "at work", "stopped", "failed", "done"]


class Status(NamedTuple):
    state: State
    # Why it failed.
    message: str = ""
    # Whether this machine's pages started it, and so can stop it.
    is_own: bool = False
    # As `outlook.py` writes it.
    outlook: dict[str, Any] | None = None


class BackgroundRun:
    def __init__(self, home: Path, folder: Path) -> None:
        """`home` has the config, and `folder` the results. They differ by any `workdir`."""
        self._home, self._folder, self._turn = home, folder, threading.RLock()
        own = folder / STATE / "background"
        # The number of the process, and the mark that it and its jobs have.
        self._identity, self._lock = own / "process.json", own / "start.lock"
        self._ending, self._failure = own / "ending.json", own / "failure.json"
        self._outlook, self._output = own / "outlook.json", own / "output.txt"

    def status(self) -> Status:
        with self._turn:
            if self._process():
                return Status("at work", "", True, _read(self._outlook))
        if is_claimed(self._folder):
            return Status("at work")
        if _date(self._ending) > max(_date(self._folder / file) for file in (REPORT, RECORD)):
            return Status(*read_json(self._ending))
        if (self._folder / REPORT).exists():
            return Status("done")
        return Status("stopped" if (self._folder / "results").exists() else "not begun")

    def has_new_model(self) -> bool:
        """Tell whether the run that was started last has written a model."""
        listings = (self._folder / listing("results/models/*")).parent.glob("*.json")
        return any(_date(file) > _date(self._ending) for file in listings)

    def start(self) -> None:
        """Start a run, unless one is at work."""
        with self._turn, FileLock(self._lock):
            if self._process() or is_claimed(self._folder):
                return
            self._outlook.unlink(missing_ok=True)
            # A run that is killed leaves no word, so this is what stands then.
            replace_json(self._ending, ["stopped"])
            command = [*_PYTHON, __name__, str(self._home), str(self._folder)]
            marked = os.environ | {MARK: (mark := secrets.token_hex(8))}
            silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
            process = subprocess.Popen(command, env=marked, **_APART, **silent)
            replace_json(self._identity, [process.pid, mark])
        threading.Thread(target=process.wait, daemon=True).start()

    def stop(self) -> None:
        """The workflow keeps what is finished, and trusts nothing else, so a kill does no harm."""
        with self._turn:
            if process := self._process():
                _kill_marked(_read(self._identity)[1])
        end = time.monotonic() + SECONDS_TO_STOP
        while process and self.status().state == "at work" and time.monotonic() < end:
            time.sleep(0.05)

    def supervise(self) -> None:
        """Run the workflow, and again if the config was changed meanwhile."""
        while True:
            begun_with = _date(self._home / CONFIG)
            self._failure.unlink(missing_ok=True)
            runner = "wordaxes.workflow.running.runner"
            command = [*_PYTHON, runner, str(self._failure), str(self._home)]
            with open(self._output, "wb") as output:
                environment = os.environ | {OUTLOOK: str(self._outlook)}
                run = subprocess.run(command, stdout=output, stderr=output, env=environment)
            if _date(self._home / CONFIG) == begun_with:
                break
        replace_json(self._ending, ["failed", self._cause()] if run.returncode else ["done"])

    def _cause(self) -> str:
        _, message = _read(self._failure) or (False, "")
        said = self._output.read_text(encoding="utf-8", errors="replace")[-CHARACTERS_QUOTED:]
        silence = "The run ended without a word. It may have been killed for want of memory."
        return message or (said.rpartition("Error: ")[2] if "Error" in said else silence).strip()

    def _process(self) -> psutil.Process | None:
        """Find the run among this machine's processes, whatever the machine is called now."""
        identity = _read(self._identity)
        return _marked(*identity) if identity else None


def _kill_marked(mark: str) -> None:
    """Kill all of a run's processes, and again if one has started another meanwhile."""
    for _ in range(ROUNDS_OF_KILLING):
        marked = [process for number in psutil.pids() if (process := _marked(number, mark))]
        for process in marked:
            with suppress(psutil.Error, OSError):
                process.kill()
        if not marked:
            return


def _marked(number: int, mark: str) -> psutil.Process | None:
    with suppress(psutil.Error, OSError):
        if (process := psutil.Process(number)).environ().get(MARK) == mark:
            return process
    return None


def _date(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _read(path: Path) -> Any:
    with suppress(OSError):
        return read_json(path)
    return None


if __name__ == "__main__":
    BackgroundRun(*map(Path, sys.argv[1:])).supervise()
