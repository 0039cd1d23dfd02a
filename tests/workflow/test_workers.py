"""Jobs that take turns in a process give what they would each in their own."""

import os
import signal
import threading
import time
from pathlib import Path

import psutil

from wordaxes.workflow.jobs.workers import MOST_MEGABYTES, Workers

# These hold the time of the run.
DATED = ("provenance.json", "model.json", "report.html", "last-run.json")


def test_the_results_are_the_same_bytes_as_with_a_process_for_each_job(project, tmp_path):
    changes = {"paper": False, "models": ["SD-themes9"], "teachers.svd.dimensions": 8}
    changes["corpus.shard_tokens"] = 10**6
    cold = project.copy(tmp_path / "cold")
    project.finish(changes)
    cold.finish(changes, "--executor", "local")

    def contents(folder):
        files = (own for own in (folder / "results").rglob("*.*") if own.name not in DATED)
        return {
            own.relative_to(folder): own.read_bytes()
            for own in files
            if own.is_file() and "listings" not in own.parts
        }

    warm, apart = contents(project.folder), contents(cold.folder)
    assert len(warm) > 30
    assert [file for file in warm | apart if warm.get(file) != apart.get(file)] == []


def test_a_job_that_is_killed_harms_no_other(here):
    def job(votes):
        stage = {"function": "vectors.selection.vote:list_chosen", "settings": {"threshold": 1}}
        files = {"reads": {"votes": votes}, "inputs": [], "outputs": {"votes": f"{votes}.chosen"}}
        return stage | files | {"threads": 1}

    def started():
        return {
            own.pid
            for own in psutil.Process().children()
            if own.status() != "zombie" and "--serve" in own.cmdline()
        }

    Path("votes").write_text("word\tvotes\tcount\na-n\t2\t3\n")
    os.mkfifo("endless")
    workers, before, outcomes = Workers(), started(), []
    # What its parent holds is not counted against a worker, which would then be let go.
    held = b"x" * (MOST_MEGABYTES * 10**6)
    assert workers.run(job("votes"), "first.log")
    del held
    (first,) = started() - before
    waiting = threading.Thread(target=lambda: outcomes.append(workers.run(job("endless"), "b.log")))
    waiting.start()
    while not Path("b.log").exists():
        time.sleep(0.01)
    assert started() - before == {first}
    os.kill(first, signal.SIGKILL)
    waiting.join()
    assert (outcomes, workers.run(job("votes"), "last.log")) == ([False], True)
    workers.dismiss()
    assert started() == before
