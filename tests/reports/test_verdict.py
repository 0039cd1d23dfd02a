from wordaxes.evaluation.results import Difference
from wordaxes.reports.published import published_score
from wordaxes.reports.verdict import difference_table, of_votes, verdict

DIFFERENCES = [
    Difference("SD", "vote5", "frequent-vote5", "A", -2, -3, -1, 0, 1),
    Difference("SD", "vote5", "frequent-vote5", "B", 2, -1, 5, 1, 1),
    Difference("SD", "vote5", "random-vote5", "A", 2, 1, 3, 9, 10),
    Difference("SD", "vote9", "random-vote9", "A", *[float("nan")] * 3, 0, 10),
    Difference("SD", "bpso-5-OF1-seed1", "random5", "A", 2, 1, 3, 9, 10),
]


def test_a_lead_counts_only_if_its_interval_leaves_out_zero():
    frequent, random, _ = verdict(of_votes(DIFFERENCES)).splitlines()
    assert "ahead in 0 of 2 comparisons, behind in 1, and not told apart in 1" in frequent
    assert "ahead in 1 of 1 comparisons, behind in 0, and not told apart in 0" in random
    shown = difference_table(of_votes(DIFFERENCES))
    assert "**+2.0 [+1.0, +3.0]** 9/10" in shown
    assert "| +2.0 [-1.0, +5.0] |" in shown


def test_the_papers_figures_are_found_by_the_benchmarks_name():
    assert published_score("SD-vote5", "men") == 66.86
    assert published_score("DD-full", "SimLex_999") == 31.81
    assert published_score("SD-vote5", "MEN test") is None
    assert published_score("SD-vote3", "MEN") is None
