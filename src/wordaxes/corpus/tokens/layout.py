"""What a corpus format has to say about a block of lines."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.lines import Lines


class Mark(NamedTuple):
    """A line at which a document starts: one that opens a structure, or closes a unit."""

    # The structure's depth, which is 0 for a work's.
    level: int
    id: str = ""
    # It is None if the structure closes.
    fields: dict[str, str] | None = None


@dataclass(frozen=True)
class Structure:
    """The role of each line in a block."""

    tokens: Flags
    # A break ends the sentence before it. Reading can start afresh at any break.
    breaks: Flags
    # Lines outside any sentence that are neither tokens nor markup, such as a title.
    stray: Flags
    # By their rows.
    marks: dict[int, Mark]


@dataclass(frozen=True)
class Layout:
    format: str
    # Each column's name in messages, and where the ones that a shard keeps are.
    names: tuple[str, ...]
    columns: dict[str, int]
    # Those of one role, for some rows.
    cells: Callable[[Lines, str, Rows], pa.DictionaryArray]
    structure: Callable[[Lines], Structure]
    # For the rows of sentences of these lengths, how they were written, as in written.py.
    written: Callable[[Lines, Rows, Rows], pa.Array | None]
