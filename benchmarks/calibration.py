"""How often each test finds something where there is nothing, for docs/study-method.md.

python benchmarks/calibration.py MODEL [--runs 20] [--words N] [--seed 1] [--cases NAME ...]
"""

import argparse
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from arrangements import CASES, Arrangement, Random, Text
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from wordaxes.analysis.design.circumstances import COMMON_WORDS, circumstances_of
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.design.voices import Circumstances, with_chosen_clusters
from wordaxes.analysis.measures.cooccurrences import AxisCounter, DocumentCounts
from wordaxes.analysis.measures.profiles import axis_tests
from wordaxes.analysis.measures.ranking import COLUMNS, WordTester
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.tokens import Tokens
from wordaxes.vectors.models.storage import StoredModel

RARE, FREQUENT, PERIODS = 50, 500, 6
# So many rare words, and as many frequent ones, have each of their axes tested in a run.
SINGLE_WORDS = 10


def one_run(
    subject: Subject,
    text: Text,
    arrangement: Arrangement,
    random: Random,
    asked: argparse.Namespace,
) -> Iterator[dict]:
    """A row for each test."""
    counter, tokens = subject.counter, text.arranged(arrangement)
    lengths = np.bincount(tokens.documents, np.diff(tokens.starts), len(arrangement.in_b))
    owners, known = np.repeat(tokens.documents, np.diff(tokens.starts)), tokens.ids >= 0
    cells, shape = (tokens.ids[known], owners[known]), (len(counter.model.words), len(lengths))
    counts = csr_array((np.ones(known.sum(), np.float32), cells), shape)
    frequencies = counts.sum(axis=1)
    rows = random.permutation(np.flatnonzero(frequencies))[: asked.words]
    singles = [
        random.permutation(np.flatnonzero(band))[:SINGLE_WORDS]
        for band in ((frequencies >= 15) & (frequencies < RARE), frequencies >= FREQUENT)
    ]
    singles = [] if asked.rankings else np.concatenate(singles)
    singles = {row: _by_document(counter, tokens, row) for row in singles}
    for periods, names in [
        (2, ("contrast", "keyness", "contrast of a word, compare")),
        (PERIODS, ("trend", "trend of a frequency", "trend of a word")),
    ]:
        design = arrangement.design(random, periods)
        if arrangement.is_of_documents:
            design = _as_by_default(design, subject, counts, lengths)
        tester = WordTester(counter, subject.space, tokens, design, lengths)
        ranked = pd.DataFrame(tester.test(rows), columns=COLUMNS)
        yield _outcome(
            names[0], ranked.p.to_numpy(float), (ranked.count_a + ranked.count_b).to_numpy()
        )
        if asked.rankings:
            continue
        yield _outcome(names[1], rate_tests(design, counts[rows], lengths)[1], frequencies[rows])
        yield from _axes(names[2], design, singles, frequencies)


def _as_by_default(
    design: Design, subject: Subject, counts: csr_array, lengths: np.ndarray
) -> Design:
    """Choose the clusters as a question does, from the documents' real dates and fields."""
    known = circumstances_of([subject.collection], barred=(), with_fields=True)
    if known is None or not design.has_test:
        return design
    originals = np.arange(len(lengths)) % len(known.tokens)
    rates = (counts[:COMMON_WORDS].toarray() / lengths.clip(1)).T.astype(np.float32, order="C")
    fields = {name: values[originals] for name, values in known.fields.items()}
    return with_chosen_clusters(
        design, Circumstances(lengths, rates, known.times[originals], fields)
    )


def _by_document(counter: AxisCounter, tokens: Tokens, row: int) -> DocumentCounts:
    positions = np.flatnonzero(tokens.ids == row)
    owners = tokens.documents[tokens.sentence_at(positions)]
    documents, groups, occurrences = np.unique(owners, return_inverse=True, return_counts=True)
    counts, shares = np.zeros((2, len(documents), len(counter.usual) + 1), np.float32)
    counter.add(tokens, row, positions, groups, counts)
    counter.add(tokens, row, positions, groups, shares, as_shares=True)
    return DocumentCounts(documents, occurrences, counts, shares)


def _axes(test: str, design: Design, words: dict, frequencies: np.ndarray) -> Iterator[dict]:
    """Each word is a run of its own, over the axes that it has met."""
    for row, by_document in words.items():
        p = axis_tests(design, by_document).p[by_document.counts[:, :-1].sum(axis=0) >= 1]
        yield _outcome(test, p, np.full(len(p), frequencies[row]))


def _outcome(test: str, p: np.ndarray, frequencies: np.ndarray) -> dict:
    p, frequencies = p[~np.isnan(p)], frequencies[~np.isnan(p)]
    outcome = {"test": test, "runs": len(p) > 0, "found": (q_of(p) < LEVEL).any()}
    bands = {
        "all": frequencies > 0,
        "rare": frequencies < RARE,
        "frequent": frequencies >= FREQUENT,
    }
    for band, inside in bands.items():
        outcome |= {f"{band} tested": inside.sum(), f"{band} marked": (p[inside] < LEVEL).sum()}
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--words", type=int, help="how many are drawn for each run, if not all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--rankings", action="store_true", help="only contrast and trend of all")
    asked = parser.parse_args()
    subject = Subject(StoredModel(str(asked.model)))
    text = Text(subject.collection)
    print("| Case | Test | Tested in a run | All | Rare | Frequent | Runs with a q < 0.05 |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for case in asked.cases:
        random, outcomes = np.random.default_rng([asked.seed, zlib.crc32(case.encode())]), []
        for _ in range(asked.runs):
            if arrangement := CASES[case](text, random):
                outcomes += one_run(subject, text, arrangement, random, asked)
        if not outcomes:
            continue
        for test, sums in pd.DataFrame(outcomes).groupby("test", sort=False).sum().iterrows():
            rates = (
                f"{100 * sums[f'{band} marked'] / sums[f'{band} tested']:.1f}"
                if sums[f"{band} tested"]
                else ""
                for band in ("all", "rare", "frequent")
            )
            cells = case, test, f"{sums['all tested'] / max(sums.runs, 1):,.0f}", *rates
            print(f"| {' | '.join(cells)} | {sums.found} of {sums.runs} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
