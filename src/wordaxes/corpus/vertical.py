"""The vertical format of ukWaC: a token a line, between lines of markup.

It is not XML. `&` and `<` are bare, and `</text>` can come before the last `</s>`.
"""

import re

import numpy as np
import pyarrow as pa

from wordaxes.corpus.layout import Document, Layout, Structure
from wordaxes.corpus.lines import Flags, Lines, Rows, map_cells
from wordaxes.corpus.written import from_marks

# Quotes inside a value are bare, so a value ends only where another name or the tag's end follows.
_END = r"(?=(?:\s+[\w:.-]+){0,3}\s*(?:=|/?>$))"
_ATTRIBUTE = re.compile(rf"""([\w:.-]+)\s*=\s*(?:"(.*?)"{_END}|'(.*?)'{_END}|([^\s>]+))""")
# TreeTagger's tags for the end of a sentence: in most languages, in German and in Spanish.
_FULL_STOPS = ("SENT", "$.", "FS")


def _parsed_structure(lines: Lines) -> Structure:
    rows = np.arange(len(lines))
    first_token = map_cells(lines.column(3, rows), lambda cell: cell == "1") > 0
    return _structure(lines, first_token)


def _tagged_structure(lines: Lines) -> Structure:
    rows = np.arange(len(lines))
    full_stop = map_cells(lines.column(1, rows), lambda cell: cell.upper() in _FULL_STOPS) > 0
    return _structure(lines, np.concatenate([[False], full_stop[:-1]]))


def _structure(lines: Lines, implied_starts: Flags) -> Structure:
    """Outside `<s>` tags, a sentence also starts after an empty line and at `implied_starts`."""
    angled = lines.start_with("<")
    # A document's id is a URL, and may hold a tab.
    opens_document = lines.matching(r"^<(text|doc)( .*)?>$", angled)
    markup = opens_document | lines.matching(r"^<[^\t]+>$", angled)
    opens_sentence = lines.matching(r"^<s( .*)?>$", markup)
    tags = opens_sentence | opens_document | lines.matching(r"^</s *>$", markup)

    last_tag = np.maximum.accumulate(np.where(tags, np.arange(len(lines)), 0))
    outside = ~opens_sentence[last_tag]
    content = ~markup & ~lines.blank
    stray = content & outside & (lines.filled == 1)
    # Between two tokens a line of one column is a broken token, which must not just vanish.
    columns = content & ~stray
    stray[1:-1] &= ~(columns[:-2] & columns[2:] & ~implied_starts[1:-1] & ~implied_starts[2:])
    return Structure(
        tokens=content & ~stray,
        breaks=tags | (outside & (lines.blank | implied_starts)),
        stray=stray,
        documents={
            row: _document(lines.line(row)) for row in np.flatnonzero(opens_document).tolist()
        },
    )


def _document(tag: str) -> Document:
    attributes = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(tag)}
    key = next((name for name in attributes if name.lower() == "id"), "id")
    return Document(attributes.pop(key, ""), attributes)


def _written(lines: Lines, rows: Rows, lengths: Rows) -> pa.Array | None:
    """Sketch Engine puts `<g/>` where no space was."""
    glue = lines.matching(r"^<g ?/>$", lines.start_with("<"))
    if not len(rows) or not glue.any():
        return None
    joined = np.append(glue, False)[rows + 1]
    return from_marks(lines.column(0, rows), joined, lengths, np.zeros(len(rows), bool))


PARSED = Layout(
    format="vertical",
    names=("word", "lemma", "tag", "index", "head", "relation"),
    columns={"form": 0, "lemma": 1, "tag": 2, "index": 3, "head": 4, "relation": 5},
    structure=_parsed_structure,
    written=_written,
)
TAGGED = Layout(
    format="vertical",
    names=("word", "tag", "lemma"),
    columns={"form": 0, "tag": 1, "lemma": 2},
    structure=_tagged_structure,
    written=_written,
)
