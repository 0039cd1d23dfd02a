"""Every word, ranked by how far its use goes with the documents' scores."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordaxes.corpus.subsets import Flags
from wordaxes.counting.rows import grouped
from wordaxes.errors import InputError, counted
from wordaxes.progress import bar, log
from wordaxes.queries.lookup import strongest
from wordaxes.queries.vectors import axis_names
from wordaxes.studies.chance import can_test, log_ways, q_of
from wordaxes.studies.collection import Collection
from wordaxes.studies.company import Counter
from wordaxes.studies.entries import entries_of
from wordaxes.studies.tokens import joined, tokens_of
from wordaxes.studies.variation import shrunk, variation

Array = NDArray[Any]

COLUMNS = ["word", "count_a", "count_b", "effect", "spread", "p", "axes_a", "axes_b"]
# A word is tested on at most this many documents of each score, and all words on this many tokens.
MOST_DOCUMENTS, MOST_TOKENS = 1_000, 80_000_000
AXES_SHOWN, WORDS_AT_ONCE = 3, 100


def rank_words(collection: Collection, chosen: Flags, scores: Array) -> pd.DataFrame:
    """`a` is what goes with low scores and `b` with high ones. Words that can't be tested are left
    out, and `attrs` has how many were `tested` and `untested`."""
    tester = _Tester(collection, _within_limit(collection, chosen, scores), scores)
    sizes = np.diff(tester.starts)
    seen = np.flatnonzero(sizes)
    batches = [seen[start : start + WORDS_AT_ONCE] for start in range(0, len(seen), WORDS_AT_ONCE)]
    threads = int(os.environ.get("NUMBA_NUM_THREADS") or os.cpu_count() or 1)
    rows = []
    pool = ThreadPoolExecutor(threads)
    try:
        with threadpool_limits(1):
            answers = pool.map(lambda batch: list(tester.test(batch)), batches)
            for answer in bar(answers, "Testing the words", len(batches)):
                rows += answer
    finally:
        pool.shutdown(cancel_futures=True)
    if not rows:
        raise InputError(
            "No word is in enough documents for a test.\nWiden the parts, or add text."
        )
    found = pd.DataFrame(rows, columns=COLUMNS)
    found["effect"] = shrunk(found["effect"].to_numpy(), found.pop("spread").to_numpy())
    found.insert(5, "q", q_of(found["p"].to_numpy()))
    found = found.sort_values("effect", ascending=False, kind="stable", ignore_index=True)
    found.attrs |= {"tested": len(found), "untested": len(seen) - len(found)}
    return found


def _within_limit(collection: Collection, chosen: Flags, scores: Array) -> Flags:
    """Each score keeps documents drawn at random, up to its share of the limit."""
    if collection.tokens[chosen].sum() <= MOST_TOKENS:
        return chosen
    order, values = (
        np.random.default_rng(0).permutation(np.flatnonzero(chosen)),
        set(scores[chosen]),
    )
    kept = np.zeros_like(chosen)
    for own in (order[scores[order] == value] for value in values):
        before = collection.tokens[own].cumsum() - collection.tokens[own]
        kept[own[before < MOST_TOKENS / len(values)]] = True
    drawn = counted(int(kept.sum()), "document")
    log.warning("The corpus is large, so the counts and tests are of %s, drawn at random.", drawn)
    return kept


class _Tester:
    def __init__(self, collection: Collection, chosen: Flags, scores: Array) -> None:
        self._model, self._counter = collection.model, Counter(collection.model)
        self._tokens, self._scores = joined(tokens_of(collection, chosen)), scores
        self._middle = (scores[chosen].min() + scores[chosen].max()) / 2
        entries = entries_of(collection)
        self._twins = {
            int(entries[row]): row
            for row in np.flatnonzero(entries != np.arange(len(entries))).tolist()
        }
        self.starts, self._positions = grouped(
            np.append(entries, -1).astype(np.int32)[self._tokens.ids], len(entries)
        )
        self._owners = np.repeat(
            self._tokens.documents.astype(np.int32), np.diff(self._tokens.starts)
        )

    def test(self, rows: Array) -> Iterator[list[Any]]:
        for row in rows.tolist():
            positions = self._positions[self.starts[row] : self.starts[row + 1]].astype(np.int64)
            owners = self._owners[positions]
            late = int(np.count_nonzero(self._scores[owners] > self._middle))
            sides = len(positions) - late, late
            documents = np.unique(owners)
            if len(documents) > MOST_DOCUMENTS:
                documents = self._sample(documents, row)
                drawn = np.isin(owners, documents)
                positions, owners = positions[drawn], owners[drawn]
            counts = self._count(row, positions, np.searchsorted(documents, owners), len(documents))
            has_company = counts.any(axis=1)
            scores = self._scores[documents[has_company]]
            sizes = np.unique(scores, return_counts=True)[1]
            if can_test(sizes):
                *figures, leaning = variation(counts[has_company], scores, log_ways(sizes), row)
                axes = (
                    axis_names(self._model, strongest(s * leaning, AXES_SHOWN)) for s in (-1, 1)
                )
                yield [self._model.words[row], *sides, *figures, *axes]

    def _sample(self, documents: Array, seed: int) -> Array:
        order = np.random.default_rng(seed).permutation(documents)
        scores = self._scores[order]
        values = np.unique(scores)
        most = max(2 * MOST_DOCUMENTS // max(len(values), 2), 1)
        return np.sort(np.concatenate([order[scores == value][:most] for value in values]))

    def _count(self, row: int, positions: Array, groups: Array, size: int) -> Array:
        counts = np.zeros((size, len(self._model.axes) + 1), np.float32)
        for entry in {row, self._twins.get(row, row)}:
            own = self._tokens.ids[positions] == entry
            self._counter.add(self._tokens, entry, positions[own], groups[own], counts)
        return counts[:, :-1]
