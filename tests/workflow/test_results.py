"""What a whole run writes."""

import json
import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from scipy.sparse import load_npz
from scipy.stats import spearmanr

import wordaxes
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.vectors.selection.bpso import select_contexts
from wordaxes.vectors.selection.swarm import Swarm
from wordaxes.workflow.jobs.files import READERS

import plain
import runs
from audit import audit
from projects import PAIRS


def table(project, path):
    return pd.read_csv(project.folder / "results" / path, sep="\t", keep_default_na=False)


def ballots(project):
    return [json.loads(path.read_text()) for path in project.folder.glob("results/bpso/**/*.json")]


@pytest.mark.parametrize(("matrix", "reach"), [("SD", 10), ("DD", 3)])
def test_matrices(finished, matrix, reach):
    targets, contexts = (table(finished, f"vocabulary/{n}.tsv") for n in ("targets", "contexts"))
    assert list(targets) == list(contexts) == ["word", "count"]
    words = set(targets.word), set(contexts.word)
    results = finished.folder / "results"
    counts = results / f"matrices/{matrix}.counts.npz"
    assert runs.cells(counts, results / "vocabulary/targets.tsv") == pytest.approx(
        plain.counts(finished.sentences, *words, matrix, reach, 0.1), rel=1e-9
    )
    weighted = load_npz(results / f"matrices/{matrix}.ppmi.npz").toarray()
    assert weighted == pytest.approx(plain.ppmi(load_npz(counts).toarray(), 1))


def test_every_search_is_sound(finished):
    assert [faults for *_, faults in audit(finished.folder / "results")] == [[]] * 8


def test_the_same_seed_gives_the_same_mask(finished):
    stored = json.loads(finished.read("bpso/DD/20/OF1/seed2.json"))
    swarm = dict(stored["settings"])
    files = {"ppmi": "matrices/DD.ppmi.npz", "vectors": "teachers/cbow.bin"}
    files |= {name: f"vocabulary/{name}.tsv" for name in ("targets", "contexts")}
    given = {name: READERS[name](str(finished.folder / "results" / files[name])) for name in files}
    given |= {name: stored[name] for name in ("matrix", "size", "objective", "seed")}
    given |= {name: swarm.pop(name) for name in ("teacher", "training_words")}
    assert select_contexts(keep_and_drop=KeepAndDrop(), swarm=Swarm(**swarm), **given) == stored
    assert len({tuple(ballot["words"]) for ballot in ballots(finished)}) == 8


def test_the_model_has_the_words_that_the_vote_chose(finished):
    votes = Counter(word for ballot in ballots(finished) for word in ballot["words"])
    chosen = {word: count for word, count in votes.items() if count >= 2}
    listed = table(finished, "vote/vote2.tsv")
    assert dict(zip(listed.word, listed.votes, strict=True)) == chosen
    assert set(wordaxes.load(finished.folder / "results/models/SD-vote2").axes.axis) == set(chosen)


def test_scores_equal_scipys_on_the_stored_vectors(finished):
    results = finished.folder / "results"
    _, *pairs = map(str.split, (finished.folder / PAIRS).read_text().splitlines())
    words = list(table(finished, "vocabulary/targets.tsv").word)
    weighted = load_npz(results / "matrices/SD.ppmi.npz").toarray()

    def score(similarity):
        ours = np.round([similarity(first, second) for first, second, _ in pairs], 12)
        return 100 * spearmanr(ours, [float(rating) for *_, rating in pairs]).statistic

    def of_columns(columns):
        cosines = plain.cosines(weighted[:, columns])
        return score(lambda first, second: cosines[words.index(first), words.index(second)])

    vote = wordaxes.load(results / "models/SD-vote2")
    teacher = KeyedVectors.load_word2vec_format(results / "teachers/cbow.bin", binary=True)
    draws = [np.random.default_rng(seed).permutation(100)[:20] for seed in range(1, 11)]
    expected = {
        ("SD", "full", ""): of_columns(range(100)),
        ("SD", "vote2", ""): score(vote.similarity),
        ("SD", "frequent-vote2", ""): of_columns(range(len(vote.axes))),
        ("SD", "random20", ""): np.mean([of_columns(draw) for draw in draws]),
        ("", "", "cbow"): score(teacher.similarity),
    }
    scores = table(finished, "tables/scores.tsv")
    assert " ".join(scores) == (
        "matrix axes teacher dimensions benchmark pairs covered spearman low high"
    )
    found = scores.set_index(["matrix", "axes", "teacher"]).spearman
    assert {row: found[row] for row in expected} == pytest.approx(expected, abs=1e-3)
    assert set(zip(scores.pairs, scores.covered, strict=True)) == {(61, 60)}
    assert (scores.low < scores.spearman).all()
    assert (scores.spearman < scores.high).all()


def test_the_tables_hold_the_paper_the_baselines_and_the_fitnesses(finished):
    page = finished.read("tables/paper.md")
    assert re.findall(r"^## Table (\d+)", page, re.MULTILINE) == ["1", "10", "11"]
    assert re.search(r"\| SD-full +\| +100 \| [\d.]+ \[.*\] \| 67.79 \|", page)
    job = json.loads(finished.read("bpso/SD/20/OF1/seed1.json"))
    fitness = rf"{job['fitness']:.4f} \| +{job['frequent_fitness']:.4f}"
    assert re.search(rf"SD-bpso-20-OF1-seed1 .* {fitness}", page)
    for text in ("MEN (60/61)", "DD-frequent-vote3", "DD-random-vote3", "teacher (cbow)"):
        assert text in page


def test_the_summary_ends_with_words_and_their_axes(finished):
    word, axis, value = finished.read("summary.txt").splitlines()[-1].split()[:3]
    strongest = wordaxes.load(finished.folder / "results/models/SD-vote2").explain(word).iloc[0]
    assert (axis, value) == (strongest.axis, f"{strongest.value:.2f},")


def test_every_job_has_a_log_and_stays_within_its_memory(finished):
    plan = finished.finish({}, "--dry-run", "--forceall")
    _, *jobs = re.split(r"^ *(?:local)?rule ", plan, flags=re.MULTILINE)
    jobs = [job for job in jobs if not job.startswith("all:")]
    assert len(jobs) == len(list(finished.folder.glob("logs/**/*.log"))) > 30
    for job in jobs:
        log = (finished.folder / re.search(r"log: (.*)", job)[1]).read_text()
        assert int(re.search(r"(\d+) MB at most", log)[1]) <= int(
            re.search(r"mem_mb=(\d+)", job)[1]
        )


def test_no_working_counts_or_sentences_are_left(finished):
    assert list(finished.folder.glob("results/work/temp/**/*.*")) == []


def test_a_models_folder_holds_no_absolute_path(project):
    changes = {"corpus.files": [str(project.folder / "text")], "paper": False}
    project.finish(changes | {"models": []}, "results/models/SD-frequent10")
    folder = project.folder / "results/models/SD-frequent10"
    assert wordaxes.load(folder).evidence("a0", "a1").total > 0
    for file in folder.glob("*.json"):
        assert re.findall(r'"(?:/|~/).*', file.read_text(encoding="utf-8")) == []
