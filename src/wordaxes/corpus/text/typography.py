"""Give a parser one typography, and keep what it takes to show a reader the original."""

import re
from functools import lru_cache
from typing import NamedTuple

from wordaxes.corpus.text.languages import UNSPACED

_SIGNS = r"\-_`'´′ʼ‘-‟‹›«»‐-―…"
# What stands between two spaces, if it has such a sign. French has a space inside its guillemets.
_PIECE = re.compile(rf"(?<!\S)[^\s{_SIGNS}]*+[{_SIGNS}]\S*")
_FRENCH_PIECE = re.compile(rf"(?<!\S)[^\s{_SIGNS}]*+(?: »|[{_SIGNS}])(?:(?<=«) | »|\S)*")
_MARKS = rf"""(?P<quote>«\ ?|\ ?»|[“”„‟‹›]|``|'')
    |(?P<apostrophe>[‘’‚‛`]|(?<=\w)[´′ʼ](?=[^\W\d]))
    |(?P<hyphen>[‐‑‒]|(?<=[^\W_])–(?=[^\W_]))
    |(?P<dash>(?<![{UNSPACED}—])(?:[–—―]++|--++|^-(?=[^\W\d]|$)%s)(?![{UNSPACED}]))
    |(?P<ellipsis>…)
    |(?P<underscore>(?<!_)__?(?!_))
    |."""
_MARK = re.compile(_MARKS % "", re.VERBOSE)
# These languages set speech off with dashes, often typed as hyphens: `-¿Y qué? -dijo Ana-.`
# Elsewhere such a hyphen shortens a compound, as in `pre- and post-war`.
_DASHED_SPEECH = ("es", "pt", "ca", "gl")
_MARK_OF_SPEECH = re.compile(_MARKS % r"|-(?=[¿¡«“])|(?<=[?!,;:])-|(?<=[^\W\d])-(?!\w)", re.VERBOSE)
_PLAIN = {"quote": '"', "apostrophe": "'", "hyphen": "-", "ellipsis": "..."}
# Italics are marked at a word's edge, whereas `snake_case` has its underscores within.
_ITALICS = re.compile(r"(?<![^\W_])_|_(?![^\W_])")


class PlainText(NamedTuple):
    text: str
    # By a character's place in `text`, what the original has for it, where that differs.
    originals: dict[int, str]


def in_plain_typography(original: str, language: str) -> PlainText:
    """Straighten a passage's quotes, hyphens and dashes, and drop its marks of italics."""
    originals, growth = dict[int, str](), 0
    # Each parser has learned from texts with one of these.
    dash = "--" if language == "en" else "-"
    marks = _MARK_OF_SPEECH if language in _DASHED_SPEECH else _MARK

    def straightened(piece: re.Match[str]) -> str:
        nonlocal growth
        plain = _straightened(piece[0], marks, dash)
        for place, written in plain.originals.items():
            originals[piece.start() + growth + place] = written
        growth += len(plain.text) - len(piece[0])
        return plain.text

    pieces = _FRENCH_PIECE if language == "fr" else _PIECE
    return PlainText(pieces.sub(straightened, original), originals)


@lru_cache(20_000)
def _straightened(piece: str, marks: re.Pattern[str], dash: str) -> PlainText:
    has_italics = bool(piece.strip("_") and _ITALICS.search(piece))
    # Each plain character with what was written for it, and marks that await the next one.
    plain, written, waiting = "", list[str](), ""
    for mark in marks.finditer(piece):
        kind = mark.lastgroup or ""
        if kind == "underscore" and has_italics:
            if plain and plain[-1] != " " and not piece[mark.end() : mark.end() + 1].isalnum():
                written[-1] += mark[0]
            else:
                waiting += mark[0]
            continue
        if kind == "dash" and plain and plain[-1] != " ":
            plain, written = plain + " ", [*written, ""]
        replacement = f"{dash} " if kind == "dash" else _PLAIN.get(kind, mark[0])
        plain += replacement
        written += [waiting + mark[0], *[""] * (len(replacement) - 1)]
        waiting = ""
    if plain.endswith(" "):
        plain, written = plain[:-1], written[:-1]
    if not plain:
        return PlainText(piece, {})
    written[-1] += waiting
    return PlainText(plain, {at: text for at, text in enumerate(written) if text != plain[at]})
