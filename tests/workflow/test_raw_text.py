"""From raw text to a model, through Stanza."""

import csv
import json
import shutil
import textwrap
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy.stats import spearmanr

import wordaxes
from wordaxes.evaluation.score import teacher_pairs
from wordaxes.workflow.jobs.files import READERS

import plain
import raw_projects
import runs
from raw_projects import DOCUMENTS, MATRICES
from tiny_stanza import LANGUAGE, sentences

CLASSES = {"NOUN": "n", "VERB": "v", "ADJ": "j"}


def test_counts_are_those_of_the_true_trees(local_run):
    corpus = [
        [
            (f"{lemma}-{CLASSES[tag]}" if tag in CLASSES else None, head)
            for _, lemma, tag, head, _ in s
        ]
        for seed in range(1, 9)
        for s in sentences(60, seed)
    ]
    words = {word for sentence in corpus for word, _ in sentence if word}
    expected = {
        (file, *cell): value
        for file, matrix, reach in zip(MATRICES, ("SD", "DD"), (10, 3), strict=True)
        for cell, value in plain.counts(corpus, words, words, matrix, reach, 0.1).items()
    }
    assert raw_projects.counts(local_run) == pytest.approx(expected)


def test_with_no_benchmark_the_teacher_judges_on_unseen_words(local_run):
    results = local_run / "results"
    model, file = wordaxes.load(results / "models/SD-vote2"), results / "teachers/cbow.bin"
    jobs = [json.loads(path.read_text()) for path in results.glob("bpso/**/*.json")]
    seen = {word for job in jobs for word in job["training_words"]}
    pairs = np.array(model.words)[
        teacher_pairs(model.words, READERS["vectors"](str(file)), seen).rows
    ]
    assert sorted(pairs.flat) == sorted(set(model.words) - seen)

    teacher = KeyedVectors.load_word2vec_format(file, binary=True)
    ours = [round(model.similarity(*pair), 12) for pair in pairs]
    theirs = [plain.cosines(teacher[pair].astype(float))[0, 1] for pair in pairs]
    scores = pd.read_csv(results / "tables/scores.tsv", sep="\t")
    (row,) = scores.query("matrix == 'SD' and axes == 'vote2'").itertuples()
    assert (row.benchmark, row.covered) == ("teacher agreement", 15)
    assert row.spearman == pytest.approx(100 * spearmanr(ours, theirs).statistic, abs=1e-3)
    assert "words that no search saw" in (results / "summary.txt").read_text()


@pytest.fixture
def stanza_server(stanza_folder, tmp_path):
    """A server of the tiny models, and the variables that point Stanza to it."""
    site = shutil.copytree(stanza_folder, tmp_path / "site")
    shutil.copy(site / "resources.json", site / "resources_tiny.json")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield (
            server,
            {
                "STANZA_RESOURCES_URL": address,
                "STANZA_RESOURCES_VERSION": "tiny",
                "STANZA_MODEL_URL": address + "/{lang}/{filename}",
                "no_proxy": "127.0.0.1",
            },
        )
        server.shutdown()


def test_a_corpus_that_changes_its_format_and_grows(tmp_path, stanza_server, local_run):
    server, environment = stanza_server
    folder = raw_projects.make(tmp_path / "project", {"corpus.files": ["rows.csv"]})
    with open(folder / "rows.csv", "w", encoding="utf-8-sig", newline="") as file:
        rows = [["Export"], ["ID", "Text"], *enumerate(textwrap.fill(d, 60) for d in DOCUMENTS[:6])]
        csv.writer(file, delimiter=";").writerows(rows)
    assert "Fetching the parser" in raw_projects.finish(folder, *MATRICES, environment=environment)
    assert (folder / f"resources/stanza-{LANGUAGE}/{LANGUAGE}/mwt/tiny.pt").exists()
    before = raw_projects.parses(folder)
    server.shutdown()
    server.server_close()

    with open(folder / "rows.csv", "a", newline="") as file:
        csv.writer(file, delimiter=";").writerows(enumerate(DOCUMENTS[6:], start=6))
    assert "Fetching the parser" not in raw_projects.finish(
        folder, *MATRICES, environment=environment
    )
    grown = raw_projects.parses(folder)
    assert (len(before), len(grown.items() - before.items())) == (2, 1)
    assert raw_projects.counts(folder) == pytest.approx(raw_projects.counts(local_run), rel=1e-9)

    lines = (json.dumps({"text": text}) + "\r\n" for text in DOCUMENTS)
    (folder / "rows.jsonl").write_text("".join(lines), encoding="utf-8-sig")
    raw_projects.configure(folder, {"corpus.files": ["rows.jsonl"]})
    assert runs.snakemake(folder, None, *MATRICES, "--forceall").returncode == 0
    assert raw_projects.counts(folder) == pytest.approx(raw_projects.counts(local_run), rel=1e-9)

    terms = {"vocabulary.phrases": ["gata vedar"], "vocabulary.include": ["belik"]}
    raw_projects.configure(folder, terms | {"corpus.tags": {"DET": "adverb"}})
    assert runs.snakemake(folder, None, "results/vocabulary/targets.tsv").returncode == 0
    assert "\ngata_vedar-n\t" in (folder / "results/vocabulary/targets.tsv").read_text()
    assert raw_projects.parses(folder) == grown


def test_a_second_run_does_nothing_and_names_the_results(local_run):
    said = raw_projects.finish(local_run)
    assert "Nothing to be done" in said
    assert (local_run / "results/summary.txt").read_text() in said


def test_lost_parses_and_lost_text_are_made_again(local_run, tmp_path):
    folder = shutil.copytree(local_run, tmp_path / "copy")
    assert runs.would_run(folder, None) == {}
    min(folder.glob("results/parses/*/*")).unlink()
    jobs = runs.would_run(folder, None)
    assert (jobs["parse_text"], jobs["label_parses"], jobs["build_model"]) == (1, 1, 1)
    min(folder.glob("results/work/text/*.txt.gz")).unlink()
    assert runs.would_run(folder, None)["split_text"] == 1
