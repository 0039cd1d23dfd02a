"""The tokens that stand near a query's hits, or in a grammatical relation to them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordaxes.analysis.queries.hits import Hits
from wordaxes.analysis.queries.shards import ShardColumns
from wordaxes.arrays import Flags, ranges
from wordaxes.corpus.indexing.postings import Positions

# What a dependent is to its head, what the head is to it, and the labels that say so in Universal
# Dependencies, spaCy's English and German, and ukWaC. A passive's subject is the verb's object.
_KINDS = [
    ("object", "object of", "obj dobj nsubjpass nsubj:pass oa"),
    ("subject", "subject of", "nsubj sbj sb obl:agent"),
    ("modifier", "modifies", "amod compound advmod nmod nn nk mo adv"),
    ("and/or", "and/or", "conj coord cj"),
]
RELATIONS = list(dict.fromkeys(name for kind in _KINDS for name in kind[:2]))
_BY_LABEL = {
    label: [RELATIONS.index(down), RELATIONS.index(up)]
    for down, up, labels in _KINDS
    for label in labels.split()
}
# A verb's particle and a possessor are no modifiers.
_BY_LABEL |= {label: [-1, -1] for label in ("compound:prt", "nmod:poss")}


class Partners(NamedTuple):
    # For each pair, the place of its hit, and the first row of the other token.
    hits: Positions
    rows: Positions


def neighbours_of(columns: ShardColumns, hits: Hits, window: int) -> Iterator[Partners]:
    """Those at each distance, within the sentence. A phrase is one token, and a hit is none."""
    postings = columns.indexed.open()
    firsts, lasts = postings.positions_at(hits.starts), postings.positions_at(hits.stops - 1)
    is_hit = np.zeros(postings.size, bool)
    is_hit[ranges(firsts, lasts + 1)[1]] = True
    low = postings.starts[postings.sentence_at(firsts)]
    high = postings.starts[postings.sentence_at(lasts) + 1]
    for distance in range(1, window + 1):
        for near in (firsts - distance, lasts + distance):
            which = np.flatnonzero((low <= near) & (near < high))
            which = which[~is_hit[near[which]]]
            yield Partners(which, postings.shard_rows(near[which]))


def related_to(columns: ShardColumns, hits: Hits) -> tuple[Partners, Positions]:
    """The far end of each arc that leaves a hit, and its place among the `RELATIONS`."""
    labels, heads = columns.column("relation"), columns.heads()
    names = np.array([_relations_of(label) for label in labels.texts.to_pylist()])
    first, last = columns.sentence_at(hits.starts), columns.sentence_at(hits.stops - 1)
    which, rows = ranges(columns.starts[first], columns.starts[last + 1])
    is_arc = (names[labels.ids[rows], 0] >= 0) & (heads[rows] > 0)
    which, rows = which[is_arc], rows[is_arc]
    parents = columns.starts[columns.sentence_at(rows)] + heads[rows] - 1
    is_own, is_parent_own = (
        (hits.starts[which] <= at) & (at < hits.stops[which]) for at in (rows, parents)
    )
    leaves, postings = is_own != is_parent_own, columns.indexed.open()
    others = postings.shard_rows(postings.positions_at(np.where(is_own, parents, rows)[leaves]))
    return Partners(which[leaves], others), names[
        labels.ids[rows[leaves]], is_own[leaves].astype(int)
    ]


def parsed_rows(columns: ShardColumns) -> Flags:
    """The tokens that have a relation. In a quick run, only those of the sample do."""
    labels = columns.column("relation")
    return np.array([label not in ("", "_") for label in labels.texts.to_pylist()])[labels.ids]


def has_relations(columns: ShardColumns) -> bool:
    return any(
        _relations_of(label)[0] >= 0 for label in columns.column("relation").texts.to_pylist()
    )


def _relations_of(label: str) -> list[int]:
    label = label.strip().lower()
    return _BY_LABEL.get(label) or _BY_LABEL.get(label.partition(":")[0], [-1, -1])
