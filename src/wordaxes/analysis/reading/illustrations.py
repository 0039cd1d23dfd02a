"""One good sentence for each of many pairs of words, found in one pass over the index."""

from collections.abc import Iterator

import numpy as np

from wordaxes.analysis.reading.index import Index
from wordaxes.analysis.reading.occurrences import distances
from wordaxes.analysis.reading.quotations import PLACE, Example, quoted, read_sentences
from wordaxes.corpus.indexing.postings import Positions, Postings
from wordaxes.corpus.metadata.subsets import Selection
from wordaxes.corpus.tokens.shards import shard_name

# The shards that are looked at, and how far apart two words of a tree may stand.
MOST_SHARDS, WIDEST = 12, 15
# A sentence of other length counts as if its words were further apart.
FEWEST_TOKENS, MOST_TOKENS = 10, 30


def illustrate(
    index: Index, pairs: Positions, matrix: str, reach: int, selection: Selection | None
) -> dict[int, Example]:
    """`pairs` has the rows of two words in each row. The result is by their places in it."""
    examples: dict[int, Example] = {}
    window = reach if matrix == "SD" else WIDEST
    shards = [shard for shard in index.shards if not selection or selection.touches(shard.path)]
    for shard in shards[:: max(-(-len(shards) // MOST_SHARDS), 1)]:
        lacking = np.setdiff1d(np.arange(len(pairs)), list(examples)).astype(np.int64)
        if not len(lacking):
            break
        postings = shard.open()
        places, words, others = np.hstack(list(_meetings(postings, pairs, lacking, window)))
        apart = distances(postings, words, others, matrix, reach)
        kept = apart <= reach
        if selection:
            kept &= selection.holds(shard_name(shard.path), postings.shard_rows(words))
        sentences = postings.sentence_at(words)
        lengths = np.diff(postings.starts)[sentences]
        costs = apart + np.abs(lengths - np.clip(lengths, FEWEST_TOKENS, MOST_TOKENS)) / 2
        order = np.flatnonzero(kept)[np.argsort(costs[kept], kind="stable")]
        best = order[np.unique(places[order], return_index=True)[1]]
        best = best[np.argsort(sentences[best], kind="stable")]
        edges = postings.sentence_rows(sentences[best])
        read = read_sentences(shard.checked(), edges)
        for at, (start, _), sentence in zip(best.tolist(), edges, read, strict=True):
            text = quoted(
                sentence["written"], postings.spans(np.array([words[at], others[at]]), start)
            )
            examples[int(places[at])] = Example(text, sentence["document"], sentence[PLACE])
    return examples


def _meetings(
    postings: Postings, pairs: Positions, wanted: Positions, window: int
) -> Iterator[Positions]:
    """Three rows: the place of a pair, and two positions in one sentence that have its words."""
    ids = postings.ids()
    positions, words = postings.of(pairs[wanted, 0].tolist())
    sentences, partners = postings.sentence_at(positions), pairs[wanted, 1][words]
    low, high = postings.starts[sentences], postings.starts[sentences + 1]
    for step in (*range(-window, 0), *range(1, window + 1)):
        met = np.flatnonzero(ids.take(positions + step, mode="clip") == partners)
        met = met[(low[met] <= positions[met] + step) & (positions[met] + step < high[met])]
        yield np.array([wanted[words[met]], positions[met], positions[met] + step])
