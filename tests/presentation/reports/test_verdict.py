import re

import pytest

from wordaxes.evaluation.results import ScoreDifference
from wordaxes.presentation.reports.comparisons import difference_table
from wordaxes.presentation.reports.paper import of_votes, verdict
from wordaxes.presentation.reports.published import published_score

from corpora import shared

DIFFERENCES = [
    ScoreDifference("SD", "vote5", "frequent-vote5", "A", -2, -3, -1, 0, 1),
    ScoreDifference("SD", "vote5", "frequent-vote5", "B", 2, -1, 5, 1, 1),
    ScoreDifference("SD", "vote5", "random-vote5", "A", 2, 1, 3, 9, 10),
    ScoreDifference("SD", "vote9", "random-vote9", "A", *[float("nan")] * 3, 0, 10),
    ScoreDifference("SD", "bpso-5-OF1-seed1", "random5", "A", 2, 1, 3, 9, 10),
]


def test_a_lead_counts_only_if_its_interval_leaves_out_zero():
    frequent, random, _ = verdict(of_votes(DIFFERENCES)).splitlines()
    assert "ahead in 0 of 2 comparisons, behind in 1, and not told apart in 1" in frequent
    assert "ahead in 1 of 1 comparisons, behind in 0, and not told apart in 0" in random
    shown = difference_table(of_votes(DIFFERENCES))
    assert "**+2.0 [+1.0, +3.0]** 9/10" in shown
    assert "| +2.0 [-1.0, +5.0] |" in shown


@pytest.mark.parametrize(("matrix", "table"), [("SD", 10), ("DD", 11)])
def test_the_votes_figures_are_those_in_the_papers_text(matrix, table):
    paper = shared("papers/pakzad-analoui-2021.txt").read_text(encoding="utf-8")
    rows = re.findall(r"^(\S+) dataset (.*)", paper.partition(f"Table {table}: ")[2], re.MULTILINE)
    models = [f"{matrix}-{axes}" for axes in ("full", "vote4", "vote5", "vote6", "vote7")]
    assert len(rows) >= 3
    for benchmark, figures in rows[:3]:
        assert [published_score(m, benchmark) for m in models] == list(map(float, figures.split()))


def test_a_benchmark_gets_the_papers_figure_only_if_it_is_the_papers():
    spellings = [["MEN", "men"], ["RG-65", "rg 65", "RG"], ["SimLex-999", "SimLex_999", "simlex"]]
    found = [{published_score("SD-vote5", name) for name in names} for names in spellings]
    assert list(map(len, found)) == [1, 1, 1]
    assert len(set().union(*found) - {None}) == 3
    assert published_score("SD-vote5", "MEN test") is None
    assert published_score("SD-vote3", "MEN") is None
