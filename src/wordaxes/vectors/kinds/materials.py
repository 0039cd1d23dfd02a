"""All that one model is made from, and the steps that every kind goes through."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.axes import Axes, Axis
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.corpus.vocabulary.lists import WordCounts, rows_of
from wordaxes.errors import InputError, counted, listed
from wordaxes.progress import NOTICE, log
from wordaxes.vectors.counting.sums import MOST_MEMBERS
from wordaxes.vectors.kinds.kind import ModelName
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
    # The model whose axes these are to be, as `vectors.models.earlier` reads it.
    earlier: dict[str, Any]

    def __init__(self, name: ModelName, settings: Mapping[str, Any], **values: Any) -> None:
        """`settings` are the kind's section of the config."""
        self.name, self.settings, self._values = name, settings, values

    def __getattr__(self, need: str) -> Any:
        if need.startswith("_") or need not in self._values:
            raise AttributeError(f"The kind {self.name.kind.name} has no {need} among its needs.")
        value = self._values[need]
        return value() if callable(value) else value

    def has(self, need: str) -> bool:
        return need in self._values

    def renamed(self, name: ModelName, **values: Any) -> "Materials":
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
    def weighting(self) -> dict[str, Any]:
        return {key: self.settings[key] for key in ("smoothing", "prior") if key in self.settings}

    def values(self) -> csr_array:
        """Targets by `columns`, before the axes' weights, and less any overlaps once learned."""
        values = positive_pmi(self.counts, **self.weighting)
        axes = self.learned.listed if self.has("learned") else ()
        return discounted(values, axes) if any(axis.overlaps for axis in axes) else values

    def axes(self) -> Axes:
        return self.learned if self.has("learned") else choose_axes(self)

    def places_of(self, axes: Axes) -> NDArray[np.intp]:
        """The places of these axes among the `columns`."""
        places = rows_of(self.names)
        return np.array([places[name] for name in axes.names], np.intp)

    def fits(self) -> bool:
        return self.name.kind.shrinks or self.has("earlier") or self.name.size <= len(self.names)

    def inherited(self) -> Axes:
        """The earlier model's axes, less the members that this corpus lacks.

        A group stays even if it has none left. An axis that is one word goes with its word.
        """
        axes, targets = [], self.targets
        for axis in Axes.from_json(self.earlier):
            members = {word: weight for word, weight in axis.members.items() if word in targets}
            if members or self.name.kind.pools:
                axes.append(replace(axis, members=members))
        return Axes(axes)

    def first_contexts(self, ranked: Iterable[str]) -> Axes:
        """The words that the user keeps, and the first `ranked` ones, up to the name's size."""
        size = self.name.size or len(self.contexts)
        if self.name.threshold:
            size = sum(tally.votes >= self.name.threshold for tally in self.votes)
        kept = set(self.keep_and_drop.kept_within(self.name.size))
        others = [word for word in ranked if word not in kept]
        chosen = kept.union(others[: max(size - len(kept), 0)])
        return Axes.of_single_words(word for word in self.contexts if word in chosen)


def pool_words(model: Materials) -> Axes:
    """The axes that the user defines come last. The kind makes the rest, of the other words."""
    if model.has("earlier"):
        return _inherited_pools(model)
    name, own = model.name, model.keep_and_drop
    defined = [Axis(label, dict.fromkeys(words, 1.0)) for label, words in own.define.items()]
    if defined and 0 < name.size < len(defined) + max(len(own.keep), 1):
        cause = f"axes.define and axes.keep leave {name} no room for axes of its own."
        raise InputError(f"{cause}\nDefine fewer, or raise its size.")
    others = own._replace(drop=[*own.drop, *(word for axis in defined for word in axis.members)])
    rest = replace(name, size=name.size and name.size - len(defined))
    pools = name.kind.pool(model.renamed(rest, keep_and_drop=others))
    pools = replace(pools, listed=[*pools, *defined])
    members = {word for pool in pools for word in pool.members}
    are_filled = all(0 < len(pool.members) <= MOST_MEMBERS for pool in pools)
    if len(set(pools.names)) < len(pools) or not members <= model.targets.keys() or not are_filled:
        raise ValueError(f"{model.name} needs distinct names, each with some targets as members.")
    return pools


def _inherited_pools(model: Materials) -> Axes:
    pools = model.inherited()
    empty = [pool.label for pool in pools if not pool.members]
    if len(empty) == len(pools):
        raise InputError(
            "The corpus has none of the words of the model in axes.from.\n"
            "Name a model of the same language, or remove the setting."
        )
    if empty:
        lacking = f"{counted(len(empty), 'axis', 'axes')} of axes.from"
        shown = ", ".join(listed(empty, 5))
        log.warning("The corpus has no member of %s, where all values are 0: %s.", lacking, shown)
    return pools


def choose_axes(model: Materials) -> Axes:
    name = model.name
    if model.has("earlier"):
        return model.inherited()
    if not model.fits():
        raise InputError(
            f"{name} asks for {name.size:,} axes, but the corpus gives {len(model.names):,} "
            f"to choose from.\nAsk for {len(model.names)} or fewer."
        )
    axes = name.kind.choose(model)
    if name.kind.shrinks and len(axes) < name.size:
        has = f"{name} has only {len(axes):,} of its axes"
        advice = f"Ask for {replace(name, size=0)}, and the number will follow the corpus."
        # `wordaxes init` names a size that many corpora fall a little short of.
        level = logging.WARNING if 2 * len(axes) < name.size else NOTICE
        log.log(level, "%s, since the corpus has too few words for more. %s", has, advice)
    elif name.size and len(axes) != name.size:
        raise ValueError(f"{name} came out with {len(axes):,} axes.")
    return axes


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
