"""Figures by period with the controls held constant, beside the plain ones."""

import numpy as np
import pandas as pd

from wordaxes.analysis.design.adjustment import standardising_factors
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.reading.periods import Periods
from wordaxes.arrays import Array, Floats

# The columns of an adjusted figure and of the two ends of its interval.
ADJUSTED = ["adjusted", "adjusted_low", "adjusted_high"]


def factors_by_period(
    periods: Periods, design: Design, documents: Array, counts: Array, sizes: Array
) -> Floats:
    """Periods by outcomes: what each rate is to be multiplied by. It is 1 in an empty period.

    `counts` have a row for each of the `documents`, and their rates are per unit of their `sizes`.
    """
    factors, own = np.ones((len(periods.names), counts.shape[1])), periods.of_documents[documents]
    if len(documents):
        factors[np.unique(own)] = standardising_factors(design, documents, own, counts, sizes)
    return factors


def with_adjusted_rates(
    rates: pd.DataFrame, periods: Periods, design: Design, counts: Array, tokens: Array
) -> pd.DataFrame:
    """Add `ADJUSTED` to the `rates` of one count by period, if there are controls."""
    if not design.has_controls:
        return rates
    documents = np.flatnonzero(design.chosen)
    factors = factors_by_period(
        periods, design, documents, counts[documents, None], tokens[documents]
    )
    figures = rates[["per_million", "low", "high"]].to_numpy() * factors
    return rates.assign(**dict(zip(ADJUSTED, figures.T, strict=True)))


def as_drawn(rows: pd.DataFrame, plain: list[str], adjusted: list[str] = ADJUSTED) -> pd.DataFrame:
    """The rows with their `adjusted` columns, if they have any, in the place of the `plain`."""
    if adjusted[0] not in rows:
        return rows
    return rows.drop(columns=plain).rename(columns=dict(zip(adjusted, plain, strict=True)))
