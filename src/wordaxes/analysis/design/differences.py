"""How two parts differ in the fields that they were not chosen by."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.design.fields import KNOTS, numbers_in
from wordaxes.analysis.reading.collection import Collection, Part
from wordaxes.arrays import Flags
from wordaxes.errors import excerpt


class Difference(NamedTuple):
    """In one field."""

    # From 0 for none to 1 for parts that have nothing in common.
    size: float
    text: str
    # Unless the field is a quantity, each value's share of the tokens, with a column for each part.
    shares: pd.DataFrame | None


def differences_of(collection: Collection, parts: Sequence[Part]) -> dict[str, Difference]:
    """By the names of the fields, in lower case."""
    fields = _groupings(collection, parts[0].chosen | parts[1].chosen)
    return {name: _difference(name, values, parts, collection) for name, values in fields}


def _groupings(collection: Collection, chosen: Flags) -> Iterator[tuple[str, pd.Series]]:
    """The fields by which documents fall into groups. A title or an address is none."""
    for name in collection.fields:
        if name not in ("id", "source", "date", "decade", "month"):
            values = (
                pd.Series(collection.grouping(name)).where(chosen).cat.remove_unused_categories()
            )
            if values.nunique() > 1 and (name == "year" or values.nunique() < 0.8 * values.count()):
                yield name.casefold(), values


def _difference(
    name: str, values: pd.Series, parts: Sequence[Part], collection: Collection
) -> Difference:
    first, second = (part.called for part in parts)
    distinct = numbers_in(pd.Series(values.cat.categories))
    if name == "year" or (values.nunique() > KNOTS and distinct is not None):
        assert distinct is not None
        numbers = pd.Series(np.append(distinct, np.nan)[values.cat.codes])
        a, b = (numbers[part.chosen].dropna() for part in parts)
        if a.empty or b.empty:
            return Difference(0, "", None)
        # How much likelier it is that A's document has the higher number than that B's has.
        lead = 2 * (numbers.rank()[a.index].mean() - (len(a) + 1) / 2) / len(b) - 1
        medians = f"{a.median():g} in {first} and {b.median():g} in {second}"
        return Difference(abs(lead), f"{name}, whose median is {medians}", None)
    tokens = (pd.Series(collection.tokens)[part.chosen] for part in parts)
    by_part = [own.groupby(values[own.index], observed=True).sum() / own.sum() for own in tokens]
    shares = pd.concat(
        [own.set_axis(own.index.astype(object)).sort_index() for own in by_part], axis=1
    ).fillna(0)
    gaps = (shares[0] - shares[1]).abs()
    a, b = shares.loc[value := gaps.idxmax()]
    has = f"{a:.0%} of the tokens of {first} and {b:.0%} of {second}"
    return Difference(gaps.max(), f"{name}, where {excerpt(value)} has {has}", shares)
