"""A design from the documents' fields: the controls as columns, and the clusters as numbers."""

from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from wordaxes.analysis.cautions import Caution, Refusal, Remedy
from wordaxes.analysis.design.circumstances import circumstances_of
from wordaxes.analysis.design.regression import Design, Voices
from wordaxes.analysis.design.voices import joined_by, with_chosen_clusters, with_stretches
from wordaxes.analysis.design.works import by_work_or_speaker
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import years_of
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.corpus.metadata.numbers import require_plain_numbers
from wordaxes.corpus.metadata.values import in_one_spelling
from wordaxes.errors import counted

KNOTS, MOST_VALUES = 5, 200


def design_of(
    collections: Sequence[Collection],
    chosen: Flags,
    variable: Array,
    controls: Sequence[str] = (),
    cluster: str = "",
) -> Design:
    """Make the design as it was named: copies are joined, and so are those of one `cluster`.

    The documents of several `collections` follow one another.
    """

    def values_of(name: str, consequence: str) -> pd.Series:
        values = field_values(collections, name, chosen)
        if lacking := int(chosen.sum() - values.count()):
            text = f"There is no {name} for {counted(lacking, 'document')}. {consequence}"
            Caution("missing", text, Remedy(f"Give them a {name} in a table of metadata")).warn()
        return values

    columns = [np.ones((len(chosen), 1))]
    for name in controls:
        values = values_of(name, "The control takes those as one group.")
        require_plain_numbers(name, values.dropna().unique())
        if numbers_in(values) is None and values.nunique() > MOST_VALUES:
            others = [other for other in controls if other != name] or None
            raise Refusal(
                f"{name} has {values.nunique():,} values, and a control may have {MOST_VALUES}.",
                Remedy(f"Count each {name} as one voice", {"control": others, "cluster": name}),
            )
        columns.append(control_columns(values))
    copies = np.zeros(0, np.int64)
    for collection in collections:
        copies = np.append(copies, len(copies) + collection.originals)
    groupings = [np.where(chosen, copies, -1)]
    if cluster:
        groupings.append(pd.factorize(values_of(cluster, "Each of those counts by itself."))[0])
    clusters, variable = joined_by(*groupings), variable.astype(np.float64)
    return Design(chosen, variable, np.hstack(columns), clusters, Voices(cluster))


def allowing_for_likeness(
    design: Design, collections: Sequence[Collection], barred: Names[str], fewest_stretches: int
) -> Design:
    """Join the clusters that are not independent. Unless one was named, a field may be chosen for
    that, but none of the `barred`."""
    if not design.has_test:
        return design
    is_named = bool(design.voices.field)
    if not is_named and not (design := by_work_or_speaker(design, collections, barred)).has_test:
        return design
    known = circumstances_of(collections, barred, with_fields=not is_named)
    if known is None:
        return design
    known = known._replace(fewest_stretches=fewest_stretches)
    joined = (with_stretches if is_named else with_chosen_clusters)(design, known)
    return replace(joined, named=design)


def field_values(collections: Sequence[Collection], name: str, chosen: Flags) -> pd.Series:
    """The `chosen` documents' values of a field. All others have none."""
    column = [value for collection in collections for value in collection.column(name)]
    return pd.Series(in_one_spelling(column)).where(chosen)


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


def control_columns(values: pd.Series) -> Floats:
    """A number enters as a natural cubic spline, and anything else as a column for each value."""
    numbers = numbers_in(values)
    distinct = np.zeros(0) if numbers is None else np.unique(numbers[np.isfinite(numbers)])
    if numbers is not None and len(distinct) > KNOTS:
        knots = np.quantile(distinct, np.linspace(0, 1, KNOTS))
        return np.nan_to_num(CubicSpline(knots, np.eye(KNOTS), bc_type="natural")(numbers))
    codes, names = pd.factorize(values if numbers is None else numbers)
    return (codes[:, None] == np.arange(len(names))).astype(np.float64)
