"""A model's words and axes as vectors, the cosines between them, and the parts of a value."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wordaxes.analysis.reading.lookup import find_word, readings, require_known
from wordaxes.arrays import Floats
from wordaxes.axes import id_in, is_whole_label
from wordaxes.errors import InputError, excerpt
from wordaxes.vectors.models.naming import (
    NO_PINS,
    LostTheme,
    Pins,
    find_axis_in,
    find_label,
    find_membership,
)
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest
from wordaxes.vectors.weighting.ppmi import pmi_against

SHARED_AXES = 5
Words = str | Iterable[str]
# A word, several that stand for their mean, or a vector.
Asked = str | Iterable[str] | ArrayLike


def find_words(model: StoredModel, words: Words) -> list[int]:
    listed = list(words) if isinstance(words, Iterable) and not isinstance(words, str) else [words]
    if not listed:
        raise InputError("A list of words is empty.\nGive at least one.")
    return require_known(model, listed)


def resolve(model: StoredModel, asked: Asked) -> tuple[Floats, list[int]]:
    """Its vector, and the rows of its words. That of several is the mean of their unit vectors."""
    if isinstance(asked, Iterable) and not isinstance(asked, str):
        items: list[Any] = list(asked)
        if items and all(isinstance(item, Real) for item in items):
            vector = np.array(items, np.float64)
            if len(vector) != len(model.axes) or not np.isfinite(vector).all():
                raise InputError(
                    f"This vector has {np.isfinite(vector).sum():,} numbers, but the model has "
                    f"{len(model.axes):,} axes.\nGive one for each, as model.vector does."
                )
            return vector, []
        rows = find_words(model, items)
    else:
        rows = [find_word(model, cast(str, asked))]
    if len(rows) == 1:
        return model.vector_at(rows[0]), rows
    return model.unit_vectors(rows).mean(axis=0), rows


def contributions(first: Floats, second: Floats) -> Floats:
    """Each axis's share of the cosine. They are all 0 if either has no value."""
    return first * second / (np.linalg.norm(first) * np.linalg.norm(second) or 1)


def nearest(
    model: StoredModel, vector: Floats, barred: list[int], top: int | None
) -> tuple[pd.DataFrame, int]:
    """The `top` words by their cosine with the vector, and how many have a cosine above 0."""
    cosines = model.values @ vector / (model.norms * (np.linalg.norm(vector) or 1))
    cosines[barred] = 0
    rows = strongest(cosines, top)
    shared = [model.strongest_axes(vector * model.vector_at(row), SHARED_AXES) for row in rows]
    words = {"word": [model.words[row] for row in rows], "similarity": cosines[rows]}
    return pd.DataFrame(words | {"axes": shared}), int((cosines > 0).sum())


def unit_pole(model: StoredModel, asked: Asked) -> tuple[Floats, list[int]]:
    """Resolve it, and bring the vector of one word to unit length too."""
    vector, rows = resolve(model, asked)
    return vector if len(rows) > 1 else vector / (np.linalg.norm(vector) or 1), rows


def find_context(model: StoredModel, typed: str) -> tuple[int, int | None]:
    """Find a word's row, and the column of its axis. A label stands for its axis's first member."""
    if (column := find_label(model.axes, typed)) is not None:
        axis = model.axes[column]
        if not axis.members:
            raise InputError(f"The corpus has no word of the theme {axis.label}.\nChoose another.")
        return model.rows[next(iter(axis.members))], column
    _refuse_lost(model, typed)
    return find_membership(model.axes, model, typed) or (readings(model, typed)[0], None)


def find_axis(model: StoredModel, typed: str, pins: Pins = NO_PINS) -> int:
    """Find the column of the axis that a user names, or say why there is none."""
    if typed in model.lost_names:
        raise LostTheme(typed, model.lost_names[typed])
    if (column := find_axis_in(model.axes, model, typed, pins)) is not None:
        return column
    if typed in pins:
        raise LostTheme(typed, pins[typed])
    _refuse_lost(model, typed)
    row = readings(model, typed)[0]
    leading = [model.rows[next(iter(a.members), model.words[row])] for a in model.axes]
    near = ", ".join(model.strongest_axes(model.cosines_with(row)[leading], 5))
    advice = f" The axes most like it are {near}." if near else ""
    raise InputError(f"{model.words[row]} is a word of this model, but no axis.{advice}")


def _refuse_lost(model: StoredModel, typed: str) -> None:
    if typed in model.lost_names:
        raise LostTheme(typed, model.lost_names[typed])
    if id_in(typed):
        raise LostTheme(typed)
    if is_whole_label(typed):
        raise InputError(f"No theme has the label {excerpt(typed)}.\nName one by any of its words.")


class ValueParts(NamedTuple):
    """`own` less the `overlaps`, which are by name and the largest first, is the value."""

    own: float
    overlaps: dict[str, float]


def parts_of(model: StoredModel, row: int, columns: np.ndarray) -> list[ValueParts]:
    """No value is below 0, so overlaps that would take more than there is share what there is."""
    expected = model.totals.words[row] * model.usual_shares
    ppmi = pmi_against(model.counts[[row]].toarray()[0], expected, model.counting.prior)
    parts = []
    for column in columns:
        axis = model.axes[column]
        own, others = axis.weight * ppmi[column], list(axis.overlaps)
        taken = axis.weight * np.array(list(axis.overlaps.values())) * ppmi[others]
        taken *= min(own / (taken.sum() or 1), 1)
        names = {model.axes[others[at]].name: float(taken[at]) for at in strongest(taken)}
        parts.append(ValueParts(float(own), names))
    return parts
