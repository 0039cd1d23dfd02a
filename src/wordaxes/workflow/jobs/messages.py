"""What jobs have to say. Each writes its log for people, and a report for the run to pass on."""

import logging
import os
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from wordaxes.corpus.tokens.files import files_under
from wordaxes.errors import DISK_ADVICE, InputError
from wordaxes.portable import relative
from wordaxes.progress import NOTICE, log
from wordaxes.textfiles import read_json, replace_json
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.workflow.jobs.paths import DESCRIPTIONS, MODEL, STATE, of_model

# It is set when the run shows the jobs' progress itself.
WATCHED = "WORDAXES_WATCHED"
MESSAGES_SHOWN = 10
_SHAPING_AXES = ("split_text", "pool_words", "learn_axes", "select_contexts", "count_votes")
_REPORTS = f"{STATE}/reports"


class _Report(logging.Handler):
    def __init__(self, path: str) -> None:
        super().__init__(NOTICE)
        self._path = path
        self.said: dict[str, Any] = {"done": 0, "WARNING": [], "ERROR": []}

    def emit(self, record: logging.LogRecord) -> None:
        self.said["done"] = getattr(record, "done", self.said["done"])
        self.said["bad_input"] = hasattr(record, "bad_input")
        self.said.get(record.levelname, []).append(self.format(record))
        try:
            replace_json(self._path, self.said)
        except OSError:
            print(f"{record.levelname.capitalize()}: {self.format(record)}", file=sys.stderr)


def open_log(path: str) -> None:
    logging.addLevelName(NOTICE, "NOTICE")
    # A full disk is no reason to print a traceback for each line.
    logging.raiseExceptions = False
    log_to_terminal(errors=False, progress=WATCHED not in os.environ)
    log.addHandler(_Report(f"{_REPORTS}/{path}"))
    file = logging.FileHandler(path, "w", encoding="utf-8", errors="backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%H:%M:%S"))
    log.addHandler(file)


def close_log() -> None:
    for handler in log.handlers:
        with suppress(OSError):
            handler.close()
    log.handlers = []


def warnings_so_far() -> list[str]:
    """Those of the job that this process runs."""
    reports = (handler for handler in log.handlers if isinstance(handler, _Report))
    return [warning for report in reports for warning in report.said["WARNING"]]


def log_to_terminal(errors: bool = True, progress: bool = True) -> None:
    """A job's warnings and errors wait for the end of the run, where they will be seen."""
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(NOTICE)
    terminal.addFilter(lambda record: errors or record.levelno == NOTICE)
    terminal.addFilter(lambda record: progress or not hasattr(record, "done"))
    log.handlers, log.propagate = [terminal], False
    log.setLevel(logging.INFO)


def forget_reports() -> None:
    for folder in (_REPORTS, DESCRIPTIONS):
        shutil.rmtree(folder, ignore_errors=True)


def report_of(log_file: str) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(read_json(f"{_REPORTS}/{log_file}"))
    return {}


def reports() -> list[dict[str, Any]]:
    return [report_of(relative(file, _REPORTS)) for file in sorted(files_under(_REPORTS))]


def show_messages(level: str) -> None:
    """Jobs that fail for one cause make one message."""
    messages = list(dict.fromkeys(text for said in reports() for text in said.get(level, ())))
    for message in messages[:MESSAGES_SHOWN]:
        print(f"\n{level.capitalize()}: {message}\n", file=sys.stderr)
    if len(messages) > MESSAGES_SHOWN:
        print(f"{len(messages) - MESSAGES_SHOWN:,} more are in logs/.", file=sys.stderr)


def warn_of_new_axes(models: Sequence[ModelName], rules_due: Collection[str]) -> None:
    """Say so before any job starts. What follows a new split of the text is not yet known."""
    if models and any(rule in rules_due for rule in _SHAPING_AXES):
        log.log(
            NOTICE,
            "This run may replace the axes of %s, and findings on the old ones could then not be "
            "compared with new ones. To keep them, stop it with Ctrl-C and set axes: {from: %s}. "
            "If it does replace them, it keeps a copy of the model.",
            ", ".join(map(str, models)),
            of_model(MODEL, models[0]),
        )


class RunRefused(SystemExit):
    """It ends Snakemake with the message alone, not with a line of a rule file."""


@contextmanager
def exit_on_bad_input() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise RunRefused(f"Error: {error}") from error
    except OSError as error:
        raise RunRefused(f"Error: {error}\n{DISK_ADVICE}") from error
