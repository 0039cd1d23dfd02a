"""Make sentences of a block of lines. This needs no other block, so any process can do it."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Rows
from wordaxes.corpus.tokens.columns import Columns
from wordaxes.corpus.tokens.conllu import conllu
from wordaxes.corpus.tokens.layout import Layout, Mark, Structure
from wordaxes.corpus.tokens.lines import Lines
from wordaxes.corpus.tokens.sentences import gather_sentences
from wordaxes.corpus.tokens.vertical import vertical
from wordaxes.errors import excerpt

LAYOUTS = {"vertical": vertical, "conllu": conllu}
# A line that always ends the sentence before it, with the line break that it follows.
_SURE_BREAKS = {"vertical": (b"\n<s>\n", b"\n<s "), "conllu": (b"\n\n",)}
# The bytes at a block's end in which one is sought. A file has only one kind, or none.
_LOOKED_AT = 100_000


class Block(NamedTuple):
    tokens: pa.Table
    lengths: Rows
    written: pa.Array | None
    # A sentence's owner is the place of its document's mark, from 1, or 0 for an earlier block's.
    marks: list[Mark]
    owners: list[int]
    # The line, the kind and the reason of each thing that is left out.
    skipped: list[tuple[int, str, str]]


def sure_end(data: bytes, format: str) -> int:
    """Where the last line starts that is a break at a glance, or else 0."""
    at = max(data.rfind(line, -_LOOKED_AT) for line in _SURE_BREAKS[format]) + 1
    line = data[at : data.find(b"\n", at) + 1]
    return at if line == b"\n" or (line.endswith(b">\n") and b"\t" not in line) else 0


def read_block(data: memoryview, first: int, columns: Columns) -> Block:
    """`data` are whole lines up to a break, and `first` is the number of the first."""
    lines, layout = Lines(data, first), LAYOUTS[columns.format](columns)
    return block_of(lines, layout, layout.structure(lines), len(lines) - 1)


def block_of(lines: Lines, layout: Layout, structure: Structure, stop: int) -> Block:
    """What the lines before the row `stop` hold."""
    rows = np.flatnonzero(structure.tokens[:stop])
    labels = np.cumsum(structure.breaks, dtype=np.int64)[rows]
    sentences = gather_sentences(lines, layout, rows, labels)
    skipped = [(fault.line, "sentence", fault.reason) for fault in sentences.broken]
    for row in np.flatnonzero(structure.stray[:stop]).tolist():
        reason = f"outside any sentence: {excerpt(lines.line(row))}"
        skipped.append((lines.first + row, "line", reason))
    marks = {row: mark for row, mark in structure.marks.items() if row < stop}
    return Block(
        sentences.tokens,
        sentences.lengths,
        layout.written(lines, sentences.rows, sentences.lengths),
        list(marks.values()),
        np.searchsorted(list(marks), sentences.first_rows).tolist(),
        sorted(skipped),
    )
