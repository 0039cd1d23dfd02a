"""Projects that earlier releases made."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile

import numpy as np
import pandas as pd
import pytest

import wordaxes
from wordaxes.cli.main import main
from wordaxes.server.app import App
from wordaxes.server.project import ServedProject

import answers as every
import raw_projects
import runs
from corpora import ROOT, TESTS
from planning import save


def checked_out(commit, tmp_path):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"this checkout lacks commit {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "code", filter="data")
    return tmp_path / "code"


def run_by(commit, folder, parsed):
    """Have an earlier release run a project, with the parses of another."""
    released = checked_out(commit, folder.parent)
    shutil.copytree(parsed / "results/parses", folder / "results/parses")
    command = [sys.executable, "-m", "snakemake", "--snakefile", released / "Snakefile", "-c2"]
    path = {"PYTHONPATH": str(released / "src")}
    return raw_projects.finish(folder, command=command, environment=path)


def answers(folder):
    model = wordaxes.load(folder / "results/models/SD-vote2")
    word = model.axis(axis := model.axes.axis[0]).word[0]
    found = model.evidence(word, axis, top=None)
    assert len(found.sentences) > 0
    scores = pd.read_csv(folder / "results/tables/scores.tsv", sep="\t")
    # Its shards don't say where the text had spaces.
    sentences = found.sentences.drop(columns="quotation")
    tables = model.to_pandas(), sentences, model.documents, scores
    return [each.to_json() for each in tables], {
        cell: round(n, 9) for cell, n in raw_projects.counts(folder).items()
    }


@pytest.mark.parametrize("commit", ["4621f17", "103ccb1"])
def test_it_opens_and_is_brought_up_to_date_with_no_parsing(
    tmp_path, commit, stanza_folder, local_run
):
    folder = raw_projects.make(tmp_path / "old", {"parser.model": str(stanza_folder)})
    said = run_by(commit, folder, local_run)
    # Both releases give the text the same names, or it would have parsed some.
    assert "label_parses" in said
    assert "parse_text" not in said
    assert answers(folder) == answers(local_run)
    client = App(ServedProject(folder), bool).test_client()
    assert "<mark>" in client.get("/concordance?word=gata").text

    parses = raw_projects.parses(folder)
    mine = [save(folder / f"results/{name}/mine.txt", "Mine") for name in ("text", "counts")]
    run = runs.snakemake(folder, None)
    assert (run.returncode, "parse_text" in run.stdout) == (0, False), run.stdout
    assert main(["clean", "--directory", str(folder), "--yes"]) == 0
    assert raw_projects.parses(folder) == parses
    assert answers(folder) == answers(local_run)
    assert all(map(os.path.exists, mine))


def test_names_and_studies_stay_on_their_themes(tmp_path, stanza_folder, local_run):
    words = wordaxes.load_corpus(local_run).words
    vectors = np.random.default_rng(0).normal(size=(len(words), 6)).round(2)
    lines = (
        " ".join([word[:-2], *map(str, row)]) for word, row in zip(words, vectors, strict=True)
    )
    changes = {"parser.model": str(stanza_folder), "paper": False, "models": ["SD-themes"]}
    changes |= {"background": "background.txt", "axes.rename": {words[0]: "Mine|Ours"}}
    changes["studies.of-a-theme"] = {"query": "concordance", "word": f"theme:{words[-1]}"}
    folder = raw_projects.make(tmp_path / "old", changes)
    save(folder / "background.txt", "\n".join(lines))
    run_by("294a33a", folder, local_run)

    def state():
        axes = wordaxes.load(folder / "results/models/SD-themes").axes
        lines = pd.read_csv(folder / "results/studies/of-a-theme/table.csv")
        return axes[["label", "members"]].to_dict(), lines[["left", "node"]].to_dict()

    before, parses = state(), raw_projects.parses(folder)
    assert "Mine|Ours" in before[0]["label"].values()
    run = runs.snakemake(folder, None)
    assert (run.returncode, "parse_text" in run.stdout) == (0, False), run.stdout
    assert (state(), raw_projects.parses(folder)) == (before, parses)
    assert runs.would_run(folder, None) == {}


@pytest.mark.parametrize("model", ["SD-themes9", "DD-frequent40"])
def test_every_answer_is_that_of_the_last_release_but_for_its_tests(tmp_path, stored, model):
    asked = [str(stored / "models" / model), "year=1950..1979", "year=1980..2009"]
    asked += ["c0", "a2", "b3", "f5"]
    released = {"PYTHONPATH": str(checked_out("103ccb1", tmp_path) / "src")}
    command = [sys.executable, TESTS / "answers.py", *asked]
    before = json.loads(subprocess.check_output(command, env=os.environ | released))
    assert sum(answer not in ("refused", 1) for answer in before.values()) > 60
    assert list(every.differences(*every.without_tests(every.answers(*asked), before))) == []
