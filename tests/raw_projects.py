"""Projects of raw text in the made-up language, run through the `wordaxes` command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import yaml

import runs
from tiny_stanza import LANGUAGE, sentences, text_of

WORDAXES = Path(sys.executable).with_name("wordaxes")
DOCUMENTS = [" ".join(map(text_of, sentences(60, seed))) for seed in range(1, 9)]
# Three chunks, of three, three and two documents.
SMALL = {
    "corpus": {"files": ["text"], "shard_tokens": 500},
    "parser": {"language": LANGUAGE, "shard_characters": 5000},
    "teachers": {"cbow": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "bpso": {"sizes": [10], "seeds": [1], "training_words": 12, "iterations": 20},
    "vote": {"thresholds": [2]},
    "models": ["SD-vote2"],
}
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
