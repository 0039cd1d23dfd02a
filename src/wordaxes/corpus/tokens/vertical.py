"""The vertical format of ukWaC: a token a line, between lines of markup.

It is not XML. `&` and `<` are bare, and `</text>` can come before the last `</s>`.
"""

import html
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Rows
from wordaxes.corpus.tokens.columns import Columns
from wordaxes.corpus.tokens.layout import Layout, Structure
from wordaxes.corpus.tokens.lines import Lines, map_cells
from wordaxes.corpus.tokens.shards import Document
from wordaxes.corpus.tokens.written import from_marks

# Quotes inside a value are bare, so a value ends only where another name or the tag's end follows.
_END = r"(?=(?:\s+[\w:.-]+){0,3}\s*(?:=|/?>$))"
_ATTRIBUTE = re.compile(rf"""([\w:.-]+)\s*=\s*(?:"(.*?)"{_END}|'(.*?)'{_END}|([^\s>]+))""")
# TreeTagger's tags for the end of a sentence: in most languages, in German and in Spanish.
_FULL_STOPS = ("SENT", "$.", "FS")
# Patterns, each with what replaces it. CWB's VRT escapes these characters.
_ESCAPES = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&apos;", "'"), ("&amp;", "&")]
_ENTITY = re.compile(r"&(?:lt|gt|quot|apos|amp|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
# Sketch Engine's `house-n`, and the first of TreeTagger's `Dose|Dosis`.
_LEMPOS, _ALTERNATIVES = (r"^(.+)-[a-z]$", r"\1"), (r"^\|?([^|]+)\|.*$", r"\1")


def vertical(columns: Columns) -> Layout:
    places = columns.places

    def structure(lines: Lines) -> Structure:
        rows = np.arange(len(lines))
        if "index" in places:
            is_first = map_cells(lines.column(places["index"], rows), lambda cell: cell == "1")
            return _structure(lines, is_first > 0)
        stops = map_cells(lines.column(places["tag"], rows), lambda c: c.upper() in _FULL_STOPS)
        return _structure(lines, np.concatenate([[False], stops[:-1] > 0]))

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
    breaks = tags | (outside & (lines.blank | implied_starts))
    documents = {row: _document(lines.line(row)) for row in np.flatnonzero(opens_document).tolist()}
    return Structure(content & ~stray, breaks, stray, documents)


def _decoded(value: str) -> str:
    """Only whole escapes count, since a URL has bare ampersands."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)


def _document(tag: str) -> Document:
    attributes = {name: _decoded("".join(value)) for name, *value in _ATTRIBUTE.findall(tag)}
    key = next((name for name in attributes if name.lower() == "id"), "id")
    return Document(attributes.pop(key, ""), attributes)
