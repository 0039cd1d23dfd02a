"""Senses through time, in a corpus whose `c0` takes on a second one in 1980."""

import numpy as np
import pytest
from scipy.stats import binomtest

import wordaxes
from wordaxes.analysis.design.intervals import share_intervals
from wordaxes.cli.main import main

from studied import LATE


def test_one_sense_rises_and_the_other_fades(themes):
    table = themes.senses("c0", by="decade")
    assert table.groupby("sense").course.first().to_dict() == {1: "fading", 2: "rising"}
    assert table.groupby("group").share.sum().tolist() == pytest.approx([1] * 6)
    assert ((table.low <= table.share) & (table.share <= table.high)).all()
    new = table[table.sense == 2].set_index("group")
    assert new.high[1950] < new.low[1990]
    assert table.groupby("sense")["count"].sum().tolist() == themes.senses("c0")["count"].tolist()


@pytest.mark.parametrize("years", [range(1950, 1953), range(1990, 1993)])
def test_a_parts_senses_are_quoted_from_that_part(themes, years):
    table = themes.senses("c0", where={"year": list(years)})
    assert table.example.astype(bool).tolist() == table["count"].gt(0).tolist()
    assert {int(name[:4]) for name in table.document[table["count"] > 0]} <= set(years)


def test_groups_that_do_not_differ_have_no_course(themes):
    two, three = (themes.senses("c0", by=field) for field in ("party", "speaker"))
    assert (set(two.course), two.q.min() > 0.05) == ({""}, True)
    assert (three.q.isna().all(), three.low.notna().all()) == (True, True)


def test_all_of_a_senses_sentences_can_be_read(themes):
    senses = themes.senses("c0", where=LATE)
    lines = [themes.concordance("c0", LATE, top=None, sense=sense) for sense in senses.sense]
    assert list(map(len, lines)) == senses["count"].tolist()
    texts = [(own.left + own.right).str.count("D") for own in lines]
    assert texts[1].mean() > 5 * texts[0].mean()


def test_the_command_says_which_rises_and_draws_the_shares(stored, here, capsys):
    model = ["--model", str(stored / "models/SD-themes9")]
    assert main(["senses", "c0", "--by", "decade", "--plot", "c0.svg", *model]) == 0
    assert ") is rising (q " in capsys.readouterr().out
    assert "Senses of “c0” by decade" in (here / "c0.svg").read_text(encoding="utf-8")
    assert main(["senses", "c0", "--by", "decade", "--out", "c0.html", *model]) == 0
    assert "Sense 2, " in (here / "c0.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda model: model.concordance("c0", sense=3), "has 2 senses, and none is number 3"),
        (lambda model: model.senses("c0", cluster="speaker"), "needs periods or groups"),
        (lambda model: model.senses("d0", where=LATE), "d0-n is absent"),
    ],
)
def test_refusals(themes, ask, message):
    with pytest.raises(wordaxes.InputError, match=message):
        ask(themes)


@pytest.mark.parametrize("hits", [0, 60, 400])
def test_the_interval_of_independent_uses_is_clopper_and_pearsons(hits):
    uses = np.eye(2)[(np.arange(400) < hits).astype(int)]
    exact = binomtest(hits, 400).proportion_ci()
    assert share_intervals([uses])[0, :, 1] == pytest.approx(list(exact), abs=1e-3)


def test_the_interval_holds_where_a_document_keeps_to_one_sense():
    random, held = np.random.default_rng(1), []
    for _ in range(300):
        sizes = random.integers(1, 30, 12)
        hits = random.binomial(sizes, random.beta(0.3, 0.7, 12))
        low, high = share_intervals([np.column_stack([hits, sizes - hits])])[0, :, 0]
        held.append(low <= 0.3 <= high)
    assert np.mean(held) >= 0.93
