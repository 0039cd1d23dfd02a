"""Each sense's share of a word's occurrences by period or group, and which are new or fading."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.intervals import by_cluster, share_intervals
from wordaxes.analysis.design.kernels import NOTHING
from wordaxes.analysis.design.regression import Design, Regression
from wordaxes.analysis.measures.adjusted import ADJUSTED, factors_by_period
from wordaxes.analysis.measures.profiles import weights_of
from wordaxes.analysis.measures.significance import LEVEL, q_of
from wordaxes.analysis.reading.periods import Periods
from wordaxes.arrays import Array, Floats

# A rising sense is new if it has under the first share of the occurrences in the first periods,
# which are those that hold the second share of them.
NEW_BELOW, EARLIEST = 0.1, 0.2


class SenseShares(NamedTuple):
    # `sense`, `group`, `share`, `low`, `high` and `count`, and with controls those of ADJUSTED.
    rows: pd.DataFrame
    # `sense`, the `p` and `q` of its share's change, and its `course` in a word or two.
    courses: pd.DataFrame


def shares_by_period(periods: Periods, design: Design, counts: Array) -> SenseShares:
    """`counts` are documents by senses."""
    documents, senses = np.flatnonzero(counts.any(axis=1)), np.arange(1, counts.shape[1] + 1)
    insides = (documents[periods.of_documents[documents] == at] for at in range(len(periods.names)))
    clusters = [by_cluster(design.band_clusters[inside], counts[inside]) for inside in insides]
    totals = np.array([own.sum(axis=0) for own in clusters])
    sizes = totals.sum(axis=1, keepdims=True)
    shares, limits = totals / np.where(sizes, sizes, np.nan), share_intervals(clusters)
    rows = pd.MultiIndex.from_product([senses, periods.names]).to_frame(False, ["sense", "group"])
    figures = {
        "share": shares,
        "low": limits[:, 0],
        "high": limits[:, 1],
        "count": totals.astype(int),
    }
    figures |= adjusted_shares(periods, design, counts, shares, limits)
    if len(senses) == 1:
        # That no second sense was found is no measure of the first one's share.
        figures = {name: own if name == "count" else own * np.nan for name, own in figures.items()}
    rows = rows.assign(**{name: values.T.ravel() for name, values in figures.items()})
    return SenseShares(rows, courses_of(periods, design, counts).assign(sense=senses))


def adjusted_shares(
    periods: Periods, design: Design, counts: Array, shares: Floats, limits: Floats
) -> dict[str, Floats]:
    """Give the figures of `ADJUSTED`, as periods by senses, if there are controls."""
    documents = np.flatnonzero(counts.any(axis=1))
    if not design.has_controls or not len(documents):
        return {}
    used = counts[documents]
    factors = factors_by_period(periods, design, documents, used, used.sum(axis=1))
    plain = shares, limits[:, 0], limits[:, 1]
    return dict(zip(ADJUSTED, _reweighed(shares, factors, plain), strict=True))


def courses_of(periods: Periods, design: Design, counts: Array) -> pd.DataFrame:
    """Test each sense's share, and give its `p`, `q` and `course`. `counts` are by document."""
    documents = np.flatnonzero(counts.any(axis=1))
    slopes, p = _tests(periods, design, documents, counts[documents])
    totals, q = by_cluster(periods.of_documents[documents], counts[documents]), q_of(p)
    sizes = totals.sum(axis=1)
    earliest = totals[: np.searchsorted(sizes.cumsum(), EARLIEST * sizes.sum()) + 1].sum(axis=0)
    courses = []
    for slope, is_moving, at_first in zip(slopes, q < LEVEL, earliest, strict=True):
        if not is_moving:
            courses.append("")
        elif periods.times is None:
            courses.append(f"commoner in {periods.names[int(slope > 0)]}")
        elif slope < 0:
            courses.append("fading")
        else:
            courses.append("new" if at_first < NEW_BELOW * earliest.sum() else "rising")
    return pd.DataFrame({"p": p, "q": q, "course": courses})


def _reweighed(shares: Floats, factors: Floats, figures: Iterable[Floats]) -> Iterator[Floats]:
    """Multiply the odds of each of some `figures` as the `factors` do those of the `shares`.

    So a period's shares still sum to 1, and an interval stays within 0 and 1.
    """
    weights = shares + NOTHING
    weighed = weights * factors
    rest = np.maximum(weights.sum(axis=1, keepdims=True) - weights, NOTHING)
    of_others = np.maximum(weighed.sum(axis=1, keepdims=True) - weighed, NOTHING) / rest
    for share in figures:
        yield share * factors / (share * factors + (1 - share) * of_others)


def _tests(
    periods: Periods, design: Design, documents: Array, counts: Array
) -> tuple[Floats, Floats]:
    """Each sense's slope and its p. They are NaN where there can be no test."""
    nothing, sizes = np.full(counts.shape[1], np.nan), counts.sum(axis=1)
    has_variable = periods.times is not None or len(periods.names) == 2
    if counts.shape[1] < 2 or not has_variable or not design.can_test(documents):
        return nothing, nothing
    regression = Regression(design, documents, weights_of(sizes), flips.MOST_FOR_EACH)
    if not regression.is_identified:
        return nothing, nothing
    weighted = regression.weighted(counts / sizes[:, None])
    return regression.slopes(weighted), flips.p_of_each(regression, weighted)
