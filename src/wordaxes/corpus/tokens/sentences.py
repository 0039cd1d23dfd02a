"""Check a block's sentences, and gather the columns of the sound ones."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.layout import Layout
from wordaxes.corpus.tokens.lines import Lines, map_cells
from wordaxes.errors import counted, excerpt

MAX_SENTENCE_TOKENS = 100_000
_NO_HEAD, _NOT_A_NUMBER = -1, -2


@dataclass(frozen=True)
class BrokenSentence:
    """A sentence that can't be used, with the first line at fault."""

    line: int
    reason: str


@dataclass(frozen=True)
class Sentences:
    # form, lemma, tag, head and relation, with a row for each token
    tokens: pa.Table
    lengths: Rows
    # The line of each token, and of each sentence's first.
    rows: Rows
    first_rows: Rows
    broken: list[BrokenSentence]


def gather_sentences(lines: Lines, layout: Layout, rows: Rows, labels: Rows) -> Sentences:
    """`rows` are the token lines. Neighbours with the same label are one sentence."""
    starts = np.flatnonzero(np.diff(labels, prepend=-1))
    lengths = np.diff(starts, append=len(rows))
    sentence = np.repeat(np.arange(len(starts)), lengths)
    position = np.arange(len(rows)) - starts[sentence] + 1
    cells = {name: layout.cells(lines, name, rows) for name in layout.columns}
    sound = np.ones(len(starts), bool)
    broken: list[BrokenSentence] = []

    def reject(at_fault: Flags, reason: Callable[[int], str]) -> None:
        tokens = np.flatnonzero(at_fault & sound[sentence])
        sentences, first = np.unique(sentence[tokens], return_index=True)
        sound[sentences] = False
        broken.extend(
            BrokenSentence(lines.first + int(rows[t]), reason(t)) for t in tokens[first].tolist()
        )

    def cell(name: str, token: int) -> str:
        return excerpt(cells[name][token].as_py())

    width, filled, expected = lines.width[rows], lines.filled[rows], len(layout.names)
    usual = f"this file has {expected} ({', '.join(layout.names)})"
    is_misshapen = (width < expected) | (filled > expected) | (filled == 1)
    reject(is_misshapen, lambda t: f"{counted(filled[t], 'column')}, but {usual}")
    too_long = f"the sentence is past the limit of {MAX_SENTENCE_TOKENS:,} tokens"
    reject(position > MAX_SENTENCE_TOKENS, lambda t: too_long)
    head = np.full(len(rows), _NO_HEAD)
    if "head" in cells:
        head = map_cells(cells["head"], _number)
        index = map_cells(cells["index"], _number) if "index" in cells else position
        misplaced = "the index is {}, but this is token {}"
        reject(index != position, lambda t: misplaced.format(cell("index", t), position[t]))
        # A sentence that was tagged but not parsed has no head at all.
        parsed = np.bincount(sentence, head != _NO_HEAD)[sentence] > 0
        is_astray = parsed & ((head < 0) | (head > lengths[sentence]))
        astray = "the head is {}, but must be a number from 0 to {}"
        reject(is_astray, lambda t: astray.format(cell("head", t), lengths[sentence[t]]))
        parent = np.where(sound[sentence] & (head > 0), starts[sentence] + head - 1, -1)
        on_cycle = _on_cycle(parent, int(lengths.max(initial=0)))
        reject(on_cycle, lambda t: f"the heads form a cycle through {cell('form', t)}")
    columns = {name: cells[name] for name in ("form", "lemma", "tag")}
    columns["head"] = pa.array(head.astype(np.int32), mask=head < 0)
    columns["relation"] = cells.get("relation", pa.nulls(len(rows), pa.string()))
    tokens = pa.table(columns)
    return Sentences(
        tokens=tokens.filter(sound[sentence]) if broken else tokens,
        lengths=lengths[sound],
        rows=rows[sound[sentence]] if broken else rows,
        first_rows=rows[starts[sound]],
        broken=sorted(broken, key=lambda fault: fault.line),
    )


def _number(cell: str) -> int:
    cell = cell.strip()
    if cell == "_":
        return _NO_HEAD
    return int(cell) if cell.isdecimal() and len(cell) < 10 else _NOT_A_NUMBER


def _on_cycle(parent: Rows, longest: int) -> Flags:
    """Each round doubles how far the tokens have climbed. One that meets no root is on a cycle."""
    ancestor = parent.copy()
    climbing = np.flatnonzero(ancestor >= 0)
    for _ in range(longest.bit_length()):
        ancestor[climbing] = ancestor[ancestor[climbing]]
        climbing = climbing[ancestor[climbing] >= 0]
    on_cycle = np.zeros(len(parent), bool)
    on_cycle[ancestor[climbing]] = True
    return on_cycle
