"""The vertical format of ukWaC: a token a line, between lines of markup.

It is not XML. `&` and `<` are bare, and `</text>` can come before the last `</s>`.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.columns import Columns
from wordaxes.corpus.tokens.layout import Layout, Structure
from wordaxes.corpus.tokens.lines import Lines, map_cells
from wordaxes.corpus.tokens.structures import WORKS, mark_of
from wordaxes.corpus.tokens.written import from_marks

# TreeTagger's tags for the end of a sentence: in most languages, in German and in Spanish.
_FULL_STOPS = ("SENT", "$.", "FS")
# Patterns, each with what replaces it. CWB's VRT escapes these characters.
_ESCAPES = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&apos;", "'"), ("&amp;", "&")]
# Sketch Engine's `house-n`, and the first of TreeTagger's `Dose|Dosis`.
_LEMPOS, _ALTERNATIVES = (r"^(.+)-[a-z]$", r"\1"), (r"^\|?([^|]+)\|.*$", r"\1")


def vertical(columns: Columns) -> Layout:
    places = columns.places

    def structure(lines: Lines) -> Structure:
        rows = np.arange(len(lines))
        if "index" in places:
            is_first = map_cells(lines.column(places["index"], rows), lambda cell: cell == "1")
            return _structure(lines, is_first > 0, columns.structures)
        stops = map_cells(lines.column(places["tag"], rows), lambda c: c.upper() in _FULL_STOPS)
        return _structure(lines, np.concatenate([[False], stops[:-1] > 0]), columns.structures)

    def cells(lines: Lines, role: str, rows: Rows) -> pa.DictionaryArray:
        texts = lines.column(places[role], rows)
        if role not in ("form", "lemma"):
            return texts
        is_lempos = role == "lemma" and columns.is_lempos
        texts = _replaced(texts, [*_ESCAPES, _LEMPOS] if is_lempos else _ESCAPES)
        first = texts if role == "form" else _replaced(texts, [_ALTERNATIVES])
        if first is texts:
            return texts
        # A bar that is in the word itself separates nothing.
        is_split = _has_bar(texts) & ~_has_bar(lines.column(places["form"], rows))
        return pc.if_else(is_split, first, texts) if is_split.any() else texts

    def written(lines: Lines, rows: Rows, lengths: Rows) -> pa.Array | None:
        """Sketch Engine puts `<g/>` where no space was."""
        glue = lines.matching(r"^<g ?/>$", lines.start_with("<"))
        if not len(rows) or not glue.any():
            return None
        joined = np.append(glue, False)[rows + 1]
        return from_marks(cells(lines, "form", rows), joined, lengths, np.zeros(len(rows), bool))

    return Layout("vertical", columns.names, places, cells, structure, written)


def _has_bar(cells: pa.DictionaryArray) -> Flags:
    has_bar = pc.match_substring(cells.dictionary, "|").to_numpy(zero_copy_only=False)
    return has_bar.take(cells.indices.to_numpy())


def _replaced(cells: pa.DictionaryArray, changes: list[tuple[str, str]]) -> pa.DictionaryArray:
    texts = cells.dictionary
    if not pc.any(pc.match_substring_regex(texts, "|".join(dict(changes)))).as_py():
        return cells
    for pattern, replacement in changes:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts.dictionary_encode().take(cells.indices)


def _structure(lines: Lines, implied_starts: Flags, structures: tuple[str, ...]) -> Structure:
    """Outside `<s>` tags, a sentence also starts after an empty line and at `implied_starts`."""
    angled = lines.start_with("<")
    # A document's id is a URL, and may hold a tab.
    names = "|".join(map(re.escape, structures))
    below = rf"|({names})( .*[^/])?|/({names}) *" if structures else ""
    opens_document = lines.matching(rf"^<(({'|'.join(WORKS)})( .*)?{below})>$", angled)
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
    breaks = tags | (outside & (lines.blank | implied_starts))
    rows = np.flatnonzero(opens_document).tolist()
    marks = {row: mark_of(lines.line(row), structures) for row in rows}
    return Structure(content & ~stray, breaks, stray, marks)
