"""Rewrite a regular expression of CQL for RE2, so that it means the same in any script."""

import re
import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

# RE2 has these for ASCII alone.
_CLASSES = {r"\w": r"\pL\pN\pM_", r"\d": r"\p{Nd}", "[:alpha:]": r"\pL\pM", "[:digit:]": r"\p{Nd}"}
_CLASSES |= {"[:alnum:]": r"\pL\pN\pM", "[:word:]": r"\pL\pN\pM_", "[:punct:]": r"\pP\pS"}
_CLASSES |= {"[:upper:]": r"\p{Lu}", "[:lower:]": r"\p{Ll}"}
_CLASSES |= {"[:graph:]": r"\pL\pN\pM\pP\pS", "[:print:]": r"\pL\pN\pM\pP\pS "}
# A parser's tokens have the first of each, and a parsed file may have any.
_CLASSES |= {mark: marks for marks in ("'’‘", '"“”„«»') for mark in marks}
_PIECE = r"\\[pP]\{\w*\}|\\.|\[:\^?\w+:\]"
_SET_OR_PIECE = re.compile(rf"(?P<set>\[(?!:\w+:\])\^?\]?(?:{_PIECE}|[^\]\\])*\])|{_PIECE}|.")
# Letters whose stroke Unicode doesn't count as an accent.
_STROKED = dict(zip("øØłŁđĐ", "oOlLdD", strict=True))


class Unsupported(ValueError):
    """A part of an expression that RE2 would get wrong beyond ASCII."""


def for_re2(expression: str) -> str:
    def rewritten(match: re.Match[str]) -> str:
        if match["set"]:
            return re.sub(rf"{_PIECE}|.", lambda piece: _in_set(piece[0]), match[0])
        if (piece := match[0]) in (r"\b", r"\B") or piece.startswith("[:"):
            raise Unsupported(piece)
        if piece in (r"\W", r"\D"):
            return f"[^{_CLASSES[piece.lower()]}]"
        return f"[{plain}]" if (plain := _in_set(piece)) in _CLASSES.values() else plain

    return _SET_OR_PIECE.sub(rewritten, unicodedata.normalize("NFC", expression))


def without_accents(texts: pa.Array) -> pa.Array:
    bare = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFD"), r"\p{Mn}", "")
    for stroked, plain in _STROKED.items():
        bare = pc.replace_substring(bare, stroked, plain)
    return bare


def _in_set(piece: str) -> str:
    if piece in (r"\W", r"\D") or piece.startswith("[:^"):
        raise Unsupported(piece)
    is_needless_escape = piece[0] == "\\" and (not piece[1:].isascii() or piece[1:] in "'\"")
    return _CLASSES.get(piece := piece[1:] if is_needless_escape else piece, piece)
