"""Every word, ranked by how surely its meaning goes with a design's variable."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numba import njit
from threadpoolctl import threadpool_limits

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures import gauge
from wordaxes.analysis.measures.change import leading_axes
from wordaxes.analysis.measures.cooccurrences import AxisCounter
from wordaxes.analysis.measures.gauge import Gauge, within_limit
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.measures.style import Style
from wordaxes.analysis.measures.uses import Space
from wordaxes.analysis.reading.entries import entries_of
from wordaxes.analysis.reading.tokens import Tokens, joined, tokens_of
from wordaxes.arrays import Array
from wordaxes.errors import InputError
from wordaxes.progress import bar
from wordaxes.vectors.counting.rows import grouped

COLUMNS = ["word", "count_a", "count_b", "effect", "p", "axes_a", "axes_b", "low", "high"]
AXES_SHOWN, WORDS_AT_ONCE = 3, 100


@dataclass(frozen=True)
class Ranking:
    # The columns that end in `_a` go with the variable's low values, and those in `_b` with high.
    words: pd.DataFrame
    # How many further words are in too few documents, and whether only some documents were read.
    untested: int
    is_sampled: bool

    @property
    def significant(self) -> int:
        return int((self.words["q"] < LEVEL).sum())


def rank_words(counter: AxisCounter, space: Space, design: Design) -> Ranking:
    """The words are in the order of their intervals' lower ends, and where those are 0, of p."""
    collection = counter.collection
    sample = within_limit(collection, design)
    tokens = joined(tokens_of(collection, sample))
    tester = WordTester(counter, space, tokens, design, collection.tokens * sample)
    seen = np.flatnonzero(tester.frequencies)
    # Each batch has frequent and rare words alike, so that the time left can be told.
    count = len(seen) // WORDS_AT_ONCE + 1
    batches = [seen[start::count] for start in range(count)]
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
        raise InputError("No word is in enough documents for a test.\nWiden the parts or add text.")
    words = pd.DataFrame(rows, columns=COLUMNS)
    words.insert(5, "q", q_of(words["p"].to_numpy()))
    words = words.sort_values(
        ["low", "p", "effect"], ascending=[False, True, False], ignore_index=True
    )
    return Ranking(words, len(seen) - len(words), is_sampled=sample is not design.chosen)


class WordTester:
    """Gives a row of `COLUMNS` for each word that is in enough documents of the `tokens`."""

    def __init__(
        self, counter: AxisCounter, space: Space, tokens: Tokens, design: Design, lengths: Array
    ) -> None:
        """`lengths` are those of the documents that the `tokens` are of."""
        self._tokens, self._counter, self._space = tokens, counter, space
        self._gauge = Gauge(space, design, Style(space, design, lengths, [tokens]), lengths)
        values = np.unique(design.variable[design.chosen])
        self._is_high = design.variable > (values[0] + values[-1]) / 2
        entries = entries_of(counter.collection)
        words = np.append(entries, -1).astype(np.int32)[tokens.ids]
        self._starts, self._positions = grouped(words, len(entries))
        self.frequencies = np.diff(self._starts)
        numbers = np.arange(len(tokens.documents), dtype=np.int32)
        self._sentences = np.repeat(numbers, np.diff(tokens.starts))

    def test(self, rows: Array) -> Iterator[list[Any]]:
        model, (ids, _, starts, owners) = self._counter.model, self._tokens
        for row in rows.tolist():
            positions = self._positions[self._starts[row] : self._starts[row + 1]]
            places, documents, high = _locate(positions, self._sentences, owners, self._is_high)
            if len(documents) > gauge.MOST_DOCUMENTS:
                places = places.compress(self._gauge.sample(documents, row)[places[2]], axis=1)
            uses = self._space.uses_at(ids, starts, owners, (places[0], places[1]))
            if change := self._gauge.measure(uses, self._space.profiles(uses)):
                sums = self._counter.sums_by_axis(row, uses.words, change.cells)
                axes = (model.axis_names(side[:AXES_SHOWN]) for side in leading_axes(sums))
                counts, limits = (len(positions) - high, high), (change.low, change.high)
                yield [model.words[row], *counts, change.effect, change.p, *axes, *limits]


@njit(cache=True)
def _locate(
    positions: Array, sentences: Array, owners: Array, is_high: Array
) -> tuple[Array, Array, int]:
    """A row each for the positions, their sentences, and their places among their documents.

    Then those documents, and how many positions are in the high ones.
    """
    places, documents = np.empty((3, len(positions)), np.int64), np.empty(len(positions), np.int64)
    places[0], places[1], size, high = positions, sentences[positions], 0, 0
    for turn, owner in enumerate(owners[places[1]]):
        if not size or documents[size - 1] != owner:
            documents[size], size = owner, size + 1
        places[2, turn], high = size - 1, high + is_high[owner]
    return places, documents[:size], high
