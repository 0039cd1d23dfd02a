"""A design from the documents' fields: the controls as columns, and the clusters as numbers."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.search.collection import Collection
from wordaxes.analysis.search.periods import years_of
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.corpus.metadata.values import in_one_spelling
from wordaxes.errors import InputError, counted
from wordaxes.progress import log

KNOTS, MOST_VALUES = 5, 200


def design_of(
    collections: Sequence[Collection],
    chosen: Flags,
    variable: Array,
    controls: Sequence[str] = (),
    cluster: str | None = None,
) -> Design:
    """The documents of several `collections` follow one another."""

    def values_of(name: str, consequence: str) -> pd.Series:
        columns = [value for collection in collections for value in collection.column(name)]
        values = pd.Series(in_one_spelling(columns)).where(chosen)
        if lacking := int(chosen.sum() - values.count()):
            log.warning(
                "There is no %s for %s. %s", name, counted(lacking, "document"), consequence
            )
        return values

    columns = [np.ones((len(chosen), 1))]
    for name in controls:
        columns.append(
            control_columns(name, values_of(name, "The control takes those as one group."))
        )
    copies = np.zeros(0, np.int64)
    for collection in collections:
        copies = np.append(copies, len(copies) + collection.originals)
    groupings = [np.where(chosen, copies, -1)]
    if cluster:
        groupings.append(pd.factorize(values_of(cluster, "Each of those counts by itself."))[0])
    return Design(chosen, variable.astype(np.float64), np.hstack(columns), _clusters(groupings))


def numbers_in(values: pd.Series) -> Floats | None:
    """The values as numbers, if all are numbers or dates. A missing one is NaN.

    Beside 7, 007 is a code.
    """
    numbers = pd.to_numeric(values, errors="coerce").to_numpy(np.float64)
    if np.isfinite(numbers).sum() < values.count():
        numbers = years_of(pd.Index(values))
    elif len(np.unique(numbers[np.isfinite(numbers)])) < values.nunique():
        return None
    return numbers if np.isfinite(numbers).sum() == values.count() else None


def control_columns(name: str, values: pd.Series) -> Floats:
    """A number enters as a natural cubic spline, and anything else as a column for each value."""
    numbers = numbers_in(values)
    distinct = np.zeros(0) if numbers is None else np.unique(numbers[np.isfinite(numbers)])
    if numbers is not None and len(distinct) > KNOTS:
        knots = np.quantile(distinct, np.linspace(0, 1, KNOTS))
        return np.nan_to_num(CubicSpline(knots, np.eye(KNOTS), bc_type="natural")(numbers))
    codes, names = pd.factorize(values if numbers is None else numbers)
    if len(names) > MOST_VALUES:
        raise InputError(
            f"{name} has {len(names):,} values, and a control may have {MOST_VALUES}.\nIf "
            f"documents with one {name} are alike, name it as the cluster instead."
        )
    return (codes[:, None] == np.arange(len(names))).astype(np.float64)


def _clusters(groupings: Sequence[Array]) -> Array:
    """Documents that share a group in any of the groupings are one cluster. -1 is no group."""
    size, documents, firsts = len(groupings[0]), [], []
    for groups in groupings:
        grouped = np.flatnonzero(groups >= 0)
        _, first, places = np.unique(groups[grouped], return_index=True, return_inverse=True)
        documents.append(grouped)
        firsts.append(grouped[first][places])
    links = np.concatenate(documents), np.concatenate(firsts)
    clusters = connected_components(coo_array((np.ones(len(links[0])), links), (size, size)))[1]
    # Shuffled, so that the order of the corpus has no say in which of them a test joins.
    return np.random.default_rng(0).permutation(size)[clusters]
