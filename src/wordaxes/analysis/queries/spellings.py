"""Find what a spelling was taken for, where it is too rare to be in the vocabulary."""

import numpy as np

from wordaxes.analysis.queries.hits import find_hits
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.queries.shards import PlacedShard, each_shard
from wordaxes.analysis.queries.text import read_text
from wordaxes.analysis.reading.collection import Collection
from wordaxes.corpus.vocabulary.lexicon import spelled
from wordaxes.corpus.vocabulary.words import LETTERS, OTHER, normalise


def entries_spelled(collection: Collection, typed: str) -> list[str]:
    """List the entries, such as `shew-v`, of the tokens that have this form or this lemma."""
    lexicon = collection.lexicon
    if not typed.strip() or set(typed) & set("*?|"):
        return []
    word = spelled(lexicon, typed.strip())
    query = Query(
        typed, typed, texts=read_text(typed.strip(), False, lexicon.language), lemmas=[word]
    )

    def entries_in(shard: PlacedShard) -> set[str]:
        hits, columns = find_hits(query, shard), shard.columns
        rows = hits.starts[hits.stops - hits.starts == 1]
        lemma, classes = columns.column("lemma"), columns.column("class").ids[rows]
        readings = np.unique(np.column_stack([lemma.ids[rows], classes]), axis=0).tolist()
        tagged = ((normalise(lemma.texts[at].as_py()), LETTERS[kind]) for at, kind in readings)
        return {f"{word if letter == OTHER else text}-{letter}" for text, letter in tagged}

    return sorted(set[str]().union(*each_shard(collection, collection.inside, entries_in)))
