"""A shard's text as a reader sees it, however the parser cut it.

An atom is a run of letters and digits, or any other single character. In a script that is written
without spaces, each character is one.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries.columns import TextColumn, flags
from wordaxes.analysis.reading.quotations import PENN
from wordaxes.arrays import Array, Flags, Ids, ranges
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.vocabulary.columns import normalised
from wordaxes.corpus.vocabulary.spelling import as_in

# What follows an atom. A parsed file need not say where its text had spaces.
JOINED, SPACED, UNKNOWN = 0, 1, 2
# These stand for * and ? in a query, and count as letters. Unicode keeps them for such use.
ANY_LETTERS, ANY_LETTER = "\ufdd2", "\ufdd3"
LETTER = rf"\pL\pN\pM_{ANY_LETTERS}{ANY_LETTER}"
# In this order, what makes typography of no account. The last two are the marks of italics.
_PLAIN = {"``|''|[“”„‟«»‹›]": '"', "[‘’‚‛`´′ʼ]": "'", "--+|―": "—", "[‐‑‒–]": "-", "…": "..."}
_PLAIN |= {rf"(^|[^{LETTER}])__?(?:([\pL\pN]+)__?)?([^_])": r"\1\2\3"}
_PLAIN |= {rf"([^_])(?:__?([\pL\pN]+))?__?($|[^{LETTER}])": r"\1\2\3"}


def split_atoms(texts: pa.Array) -> pa.ListArray:
    """Each text's atoms, in plain typography."""
    is_odd = pc.invert(pc.ascii_is_alnum(texts))
    odd = pc.utf8_normalize(texts.filter(is_odd), "NFC")
    for marks, plain in _PLAIN.items():
        odd = pc.replace_substring_regex(odd, marks, plain)
    odd = pc.replace_substring_regex(odd, f"([^{LETTER}]|[{UNSPACED}])", r" \1 ")
    texts = pc.replace_with_mask(texts, is_odd, pc.utf8_trim_whitespace(odd))
    return pc.utf8_split_whitespace(pc.if_else(pc.equal(texts, ""), None, texts)).fill_null([])


def folded(texts: pa.Array, language: str) -> pa.Array:
    if language:
        texts = pa.array([as_in(language, text) for text in texts.to_pylist()], pa.string())
    return normalised(texts)


class Atoms:
    """`written` is as in `tokens.written`, and `starts` are the rows at which sentences start."""

    def __init__(
        self, forms: TextColumn, written: pa.Array, starts: Positions, language: str
    ) -> None:
        texts, ids, gaps = token_texts(forms, written, starts)
        joins = _joins_within_words(texts, ids, gaps)
        # Whether a token is a word of its own, as the `ca`, `n't` and `'ll` of a parser are not.
        self.is_whole = ~flags(pc.match_substring_regex(texts, "^['’‘`´′ʼ]"))[ids]
        self.is_whole[joins] = self.is_whole[joins + 1] = False
        texts = _glue(texts, ids, gaps, joins)

        lists = split_atoms(texts)
        distinct, edges = lists.flatten().dictionary_encode(), lists.offsets.to_numpy()
        rows, places = ranges(edges[ids], edges[ids + 1])
        self.column = TextColumn(distinct.dictionary, distinct.indices.to_numpy()[places])
        self.folded = folded(distinct.dictionary, language)
        # Each atom's token, and then the number of tokens.
        self.rows = np.append(rows, len(ids)).astype(np.int32)
        has_space = flags(pc.match_substring(texts, " "))
        inner = np.where(has_space, UNKNOWN, JOINED).astype(np.int8)[ids]
        self.gaps = np.where(self.rows[1:] == rows, inner[rows], gaps[rows])

    def __len__(self) -> int:
        return len(self.gaps)

    def of_tokens(self, starts: Positions, stops: Positions) -> tuple[Positions, Positions]:
        """The spans of atoms that cover these spans of tokens."""
        firsts = self.rows[np.maximum(self._find(starts, "right") - 1, 0)]
        return self._find(firsts, "left"), self._find(stops, "left")

    def to_tokens(self, starts: Positions, stops: Positions) -> tuple[Positions, Positions]:
        """The spans of tokens that cover these spans of atoms."""
        following = self._find(self.rows[stops - 1], "right")
        return self.rows[starts].astype(np.int64), self.rows[following].astype(np.int64)

    def _find(self, rows: Array, side: str) -> Positions:
        # With another type, NumPy would first convert the whole of the long array.
        return self.rows.searchsorted(rows.astype(np.int32), "left" if side == "left" else "right")


def token_texts(
    forms: TextColumn, written: pa.Array, starts: Positions
) -> tuple[pa.Array, Ids, Array]:
    """Give the tokens' distinct texts, each token's place among them, and the gap after it."""
    is_given, texts, ids = flags(written.is_valid()), forms.texts, forms.ids.copy()
    is_known = np.repeat(is_given[starts[1:] - 1], np.diff(starts))
    gaps = np.where(is_known, SPACED, UNKNOWN).astype(np.int8)
    if not is_known.all():
        marks = pa.array(PENN.values()).take(pc.index_in(texts, pa.array(PENN)))
        texts = pc.coalesce(marks, texts)
    if is_given.any():
        own = written.drop_null().dictionary_encode()
        places = own.indices.to_numpy()
        gaps[is_given] = np.where(flags(pc.ends_with(own.dictionary, " ")), SPACED, JOINED)[places]
        ids[is_given] = len(texts) + places
        texts = pa.concat_arrays([texts, pc.utf8_rtrim_whitespace(own.dictionary)])
    return texts, ids, gaps


def _joins_within_words(texts: pa.Array, ids: Ids, gaps: Array) -> Positions:
    """The tokens that run on into the next with no mark between, as in `cannot` and `don't`."""
    joined = np.flatnonzero(gaps[:-1] == JOINED)
    if (gaps == UNKNOWN).any():
        is_negation = flags(pc.is_in(pc.ascii_lower(texts), pa.array(["n't", "n’t"])))
        before = np.flatnonzero(is_negation[ids[1:]])
        joined = np.union1d(joined, before[gaps[before] == UNKNOWN])

    def is_letter(rows: Positions, edge: str) -> Flags:
        distinct, places = np.unique(ids[rows], return_inverse=True)
        own = texts.take(distinct)
        letter, unspaced = (edge.format(f"[{letters}]") for letters in (LETTER, UNSPACED))
        fits = flags(pc.match_substring_regex(own, letter))
        return (fits & ~flags(pc.match_substring_regex(own, unspaced)))[places]

    joined = joined[is_letter(joined + 1, "^{}")]
    return joined[is_letter(joined, "{}$")]


def _glue(texts: pa.Array, ids: Ids, gaps: Array, joins: Positions) -> pa.Array:
    """Give the first token of each run of `joins` the text of all, and the others none."""
    firsts, lasts = joins[np.diff(joins, prepend=-2) > 1], joins[np.diff(joins, append=-2) != 1] + 1
    _, rows = ranges(firsts, lasts + 1)
    edges = np.append(0, (lasts + 1 - firsts).cumsum())
    glued = pc.binary_join(pa.ListArray.from_arrays(edges, texts.take(ids[rows])), "")
    ids[rows] = len(texts)
    ids[firsts], gaps[firsts] = len(texts) + 1 + np.arange(len(firsts)), gaps[lasts]
    return pa.concat_arrays([texts, pa.array([""]), glued])
