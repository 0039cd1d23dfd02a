"""CoNLL-U: ten columns, `#` comments, and an empty line after each sentence."""

import re
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.columns import Columns
from wordaxes.corpus.tokens.layout import Layout, Mark, Structure
from wordaxes.corpus.tokens.lines import Lines, map_cells
from wordaxes.corpus.tokens.written import from_marks

# Multiword tokens (2-3) and empty nodes (6.1) are no part of the basic tree.
_EXTRA_NODE = re.compile(r"\d+[-.]\d+")
_PROPERTY = re.compile(r"#\s*(?:newdoc[\s_]+|meta::)?([^=]+?)\s*=\s*(.*)", re.IGNORECASE)
_ABOUT_SENTENCE = re.compile(r"(sent_id|text|translit|newpar|s_type|global\.)", re.IGNORECASE)


def conllu(columns: Columns) -> Layout:
    """CoNLL-U Plus declares its own columns."""
    places, names = columns.places, [name.upper() for name in columns.names]
    index = places.get("index", places["tag"])
    misc = names.index("MISC") if "MISC" in names else places["tag"]
    return Layout(
        "conllu",
        columns.names,
        places,
        lambda lines, role, rows: lines.column(places[role], rows),
        partial(_structure, index),
        partial(_written, index, places["form"], misc),
    )


def _structure(index: int, lines: Lines) -> Structure:
    comments = lines.start_with("#")
    ids = lines.column(index, np.arange(len(lines)))
    extra = map_cells(ids, lambda cell: bool(_EXTRA_NODE.fullmatch(cell))) > 0
    content = ~comments & ~lines.blank & ~extra
    # Lines of one column are stray until a sentence has begun. After that they are broken tokens.
    rows = np.arange(len(lines))
    plain = content & (lines.filled == 1)
    certain = content & (~plain | lines.matching(r"^\d+\s", plain))
    last_token = np.maximum.accumulate(np.where(certain, rows, -1))
    stray = plain & (last_token <= np.maximum.accumulate(np.where(lines.blank, rows, -1)))
    after_token = np.concatenate([[False], certain[:-1]])
    opens_document = np.flatnonzero(lines.matching(r"^#\s*newdoc([\s_]+id\b.*)?$", comments))
    documents = {row: _document(lines, row, comments) for row in opens_document.tolist()}
    return Structure(content & ~stray, lines.blank | (comments & after_token), stray, documents)


def _document(lines: Lines, row: int, comments: Flags) -> Mark:
    """The `key = value` comments from `# newdoc` on, less those about the first sentence."""
    properties = {}
    while row < len(lines) and comments[row]:
        match = _PROPERTY.fullmatch(lines.line(row))
        if match and not _ABOUT_SENTENCE.match(match[1]):
            properties[match[1]] = match[2]
        row += 1
    return Mark(0, properties.pop("id", ""), properties)


def _written(
    index: int, form: int, misc: int, lines: Lines, rows: Rows, lengths: Rows
) -> pa.Array | None:
    """A multiword token's text and spacing stand on the line above its first word."""
    every = np.arange(len(lines))
    joined = map_cells(lines.column(misc, every), lambda cell: "SpaceAfter=No" in cell) > 0
    if not len(rows) or not joined.any():
        return None
    words = np.where(rows > 0, map_cells(lines.column(index, every), _words_in)[rows - 1], 0)
    further = np.maximum.accumulate(np.where(words > 0, rows + words, 0)) > rows
    further &= words == 0
    own = np.where(words > 0, rows - 1, rows)
    forms = pc.if_else(further, "", lines.column(form, own).cast(pa.string()))
    return from_marks(forms, joined[own] | further, lengths, words > 0)


def _words_in(cell: str) -> int:
    match = re.fullmatch(r"(\d{1,6})-(\d{1,6})", cell)
    return max(int(match[2]) - int(match[1]) + 1, 0) if match else 0
