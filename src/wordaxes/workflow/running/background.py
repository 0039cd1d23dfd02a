"""A run that a page starts. It has a session of its own, so that it outlives the server."""

import fcntl
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from wordaxes.textfiles import read_json, replace_json
from wordaxes.workflow.jobs.lock import is_claimed, is_locked
from wordaxes.workflow.jobs.paths import CONFIG, RECORD, REPORT, STATE
from wordaxes.workflow.running.outlook import OUTLOOK

SECONDS_TO_STOP, CHARACTERS_QUOTED = 10, 2_000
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
        # The lock is held for as long as the process lives whose machine and number it gives.
        self._lock = own / "lock"
        self._ending, self._failure = own / "ending.json", own / "failure.json"
        self._outlook, self._output = own / "outlook.json", own / "output.txt"

    def status(self) -> Status:
        with self._turn:
            if is_locked(self._lock):
                return Status("at work", "", self._process() is not None, _read(self._outlook))
        if is_claimed(self._folder):
            return Status("at work")
        if _date(self._ending) > max(_date(self._folder / file) for file in (REPORT, RECORD)):
            return Status(*read_json(self._ending))
        if (self._folder / REPORT).exists():
            return Status("done")
        return Status("stopped" if (self._folder / "results").exists() else "not begun")

    def start(self) -> None:
        """Unless one is at work."""
        self._lock.parent.mkdir(parents=True, exist_ok=True)
        with self._turn, open(self._lock, "a", encoding="utf-8") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return
            if is_claimed(self._folder):
                return
            lock.truncate(0)
            self._outlook.unlink(missing_ok=True)
            # A run that is killed leaves no word, so this is what stands then.
            replace_json(self._ending, ["stopped"])
            command = [sys.executable, "-P", "-m", __name__, str(self._home), str(self._folder)]
            apart: Any = {"start_new_session": True, "pass_fds": [lock.fileno()]}
            silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
            process = subprocess.Popen(command, **apart, **silent)
            lock.write(f"{socket.gethostname()} {process.pid}")
        threading.Thread(target=process.wait, daemon=True).start()

    def stop(self) -> None:
        """The workflow keeps what is finished, and trusts nothing else, so a kill does no harm."""
        with self._turn, suppress(ProcessLookupError):
            if not is_locked(self._lock) or (process := self._process()) is None:
                return
            os.killpg(process, signal.SIGKILL)
        end = time.monotonic() + SECONDS_TO_STOP
        while self.status().state == "at work" and time.monotonic() < end:
            time.sleep(0.05)

    def supervise(self) -> None:
        """Run the workflow, and again if the config was changed meanwhile."""
        while True:
            begun_with = _date(self._home / CONFIG)
            self._failure.unlink(missing_ok=True)
            runner = "wordaxes.workflow.running.runner"
            command = [sys.executable, "-P", "-m", runner, str(self._failure), str(self._home)]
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

    def _process(self) -> int | None:
        machine, _, number = self._lock.read_text(encoding="utf-8").rpartition(" ")
        return int(number) if machine == socket.gethostname() else None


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
