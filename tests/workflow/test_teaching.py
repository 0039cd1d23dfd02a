"""A background, and a corpus that grows on the axes that it had."""

import shutil

import numpy as np
import pytest

import wordaxes
from wordaxes.analysis.questions.subject import Subject
from wordaxes.corpus.parsing import fetch
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.running import train

import runs
from corpora import TOPICS, WORDS_PER_TOPIC, made_up_sentences, write_vertical

MODEL = "results/models/SD-themes"
OLD = {"year": "..1969"}
CONFIG = {
    "corpus": {"files": ["text"]},
    "counting": {"matrices": ["SD"]},
    "background": "general.txt",
    "paper": False,
    "evaluation": {"benchmarks": []},
    "models": ["SD-themes", "SD-frequent20"],
    "axes": {"rename": {"e2": "Mine"}},
}


def add_documents(folder, years, respelled=()):
    for year in years:
        sentences = made_up_sentences(40, year)
        sentences = [[(dict(respelled).get(w, w), head) for w, head in own] for own in sentences]
        write_vertical(folder / f"text/{year}.vert", sentences)


def finish(folder, changes=None, *targets):
    run = runs.snakemake(folder, runs.changed(CONFIG, changes or {}), *targets)
    assert run.returncode == 0, run.stdout
    return run.stdout


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder, random = tmp_path_factory.mktemp("teaching") / "first", np.random.default_rng(1)
    add_documents(folder, range(1950, 1970))
    lines = (
        f"{'abcdef'[topic]}{rank} "
        f"{' '.join(map(str, np.eye(20)[topic] + random.normal(0, 0.1, 20)))}"
        for topic in range(TOPICS)
        for rank in range(1, WORDS_PER_TOPIC)
    )
    (folder / "general.txt").write_text("\n".join(lines))
    assert "may replace" not in finish(folder, None, MODEL)
    return folder


@pytest.fixture
def grown(first, tmp_path):
    folder = shutil.copytree(first, tmp_path / "grown")
    add_documents(folder, range(1970, 1980), {"d0-n": "c0-n", "a3-v": "new-n"})
    return folder


def counts_in_old_documents(folder):
    subject = Subject(StoredModel(str(folder / MODEL)))
    old, rows = subject.collection.part(OLD), subject.model.rows
    words = sorted(rows.keys() - {"new-n"})
    return np.vstack([subject.counter.by_document(old, [rows[word]]).counts for word in words])


def test_a_background_teaches_the_themes_and_leaves_the_values_counts(first):
    model = wordaxes.load(first / MODEL)
    assert model.provenance["background"] == {"name": "general.txt"}
    assert "a0-n\t" in (first / "results/vocabulary/own-terms.tsv").read_text()
    assert model.neighbours("a0", top=3).word.str.startswith("a").all()
    evidence = model.evidence("c2", model.explain("c2").axis[0], top=None)
    assert evidence.sentences.weight.sum() == pytest.approx(evidence.count)


def test_the_report_names_the_background(first, tmp_path):
    finish(folder := shutil.copytree(first, tmp_path / "whole"))
    for name in ("report.html", "summary.txt"):
        assert "with the help of a background" in (folder / "results" / name).read_text()


def test_a_grown_corpus_keeps_its_labels_and_its_old_documents_their_counts(first, grown):
    kept = {"axes.from": MODEL}
    said = finish(grown, kept, MODEL)
    assert ("may replace" in said, "Warning" in said) == (False, False)
    before, after = (wordaxes.load(folder / MODEL) for folder in (first, grown))
    assert after.axes.equals(before.axes)
    assert ("new" in before, "new" in after) == (False, True)
    assert np.array_equal(counts_in_old_documents(first), counts_in_old_documents(grown))
    assert before.compare("c0", after).axis[0].startswith("d")
    assert runs.would_run(grown, runs.changed(CONFIG, kept), MODEL) == {}


def test_a_run_that_replaces_the_axes_says_so_first_and_keeps_a_copy(first, grown):
    # With a theme renamed, the project would keep them all.
    shutil.rmtree(grown / "kept-themes")
    said = finish(grown, {"axes": {}}, MODEL)
    assert said.index("may replace") < said.index("Finished jobid")
    assert "set axes: {from: results/earlier/SD-themes.1}" in said
    kept = wordaxes.load(grown / "results/earlier/SD-themes.1")
    assert kept.to_pandas().equals(wordaxes.load(first / MODEL).to_pandas())


def test_another_corpus_may_lack_whole_axes(first, tmp_path):
    others = {f"b{rank}-{kind}": "a1-n" for rank in range(WORDS_PER_TOPIC) for kind in "nvjr"}
    add_documents(tmp_path, range(1990, 2000), others)
    changes = {"axes.from": str(first / MODEL), "background": False, "models": ["SD-themes300"]}
    finish(tmp_path, changes)
    before, after = wordaxes.load(first / MODEL), wordaxes.load(tmp_path / f"{MODEL}300")
    assert list(after.axes.label) == list(before.axes.label)
    assert len(before.compare("a1", after)) > 0
    assert str(tmp_path.parent) not in str(after.provenance)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"axes.from": "nowhere"}, "axes.from: nowhere does not exist"),
        ({"axes.from": "text"}, "axes.from: text holds no model"),
        ({"axes.from": MODEL, "models": ["SD-pooled9"]}, "Add SD-themes to models"),
        ({"background": "nowhere.bin"}, "background: 'nowhere.bin' does not exist"),
    ],
)
def test_refusals(first, changes, message):
    run = runs.snakemake(first, runs.changed(CONFIG, changes), "--dry-run")
    assert (run.returncode, message in run.stdout, "Traceback" in run.stdout) == (1, True, False)


def test_train_goes_on_without_a_background_that_cannot_be_fetched(first, tmp_path, monkeypatch):
    async def offline(model, package):
        raise OSError("no route")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(fetch, "_download", offline)
    monkeypatch.setattr(train, "_run", lambda arguments: None)
    with pytest.warns(UserWarning, match="background=False"):
        train.train_model(first / "text", str(tmp_path / "project"), "SD-themes", 1, {})
    assert "background" not in (tmp_path / "project/config.yaml").read_text()
