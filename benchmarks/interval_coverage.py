"""How often a trend's 95% intervals hold the whole corpus's figure, for docs/study-method.md.

python benchmarks/interval_coverage.py MODEL
"""

import sys
from collections.abc import Iterator

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.cooccurrences import DocumentCounts
from wordaxes.analysis.measures.frequencies import by_period
from wordaxes.analysis.measures.trends import values_by_period
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.periods import Periods
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest

PERIODS, DOCUMENTS, WORDS, DRAWS, AXES = 6, (5, 10, 30), 60, 10, 5
# The tokens that a word can be expected to have in all the periods together.
BANDS = {"15 to 30": (15, 30), "31 to 200": (31, 200), "over 200": (201, np.inf)}


def covered(subject: Subject, row: int, size: int, random: np.random.Generator) -> Iterator[dict]:
    """Each period has `size` documents, drawn with replacement. The axes are the strongest."""
    counter, tokens = subject.counter, subject.collection.tokens
    whole = counter.by_document(subject.collection.inside, [row])
    values = counter.values(whole.counts.sum(axis=0, keepdims=True, dtype=np.float64))[0]
    axes, rate = strongest(values, AXES), 1e6 * whole.occurrences.sum() / tokens.sum()
    periods = Periods("period", None, [*range(PERIODS)], None, np.arange(PERIODS).repeat(size))
    clusters = np.arange(PERIODS * size)
    for _ in range(DRAWS):
        drawn = random.integers(len(tokens), size=len(clusters))
        having = np.flatnonzero(np.isin(drawn, whole.documents))
        places = np.searchsorted(whole.documents, drawn[having])
        sample = DocumentCounts(having, *(column[places] for column in whole[1:]))
        if not sample.counts.any():
            continue
        occurrences = np.bincount(having, sample.occurrences, len(drawn))
        rates = by_period(periods, clusters, occurrences, tokens[drawn])
        for low, high in zip(rates.low, rates.high, strict=True):
            yield {"frequency": low <= rate <= high}
        share = tokens[drawn].sum() / tokens.sum()
        figures = values_by_period(counter, periods, clusters, sample, share)[:, :, axes]
        for _, low, high in figures[~np.isnan(figures[:, 1, 0])]:
            yield {"value": np.mean((low <= values[axes]) & (values[axes] <= high))}


def main(model: str, seed: int = 1) -> None:
    subject, random = Subject(StoredModel(model)), np.random.default_rng(seed)
    collection, rows = subject.collection, np.arange(len(subject.model.words), dtype=np.int32)
    usual = counts_by_document(collection, collection.inside, rows).mean(axis=1)
    print("| Documents a period | Tokens | Frequency | Value |\n|--:|---|--:|--:|")
    for size in DOCUMENTS:
        for band, (least, most) in BANDS.items():
            expected = usual * size * PERIODS
            words = random.permutation(np.flatnonzero((least <= expected) & (expected <= most)))
            hits = [hit for row in words[:WORDS] for hit in covered(subject, row, size, random)]
            shares = 100 * pd.DataFrame(hits, dtype=float).mean()
            print(f"| {size} | {band} | {shares.frequency:.1f} | {shares.value:.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
