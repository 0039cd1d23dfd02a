"""A query's pairs: the words that stand in each grammatical relation to its hits."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from wordaxes.analysis.measures.significance import LEVEL, log_dice, q_of
from wordaxes.analysis.queries.absence import explain_absence
from wordaxes.analysis.queries.coverage import warn_of_unparsed
from wordaxes.analysis.queries.hits import find_hits
from wordaxes.analysis.queries.partners import (
    parsed_rows,
    related_to,
    relations_in,
)
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.relations import RELATIONS
from wordaxes.analysis.queries.shards import PlacedShard, each_shard
from wordaxes.analysis.queries.shares import as_counts
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.errors import InputError

if TYPE_CHECKING:
    from wordaxes.analysis.design.regression import Design

# A pair that is rarer than the first comes after the others. One that is rarer than the second can
# reach no level, and is not tested, since that would only raise the others' q.
FEWEST_TIMES, FEWEST_TESTED = 2, 5


class Pairs(NamedTuple):
    query: Query
    # Its hits in the part.
    frequency: float
    # For each document, its hits in parsed text. Then the same in a row for each relation and word.
    occurrences: Array
    counts: csr_array
    # How often each word occurs in the part's parsed text.
    frequencies: Array
    # The relations that the corpus's parser doesn't give.
    lacking: list[str]

    def figures(self, rows: Array) -> tuple[Array, Floats]:
        """The counts and logDice of these rows."""
        sums = self.counts.sum(axis=1).reshape(len(RELATIONS), -1)
        relations, words = np.divmod(rows, sums.shape[1])
        counts = sums[relations, words]
        dice = log_dice(counts, sums.sum(axis=1)[relations], self.frequencies[words])
        return as_counts(counts, self.query.is_weighted), dice


def count_pairs(collection: Collection, query: Query, part: Flags) -> Pairs:
    size, is_sample = len(collection.lexicon.words), warn_of_unparsed(collection)
    is_whole = not is_sample and (part == collection.inside).all()
    shape = len(RELATIONS) * size, len(part)

    def count(shard: PlacedShard) -> tuple[list[str], float, Array, csr_array, Array]:
        columns, hits = shard.columns, find_hits(query, shard)
        (which, rows), relations = related_to(columns, hits)
        words = columns.entries()[rows]
        paired, keys = hits.taken(which[words >= 0]), (relations * size + words)[words >= 0]
        counts = csr_array((paired.weights, (keys, paired.documents)), shape)
        is_parsed = parsed_rows(columns) if is_sample else np.ones(columns.size, bool)
        parsed = hits.taken(is_parsed[hits.starts])
        occurrences = np.bincount(parsed.documents, parsed.weights, len(part))
        # The vocabulary has the frequencies of the whole.
        inside = words[:0] if is_whole else columns.entries()[shard.rows_inside() & is_parsed]
        frequencies = np.bincount(inside + 1, minlength=size + 1)[1:]
        return relations_in(columns), hits.weights.sum(), occurrences, counts, frequencies

    by_shard = each_shard(collection, part, count)
    possible, totals, occurrences, counts, frequencies = zip(*by_shard, strict=True)
    if not any(possible):
        raise InputError(
            "A sketch needs parses with the relations of Universal Dependencies, spaCy or ukWaC, "
            "and this corpus has none.\nUse collocates, or give the corpus as raw text."
        )
    if not (frequency := as_counts(np.sum(totals), query.is_weighted).item()):
        explain_absence(collection, query, part)
        raise InputError(f"{query.name} is absent from these documents.\nWiden the part.")
    of_words = collection.lexicon.frequencies if is_whole else np.sum(frequencies, axis=0)
    lacking = [name for name in RELATIONS if not any(name in names for names in possible)]
    return Pairs(query, frequency, np.sum(occurrences, axis=0), sum(counts), of_words, lacking)


def ranked_pairs(words: list[str], pairs: Pairs) -> pd.DataFrame:
    rows = np.flatnonzero(np.diff(pairs.counts.indptr))
    counts, dice = pairs.figures(rows)
    order = np.lexsort([-dice, counts < FEWEST_TIMES, rows // len(words)])
    return _named(words, rows[order]).assign(count=counts[order], log_dice=dice[order])


def differing_pairs(words: list[str], a: Pairs, b: Pairs, design: "Design") -> pd.DataFrame:
    """Each document stands in the design twice, once for each side, and both are in its cluster."""
    # Only a comparison should wait for the compiler to load.
    from wordaxes.analysis.measures.rates import rate_tests

    counts = csr_array(hstack([a.counts, b.counts]))
    occurrences, size = np.append(a.occurrences, b.occurrences), len(design.chosen)
    rows, twice = np.flatnonzero(np.diff(counts.indptr)), np.tile(np.arange(size), 2)
    design = replace(design, controls=design.controls[twice], clusters=design.clusters[twice])
    design = replace(design, chosen=occurrences > 0, variable=np.repeat([0.0, 1.0], size))
    slopes, p = np.full((2, len(rows)), np.nan)
    if len(rows):
        slopes, p = rate_tests(design, counts[rows], occurrences)
    table = _named(words, rows)
    for side, pairs in [("a", a), ("b", b)]:
        table[f"count_{side}"], table[f"log_dice_{side}"] = pairs.figures(rows)
    p[table["count_a"] + table["count_b"] < FEWEST_TESTED] = np.nan
    q = q_of(p)
    order = np.lexsort([-np.abs(slopes), ~(p < LEVEL), ~(q < LEVEL), rows // len(words)])
    return table.assign(difference=1_000 * slopes, p=p, q=q).iloc[order].reset_index(drop=True)


def _named(words: list[str], rows: Array) -> pd.DataFrame:
    names = [(RELATIONS[row // len(words)], words[row % len(words)]) for row in rows.tolist()]
    return pd.DataFrame(names, columns=["relation", "word"])
