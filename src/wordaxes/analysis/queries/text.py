"""Text as it is typed, with the wildcards * and ?."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.queries import atoms
from wordaxes.analysis.queries.atoms import ANY_LETTER, ANY_LETTERS, LETTER, Atoms
from wordaxes.analysis.queries.columns import fitting, flags
from wordaxes.analysis.reading.quotations import SPLIT
from wordaxes.arrays import Flags
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.corpus.text.languages import UNSPACED

# A question mark at the end of a word is one.
_SPECIAL = re.compile(r"\\([*?|\\\"])|(\*+)|\?(?=[?]*[\w*])")
_WILDCARD = re.compile(f"([{ANY_LETTERS}{ANY_LETTER}])")
_REGEXES = {ANY_LETTERS: f"[{LETTER}]*", ANY_LETTER: rf"[{LETTER}]\pM*"}
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").match


@dataclass(frozen=True)
class Text:
    atoms: tuple[str, ...]
    # The gap after each atom but the last, or None for any. An unknown one fits whatever is asked.
    gaps: tuple[int | None, ...]
    heeds_case: bool

    def find(self, shard: Atoms) -> tuple[Positions, Positions]:
        """The atoms at which each match starts and stops. The search begins at the rarest."""
        texts, column = shard.column.texts if self.heeds_case else shard.folded, shard.column
        chosen = [_fitting(texts, atom) for atom in self.atoms]
        order = np.argsort([column.count(own) for own in chosen], kind="stable").tolist()
        starts = column.places(chosen[order[0]]) - order[0]
        starts = starts[(starts >= 0) & (starts + len(chosen) <= len(shard))]
        for place in order[1:]:
            starts = starts[chosen[place][column.ids[starts + place]]]
        for place, wanted in enumerate(self.gaps):
            if wanted is not None:
                gaps = shard.gaps[starts + place]
                starts = starts[(gaps == wanted) | (gaps == atoms.UNKNOWN)]
        return starts, starts + len(chosen)


def read_text(typed: str, heeds_case: bool, language: str) -> list[Text]:
    """The text, and if it has `cannot` or the like, the same as a file with no spaces has it."""
    pieces, gaps = [], list[int | None]()
    words = pa.array(_SPECIAL.sub(_as_wildcard, typed).split(), pa.string())
    for word in atoms.split_atoms(words).to_pylist():
        pieces += word
        gaps += [*[atoms.JOINED] * (len(word) - 1), atoms.SPACED]
    if not heeds_case:
        pieces = atoms.folded(pa.array(pieces, pa.string()), language).to_pylist()
    for place, piece in enumerate(pieces):
        if _IS_UNSPACED(piece):
            gaps[place - 1] = gaps[place] = None
    texts = [Text(tuple(pieces), tuple(gaps[:-1]), heeds_case)]
    for place in reversed(range(len(pieces))):
        for first in (first for first, rest in SPLIT if first + rest == pieces[place].lower()):
            pieces[place : place + 1] = pieces[place][: len(first)], pieces[place][len(first) :]
            gaps.insert(place, atoms.UNKNOWN)
            texts[1:] = [Text(tuple(pieces), tuple(gaps[:-1]), heeds_case)]
    return texts


def _as_wildcard(match: re.Match[str]) -> str:
    escaped, stars = match.groups()
    return escaped or (ANY_LETTERS if stars else ANY_LETTER)


def _fitting(texts: pa.Array, atom: str) -> Flags:
    start, *others = parts = _WILDCARD.split(atom)
    if not others:
        return flags(pc.equal(texts, atom))
    # Between the wildcards there are only letters, which need no escape.
    return fitting(texts, "".join(_REGEXES.get(part, part) for part in parts), start)
