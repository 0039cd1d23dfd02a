"""What the vectors alone answer: a word's axes, its neighbours, and an axis's words."""

import numpy as np
import pandas as pd

from wordaxes.errors import InputError
from wordaxes.models.storage import Floats, StoredModel
from wordaxes.queries.lookup import find_context, find_word, strongest
from wordaxes.queries.parts import parts_of

SHARED_AXES = 5


def vector_at(model: StoredModel, row: int) -> Floats:
    return model.values[[row]].toarray()[0]


def contributions(model: StoredModel, row: int, other: int) -> Floats:
    """Each axis's share of the cosine. They are all 0 if either word has no value."""
    first, second = vector_at(model, row), vector_at(model, other)
    return first * second / (np.linalg.norm(first) * np.linalg.norm(second) or 1)


def explain(model: StoredModel, word: str, other: str | None, top: int | None) -> pd.DataFrame:
    row = find_word(model, word)
    rows = {"members": row}
    if other is None:
        heading, values = "value", vector_at(model, row)
    else:
        rows["other_members"] = find_word(model, other)
        heading, values = "contribution", contributions(model, *rows.values())
    order = strongest(values, top)
    found = {"axis": axis_names(model, order), heading: values[order]}
    for name, each in rows.items() if model.has_members else ():
        found[name] = [model.members_behind(each, column) for column in order]
    if other is None and model.has_overlaps:
        parts = parts_of(model, row, order)
        found |= {"own": [each.own for each in parts], "overlaps": [e.overlaps for e in parts]}
    return pd.DataFrame(found)


def neighbours(model: StoredModel, word: str, top: int | None) -> pd.DataFrame:
    row = find_word(model, word)
    cosines = cosines_with(model, row)
    cosines[row] = 0
    order = strongest(cosines, top)
    shared = (strongest(contributions(model, row, other), SHARED_AXES) for other in order)
    return pd.DataFrame(
        {
            "word": [model.words[other] for other in order],
            "similarity": cosines[order],
            "axes": [axis_names(model, columns) for columns in shared],
        }
    )


def find_axis(model: StoredModel, typed: str) -> int:
    row, column = find_context(model, typed)
    if column is None:
        leading = [model.rows[next(iter(each.members))] for each in model.axes]
        near = strongest(cosines_with(model, row)[leading], 5)
        advice = f" The axes most like it are {', '.join(axis_names(model, near))}."
        raise InputError(
            f"{model.words[row]} is a word of this model, but no axis.{advice if len(near) else ''}"
        )
    return column


def words_on(model: StoredModel, axis: str, top: int | None) -> pd.DataFrame:
    column = find_axis(model, axis)
    values, counts = (each[:, [column]].toarray()[:, 0] for each in (model.values, model.counts))
    order = strongest(values, top)
    words = [model.words[row] for row in order]
    found = pd.DataFrame({"word": words, "value": values[order], "count": counts[order]})
    if model.has_members:
        found["members"] = [model.members_behind(row, column) for row in order]
    found.attrs |= {"axis": model.axes[column].name, "members": list(model.axes[column].members)}
    return found


def axis_names(model: StoredModel, columns: np.ndarray) -> list[str]:
    return [model.axes[column].name for column in columns]


def cosines_with(model: StoredModel, row: int) -> Floats:
    return model.values @ vector_at(model, row) / (model.norms * model.norms[row])
