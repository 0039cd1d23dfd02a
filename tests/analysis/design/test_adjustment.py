"""With a control, the lead, the figure and the table all have the adjusted figure."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.sparse import csr_array

import wordaxes
from wordaxes.analysis.design.adjustment import adjusted_counts, standardising_factors
from wordaxes.analysis.design.fields import control_columns
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.questions.table import find_question

from studied import EARLY

RANDOM = np.random.default_rng(1)
TOKENS, STRATA = RANDOM.integers(500, 5_000, 80), RANDOM.integers(4, size=80)
IN_B = RANDOM.random(80) < 0.2 + 0.2 * STRATA
COUNTS = RANDOM.poisson(TOKENS * (1 + STRATA) / 300)


def design_with(values):
    columns = np.hstack([np.ones((80, 1)), control_columns(pd.Series(values).astype(str))])
    return Design(np.ones(80, bool), 1.0 * IN_B, columns, np.arange(80))


def test_the_adjusted_ratio_is_mantel_and_haenszels():
    (a,), (b,) = adjusted_counts(design_with(STRATA), csr_array([COUNTS]), TOKENS)
    by_stratum = pd.DataFrame({"count": COUNTS, "size": TOKENS}).groupby([IN_B, STRATA]).sum()
    of_a, of_b = by_stratum.loc[False], by_stratum.loc[True]
    sizes = of_a["size"] + of_b["size"]
    above, below = of_a["count"] * of_b["size"] / sizes, of_b["count"] * of_a["size"] / sizes
    ratio = a / TOKENS[~IN_B].sum() / (b / TOKENS[IN_B].sum())
    assert ratio == pytest.approx(above.sum() / below.sum())


@pytest.mark.parametrize("values", [STRATA, STRATA * 10 + np.arange(80) % 7])
def test_a_factor_undoes_what_a_poisson_regression_expects(values):
    design = design_with(values)
    family = sm.families.Poisson()
    fitted = sm.GLM(COUNTS, design.controls[:, 1:], family, exposure=TOKENS).fit().mu
    factors = standardising_factors(design, np.arange(80), 1 * IN_B, COUNTS[:, None], TOKENS)
    expected = np.bincount(IN_B, fitted) / np.bincount(IN_B, TOKENS)
    assert factors[:, 0] == pytest.approx(COUNTS.sum() / TOKENS.sum() / expected, rel=1e-4)


@pytest.fixture(scope="module")
def model(themes):
    """Four in five of the radio's talks are late, when `c0` is twice as frequent."""
    years = themes.documents.year
    fields = {"id": themes.documents.id, "era": np.where(years >= 1980, "new", "old")}
    fields["medium"] = np.where((years >= 1980) == (years % 5 > 0), "radio", "print")
    fields["wave"] = np.where(years % 5 > 0, years // 10 - 195, 200 - years // 10)
    return themes.with_metadata(pd.DataFrame(fields))


def drawn_in(figure):
    heights = [bar.get_width() for axes in figure.axes for bar in axes.patches]
    lines = [line.get_xydata().ravel() for axes in figure.axes for line in axes.lines]
    return np.concatenate([heights, *lines])


@pytest.mark.parametrize(
    ("name", "arguments", "column", "scale"),
    [
        ("keyness", {"a": "medium=radio"}, "log_ratio", 1),
        ("prevalence", {"queries": "c0", "by": "medium"}, "adjusted", 1),
        ("prevalence", {"queries": "c0", "by": "wave"}, "adjusted", 1),
        ("trend", {"word": "c0", "by": "wave"}, "adjusted_per_million", 1),
        ("senses", {"word": "c0", "by": "medium"}, "adjusted", 100),
        ("themes", {"by": "wave"}, "change", 100),
        ("contrast", {"a": "medium=radio"}, "effect", 1),
        ("trend", {"by": "wave"}, "effect", 1),
    ],
)
def test_the_lead_the_figure_and_the_table_say_so(model, name, arguments, column, scale):
    question = find_question(name).asking(**arguments, control="era", top=3)
    view = question.view(question.ask(model._subject), model._subject)
    table = next(table for table in view.tables if column in table.rows and len(table.rows))
    figure = view.plot.draw()
    assert "With era held constant, " in view.answer
    assert "with era held constant" in " ".join(figure.get_suptitle().split())
    assert any(own.heading.endswith(", adjusted") for own in table.columns)
    assert np.isclose(drawn_in(figure), scale * table.rows[column].iloc[0]).any()


def test_what_only_goes_with_the_era_is_taken_out(model):
    key = model.keyness("medium=radio", top=None, control="era").set_index("word")
    assert abs(key.log_ratio["c0-n"]) < key.plain_log_ratio["c0-n"] / 3
    assert (key.log_ratio * key.difference >= 0).all()
    rates = model.prevalence("c0", "medium", control="era")
    assert np.ptp(rates.adjusted) < np.ptp(rates.per_million) / 3
    shares = model.senses("c0", by="medium", control="era")
    assert shares.groupby("group").adjusted.sum().tolist() == pytest.approx([1, 1])
    first, second = (rows for _, rows in shares.groupby("sense"))
    assert first.adjusted_low.tolist() == pytest.approx((1 - second.adjusted_high).tolist())


def aged(themes, ages):
    return themes.with_metadata(pd.DataFrame({"id": themes.documents.id, "age": ages}))


AGES = [str(age * 7 % 60 - 30) for age in range(60)]


@pytest.mark.parametrize("mark", ["NA", "n/a", "#N/A", "NaN", "?", "-", "unknown", "n.d.", "."])
def test_a_mark_for_no_value_is_an_empty_cell(themes, mark):
    marked, empty = (aged(themes, [own, *AGES[1:]]) for own in (mark, ""))
    for ask in (
        lambda model: model.keyness(EARLY, top=None, control="age"),
        lambda model: model.keyness("age=0..", top=None),
        lambda model: model.prevalence("c0", "age"),
    ):
        pd.testing.assert_frame_equal(ask(marked), ask(empty))


@pytest.mark.parametrize("minus", ["−", "–", "‐"])
def test_any_minus_is_one(themes, minus):
    typeset, typed = aged(themes, [age.replace("-", minus) for age in AGES]), aged(themes, AGES)
    for part in ("age=-30..-11", f"age={minus}30..{minus}11"):
        assert {own.keyness(part).attrs["documents"][0] for own in (typeset, typed)} == {20}
    assert typeset.keyness(EARLY, control="age").equals(typed.keyness(EARLY, control="age"))


@pytest.mark.parametrize("odd", ["c. 30", "12,5"])
def test_a_number_that_is_not_plain_is_named(themes, odd):
    model = aged(themes, [odd, *AGES[1:]])
    for ask in (lambda: model.keyness(EARLY, control="age"), lambda: model.prevalence("c0", "age")):
        with pytest.raises(wordaxes.InputError, match=f"'{odd}' is not plainly one"):
            ask()


def test_among_names_na_is_a_value(themes):
    assert aged(themes, ["NA", "ZA"] * 30).keyness("age=NA").attrs["documents"] == [30, 30]
