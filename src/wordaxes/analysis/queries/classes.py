"""Words by class, where the vocabulary doesn't tell: those outside the four classes, and names."""

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wordaxes.analysis.queries.columns import fitting
from wordaxes.analysis.queries.shards import PlacedShard, ShardColumns, each_shard
from wordaxes.analysis.queries.tallies import tally_by_document
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Flags, Ids
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.vocabulary.columns import words_of
from wordaxes.corpus.vocabulary.words import CLASSES, OTHER

# A proper noun in Universal Dependencies, Penn, TreeTagger, CLAWS and STTS.
_PROPER = r"PROPN|NNPS?|NP[S\d]?|NE"


def other_words(columns: ShardColumns) -> tuple[pa.Array, Positions, Ids]:
    """Find the tokens that are no noun, verb, adjective or adverb, and not in the vocabulary.

    Returns some words such as `she-o`, the tokens' rows, and each one's place among the words.
    """
    words, ids = words_of(columns.folded("form"), OTHER), columns.column("form").ids
    is_word = words.is_valid().to_numpy(zero_copy_only=False)[ids]
    is_other = (columns.column("class").ids == len(CLASSES)) & (columns.entries() < 0)
    rows = np.flatnonzero(is_word & is_other)
    return words, rows, ids[rows]


def count_other_words(collection: Collection, part: Flags) -> tuple[list[str], csr_array]:
    """Those words, and their counts in each document."""
    return tally_by_document(collection, part, other_words)


def names_among(collection: Collection, part: Flags, entries: Ids) -> Flags:
    """Which words are tagged as proper nouns in most of their tokens.

    `entries` has the row under which each word is counted.
    """

    def lead(shard: PlacedShard) -> np.ndarray:
        tags, words = shard.columns.column("tag"), shard.columns.entries()
        rows = np.flatnonzero((words >= 0) & shard.rows_inside())
        votes = np.where(fitting(tags.texts, _PROPER, any_case=True), 1, -1)[tags.ids[rows]]
        return np.bincount(entries[words[rows]], votes, len(entries))

    return np.sum(list(each_shard(collection, part, lead)), axis=0) > 0
