"""The choice of clusters, on made-up documents whose dependence is known."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.sparse import csr_array
from scipy.stats import ttest_ind

from wordaxes.analysis.design import stretches
from wordaxes.analysis.design.likeness import Likeness
from wordaxes.analysis.design.regression import Design, Voices
from wordaxes.analysis.design.voices import Circumstances, with_chosen_clusters, with_stretches
from wordaxes.analysis.measures.cluster_rates import cluster_rate_tests
from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import q_of

SIZE, WORDS = 240, 200
ORDER, TOKENS = np.arange(SIZE), np.full(SIZE, 2_000)
UNDATED = np.full(SIZE, np.nan)
pytestmark = pytest.mark.filterwarnings("error")


def counts_of(random, *groupings):
    """Words by documents. The documents of a group share a part of each word's rate."""
    logs = random.normal(0, 0.3, (WORDS, SIZE))
    for groups in groupings:
        logs += random.normal(0, 0.4, (WORDS, groups.max() + 1))[:, groups]
    return random.poisson(8 * np.exp(logs))


def plain(variable, clusters=ORDER, **more):
    return Design(ORDER >= 0, 1.0 * variable, np.ones((SIZE, 1)), clusters, **more)


def known_of(counts, times=1.0 * ORDER, **fields):
    return Circumstances(TOKENS, (counts / TOKENS).T.astype(np.float32, order="C"), times, fields)


def p_of(design, counts):
    return rate_tests(design, csr_array(counts), TOKENS)[1]


@pytest.mark.parametrize("variable", [ORDER // 10, ORDER >= 120], ids=["trend", "halves"])
@pytest.mark.parametrize("run", [5, 10, 20])
def test_runs_of_alike_documents_give_no_findings(variable, run):
    random, chosen, by_document = np.random.default_rng(run), [], []
    for _ in range(8):
        counts = counts_of(random, (ORDER + random.integers(run)) // run)
        design = with_chosen_clusters(plain(variable), known_of(counts))
        assert design.voices.stretches >= 16
        chosen.append(p_of(design, counts))
        by_document.append(p_of(plain(variable), counts))
    assert np.mean(np.array(chosen) < 0.05) < 0.085 < 0.2 < np.mean(np.array(by_document) < 0.05)
    assert sum((q_of(p) < 0.05).any() for p in chosen) <= 2


def test_independent_documents_stay_apart_though_the_parts_differ():
    random, fields = np.random.default_rng(1), {"author": ORDER // 6, "paper": ORDER % 9}
    for _ in range(20):
        counts = counts_of(random, ORDER // 120)
        design = with_chosen_clusters(plain(ORDER >= 120), known_of(counts, **fields))
        assert design.voices == Voices()


def test_likeness_that_the_design_is_blind_to_costs_nothing():
    random = np.random.default_rng(1)
    counts = counts_of(random, ORDER // 12)
    known = known_of(counts, author=ORDER // 12)
    assert with_chosen_clusters(plain(ORDER % 2), known).voices == Voices()


def test_a_topic_that_both_parts_have_is_no_cluster():
    """The words of a topic would each be in one cluster, and so have no test."""
    topics = ORDER // 10
    in_b = np.where(topics % 2, 3, 7) > ORDER % 10
    known = known_of(counts_of(np.random.default_rng(1), topics), UNDATED, topic=topics)
    assert with_chosen_clusters(plain(in_b), known).voices == Voices()


def test_a_trend_is_still_found_among_alike_documents():
    random = np.random.default_rng(1)
    counts = counts_of(random, ORDER // 10)
    counts[:20] = random.binomial(counts[:20], 0.1 + 0.9 * ORDER / SIZE)
    q = q_of(p_of(with_chosen_clusters(plain(ORDER // 10), known_of(counts)), counts))
    assert (q[:20] < 0.05).sum() >= 12
    assert (q[20:] < 0.05).sum() <= 2


@pytest.mark.parametrize(
    ("alike", "field"), [(["author"], "author"), (["work"], "work"), (["work", "author"], "author")]
)
def test_the_finest_field_that_serves_is_chosen(alike, field):
    fields = {"work": ORDER // 4, "author": ORDER // 12, "genre": ORDER % 3}
    counts = counts_of(np.random.default_rng(1), fields["genre"], *map(fields.get, alike))
    design = with_chosen_clusters(plain(ORDER >= 120), known_of(counts, UNDATED, **fields))
    assert design.voices == Voices(field)


@pytest.mark.parametrize("authors", [ORDER // 60, np.where(ORDER < 120, 0, ORDER // 5)])
def test_a_part_of_one_or_two_authors_has_no_test(authors):
    counts = counts_of(np.random.default_rng(1), authors)
    design = with_chosen_clusters(plain(ORDER >= 120), known_of(counts, UNDATED, author=authors))
    assert (design.voices.field, design.has_test) == ("author", False)


def test_a_few_eras_are_left_to_stretches():
    counts = counts_of(np.random.default_rng(1), ORDER // 40)
    design = with_chosen_clusters(plain(ORDER // 10), known_of(counts, era=ORDER // 48))
    assert design.voices == Voices("", 16)


def test_named_clusters_are_joined_whole():
    speakers, counts = ORDER // 3, counts_of(np.random.default_rng(1), ORDER // 12)
    named = plain(ORDER // 10, speakers, voices=Voices("speaker"))
    design = with_stretches(named, known_of(counts))
    assert design.voices == Voices("speaker", len({*design.clusters}))
    assert 16 <= design.voices.stretches < 80 == len({*zip(speakers, design.clusters, strict=True)})


def test_one_date_is_never_cut_and_an_undated_document_stands_alone():
    times = np.where(ORDER % 24 == 0, np.nan, ORDER // 12)
    counts = counts_of(np.random.default_rng(1), ORDER // 12)
    clusters = with_chosen_clusters(plain(ORDER // 12), known_of(counts, times)).clusters
    assert all(len({*clusters[times == time]}) == 1 for time in range(20))
    assert np.bincount(clusters)[clusters[::24]].tolist() == [1] * 10


@pytest.mark.parametrize("seed", range(5))
def test_the_partition_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    rows, weights = random.normal(size=(9, 3)), random.dirichlet(np.ones(9))

    def merit(ends):
        runs = [slice(*pair) for pair in pairwise([0, *ends])]
        between = sum(((weights[r] @ rows[r]) ** 2).sum() / weights[r].sum() for r in runs)
        return between - stretches.EVENNESS * 4 * sum(weights[r].sum() ** 2 for r in runs)

    best = max(([*ends, 9] for ends in combinations(range(1, 9), 3)), key=merit)
    assert stretches.best_partition(rows, weights, 4) == best


def test_an_inflation_is_the_ratio_of_statsmodels_variances():
    groups, variable = ORDER // 4, np.random.default_rng(1).permutation(60)[ORDER // 4]
    known = known_of(counts_of(np.random.default_rng(1), groups))
    fits = [sm.OLS(rates, sm.add_constant(variable)) for rates in known.rates.T.astype(float)]
    clustered = [fit.fit(cov_type="cluster", cov_kwds={"groups": groups}).bse[1] for fit in fits]
    ratio = np.mean(np.square(clustered) / [fit.fit(cov_type="HC2").bse[1] ** 2 for fit in fits])
    likeness = Likeness(plain(variable), known.rates, TOKENS)
    assert likeness.by_terms(groups).factor == pytest.approx(ratio, rel=0.03)
    assert likeness.by_correlation(groups).factor == pytest.approx(ratio, rel=0.1)


def test_the_test_on_clusters_rates_is_students():
    counts = counts_of(np.random.default_rng(1), ORDER // 12)
    roots = np.sqrt(counts.reshape(WORDS, 20, 12).sum(axis=2))
    _, p = cluster_rate_tests(plain(ORDER >= 120, ORDER // 12), csr_array(counts), TOKENS)
    assert p == pytest.approx(ttest_ind(roots[:, :10], roots[:, 10:], axis=1).pvalue, rel=1e-3)
