"""The regression and its flips, against statsmodels and against every possible draw."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as formulas
from scipy.sparse import csr_array
from scipy.stats import binom, false_discovery_control

from wordaxes.analysis.design import flips
from wordaxes.analysis.design.regression import Design, Regression, are_enough
from wordaxes.analysis.design.tails import tail_of_squares, tail_of_sum
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import q_of
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.vectors.models.storage import StoredModel

from studied import EARLY, LATE

pytestmark = pytest.mark.filterwarnings("error")


def design(variable, controls=(), clusters=None):
    size = len(variable)
    clusters = np.arange(size) if clusters is None else clusters
    columns = np.column_stack([np.ones(size), *controls])
    return Design(np.ones(size, bool), 1.0 * variable, columns, clusters)


def regression(variable, weights=None, most=1000, **more):
    weights = np.ones(len(variable)) if weights is None else weights
    return Regression(design(variable, **more), np.arange(len(variable)), weights, most)


def all_signs(size):
    return np.array([*product([-1, 1], repeat=size)])


def with_ages(themes):
    """The ages go with the parts, but don't tell them apart."""
    ages = np.random.default_rng(1).integers(30, 60, 60) + 10 * (np.arange(60) >= 30)
    return themes.with_metadata(pd.DataFrame({"id": themes.documents.id, "age": ages}))


# The control, and the same in statsmodels' formulas.
CONTROLS = [("speaker", "C(speaker)"), ("age", "cr(age, knots=knots, constraints='center')")]


def late_coefficient(documents, outcome, weights, term, ages):
    ages, documents = ages.astype(int), documents.astype({"age": int})
    knots = np.quantile(np.unique(ages), [0.25, 0.5, 0.75]).tolist()
    term = term.replace("=knots", f"={knots}, lower_bound={ages.min()}, upper_bound={ages.max()}")
    data = documents.assign(outcome=outcome, late=1 * (documents.year >= 1980))
    return formulas.wls(f"outcome ~ late + {term}", data, weights=weights).fit().params["late"]


@pytest.mark.parametrize(("control", "term"), CONTROLS)
def test_a_difference_in_rate_is_that_of_statsmodels(themes, control, term):
    model = with_ages(themes)
    documents, words = model.documents, model.keyness(EARLY, LATE, None, control=control)
    for word in ("c0-n", "a3-v"):
        counts = model.concordance(word, top=None).document.value_counts()
        rates = 1e6 * counts.reindex(documents.id, fill_value=0).to_numpy() / documents.tokens
        expected = late_coefficient(documents, rates, documents.tokens, term, documents.age)
        assert words.set_index("word").difference[word] == pytest.approx(-expected)


@pytest.mark.parametrize(("control", "term"), CONTROLS)
def test_an_axiss_slope_is_that_of_statsmodels(themes, stored, control, term):
    model, subject = with_ages(themes), Subject(StoredModel(str(stored / "models/SD-themes9")))
    rows = find_entries(subject.collection, "c0")
    places, _, _, shares = subject.counter.by_document(subject.collection.inside, rows)
    documents, weights = model.documents.iloc[places], np.minimum(shares[:, -1], 20) ** 0.5
    axes = model.contrast(EARLY, LATE, "c0", top=None, control=control)
    assert len(axes) > 1
    for axis, slope in zip(axes.axis, axes.slope, strict=True):
        share = shares[:, list(model.axes.axis).index(axis)] / shares[:, -1]
        expected = late_coefficient(documents, share, weights, term, model.documents.age)
        assert slope == pytest.approx(expected, abs=1e-6)


def test_the_terms_are_plain_sums_of_residuals():
    random = np.random.default_rng(1)
    variable, control, weights = random.random((3, 40))
    clusters, outcomes = np.arange(40) % 8, random.random((40, 3))
    ours = regression(variable, weights, controls=[control], clusters=clusters)
    roots = np.sqrt(weights)[:, None]
    controls = roots * np.column_stack([np.ones(40), control])
    hat = controls @ np.linalg.pinv(controls)
    tested, residuals = ((np.eye(40) - hat) @ (roots * y) for y in (variable[:, None], outcomes))
    for cluster, terms in enumerate(ours.terms(ours.weighted(outcomes))):
        own = tested[:, 0] * (clusters == cluster)
        assert terms == pytest.approx(own @ residuals / (1 - own @ hat @ own / (own @ own)) ** 0.5)


def test_the_products_are_those_of_the_plain_formula():
    random = np.random.default_rng(1)
    variable, control, weights = random.random((3, 40))
    clusters, outcomes = np.arange(40) % 8, random.random((40, 30), np.float32)
    ours = regression(variable, weights, controls=[control], clusters=clusters)
    maker = np.eye(40) - ours.basis @ ours.basis.T
    residuals = maker @ ours.weighted(outcomes)
    assert ours.residuals(outcomes) == pytest.approx(residuals, abs=1e-5)
    summing = np.array([ours.tested * (clusters == cluster) for cluster in range(8)])
    # The residuals' covariance, if the documents are independent and each has its own noise.
    covariance = maker @ np.diag((residuals**2).sum(axis=1) / maker.diagonal()) @ maker
    by_noise = summing @ covariance @ summing.T * (1 - np.eye(8))
    scales = ((summing**2).sum(axis=1) / (summing @ maker @ summing.T).diagonal()) ** 0.5
    plain = (summing @ residuals @ residuals.T @ summing.T - by_noise) * np.outer(scales, scales)
    assert ours.products(ours.residuals(outcomes)) == pytest.approx(plain, abs=1e-5)


def test_the_joint_p_is_near_that_of_all_flips():
    terms = np.random.default_rng(1).normal(0.25, 1, (12, 9)).astype(np.float32)
    exact = np.mean(
        ((all_signs(12) @ terms) ** 2).sum(axis=1) >= (terms.sum(axis=0) ** 2).sum() - 1e-3
    )
    assert flips.joint_test(terms.sum(axis=0), terms @ terms.T) == pytest.approx(exact, rel=0.3)


@pytest.mark.parametrize("shift", [0.5, 1, 1.5, 2, 9])
def test_p_is_near_that_of_all_flips_and_never_far_below(shift):
    in_b = np.arange(16) % 2
    ours, outcomes = regression(in_b), np.random.default_rng(1).normal(shift * in_b, 1, (20, 16)).T
    sums = np.abs(all_signs(16) @ ours.terms(outcomes))
    exact = np.maximum((sums >= np.abs(ours.score(outcomes))).mean(axis=0), 2**-15)
    ratios = flips.p_of_each(ours, outcomes) / exact
    assert (ratios.min() > 0.5, 0.8 < np.median(ratios) < 1.3) == (True, True)


@pytest.mark.parametrize("clusters", [8, 10, 13])
def test_no_p_is_below_what_the_clusters_allow(clusters):
    numbers = np.arange(clusters).repeat(30)
    ours = regression(numbers % 2, clusters=numbers)
    outcomes = np.random.default_rng(1).normal(99 * (numbers % 2), 1, (5, len(numbers))).T
    residuals = ours.residuals(outcomes.astype(np.float32, order="C"))
    assert flips.p_of_each(ours, outcomes).min() >= 2 ** (1 - clusters)
    assert flips.joint_test(ours.score(residuals), ours.products(residuals)) >= 2 ** (1 - clusters)


@pytest.mark.parametrize(("chance", "hits"), [(0.5, 45), (0.5, 55), (0.05, 12), (0.05, 25)])
def test_the_tail_of_a_sum_is_a_binomials(chance, hits):
    tail = tail_of_sum(np.ones(60), chance, hits - 0.5 - 60 * chance)
    assert tail == pytest.approx(binom.sf(hits - 1, 60, chance), rel=0.3)


def test_the_tail_of_squares_errs_on_the_high_side():
    terms, signs = np.random.default_rng(1).normal(size=(16, 30)), all_signs(16)
    products = terms @ terms.T
    np.fill_diagonal(products, 0)
    squares = np.einsum("ij,ij->i", signs @ products, signs)
    for exact in (1e-2, 1e-3, 2.5e-4):
        tail = tail_of_squares(np.linalg.eigvalsh(products), np.quantile(squares, 1 - exact))
        assert exact < tail < 30 * exact


@pytest.mark.parametrize(
    ("counts", "least", "most"),
    [([2] * 5, 2**-9, 0.05), ([10, 10, 10, 0, 0], 0.01, 1), ([190, 210, 200, 170, 230], 0, 1e-4)],
)
def test_short_documents_that_all_lack_a_word_prove_no_more_than_its_bursts(counts, least, most):
    tokens, in_b = np.repeat([100_000, 500], [5, 1000]), np.arange(1005) >= 5
    _, (p,) = rate_tests(design(in_b), csr_array([counts + [0] * 1000]), tokens)
    assert least < p < most


def test_clusters_that_have_both_parts_are_compared_with_themselves():
    random, speakers, in_b = np.random.default_rng(1), np.arange(80) // 4, np.arange(80) % 2
    counts = csr_array([random.poisson(random.gamma(2, 20, 20)[speakers] * (1 + 0.3 * in_b))])
    p = [
        rate_tests(design(in_b, clusters=c), counts, np.full(80, 999))[1] for c in (speakers, None)
    ]
    assert p[0] < 0.001 < p[1]


def test_what_occurs_only_where_nothing_can_be_compared_has_no_evidence():
    in_b, is_apart = np.minimum(np.arange(30) % 2 + (np.arange(30) > 24), 1), np.arange(30) > 24
    ours = regression(in_b, np.random.default_rng(1).random(30), controls=[is_apart])
    outcomes = ours.weighted(np.eye(30)[:, 25:])
    assert flips.p_of_each(ours, outcomes).tolist() == [1] * 5


def test_joining_clusters_keeps_a_small_part_whole():
    in_b = np.arange(2000) >= 6
    ours = regression(in_b, most=160)
    assert (len(ours.cluster_means) <= 160, (ours.cluster_means < 0).sum()) == (True, 6)


def test_q():
    p = np.random.default_rng(1).random(50) ** 3
    expected = [np.nan, *false_discovery_control(p)]
    assert q_of(np.append(np.nan, p)) == pytest.approx(expected, nan_ok=True)


def test_what_can_be_tested():
    sizes = [[5, 5], [2, 13], [4, 4], [1, 500], [9], []]
    assert [are_enough(np.array(each, int)) for each in sizes] == [True] * 2 + [False] * 4
