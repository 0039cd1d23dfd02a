"""What a kind of axes has to say about itself, and the name of a model.

The Snakefile loads every kind, so a kind imports what is heavy only inside its methods.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from wordaxes.axes import Axes

if TYPE_CHECKING:
    from wordaxes.vectors.kinds.materials import Materials as Materials
else:
    Materials = Any

COUNT = r"[1-9][0-9]{0,8}"
SEED = r"(?:0|[1-9][0-9]{0,9})"
OBJECTIVES = ("OF1", "OF2", "OF2n")
FIELDS = {"size": COUNT, "threshold": COUNT, "objective": "|".join(OBJECTIVES)}
# A model whose name has no size gets no more than so many.
MOST_THEMES = 300


@dataclass(frozen=True)
class KindSettings:
    """A kind's section of the config. What that section lacks is 0, or empty."""

    smoothing: float = 0.0
    prior: float = 0.0
    teacher: str = ""
    steps: int = 0
    min_similarity: float = 0.0
    discount: float = 0.0

    @property
    def named(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if value}


@dataclass(frozen=True)
class Series:
    """How a plot draws a kind. The colours are Okabe and Ito's, for the colour-blind."""

    label: str
    colour: str = "#332288"
    marker: str = "d"
    # Points of one size stand apart by this factor, and are then not joined by a line.
    nudge: float = 0


class Kind:
    name: str
    # With `{size}`, `{threshold}` and `{objective}` for what varies.
    spellings: tuple[str, ...]
    example: str
    # For a reader. It follows the name, and "axes are".
    description: str
    look: tuple[str, str] = Series.colour, Series.marker

    # Whether a name may end in `-seed2`, and how many seeds a row of scores with none averages.
    seeded = False
    draws = 1
    # The section of the config with its settings. It has `smoothing`, and may have `prior`.
    section = "weighting"
    # What it reads beyond the vocabulary and the counts: "teacher", "votes" or "ballot". One that
    # pools has the "contexts" only if it asks for them.
    needs: tuple[str, ...] = ()
    # The kinds that it must beat, at its own size.
    baselines: tuple[Kind, ...] = ()
    # Whether `choose` is slow, so that a job of its own runs it once. It then has one draw.
    learns = False
    # Whether its axes have members, which `pool` gives. That reads only these settings.
    pools = False
    pool_settings: tuple[str, ...] = ()
    # Whether a count with a member of several axes is shared out, by the word's liking for each.
    shares = False
    # Whether a background, if the config has one, joins its teacher.
    takes_background = False
    # Whether a corpus that is too small gets fewer axes and a warning, in place of a refusal.
    shrinks = False
    # For a corpus that is too small, the size to offer, as a fraction of the most that could be.
    fitting_size = 0.3

    def pool(self, materials: Materials) -> Axes:
        """The axes to count, before any is dropped or weighted."""
        raise NotImplementedError

    def choose(self, materials: Materials) -> Axes:
        """Which of `materials.columns` the model has, and their weights."""
        return materials.columns

    def fitted_on(self, materials: Materials) -> Collection[str]:
        """The words on which it imitated a teacher, and which therefore can't judge it."""
        return ()

    def series(self, name: ModelName) -> Series:
        return Series(self.name, *self.look)

    def patterns(self) -> list[str]:
        groups = {field: f"(?P<{field}>{pattern})" for field, pattern in FIELDS.items()}
        seed = rf"(?:-seed(?P<seed>{SEED}))?" if self.seeded else ""
        return [spelling.format(**groups) + seed for spelling in self.spellings]


@dataclass(frozen=True)
class ModelName:
    """`SD-random500-seed2`, parsed. The axes alone have no `matrix`."""

    matrix: str
    kind: Kind
    # How many axes: `size`, or as many as have `threshold` votes, or with neither, the kind says.
    size: int = 0
    threshold: int = 0
    objective: str = ""
    seed: int | None = None

    def __str__(self) -> str:
        return f"{self.matrix}-{self.axes}" if self.matrix else self.axes

    @property
    def axes(self) -> str:
        said = {field: getattr(self, field) for field in FIELDS if getattr(self, field)}
        spelling = next(form for form in self.kind.spellings if _fields_in(form) == set(said))
        return spelling.format(**said) + ("" if self.seed is None else f"-seed{self.seed}")

    @property
    def needs(self) -> set[str]:
        return {*self.kind.needs, "votes"} if self.threshold else set(self.kind.needs)

    def seeded(self) -> ModelName:
        """The name with its seed spelled out, if the kind has one."""
        return replace(self, seed=1) if self.kind.seeded and self.seed is None else self

    def draws(self) -> list[ModelName]:
        """What its row of scores averages."""
        if self.kind.draws == 1 or self.seed is not None:
            return [self]
        return [replace(self, seed=seed) for seed in range(1, self.kind.draws + 1)]

    def of_kind(self, kind: Kind) -> ModelName:
        """The model of another kind, on the same matrix, and of the same size if it has sizes."""
        spelled = set().union(*map(_fields_in, kind.spellings))
        sizes: dict[str, Any] = {f: getattr(self, f) for f in ("size", "threshold") if f in spelled}
        return ModelName(self.matrix, kind, **sizes)

    def baselines(self) -> list[ModelName]:
        """With no size of its own, it has only those that need none."""
        sized = self.size or self.threshold
        kinds = (k for k in self.kind.baselines if sized or not all(map(_fields_in, k.spellings)))
        return list(map(self.of_kind, kinds))


def _fields_in(spelling: str) -> set[str]:
    return set(re.findall(r"\{(\w+)\}", spelling))
