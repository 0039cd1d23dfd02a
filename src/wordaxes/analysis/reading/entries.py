"""The entries that a study counts as one word.

A parser tags the `Social` of `Social Security` as a name, which makes a noun beside the adjective.
"""

from weakref import WeakKeyDictionary

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.lookup import readings, require_seen
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.vocabulary.lexicon import Lexicon, spelled

# Such a noun nearly always has a capital, and its adjective is not much the rarer.
LEAST_CAPITALS, LEAST_ADJECTIVES = 0.9, 0.1
MOST_SHARDS = 25
_ENTRIES: WeakKeyDictionary[Lexicon, NDArray[np.int32]] = WeakKeyDictionary()


def entries_of(collection: Collection) -> NDArray[np.int32]:
    """The row under which each word is counted, which is its own or its adjective's."""
    lexicon = collection.lexicon
    if lexicon not in _ENTRIES:
        shards, size = collection.index.shards, len(lexicon.words)
        seen, capitals = np.zeros(size), np.zeros(size)
        for shard in shards[:: -(-len(shards) // MOST_SHARDS)]:
            postings, forms = shard.open(), read_columns(shard.checked(), ["form"])["form"].chunk(0)
            first = pc.utf8_is_upper(pc.utf8_slice_codeunits(forms.dictionary, 0, 1))
            rows = postings.shard_rows(postings.positions.astype(np.int64))
            upper = first.to_numpy(zero_copy_only=False)[forms.indices.to_numpy()[rows]]
            capitals += np.diff(np.append(0, upper.cumsum())[postings.offsets])
            seen += np.diff(postings.offsets)
        entries = np.arange(size, dtype=np.int32)
        for row in np.flatnonzero(capitals > LEAST_CAPITALS * seen).tolist():
            twin = _twin(lexicon, row) if lexicon.words[row][-1] == "n" else None
            if twin is not None and seen[twin] - capitals[twin] >= LEAST_ADJECTIVES * seen[row]:
                entries[row] = twin
        _ENTRIES[lexicon] = entries
    return _ENTRIES[lexicon]


def find_entries(collection: Collection, typed: str) -> list[int]:
    """The word's rows, the adjective first. The noun, typed with its class, stands alone."""
    lexicon = collection.lexicon
    row = readings(lexicon, typed)[0]
    if _twin(lexicon, row) is None or spelled(lexicon, typed) == lexicon.words[row][:-1] + "n":
        return require_seen(lexicon, [row], typed)
    entries = entries_of(collection)
    rows = np.flatnonzero(entries == entries[row]).tolist()
    return require_seen(lexicon, sorted(rows, key=lambda other: other != entries[row]), typed)


def _twin(lexicon: Lexicon, row: int) -> int | None:
    word = lexicon.words[row]
    return lexicon.rows.get(word[:-1] + {"n": "j", "j": "n"}.get(word[-1], ""))
