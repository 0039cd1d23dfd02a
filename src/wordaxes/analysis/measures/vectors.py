"""A model's words and axes as vectors, the cosines between them, and the parts of a value."""

from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wordaxes.analysis.search.lookup import STRAY, find_word, readings, require_known
from wordaxes.arrays import Floats
from wordaxes.axes import BETWEEN
from wordaxes.errors import InputError
from wordaxes.vectors.models.naming import find_label, find_member
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import strongest
from wordaxes.vectors.weighting.ppmi import pmi_of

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
    """The word's row, and the column of its axis. A label stands for its axis's first member.

    Of a word's readings, one that names or labels an axis wins, and then one that is a member.
    """
    if (column := find_label(model.axes, typed)) is not None:
        return model.rows[next(iter(model.axes[column].members))], column
    rows, claims = readings(model, typed), {}
    for row in rows:
        if (column := find_member(model.axes, word := model.words[row])) is None:
            continue
        axis = model.axes[column]
        is_shown = word in islice(axis.members, len(axis.label.split(BETWEEN)))
        if is_shown or STRAY * model.frequencies[row] >= model.frequencies[rows[0]]:
            claims[row, column] = axis.name == word, is_shown
    return max(claims, key=claims.__getitem__, default=(rows[0], None))


def find_axis(model: StoredModel, typed: str) -> int:
    row, column = find_context(model, typed)
    if column is None:
        leading = [model.rows[next(iter(axis.members))] for axis in model.axes]
        near = ", ".join(model.strongest_axes(model.cosines_with(row)[leading], 5))
        advice = f" The axes most like it are {near}." if near else ""
        raise InputError(f"{model.words[row]} is a word of this model, but no axis.{advice}")
    return column


class ValueParts(NamedTuple):
    """`own` less the `overlaps`, which are by name and the largest first, is the value."""

    own: float
    overlaps: dict[str, float]


def parts_of(model: StoredModel, row: int, columns: np.ndarray) -> list[ValueParts]:
    """No value is below 0, so overlaps that would take more than there is share what there is."""
    counts, counting = model.counts[[row]].toarray()[0], model.counting
    ppmi = pmi_of(counts, counts.sum(), model.axis_totals, counting.smoothing, counting.prior)
    parts = []
    for column in columns:
        axis = model.axes[column]
        own, others = axis.weight * ppmi[column], list(axis.overlaps)
        taken = axis.weight * np.array(list(axis.overlaps.values())) * ppmi[others]
        taken *= min(own / (taken.sum() or 1), 1)
        names = {model.axes[others[at]].name: float(taken[at]) for at in strongest(taken)}
        parts.append(ValueParts(float(own), names))
    return parts
