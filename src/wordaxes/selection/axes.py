"""The columns, weights and members that a name of axes stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordaxes.selection.names import AxesName, parse_model
from wordaxes.selection.sizes import require_axes
from wordaxes.selection.vote import read_ballots, read_votes
from wordaxes.textfiles import read_json
from wordaxes.vocabulary.contexts import read_kept
from wordaxes.vocabulary.lists import read_word_rows

Columns = NDArray[np.intp]


@dataclass(frozen=True)
class Choice:
    """The columns rise, so the most frequent name comes first. A name leads its members."""

    columns: Columns
    weights: NDArray[np.float64]
    members: list[list[str]]
    name_fit: float | None = None


class AxesChooser:
    """Holds the contexts, and whichever results of the searches the names will need."""

    def __init__(
        self,
        contexts: str,
        own: str,
        votes: Sequence[str],
        ballots: Sequence[str],
        learned: Sequence[str],
    ) -> None:
        self.contexts, self._own = read_word_rows(contexts), own
        tally = read_votes(votes[0]) if votes else {}
        self._votes = np.array([tally.get(word, 0) for word in self.contexts])
        self._ballots = read_ballots(ballots)
        self._learned = {parse_model(each["model"]): each for each in map(read_json, learned)}

    def choose(self, matrix: str, name: AxesName) -> Choice:
        if name.is_learned:
            found = self._learned[matrix, name.seeded()]
            columns, weights = np.array(found["columns"]), np.array(found["weights"])
            return Choice(columns, weights, found["members"], found["name_fit"])
        columns, words = self._columns(matrix, name.seeded()), list(self.contexts)
        return Choice(columns, np.ones(len(columns)), [[words[column]] for column in columns])

    def _columns(self, matrix: str, name: AxesName) -> Columns:
        total = len(self.contexts)
        require_axes(f"{matrix}-{name}", name.size, total)
        size = int((self._votes >= name.threshold).sum()) if name.threshold else name.size or total
        if name.method == "bpso":
            order = np.array([self.contexts[word] for word in self._ballots[matrix, name]["words"]])
        elif name.method in ("vote", "voted"):
            order = np.argsort(-self._votes, kind="stable")
        elif name.method == "random":
            order = np.random.default_rng(name.seed).permutation(total)
        else:
            order = np.arange(total)
        kept = np.array([self.contexts[word] for word in read_kept(self._own, name.size)], np.intp)
        return np.union1d(kept, order[~np.isin(order, kept)][: max(size - len(kept), 0)])
