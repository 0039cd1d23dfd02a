"""Gather from a corpus what the choice of clusters rests on: common words, dates and fields."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from wordaxes.analysis.design.voices import Circumstances
from wordaxes.analysis.reading.collection import Collection, as_grouping
from wordaxes.analysis.reading.periods import times_of
from wordaxes.analysis.reading.tokens import shards_of
from wordaxes.arrays import Array, Singles
from wordaxes.corpus.metadata.fields import PERIODS, RENAMED, Column

# So many of the commonest words are read, or in a very large corpus as few as fit in the cells.
COMMON_WORDS, FEWEST_WORDS, MOST_CELLS = 300, 20, 20_000_000
_RATES: WeakKeyDictionary[Collection, tuple[list[str], Singles]] = WeakKeyDictionary()


def circumstances_of(
    collections: Sequence[Collection], barred: Names[str], with_fields: bool
) -> Circumstances | None:
    """The documents of several `collections` follow one another. It is None if they have no date
    and no field that could be a cluster, which none of the `barred` can."""
    tokens = np.concatenate([collection.tokens for collection in collections])
    dates = grouping_of(collections, "date")
    times = times_of([*dates.categories, None])[dates.codes]
    fields = _fields(collections, barred) if with_fields else {}
    if not fields and np.isnan(times).all():
        return None
    lexicon = collections[0].lexicon
    size = int(np.clip(MOST_CELLS // len(tokens), FEWEST_WORDS, COMMON_WORDS))
    words = lexicon.words[:size]
    rates = np.vstack([_rates(collection, words) for collection in collections])
    return Circumstances(tokens, rates, times, fields)


def grouping_of(collections: Sequence[Collection], name: str) -> pd.Categorical:
    """Give a field's values through all the collections, in the order in which they first come."""
    if len(collections) == 1:
        return collections[0].grouping(name)
    return as_grouping(_column(collections, name))


def _column(collections: Sequence[Collection], name: str) -> Column:
    columns = (own.fields.get(name) or [None] * len(own.tokens) for own in collections)
    return [value for column in columns for value in column]


def _fields(collections: Sequence[Collection], barred: Names[str]) -> dict[str, Array]:
    """Those that some documents share. Of two that group alike, such as a name and its number,
    the name is kept, and if one is barred, so is the other."""
    groupings: dict[bytes, tuple[str, Array]] = {}
    names = dict.fromkeys(name for collection in collections for name in collection.fields)
    columns = {name: grouping_of(collections, name) for name in names if name != "id"}

    def is_barred(name: str) -> bool:
        return name.casefold().removeprefix(RENAMED) in {*barred, "id", "date", *PERIODS}

    def rank(name: str) -> tuple[bool, bool, bool]:
        has_digit = any(map(str.isdigit, next(iter(columns[name].categories), "")))
        return not is_barred(name), name == "source", has_digit

    for name in sorted(columns, key=rank):
        codes, values = columns[name].codes.astype(np.int64), columns[name].categories
        is_of_time = name.casefold() in ("date", *PERIODS)
        if 1 < len(values) < (codes >= 0).sum() and not is_of_time:
            groupings.setdefault(codes.tobytes(), (name, codes))
    return {name: codes for name, codes in groupings.values() if not is_barred(name)}


def _rates(collection: Collection, words: list[str]) -> Singles:
    """All documents by words, since a subset may be compared with another. They are kept."""
    if _RATES.get(collection, ([], None))[0] != words:
        rows, size = collection.lexicon.rows, len(collection.tokens)
        places = np.flatnonzero([word in rows for word in words])
        counts = np.zeros((size, len(words)), np.float32)
        for _, postings, documents in shards_of(collection, np.ones(size, bool)):
            positions, which = postings.of([rows[words[at]] for at in places])
            np.add.at(counts, (documents[postings.sentence_at(positions)], places[which]), 1)
        _RATES[collection] = words, counts / collection.tokens.clip(1).astype(np.float32)[:, None]
    return _RATES[collection][1]
