"""A change of meaning: its formula, its interval, and its parts."""

from itertools import permutations

import numpy as np
import pytest

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.change import FLOOR
from wordaxes.analysis.measures.uses import Space

from changes import Model, measured, uses_of
from studied import EARLY, LATE

WORDS = 40
SPACE = Space(Model(WORDS))


def halves(size, clusters=None, controls=()):
    numbers = np.arange(size)
    columns = np.column_stack([np.ones(size), *controls])
    return Design(
        numbers >= 0,
        1.0 * (numbers >= size / 2),
        columns,
        numbers if clusters is None else clusters,
    )


def drawn(random, documents, share_in_b, each=1):
    """Uses of two senses, of which part A has only the first."""
    owners = np.repeat(np.arange(documents), each)
    is_new = (owners >= documents / 2) & (random.random(len(owners)) < share_in_b)
    return uses_of(owners, [random.integers(8, size=3) + 8 * new for new in is_new])


def plain_vectors(uses):
    met, vectors = np.bincount(uses.words, minlength=WORDS), []
    lifts = 0.5 + np.log(np.maximum((met + 1) / (met.sum() * SPACE.shares + 1), 1))
    for start, stop in zip(uses.edges, uses.edges[1:], strict=False):
        cells = zip(uses.words[start:stop], uses.steps[start:stop], strict=True)
        weights = 0.001 / (0.001 + SPACE.shares) * lifts
        vector = sum(weights[word] / abs(step) * SPACE.vectors[word] for word, step in cells)
        vectors.append(vector / np.linalg.norm(vector))
    return np.array(vectors)


@pytest.mark.parametrize("seed", range(4))
def test_the_effect_is_its_formula_on_pairs_of_different_documents(seed):
    uses = drawn(np.random.default_rng(seed), 24, 0.8, each=3)
    a, b = plain_vectors(uses).reshape(2, 12, 3, -1).mean(axis=2)
    squares = sum(np.mean([x @ y for x, y in permutations(side, 2)]) for side in (a, b))
    expected = (squares - 2 * a.mean(axis=0) @ b.mean(axis=0)) / (squares + FLOOR)
    change = measured(SPACE, halves(24), uses)
    assert change.effect == pytest.approx(expected, rel=1e-4)
    assert change.low < change.effect < change.high


@pytest.mark.parametrize("seed", range(4))
def test_the_parts_sum_to_the_effect_under_any_design(seed):
    random = np.random.default_rng(seed)
    design = halves(60, np.arange(60) // 3, [random.random(60)])
    style = np.outer(design.variable, random.normal(0, 0.05, 16))
    change = measured(SPACE, design, drawn(random, 60, 0.7, each=1 + seed), style)
    assert change.effect > 0.1
    assert change.cells[:, 0].sum() == pytest.approx(change.effect, rel=1e-3)
    assert change.cells[:, 1].sum() == pytest.approx(0, abs=1e-4)


def test_the_effect_does_not_follow_frequency_and_its_interval_holds():
    random = np.random.default_rng(1)
    truth = measured(SPACE, halves(6000), drawn(random, 6000, 0.5)).effect
    for documents in (40, 200):
        changes = [
            measured(SPACE, halves(documents), drawn(random, documents, 0.5)) for _ in range(150)
        ]
        assert np.mean([change.effect for change in changes]) == pytest.approx(truth, abs=0.06)
        assert np.mean([change.low <= truth <= change.high for change in changes]) >= 0.92


def test_the_shift_of_all_words_is_no_change_and_nor_is_staying_behind():
    random, design = np.random.default_rng(1), halves(400)
    moved, kept = drawn(random, 400, 0.5), drawn(random, 400, 0)
    style = np.outer(design.variable, measured(SPACE, design, moved).direction)
    assert measured(SPACE, design, moved).low > 0.1
    assert measured(SPACE, design, moved, style).effect == 0
    assert measured(SPACE, design, kept, style).low == 0
    assert measured(SPACE, design, drawn(random, 400, 1), style).low > 0.1


def test_a_side_that_is_one_voice_has_no_change_to_measure():
    clusters = np.append(np.arange(31), np.full(29, 31))
    assert measured(SPACE, halves(60, clusters), drawn(np.random.default_rng(1), 60, 1)) is None


@pytest.mark.parametrize("design", [{}, {"control": "party", "cluster": "year"}])
def test_a_words_row_and_its_page_are_one_decomposition(themes, design):
    ranking = themes.contrast(EARLY, LATE, top=None, **design)
    assert ranking.low.is_monotonic_decreasing
    assert ((ranking.low <= ranking.effect) & (ranking.effect <= ranking.high)).all()
    for row in ranking[ranking.effect > 0][:6].itertuples():
        page = themes.contrast(EARLY, LATE, row.word, top=None, **design)
        change = page.attrs["change"]
        assert (change["effect"], change["low"]) == pytest.approx((row.effect, row.low), abs=1e-5)
        assert page.contribution.sum() == pytest.approx(row.effect, abs=1e-5)
        for side, axes in {"a": row.axes_a, "b": row.axes_b}.items():
            assert list(page.axis[page.side == side][: len(axes)]) == axes


def test_the_page_names_the_new_neighbours_and_quotes_them(themes):
    page = themes.contrast(EARLY, LATE, "c0", top=2).set_index("side")
    assert {word[0] for word in page.attrs["change"]["words_b"] + page.words["b"]} == {"d"}
    assert page.share_b["b"] > 2 * page.share_a["b"]
    assert "[[D" in page.example_b["b"]
    assert "[[C" in page.example_a["a"].replace("[[C0]]", "")


def test_a_trend_follows_the_axes_of_its_row(themes):
    row = themes.trend(by="decade", top=1).iloc[0]
    page = themes.trend(row.word, by="decade", top=2)
    assert set(page.axis) == {row.axes_early[0], row.axes_late[0]}
    assert page.attrs["change"]["effect"] == pytest.approx(row.effect, abs=1e-5)
