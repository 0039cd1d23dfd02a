"""A count's rate in each period or document, with its interval and its dispersion."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordaxes.analysis.design.intervals import by_cluster, count_intervals, poisson_limits
from wordaxes.analysis.reading.periods import Periods
from wordaxes.arrays import Array, Flags

COLUMNS = ["group", "count", "per_million", "low", "high", "documents", "tokens", "dispersion"]


def by_period(periods: Periods, clusters: Array, counts: Array, tokens: Array) -> pd.DataFrame:
    """The other arguments have a number for each document of the corpus."""
    insides = [periods.of_documents == place for place in range(len(periods.names))]
    pairs = np.column_stack([counts, tokens])
    sums = [by_cluster(clusters[inside], pairs[inside]) for inside in insides]
    limits = count_intervals([(own[:, :1], own[:, 1]) for own in sums])[:, :, 0]
    rows = []
    for name, inside, (low, high) in zip(periods.names, insides, limits, strict=True):
        count, size = counts[inside].sum(), tokens[inside].sum()
        rates = 1e6 * count / size, 1e6 * low / size, 1e6 * high / size
        spread = np.count_nonzero(counts[inside]), size, dispersion(counts[inside], tokens[inside])
        rows.append([name, count, *rates, *spread])
    return pd.DataFrame(rows, columns=COLUMNS)


def by_document(
    ids: Sequence[str | None], part: Flags, counts: Array, tokens: Array
) -> pd.DataFrame:
    """The documents that have any, by the lower limits of their rates, so that no document comes
    first for being short. Those that share an id are one."""
    table = pd.DataFrame({"group": ids, "count": counts, "tokens": tokens, "documents": counts > 0})
    table = table[part].groupby("group", sort=False, as_index=False).sum().query("count > 0")
    low, high = poisson_limits(table["count"].to_numpy())
    millions = table["tokens"] / 1e6
    table = table.assign(
        per_million=table["count"] / millions, low=low / millions, high=high / millions
    )
    return table.assign(dispersion=np.nan)[COLUMNS].sort_values(
        "low", ascending=False, kind="stable"
    )


def dispersion(counts: Array, tokens: Array) -> float:
    """Gries's (2008) deviation of proportions. It is NaN if there is nothing to be spread."""
    if not counts.any():
        return np.nan
    return float(np.abs(counts / counts.sum() - tokens / tokens.sum()).sum() / 2)
