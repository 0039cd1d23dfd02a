"""Hits as a concordance's lines: the words around each, its address, and its fields."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wordaxes.analysis.queries.addresses import Addresses
from wordaxes.analysis.queries.hits import Hits
from wordaxes.analysis.queries.shards import PlacedShard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.quotations import PLACE, Example, quoted, read_sentences
from wordaxes.arrays import Array
from wordaxes.corpus.metadata.fields import PERIODS, RENAMED
from wordaxes.corpus.tokens.shards import shard_name
from wordaxes.errors import InputError

COLUMNS = ["left", "node", "right", "document", PLACE, "date"]
WIDEST_CONTEXT = 500
Line = dict[str, Any]


def lines_of(shard: PlacedShard, hits: Hits, context: int | None = None) -> Iterator[Line]:
    """Read each hit's sentence, or with a `context`, so many words on each side in its document.

    Joined as they are, a line's `left`, `node` and `right` are the text.
    """
    if context is not None and not 0 <= context <= WIDEST_CONTEXT:
        raise InputError(f"The context is {context:,} words.\nGive from 1 to {WIDEST_CONTEXT}.")
    if not len(hits.starts):
        return
    columns, lows, highs = shard.columns, hits.starts, hits.stops - 1
    if context:
        # Marks are tokens too, and count as no words.
        edges, reach = np.append(0, shard.ends) - shard.offset, 3 * context + 10
        lows = np.maximum(lows - reach, np.maximum(edges[hits.documents], 0))
        highs = np.minimum(highs + reach, np.minimum(edges[hits.documents + 1], columns.size) - 1)
    firsts = columns.starts[columns.sentence_at(lows)].tolist()
    lasts = columns.starts[columns.sentence_at(highs) + 1].tolist()
    own = columns.starts[columns.sentence_at(hits.starts)].tolist()
    stretches = read_sentences(columns.indexed.checked(), [*zip(firsts, lasts, strict=True)])
    name = shard_name(columns.indexed.path)
    for first, sentence, read, start, stop, weight, document in zip(
        firsts, own, stretches, *hits, strict=True
    ):
        pieces = read["written"]
        if context:
            pieces = _with_sentences_apart(pieces, first, columns.starts)
        before, after = pieces[: start - first], pieces[stop - first :]
        if context:
            before, after = _words(before[::-1], context)[::-1], _words(after, context)
        node = "".join(pieces[start - first : stop - first])
        right = (" " if node.endswith(" ") else "") + "".join(after)
        texts = {"left": "".join(before), "node": node.rstrip(" "), "right": right.rstrip(" ")}
        places = {PLACE: f"{name}:{sentence}", "token": shard.offset + start, "row": document}
        yield texts | places | {"document": read["document"], "weight": weight}


def _with_sentences_apart(pieces: list[str], first: int, starts: Array) -> list[str]:
    """Put a space after each sentence, since none is stored for the end of a paragraph."""
    low, high = starts.searchsorted([first + 1, first + len(pieces)])
    ends = set((starts[low:high] - first - 1).tolist())
    return [f"{own.rstrip(' ')} " if at in ends else own for at, own in enumerate(pieces)]


def table_of_lines(
    lines: Sequence[Line], collection: Collection, addresses: Addresses, has_weights: bool = False
) -> pd.DataFrame:
    """Tabulate lines, with their addresses and their documents' fields."""
    table = pd.DataFrame(lines, columns=[*COLUMNS, "weight"] if has_weights else COLUMNS)
    rows = [line["row"] for line in lines]
    table["date"] = [collection.fields["date"][row] for row in rows]
    table["address"] = addresses.of([line["token"] for line in lines])
    unwanted = {"id", "date", *PERIODS} - {"year"}
    fields = {
        RENAMED + name if name in (*table.columns, "weight", "lost") else name: [
            column[row] for row in rows
        ]
        for name, column in collection.fields.items()
        if name not in unwanted
    }
    return pd.concat([table, pd.DataFrame(fields, index=table.index)], axis=1)


def example_of(line: Mapping[str, Any]) -> Example:
    """Make a quotation of a line, with its word marked."""
    text = quoted([line["left"], line["node"], line["right"]], [range(1, 2)])
    return Example(text, line["document"], line[PLACE])


def _words(pieces: list[str], most: int) -> list[str]:
    """Take tokens up to the last of so many words."""
    words = [at for at, piece in enumerate(pieces) if any(map(str.isalnum, piece))]
    return pieces[: words[most - 1] + 1] if len(words) > most else pieces
