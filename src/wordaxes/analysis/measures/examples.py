"""For each of some axes, the sentence of a part that shows a word on it best."""

from typing import Any

import numpy as np

from wordaxes.analysis.measures.cooccurrences import AxisCounter
from wordaxes.analysis.measures.vectors import find_axis
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.reading.occurrences import find_occurrences
from wordaxes.analysis.reading.quotations import PLACE, Example, quoted, read_sentences
from wordaxes.analysis.reading.tokens import Tokens, shards_of
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import Postings

# Of each shard, a word's occurrences that are looked at. A longer sentence than this counts less.
MOST_OCCURRENCES, EXAMPLE_TOKENS = 5_000, 35


def examples_of(counter: AxisCounter, part: Flags, rows: list[int], axes: Array) -> list[Example]:
    model, collection = counter.model, counter.collection
    best, examples = np.zeros(len(axes)), [Example()] * len(axes)
    for shard, postings, documents in shards_of(collection, part):
        positions, entries = postings.of(rows)
        inside = np.flatnonzero(part[documents[postings.sentence_at(positions)]])
        if not len(inside):
            continue
        inside = inside[:: -(-len(inside) // MOST_OCCURRENCES)]
        positions, entries = positions[inside], entries[inside]
        starts = np.array(postings.starts, np.int64)
        tokens = Tokens(postings.ids(), np.array(postings.steps, np.int32), starts, documents)
        counts = np.zeros((len(positions), len(model.axes) + 1), np.float32)
        for place, row in enumerate(rows):
            own = np.flatnonzero(entries == place)
            counter.add(tokens, row, positions[own], own, counts)
        lengths = np.diff(starts)[postings.sentence_at(positions)]
        merits = counts[:, axes] / np.maximum(lengths / EXAMPLE_TOKENS, 1)[:, None]
        better = np.flatnonzero(merits.max(axis=0) > best)
        winners = merits.argmax(axis=0)[better]
        best[better] = merits[winners, better]
        read = _read(shard, postings, postings.sentence_at(positions[winners]))
        for place, winner in zip(better.tolist(), winners.tolist(), strict=True):
            position, members = positions[winner], model.axes[axes[place]].members
            start, sentence = read[int(postings.sentence_at(position))]
            others, _ = postings.of([model.rows[member] for member in members])
            near = model.counting.matrix, model.counting.reach
            met = find_occurrences(postings, positions[[winner]], others, *near)
            marked = np.append(others[met.other], position)
            text = quoted(sentence["written"], postings.spans(marked, start))
            examples[place] = Example(text, sentence["document"], sentence[PLACE])
    return examples


def example_of(counter: AxisCounter, part: Flags, word: str, axis: str) -> Example:
    """The sentence of a part that shows a word best on the axis of this name."""
    rows = find_entries(counter.collection, word)
    return examples_of(counter, part, rows, np.array([find_axis(counter.model, axis)]))[0]


def _read(
    shard: IndexedShard, postings: Postings, sentences: Array
) -> dict[int, tuple[int, dict[str, Any]]]:
    """Map each sentence's number to its first row, and to what `read_sentences` gives."""
    numbers = np.unique(sentences).tolist()
    edges = postings.sentence_rows(numbers) if numbers else []
    read = zip(numbers, edges, read_sentences(shard.checked(), edges), strict=True)
    return {number: (start, sentence) for number, (start, _), sentence in read}
