"""The public answers that are more than one table."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Evidence:
    """A value or count is None where it can't be known, and `note` then says why."""

    word: str
    axis: str
    is_axis: bool
    value: float | None
    count: float | None
    # How many sentences add to the count, of which `sentences` may hold only the first.
    total: int | None
    sentences: pd.DataFrame
    # The axis's members that the word met, each with its part of the count.
    members: pd.DataFrame
    note: str
    # Each `axis` with its `part` of the value: this one's own, then what overlapping ones take.
    parts: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["axis", "part"]))
    # The count over what chance would give, with none of the value's shrinking or discount.
    times_chance: float | None = None


@dataclass(frozen=True)
class Keywords:
    """A text's key `words`, and the `axes` that they share."""

    words: pd.DataFrame
    axes: pd.DataFrame


@dataclass(frozen=True)
class Association:
    """A word embedding association test."""

    effect: float
    p: float
    # Each `axis` with its `contribution`. They sum to the effect.
    axes: pd.DataFrame
    # Each target `word` with its `set`, x or y, and its `association`.
    words: pd.DataFrame
