"""Projects of raw text in the made-up language, run through the `wordaxes` command."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import yaml

import runs
from corpora import TESTS
from tiny_stanza import LANGUAGE, sentences, text_of

WORDAXES = Path(sys.executable).with_name("wordaxes")
DOCUMENTS = [" ".join(map(text_of, sentences(60, seed))) for seed in range(1, 9)]
# Three chunks, of three, three and two documents.
SMALL = {
    "corpus": {"files": ["text"], "shard_tokens": 500},
    "parser": {"name": "stanza", "language": LANGUAGE, "shard_characters": 5000},
    "teachers": {"cbow": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "bpso": {"sizes": [10], "seeds": [1], "training_words": 12, "iterations": 20},
    "vote": {"thresholds": [2]},
    "models": ["SD-vote2"],
}
QUICK = {"parser.quick": True, "parser.sample_tokens": 900, "models": ["SD-themes"], "paper": False}
MATRICES = ["results/matrices/SD.counts.npz", "results/matrices/DD.counts.npz"]


def make(folder, changes):
    (folder / "text").mkdir(parents=True)
    for number, text in enumerate(DOCUMENTS):
        (folder / f"text/{number}.txt").write_text(text)
    configure(folder, changes)
    return folder


def configure(folder, changes):
    (folder / "config.yaml").write_text(yaml.safe_dump(runs.changed(SMALL, changes)))


def finish(folder, *arguments, command=(WORDAXES, "run", "--cores", "2"), environment=None):
    run = subprocess.run(
        [*command, *arguments],
        cwd=folder,
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
        check=False,
    )
    assert run.returncode == 0, run.stdout
    return run.stdout


def counts(folder):
    """Every cell of both matrices."""
    targets = folder / "results/vocabulary/targets.tsv"
    cells = {matrix: runs.cells(folder / matrix, targets) for matrix in MATRICES}
    return {(matrix, *cell): value for matrix in cells for cell, value in cells[matrix].items()}


def masks(folder):
    files = sorted(folder.glob("results/bpso/**/*.json"))
    return {file.relative_to(folder): json.loads(file.read_text())["words"] for file in files}


def parses(folder):
    return {
        file.name: file.stat().st_mtime_ns for file in folder.glob("results/parses/*/*.parquet")
    }


def start(folder, flags=("--verbose",), environment=None):
    return subprocess.Popen(
        [WORDAXES, "run", "--cores", "2", *flags],
        cwd=folder,
        env=os.environ | (environment or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )


def kill_during(rule, folder, kill=os.killpg):
    """Kill a run once a job of the rule has finished and another has begun.

    Returns the date of each finished job's log.
    """
    seen, stalling = "", {"PYTHONPATH": str(TESTS / "stalling"), "STALLED_RULE": rule}
    with start(folder, environment=stalling) as run:
        for line in run.stdout:
            seen += line
            if re.search(rf"\(Rule: {rule}\).*rule {rule}:.*resources:", seen, re.DOTALL):
                time.sleep(0.2)
                kill(run.pid, signal.SIGKILL)
                break
    assert run.returncode == -signal.SIGKILL, seen
    logs = re.findall(r"log: (.*)\n +jobid: (\d+)", seen)
    finished = [file for file, job in logs if f"Finished jobid: {job} " in seen]
    return {file: (folder / file).stat().st_mtime_ns for file in finished}
