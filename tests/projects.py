"""A project of parsed text, with the paper's experiment at a small size."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import runs
from corpora import made_up_sentences, write_made_up_pairs, write_vertical

# Names that a shell, a format string or a glob would each take for their own.
FILES = ["text/it's $(a) `b`.vert", 'text/{draft} <x> {c-1} [d] "é";.vert']
PAIRS = "pairs {a} <b>.txt"
SENTENCES = made_up_sentences(1500)
SMALL = {
    "corpus": {"files": ["text"], "shard_tokens": 2000},
    "vocabulary": {"contexts": 100},
    "teachers": {"cbow": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "bpso": {"sizes": [20], "seeds": [1, 2], "training_words": 40, "iterations": 40},
    "vote": {"thresholds": [2, 3]},
    "evaluation": {"benchmarks": [{"name": "MEN", "file": PAIRS}]},
    "models": ["SD-vote2", "DD-frequent10"],
}


@dataclass
class Project:
    folder: Path
    sentences = SENTENCES

    def config(self, changes):
        return runs.changed(SMALL, changes)

    def run(self, changes, *arguments):
        return runs.snakemake(self.folder, self.config(changes), *arguments)

    def finish(self, changes, *arguments):
        run = self.run(changes, *arguments)
        assert run.returncode == 0, run.stdout
        return run.stdout

    def would_run(self, changes, *targets, environment=None):
        return runs.would_run(self.folder, self.config(changes), *targets, environment=environment)

    def copy(self, folder):
        """Another test's dry run may be writing its notes there meanwhile."""
        drafts = shutil.ignore_patterns(".*.draft")
        return Project(shutil.copytree(self.folder, folder, ignore=drafts))

    def read(self, path):
        return (self.folder / "results" / path).read_text(encoding="utf-8")


def edit_unseen(file, old, new):
    """Change a file, and keep its size and its date."""
    before, text = file.stat(), file.read_text(encoding="utf-8")
    assert old in text
    assert len(old) == len(new)
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def make_project(folder):
    """Two files, which make two batches and two groups of shards. The first is in both."""
    write_vertical(folder / FILES[0], SENTENCES[:1200])
    write_vertical(folder / FILES[1], SENTENCES[1200:])
    write_made_up_pairs(folder / PAIRS)
    return Project(folder)
