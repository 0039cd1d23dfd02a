"""All that one model is made from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.axes import Axes
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.corpus.vocabulary.lexicon import Vocabulary
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.vectors.kinds.kind import KindSettings, ModelName
from wordaxes.vectors.kinds.steps import choose_axes
from wordaxes.vectors.models.edits import ThemeEdits
from wordaxes.vectors.models.kept import Inheritance
from wordaxes.vectors.models.naming import Pins
from wordaxes.vectors.selection.vote import Ballot, Votes
from wordaxes.vectors.teachers.vectors import Vectors
from wordaxes.vectors.weighting.discount import discounted
from wordaxes.vectors.weighting.ppmi import positive_pmi


class Materials:
    """Each of `values` is one of those below, or a function that fetches it when it is needed."""

    targets: WordCounts
    contexts: WordCounts
    keep_and_drop: KeepAndDrop
    # Targets by `columns`. With members, each cell has those that give most of it.
    counts: csr_array
    top_members: NDArray[np.void]
    liking: NDArray[np.float16]
    # What the kind's `pool` gave, and what its `choose` did, if that has run already.
    pools: Axes
    learned: Axes
    # What a kind may need. The teacher is centred.
    teacher: Vectors
    votes: Sequence[Votes]
    ballot: Ballot
    # With a background: the teacher without it, each target's vector, and its name and licence.
    own_teacher: Vectors
    meanings: NDArray[np.float16]
    origin: dict[str, str]
    # The axes that these have to be, if any are kept or inherited.
    earlier: Inheritance | None
    # The themes that the user merges and drops, and which themes those names once stood for.
    edits: ThemeEdits
    pins: Pins

    def __init__(self, name: ModelName, settings: KindSettings, **values: object) -> None:
        unedited: dict[str, object] = {"earlier": None, "edits": ThemeEdits(), "pins": {}}
        self.name, self.settings, self._values = name, settings, unedited | values

    def __getattr__(self, need: str) -> Any:
        if need.startswith("_") or need not in self._values:
            raise AttributeError(f"The kind {self.name.kind.name} has no {need} among its needs.")
        value = self._values[need]
        return value() if callable(value) else value

    def has(self, need: str) -> bool:
        return need in self._values

    def renamed(self, name: ModelName, **values: object) -> "Materials":
        return Materials(name, self.settings, **(self._values | values))

    @property
    def seed(self) -> int | None:
        return self.name.seeded().seed

    @property
    def names(self) -> list[str]:
        return self.pools.names if self.name.kind.pools else list(self.contexts)

    @property
    def columns(self) -> Axes:
        return self.pools if self.name.kind.pools else Axes.of_single_words(self.contexts)

    @property
    def lexicon(self) -> Vocabulary:
        return Vocabulary(self.targets, {})

    def values(self) -> csr_array:
        """Targets by `columns`, before the axes' weights, and less any overlaps once learned."""
        apart = self.pools.apart if self.name.kind.pools else 0
        values = positive_pmi(self.counts, self.settings.smoothing, self.settings.prior, apart)
        axes = self.learned.listed if self.has("learned") else ()
        return discounted(values, axes) if any(axis.overlaps for axis in axes) else values

    def all_axes(self) -> Axes:
        """The model's axes, with any that are dropped."""
        return self.learned if self.has("learned") else choose_axes(self)

    def axes(self) -> Axes:
        return self.all_axes().shown()

    def places_of(self, axes: Axes) -> NDArray[np.intp]:
        """The places of these axes among the `columns`."""
        places = rows_of(self.names)
        return np.array([places[name] for name in axes.names], np.intp)

    def fits(self) -> bool:
        return self.name.kind.shrinks or bool(self.earlier) or self.name.size <= len(self.names)

    def first_contexts(self, ranked: Iterable[str]) -> Axes:
        """The words that the user keeps, and the first `ranked` ones, up to the name's size."""
        size = self.name.size or len(self.contexts)
        if self.name.threshold:
            size = sum(tally.votes >= self.name.threshold for tally in self.votes)
        kept = set(self.keep_and_drop.kept_within(self.name.size))
        others = [word for word in ranked if word not in kept]
        chosen = kept.union(others[: max(size - len(kept), 0)])
        return Axes.of_single_words(word for word in self.contexts if word in chosen)


def with_values(models: Iterable[Materials]) -> Iterator[tuple[csr_array, list[Materials]]]:
    """Each weighted matrix in turn, with the models that take its columns.

    A baseline is left out if there are too few contexts for one of its size.
    """
    groups: dict[object, list[Materials]] = {}
    for model in filter(Materials.fits, models):
        name, kind = model.name, model.name.kind
        matrix = name.seeded() if kind.pools else (name.matrix, kind.section)
        groups.setdefault(matrix, []).append(model)
    return ((group[0].values(), group) for group in groups.values())
