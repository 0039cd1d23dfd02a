"""The training pairs and the test pairs, which have no pair in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wordaxes.corpus.vocabulary.words import respelled, split_word
from wordaxes.errors import InputError, at_line, counted
from wordaxes.evaluation.pairs import Pair, read_pairs
from wordaxes.progress import log

MAX_PAIRS = 100_000


@dataclass(frozen=True)
class PairSplit:
    """With a `test_share` of None, all of the training file trains."""

    pos: str | None
    encoding: str
    spellings: Mapping[str, str]
    test_share: float | None = None
    split_seed: int = 0

    def training(self, train: str) -> list[Pair]:
        pairs = self._read(train)
        return self.unseen(pairs, self._held_out(pairs))

    def testing(self, train: str, test: str | None) -> list[Pair]:
        pairs = self._read(train)
        if test is None:
            return self._held_out(pairs)
        tested, trained = self._read(test), {_lemmas(pair): pair for pair in pairs}
        if shared := [pair for pair in tested if _lemmas(pair) in trained]:
            pair = shared[0]
            raise InputError(
                f"{at_line(test, pair.line)}: {pair.first} and {pair.second} are also a training "
                f"pair, in {at_line(train, trained[_lemmas(pair)].line)}. The files share "
                f"{counted(len(shared), 'pair')}, so the test would flatter the result.\n"
                "Remove them from one file, or give no test file, and the other will be split."
            )
        # MEN's own split has two, such as harbor and harbour with ship, so they can't be refused.
        if alike := set(map(self.identity, tested)) & set(map(self.identity, pairs)):
            log.warning(
                "%s and %s share %s in different spellings, such as %s. They are kept.",
                *(train, test, counted(len(alike), "pair"), " and ".join(min(alike))),
            )
        return tested

    def unseen(self, pairs: Sequence[Pair], seen: Sequence[Pair]) -> list[Pair]:
        known = set(map(self.identity, seen))
        return [pair for pair in pairs if self.identity(pair) not in known]

    def identity(self, pair: Pair) -> tuple[str, ...]:
        """Order, class and spelling make no other pair, since many vectors ignore them."""
        return tuple(sorted(respelled(lemma, self.spellings) for lemma in _lemmas(pair)))

    def _held_out(self, pairs: Sequence[Pair]) -> list[Pair]:
        # Sorted, so that the order of the file's lines has no say.
        distinct = sorted(set(map(self.identity, pairs)))
        drawn = np.random.default_rng(self.split_seed).permutation(len(distinct))
        held = {distinct[at] for at in drawn[: round((self.test_share or 0) * len(distinct))]}
        return [pair for pair in pairs if self.identity(pair) in held]

    def _read(self, file: str) -> list[Pair]:
        pairs = read_pairs(file, self.pos, self.encoding)
        if len(pairs) > MAX_PAIRS:
            cause = f"{file} has {len(pairs):,} pairs, and the limit for adapting is {MAX_PAIRS:,}."
            raise InputError(f"{cause}\nGive a sample of them.")
        return pairs


def _lemmas(pair: Pair) -> tuple[str, ...]:
    return tuple(sorted(split_word(word)[0] for word in (pair.first, pair.second)))
