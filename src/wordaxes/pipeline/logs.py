"""The jobs' logs, and the messages in them that a run repeats as its last words."""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordaxes.errors import InputError
from wordaxes.progress import NOTICE, log

FOLDER = Path("logs")
MESSAGES_SHOWN = 10
DISK_ADVICE = "Check the disk's free space and the permissions, and run again."
_INDENT = "\n  "


class _Entries(logging.Formatter):
    """An entry's further lines are indented, so that it can be found again whole."""

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace("\n", _INDENT)


def open_log(path: str) -> None:
    """The terminal also gets progress and warnings. An error is shown when the run ends."""
    logging.addLevelName(NOTICE, "NOTICE")
    file = logging.FileHandler(path, "w", encoding="utf-8", errors="backslashreplace")
    file.setFormatter(_Entries("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S"))
    log_to_terminal()
    log.addHandler(file)


def log_to_terminal() -> None:
    terminal = logging.StreamHandler(sys.stderr)
    terminal.addFilter(lambda record: NOTICE <= record.levelno < logging.ERROR)
    log.handlers = [terminal]
    log.setLevel(logging.INFO)
    log.propagate = False


class RunLogs:
    """The logs that are written after this is made."""

    def __init__(self) -> None:
        self._before = _stamps()

    def show(self, level: str) -> None:
        """Print the entries of a level. Jobs that fail for one cause make one message."""
        written = (path for path, stamp in _stamps().items() if self._before.get(path) != stamp)
        entry = re.compile(rf"^\S+ {level} (.*(?:{_INDENT}.*)*)", re.MULTILINE)
        found = (each for path in written for each in entry.findall(path.read_text("utf-8")))
        messages = list(dict.fromkeys(each.replace(_INDENT, "\n") for each in found))
        for message in messages[:MESSAGES_SHOWN]:
            print(f"\n{level.capitalize()}: {message}\n", file=sys.stderr)
        if len(messages) > MESSAGES_SHOWN:
            print(f"{len(messages) - MESSAGES_SHOWN:,} more are in {FOLDER}/.", file=sys.stderr)


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    """Snakemake would show the exception with a line of a rule file, which helps no user."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error}\n{DISK_ADVICE}")


def _stamps() -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in sorted(FOLDER.rglob("*.log"))}
