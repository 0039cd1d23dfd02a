"""The axes on which a word rose and fell between two models, and whether chance explains it."""

from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy.special import xlogy

from wordaxes.errors import InputError
from wordaxes.models.storage import Floats, StoredModel
from wordaxes.queries.lookup import find_word, strongest
from wordaxes.queries.vectors import axis_names, vector_at

# If nothing changed, and occurrences were independent, one comparison in 20 would mark any axis.
FALSE_ALARMS = 0.05


def compare_word(a: StoredModel, b: StoredModel, word: str, top: int | None) -> pd.DataFrame:
    if a.axes != b.axes or a.counting.matrix != b.counting.matrix:
        raise InputError(
            f"{a.name} and {b.name} differ in their axes or their matrix.\n"
            "Compare two models of one name, built for two of corpus.subsets."
        )
    row_a = find_word(a, word)
    row_b = find_word(b, a.words[row_a])
    value_a, value_b = vector_at(a, row_a), vector_at(b, row_b)
    count_a, count_b = a.counts[[row_a]].toarray()[0], b.counts[[row_b]].toarray()[0]
    z = deviation(count_a, count_b, _expected(a, row_a), _expected(b, row_b))
    # A change between two values that are both 0 is no change of the vector.
    rose = strongest(z * (value_b > value_a), top)
    fell = strongest(-z * (value_a > value_b), top)
    order = np.concatenate([rose, fell])
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(len(a.axes), 1))
    columns = {"value_a": value_a, "value_b": value_b, "count_a": count_a, "count_b": count_b}
    columns |= {"z": z, "beyond_chance": np.abs(z) > limit}
    found = pd.DataFrame({"axis": axis_names(a, order)} | {n: c[order] for n, c in columns.items()})
    found.attrs["frequencies"] = [int(a.frequencies[row_a]), int(b.frequencies[row_b])]
    return found


def deviation(count_a: Floats, count_b: Floats, expected_a: Floats, expected_b: Floats) -> Floats:
    """The signed root of G², for how the two counts split against how their expectations do."""
    z = np.zeros(len(count_a))
    known = (expected_a > 0) & (expected_b > 0) & (count_a + count_b > 0)
    a, b = count_a[known], count_b[known]
    due_a, due_b = (
        (a + b) * each[known] / (expected_a + expected_b)[known]
        for each in (expected_a, expected_b)
    )
    g = 2 * (xlogy(a, a / due_a) + xlogy(b, b / due_b))
    z[known] = np.sign(b - due_b) * np.sqrt(np.maximum(g, 0))
    return z


def _expected(model: StoredModel, row: int) -> Floats:
    """The word's counts if it met each axis as often as all words do."""
    return model.totals.words[row] * model.counts.sum(axis=0) / model.totals.words.sum()
