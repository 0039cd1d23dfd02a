"""Whether `contrast` and `keyness` find changes that were planted in half of the documents."""

import os
import subprocess
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from scipy.linalg import orthogonal_procrustes
from sklearn.metrics import average_precision_score

import wordaxes
from wordaxes.analysis.design.fields import design_of
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import q_of
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import entries_of
from wordaxes.analysis.reading.tokens import counts_by_document, tokens_of
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import unit_rows

from project import WORDAXES, Project, rewrite_corpus
from timing import HEADER, row

MODEL = "results/models/SD-themes300"
# The chance that a donor's token in the later half is respelled as its host.
STRENGTHS, PAIRS = (0.1, 0.3, 1.0), 50
# The words ranked are those with this many tokens in each half, which spares skip-gram the rarest.
LEAST_COUNTS = (5, 50)
# For keyness: the chances that a token is kept, the words for each, and the ranges of their counts.
KEPT, THINNED, BANDS, HALVINGS = (0.67, 0.5, 0.25), 20, [(50, 200), (200, 1_000), (1_000, 10**9)], 5


def power(corpus: Path, unchanged: Path, work: Path, other_release: Path | None = None) -> None:
    """`unchanged` is a model of the corpus as it is. `other_release` is a clone to compare."""
    random = np.random.default_rng(1)
    nouns = [word[:-2] for word in wordaxes.load(unchanged).words if word.endswith("-n")]
    donors, hosts = np.split(random.choice(nouns[200:3000], 6 * PAIRS, replace=False), 2)
    strengths = np.repeat(STRENGTHS, PAIRS)
    planted = dict(zip(donors, zip(hosts, strengths, strict=True), strict=True))

    def plant(lines: Iterator[str]) -> Iterator[str]:
        late = False
        for line in lines:
            if line.startswith("<text"):
                late = zlib.crc32(line.encode()) % 2 == 1
                line = f'<text half="{"late" if late else "early"}"{line[5:]}'
            cells = line.split("\t")
            if late and len(cells) == 6 and cells[2][:1] == "N" and cells[1].lower() in planted:
                host, chance = planted[cells[1].lower()]
                cells[:2] = (host, host) if random.random() < chance else cells[:2]
            yield "\t".join(cells)

    project = Project(work / "planted", rewrite_corpus(corpus, work / "planted/corpus", plant))
    project.run([MODEL, "results/corpus/duplicates.tsv"])
    ours, seconds, megabytes = _contrast(project)
    rankings = {"ours": ours}
    if other_release:
        path = {"PYTHONPATH": str(other_release / "src")}
        rankings["the other release"], other_seconds, _ = _contrast(project, path)
        print(
            HEADER, row("Against the other release", seconds, other_seconds), sep="\n", flush=True
        )
    theirs, their_seconds = aligned_distances(
        StoredModel(str(project.folder / MODEL)),
        project.folder,
        [{"half": "early"}, {"half": "late"}],
    )
    print(HEADER, row("The command, against two skip-grams", seconds, their_seconds), sep="\n")
    print(f"{megabytes:,.0f} MB")

    for name, ranking in rankings.items():
        table = ranking.assign(rank=-ranking.index).set_index("word").join(theirs, how="inner")
        table = table.drop([f"{donor}-n" for donor in donors], errors="ignore")
        _score(name, table, pd.Series(strengths, [f"{host}-n" for host in hosts]))


def keyness_power(model: Path) -> None:
    """In half of the documents, some words keep each token only with a chance."""
    collection, random = Subject(StoredModel(str(model))).collection, np.random.default_rng(1)
    counts = counts_by_document(collection, collection.inside, entries_of(collection))
    counts, size = counts[np.flatnonzero(np.diff(counts.indptr))], len(collection.tokens)
    totals, outcomes = counts.sum(axis=1), []
    for _ in range(HALVINGS):
        in_b, chances = random.permutation(size) < size / 2, np.ones(len(totals))
        for least, most in BANDS:
            rows = random.permutation(np.flatnonzero((least <= totals) & (totals < most)))
            chances[rows[: len(KEPT) * THINNED]] = np.repeat(KEPT, THINNED)
        thinned = counts.tocoo(copy=True)
        thinned.data = random.binomial(
            thinned.data, np.where(in_b[thinned.col], chances[thinned.row], 1)
        )
        design = design_of([collection], collection.inside, in_b)
        p = rate_tests(design, thinned.tocsr(), collection.tokens)[1]
        bands = pd.cut(totals, pd.IntervalIndex.from_tuples(BANDS, closed="left"))
        outcomes.append(
            pd.DataFrame({"tokens": bands, "kept": chances, "p": p < 0.05, "q": q_of(p) < 0.05})
        )
    table = pd.concat(outcomes)
    print((100 * table[table.kept < 1].groupby(["tokens", "kept"]).mean()).round())
    is_planted = table.kept[table.q] < 1
    print(f"q < 0.05: {is_planted.sum()} planted, and {(~is_planted).sum()} others")


def _score(ranker: str, table: pd.DataFrame, strengths: pd.Series) -> None:
    truth = strengths.reindex(table.index, fill_value=0)
    for least in LEAST_COUNTS:
        for strength in STRENGTHS:
            kept = truth.isin([0, strength]) & (table[["count_a", "count_b"]].min(axis=1) >= least)
            found, is_host = table[kept], truth[kept] > 0
            scores = (
                average_precision_score(is_host, found[name]) for name in ("rank", "distance")
            )
            print(
                f"{is_host.sum()} hosts at {strength} in {len(found):,} words of {least} or more:",
                "{} {:.3f}, skip-gram {:.3f};".format(ranker, *scores),
                f"{(found.q[is_host] < 0.05).sum()} have q < 0.05",
            )
    marked = truth[table.q < 0.05] > 0
    print(f"q < 0.05: {marked.sum()} hosts, and {(~marked).sum()} others")


def _contrast(
    project: Project, environment: dict | None = None
) -> tuple[pd.DataFrame, float, float]:
    """The command's table, seconds and megabytes. A first run compiles the kernels."""
    command = [WORDAXES, "contrast", "--model", MODEL, "--a", "half=early", "--top", "all"]
    for _ in range(2):
        started = time.perf_counter()
        run = subprocess.Popen(
            [*command, "--out", "found.csv"],
            cwd=project.folder,
            stdout=subprocess.DEVNULL,
            env=os.environ | (environment or {}),
        )
        usage = os.wait4(run.pid, 0)[2]
    table = pd.read_csv(project.folder / "found.csv", keep_default_na=False)
    return table, time.perf_counter() - started, usage.ru_maxrss / 1024


def aligned_distances(
    model: StoredModel, folder: Path, parts: list[dict], epochs: int = 5
) -> tuple[pd.Series, float]:
    """As Hamilton, Leskovec and Jurafsky (2016) measure change, with the teacher's settings."""
    collection, words, files = Subject(model).collection, np.array(model.words), []
    for number, part in enumerate(parts):
        files.append(folder / f"part-{number}.txt")
        with open(files[-1], "w", encoding="utf-8") as file:
            for tokens in tokens_of(collection, collection.part(part)):
                sentences = np.split(tokens.ids, tokens.starts[1:-1])
                file.writelines(" ".join(words[ids[ids >= 0]]) + "\n" for ids in sentences)
    started = time.perf_counter()
    settings = {
        "sg": 1,
        "vector_size": 300,
        "window": 10,
        "sample": 1e-4,
        "epochs": epochs,
        "workers": 2,
    }
    early, late = (Word2Vec(corpus_file=str(file), **settings).wv for file in files)
    shared = [word for word in early.index_to_key if word in late]
    first, second = (unit_rows(each[shared] - each[shared].mean(axis=0)) for each in (early, late))
    distances = 1 - (first @ orthogonal_procrustes(first, second)[0] * second).sum(axis=1)
    return pd.Series(distances, shared, name="distance"), time.perf_counter() - started
