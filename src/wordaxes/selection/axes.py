"""The columns that a name of axes stands for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordaxes.errors import InputError
from wordaxes.selection.names import AxesName
from wordaxes.selection.vote import read_ballots, read_votes
from wordaxes.vocabulary.lists import read_word_rows

Columns = NDArray[np.intp]


class AxesChooser:
    """Holds the contexts, and whichever results of the search the names will need."""

    def __init__(self, contexts: str, votes: Sequence[str], ballots: Sequence[str]) -> None:
        self.contexts = read_word_rows(contexts)
        tally = read_votes(votes[0]) if votes else {}
        self._votes = np.array([tally.get(word, 0) for word in self.contexts])
        self._ballots = read_ballots(ballots)

    def columns(self, matrix: str, name: AxesName) -> Columns:
        """In rising order, so the most frequent context comes first."""
        name, total = name.seeded(), len(self.contexts)
        if name.size > total:
            raise InputError(
                f"{matrix}-{name} asks for {name.size:,} axes, but the corpus gives "
                f"{total:,} contexts.\nAsk for {total} or fewer."
            )
        size = int((self._votes >= name.threshold).sum()) if name.threshold else name.size or total
        if name.method == "bpso":
            order = np.array([self.contexts[word] for word in self._ballots[matrix, name]["words"]])
        elif name.method in ("vote", "voted"):
            order = np.argsort(-self._votes, kind="stable")
        elif name.method == "random":
            order = np.random.default_rng(name.seed).permutation(total)
        else:
            order = np.arange(total)
        return np.sort(order[:size])
