"""A quiet run: in place of Snakemake's messages, the stages' progress and then the results.

Snakemake's own log, in .snakemake/log/, still gets everything.
"""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import chdir, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import snakemake.workflow
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from wordaxes.errors import DISK_ADVICE
from wordaxes.portable import command_of, relative, slashed
from wordaxes.textfiles import read_json, replace_json
from wordaxes.workflow.jobs import messages, paths
from wordaxes.workflow.running.background import OUTLOOK
from wordaxes.workflow.running.outlook import outlook_of
from wordaxes.workflow.running.stages import Stages

SECONDS_BETWEEN_LINES = 10
# The word in the query to try is the noun at this rank of frequency.
EXAMPLE_RANK = 100


class Watcher:
    def __init__(self) -> None:
        self._stages, self._started = Stages(), time.monotonic()
        self._held: list[logging.LogRecord] = []
        self._terminal: logging.Handler | None = None
        self._home, self._was_stopped = os.getcwd(), False
        # These are set once Snakemake starts on its jobs.
        self._workflow: Any = None
        self._folder, self._worked = "", False
        self._lock, self._over = threading.Lock(), threading.Event()

    def __enter__(self) -> "Watcher":
        os.environ[messages.WATCHED] = "1"
        logger.addFilter(self._see)
        self._on_ctrl_c = signal.getsignal(signal.SIGINT)
        if callable(self._on_ctrl_c):
            signal.signal(signal.SIGINT, self._stop)
        threading.Thread(target=self._tick, daemon=True).start()
        if path := os.environ.get(OUTLOOK):
            threading.Thread(target=self._keep_outlook, args=[path], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._over.set()
        logger.removeFilter(self._see)
        signal.signal(signal.SIGINT, self._on_ctrl_c)
        del os.environ[messages.WATCHED]

    def conclude(self, went_well: bool, targets: Sequence[str], ending: bool) -> None:
        if self._was_stopped:
            raise KeyboardInterrupt
        with chdir(self._folder or "."):
            if not self._workflow:
                self._replay(self._held)
            elif not went_well:
                self._explain()
            else:
                if not self._worked:
                    self._say("Nothing to be done: the results are up to date.")
                if ending and set(targets) <= {"all"}:
                    print("", *self._results(), sep="\n", flush=True)

    def _stop(self, *_: object) -> None:
        """Snakemake catches the interrupt, and goes on to report the jobs as failed."""
        self._was_stopped = True
        raise KeyboardInterrupt

    def _see(self, record: Any) -> bool:
        if self._terminal is None:
            self._terminal = next(h for h in logger.handlers if h.name == "DefaultStreamHandler")
            self._terminal.addFilter(self._hold_back)
        event, now = getattr(record, "event", None), time.monotonic()
        with self._lock:
            if event == LogEvent.WORKFLOW_STARTED:
                self._workflow, self._folder = snakemake.workflow.workflow, os.getcwd()
            elif event == LogEvent.JOB_INFO:
                jobs = self._workflow.dag.needrun_jobs(exclude_finished=False)
                self._stages.plan(job.rule.name for job in jobs)
                self._stages.start(record.jobid, record.rule_name, record.log, now)
                self._worked = True
            elif event == LogEvent.JOB_ERROR:
                self._stages.drop(record.jobid)
            elif event == LogEvent.JOB_FINISHED:
                self._say(*self._stages.finish(record.job_id, now))
        return True

    def _hold_back(self, record: logging.LogRecord) -> bool:
        is_early = record.levelno < logging.WARNING and not self._workflow
        if is_early or record.levelno > logging.WARNING:
            self._held.append(record)
        return record.levelno == logging.WARNING

    def _tick(self) -> None:
        """The lines come further apart as the run goes on. A stage that stood still has none."""
        said: list[str] = []
        while not self._over.wait(max(SECONDS_BETWEEN_LINES, self._elapsed() / 10)):
            with self._lock:
                lines = list(self._stages.lines(_done_in, time.monotonic()))
                self._say(*(line for line in lines if line.partition(",")[0] not in said))
                said = [line.partition(",")[0] for line in lines]

    def _keep_outlook(self, path: str) -> None:
        while not self._over.wait(1):
            with self._lock:
                stages = list(self._stages.standings(_done_in, time.monotonic()))
            if stages and (experiment := self._workflow.globals["experiment"]):
                is_of_themes = not experiment.plan.paper and {*experiment.factored} >= {
                    *experiment.teachers
                }
                size = experiment.corpus.tokens, self._workflow.cores
                with suppress(OSError):
                    replace_json(path, outlook_of(stages, *size, is_of_themes))

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(timedelta(seconds=round(self._elapsed())), line, sep="  ", file=sys.stderr)

    def _replay(self, records: Sequence[logging.LogRecord]) -> None:
        for record in records:
            if self._terminal:
                print(self._terminal.format(record), file=sys.stderr)

    def _explain(self) -> None:
        """What has not been said by a job that failed."""
        errors: list[Any] = [record for record in self._held if record.levelno >= logging.ERROR]
        failed = [record for record in errors if getattr(record, "event", "") == LogEvent.JOB_ERROR]
        said = self._worked and any(report.get("ERROR") for report in messages.reports())
        if full := any("No space left on device" in error.getMessage() for error in errors):
            print(f"Error: The disk is full.\n{DISK_ADVICE}", file=sys.stderr)
        elif not failed:
            self._replay(errors)
        if failed and not said and not full:
            print(
                f"Error: The job {failed[0].rule_name} ended without a word. It may have been "
                "killed for want of memory or time.\nRun again with fewer --cores, or see "
                f"{self._shown('.snakemake/log')}/ for what Snakemake knows.",
                file=sys.stderr,
            )

    def _results(self) -> Iterator[str]:
        experiment = self._workflow.globals["experiment"]
        names = experiment.models if experiment else []
        if experiment:
            yield Path("results/summary.txt").read_text(encoding="utf-8")
        yield "Open in a browser:"
        yield f"  {self._shown('results/report.html')}"
        for scope in experiment.scopes if experiment else ():
            yield from (f"  {self._shown(paths.of_model(paths.EXPLORER, n, scope))}" for n in names)
        if experiment and experiment.studies:
            yield "\nThe studies, each with its page, table and plots:"
            for study in experiment.studies:
                yield f"  {self._shown(paths.STUDY.format(study=study))}/"
        for model in (paths.model_folder(name) for name in names[:1]):
            words = read_json(f"{model}/words.json")["words"]
            word = ([noun for noun in words if noun.endswith("-n")] or words)[:EXAMPLE_RANK][-1]
            folder = self._shown("").rstrip("/")
            place = [] if self._folder == self._home else ["--directory", folder]
            choice = ["--model", os.path.basename(model)] if len(names) > 1 else []
            words = ["--", word] if word.startswith("-") else [word]
            yield f"\nTry:\n  {command_of(['wordaxes', 'serve', *place])}"
            yield f"  {command_of(['wordaxes', 'explain', *place, *choice, *words])}"

    def _shown(self, path: str) -> str:
        """The path as it is seen from where the command was given."""
        whole = os.path.join(self._folder, path)
        return min(slashed(whole), relative(whole, self._home), key=len)


def _done_in(log: str) -> float:
    return float(messages.report_of(log).get("done", 0))
