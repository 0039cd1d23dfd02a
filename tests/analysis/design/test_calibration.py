"""A small version of the grid in benchmarks/calibration.py, on made-up, bursty words."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from wordaxes.analysis.design.fields import control_columns
from wordaxes.analysis.design.intervals import count_intervals
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.cooccurrences import DocumentCounts
from wordaxes.analysis.measures.profiles import axis_tests
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import q_of

from changes import change_in

AXES, WORDS = 12, 400
pytestmark = pytest.mark.filterwarnings("error")


class Case(NamedTuple):
    in_b: np.ndarray
    lengths: np.ndarray
    # Documents of one group share their words' rates and uses. The parts do not differ otherwise.
    groups: np.ndarray | None = None
    is_clustered: bool = False
    is_controlled: bool = False
    # The share of each document that stands a second time.
    copied: float = 0

    def design(self, periods=1):
        """Each part is spread over so many periods."""
        size = len(self.in_b)
        clusters = self.groups if self.is_clustered else np.arange(size)
        columns = [np.ones((size, 1))]
        if self.is_controlled:
            columns.append(control_columns(pd.Series(self.groups.astype(str))))
        variable = (
            self.in_b * periods + np.random.default_rng(0).integers(periods, size=size)[clusters]
        )
        rows = np.tile(np.arange(size), 2 if self.copied else 1)
        return Design(rows >= 0, 1.0 * variable[rows], np.hstack(columns)[rows], clusters[rows])

    def word(self, random, tokens):
        """Each document's occurrences on each axis. A burst keeps to a few axes."""
        groups = 0 * self.in_b if self.groups is None else self.groups
        rates = random.gamma(3, size=groups.max() + 1)[groups] * self.lengths
        owners = np.repeat(np.arange(len(rates)), random.poisson(tokens / 2 * rates / rates.sum()))
        uses = random.gamma(
            random.dirichlet(np.ones(AXES), groups.max() + 1)[groups[owners]] * 4 + 0.01
        )
        bursts = random.multinomial(
            random.geometric(0.5, len(owners)), uses / uses.sum(axis=1)[:, None]
        )
        counts = np.zeros((len(rates), AXES), int)
        np.add.at(counts, owners, bursts)
        return np.vstack([counts, random.binomial(counts, self.copied)]) if self.copied else counts


def parts(in_a, in_b, times=1, **more):
    is_of_b = np.arange(in_a + in_b) >= in_a
    lengths = np.random.default_rng(1).lognormal(6, 0.5, len(is_of_b))
    return Case(is_of_b, lengths * np.where(is_of_b, 1, times), **more)


SPEAKERS = parts(100, 100, groups=np.arange(200) // 5)
# The first two groups are mostly in A, and the others mostly in B.
GENRES = parts(100, 100, groups=np.repeat([0, 1, 2, 3] * 2, [40, 40, 10, 10, 10, 10, 40, 40]))
BALANCED = {
    "halves": parts(60, 60),
    "twice": parts(60, 60, copied=1),
    "80% copies": parts(60, 60, copied=0.8),
    "speakers": SPEAKERS._replace(is_clustered=True),
}
CASES = BALANCED | {
    "1 : 19": parts(15, 285),
    "5 : 1,000": parts(5, 1000),
    "5 long : 1,000": parts(5, 1000, 200),
    **{
        f"{times} times": parts(max(60 // times, 6), max(60, 6 * times), times)
        for times in (4, 16, 80)
    },
    "genres": GENRES._replace(is_controlled=True),
}


def p_of_words(case, tokens, periods):
    """By the test: the p of each word, or of each axis of some."""
    random, design = np.random.default_rng(1), case.design(periods)
    words = np.array([case.word(random, tokens) for _ in range(WORDS)])
    lengths = np.append(case.lengths, case.lengths * case.copied)[: len(design.chosen)]
    p = {
        "rates": rate_tests(design, csr_array(words.sum(axis=2)), lengths)[1],
        "words": [],
        "axes": [],
    }
    for number, word in enumerate(words):
        documents = np.flatnonzero(word.any(axis=1))
        shares = np.column_stack([word, word.sum(axis=1)])[documents].astype(np.float32)
        if design.can_test(documents) and (change := change_in(design, word)):
            p["words"].append(change.p)
            if number % 4 == 0:
                p["axes"] += [
                    *axis_tests(design, DocumentCounts(documents, None, shares, shares)).p
                ]
    return {test: np.array(values) for test, values in p.items() if len(values)}


@pytest.mark.parametrize("periods", [1, 3], ids=["parts", "trend"])
@pytest.mark.parametrize("tokens", [40, 1000], ids=["rare", "frequent"])
@pytest.mark.parametrize("name", CASES)
def test_with_nothing_to_find_little_is_found(name, tokens, periods):
    """With so few words, chance alone moves a share by about a point."""
    for test, p in p_of_words(CASES[name], tokens, periods).items():
        margin = 2 * (0.05 / len(p)) ** 0.5
        assert np.mean(p < 0.05) <= 0.07 + margin / 2, test
        assert np.sum(q_of(p) < 0.05) <= 2, test
        if name in BALANCED and tokens == 1000:
            assert np.mean(p < 0.05) >= 0.05 - margin, test


@pytest.mark.parametrize("case", [SPEAKERS, GENRES], ids=["speakers", "genres"])
def test_without_the_design_the_same_words_fool_each_test(case):
    assert all(np.mean(p < 0.05) > 0.12 for p in p_of_words(case, 1000, 1).values())


def test_one_long_document_marks_no_axis():
    case = parts(20, 20)
    word = case.word(np.random.default_rng(1), 1000) + 1

    def marked():
        shares = np.column_stack([word, word.sum(axis=1)]).astype(np.float32)
        q = axis_tests(case.design(), DocumentCounts(np.arange(40), None, shares, shares)).q
        return np.flatnonzero(q < 0.05)

    word[0, 3] += 10_000
    assert not len(marked())
    word[20:, 3] += word[20:].sum(axis=1)
    assert 3 in marked()


@pytest.mark.parametrize("documents", [5, 10, 30])
@pytest.mark.parametrize("tokens", [20, 100, 3000])
def test_intervals_cover_the_true_rate_and_are_not_endless(documents, tokens):
    random, case = np.random.default_rng(1), parts(3 * documents, 3 * documents)
    counts = np.array([case.word(random, tokens).sum(axis=1) for _ in range(300)]).T
    periods = np.arange(6 * documents).reshape(6, -1)
    low, high = count_intervals([(counts[own], case.lengths[own]) for own in periods]).swapaxes(
        0, 1
    )
    true = tokens * case.lengths[periods].sum(axis=1, keepdims=True) / case.lengths.sum()
    assert np.mean((low <= true) & (true <= high)) >= 0.92
    assert np.median(high - low) < 3 * 3.92 * np.sqrt(3 * true.mean())


def test_a_period_with_no_occurrence_has_an_upper_limit():
    limits = count_intervals([(np.zeros((5, 1)), np.ones(5)), (np.ones((2, 1)), np.ones(2))])
    assert limits[:, :, 0].ravel() == pytest.approx(
        [0, -np.log(0.025), np.nan, np.nan], nan_ok=True
    )
