from dataclasses import dataclass
from pathlib import Path

import pytest

import runs
from corpora import made_up_sentences, write_made_up_pairs, write_vertical

# Names that a shell, a format string or a glob would each take for their own.
FILES = ["text/it's $(a) `b`.vert", 'text/{c-1} [d] "é";.vert']
SMALL = {
    "corpus": {"files": ["text"], "shard_tokens": 2000},
    "vocabulary": {"contexts": 100},
    "teachers": {"cbow": {"dimensions": 12, "sample": 0, "deterministic": True}},
    "bpso": {"sizes": [20], "seeds": [1, 2], "training_words": 40, "iterations": 40},
    "vote": {"thresholds": [2, 3]},
    "evaluation": {"benchmarks": [{"name": "MEN", "file": "pairs.txt"}]},
    "models": ["SD-vote2", "DD-frequent10"],
}


@dataclass
class Project:
    folder: Path
    sentences: list

    def config(self, changes):
        return runs.changed(SMALL, changes)

    def run(self, changes, *arguments):
        return runs.snakemake(self.folder, self.config(changes), *arguments)

    def finish(self, changes, *arguments):
        run = self.run(changes, *arguments)
        assert run.returncode == 0, run.stdout
        return run.stdout

    def would_run(self, changes, environment=None):
        return runs.would_run(self.folder, self.config(changes), environment)

    def read(self, path):
        return (self.folder / "results" / path).read_text(encoding="utf-8")


def make_project(folder):
    """Two files, which make two batches and two shares. The first file is in both shares."""
    sentences = made_up_sentences(1500)
    write_vertical(folder / FILES[0], sentences[:1200])
    write_vertical(folder / FILES[1], sentences[1200:])
    write_made_up_pairs(folder / "pairs.txt")
    return Project(folder, sentences)


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "my projéct")


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole run, which tests must leave as it is."""
    project = make_project(tmp_path_factory.mktemp("whole") / "my projéct")
    project.finish({})
    return project
