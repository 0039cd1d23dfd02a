"""A made-up corpus of any size, whose words and cells keep growing as real text's do.

It goes through a real corpus again and again. Each turn keeps the tags and the trees, redraws many
of the nouns, verbs, adjectives and adverbs, and respells the rare words.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from isal import igzip
from numba import njit
from xopen import xopen

from wordaxes.corpus.tokens.lines import Lines, map_cells
from wordaxes.corpus.vocabulary.words import class_of
from wordaxes.textfiles import written_whole

from project import DEFAULTS

# The shares that are redrawn from the next few words with the same tag, and from all with it.
NEAR, NEXT_FEW, FAR = 0.45, 40, 0.1
# A lemma this rare has turns ** HEAPS spellings.
RARE, HEAPS = 4, 0.8
FIRST_YEAR, YEARS, LINES_AT_ONCE = 2000, 10, 500_000


class Growing:
    def __init__(self, files: Sequence[Path]) -> None:
        """`files` are in ukWaC's six columns."""
        text = b"".join(xopen(file, "rb").read() for file in files)
        self._text, lines = np.frombuffer(text, np.uint8), Lines(memoryview(text), 1)
        self._edges = np.append(0, np.flatnonzero(self._text == ord("\n")) + 1)
        self._is_token = lines.width == 6
        rows = np.flatnonzero(self._is_token)
        lemmas, tags = lines.column(1, rows).indices.to_numpy(), lines.column(2, rows)
        # Each rare lemma takes its next spelling at a turn of its own.
        self._phases = np.full(len(lines), -1, np.float32)
        phases = np.random.default_rng(0).random(lemmas.max() + 1)
        self._phases[rows] = np.where(np.bincount(lemmas) <= RARE, phases, -1)[lemmas]
        is_open = map_cells(tags, lambda tag: bool(class_of(tag, DEFAULTS.corpus.tags))) > 0
        kinds = tags.indices.to_numpy()[is_open]
        self._by_tag = rows[is_open][np.argsort(kinds, kind="stable")]
        # For each line, its place in that list, and where its tag's lines start and stop there.
        self._places, sizes = np.full((len(lines), 3), -1, np.int32), np.bincount(kinds)
        ends = np.repeat(sizes.cumsum(), sizes)
        self._places[self._by_tag] = np.c_[
            np.arange(len(ends)), ends - np.repeat(sizes, sizes), ends
        ]
        documents = np.flatnonzero(lines.matching("^<text", lines.start_with("<")))
        cuts = documents[np.unique(documents // LINES_AT_ONCE, return_index=True)[1]]
        self._spans = list(zip(cuts.tolist(), [*cuts[1:].tolist(), len(lines)], strict=True))

    def write(self, files: Sequence[Path], tokens: int) -> None:
        """About so many in all, gzipped."""
        pieces = self._plan(tokens)
        with ThreadPoolExecutor(2) as pool:
            for file, own in zip(files, np.array_split(list(pieces), len(files)), strict=True):
                with written_whole(file) as draft, open(draft, "wb") as packed:
                    for start in range(0, len(own), 8):
                        packed.writelines(pool.map(self._piece, own[start : start + 8].tolist()))

    def _plan(self, tokens: int) -> Iterator[tuple[int, int, int]]:
        for turn in range(10**9):
            for start, stop in self._spans:
                yield turn, start, stop
                if (tokens := tokens - self._is_token[start:stop].sum()) <= 0:
                    return

    def _piece(self, planned: Sequence[int]) -> bytes:
        turn, start, stop = planned
        draws = np.random.default_rng(planned).random((stop - start, 2))
        places, low, high = self._places[start:stop].T
        near = np.clip(places + (2 * draws[:, 1] - 1) * NEXT_FEW, low, high - 1)
        drawn = np.where(draws[:, 0] < FAR, low + draws[:, 1] * (high - low), near).astype(int)
        is_drawn = (places >= 0) & (draws[:, 0] < NEAR + FAR) & (turn > 0)
        words = np.where(is_drawn, self._by_tag[drawn], np.arange(start, stop))
        phases = self._phases[words]
        spellings = np.where(phases >= 0, (turn + 1) ** HEAPS - 1 + phases, 0).astype(int)
        text = _lines(self._text, self._edges, start, words, spellings).tobytes()
        opening = b'<text year="%d" id="%d/' % (FIRST_YEAR + (turn + start) % YEARS, turn)
        return igzip.compress(text.replace(b'<text id="', opening), 1)


@njit(nogil=True)
def _lines(
    text: np.ndarray, edges: np.ndarray, first: int, words: np.ndarray, spellings: np.ndarray
) -> np.ndarray:
    """Each line, with the form and lemma of another, and after those a spelling's letters."""
    made, used = np.empty(8 * (edges[first + len(words)] - edges[first]), np.uint8), 0
    for line, (word, spelling) in enumerate(zip(words, spellings)):  # noqa: B905
        own, other = edges[first + line], edges[word]
        for _ in range(2 * (word != first + line or spelling > 0)):
            while text[other] != 9:
                made[used], used, other = text[other], used + 1, other + 1
            rest = spelling
            while rest:
                made[used], used, rest = 97 + rest % 26, used + 1, rest // 26
            while text[own] != 9:
                own += 1
            made[used], used, own, other = 9, used + 1, own + 1, other + 1
        for at in range(np.uint64(own), np.uint64(edges[first + line + 1])):
            made[np.uint64(used)], used = text[at], used + 1
    return made[:used]
