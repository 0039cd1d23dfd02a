"""The report, in a browser."""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

import pandas as pd
import pytest

from wordaxes.evaluation.results import AGREEMENT, Score, ScoreDifference
from wordaxes.presentation.reports.page import write_report
from wordaxes.presentation.reports.score_table import ScoreTable
from wordaxes.workflow.jobs.files import READERS

import asked
import browsing
import pooled_run
import served


def test_without_the_paper_it_has_scores_terms_and_each_models_words(learned, open_page):
    page = open_page(learned / "report.html")
    headings = ["Models and studies", "Accuracy", "Example words", "Readability", "The corpus"]
    assert page.locator("main h2").all_text_contents() == headings
    assert {"pooled", "gradient", "full-smoothed"} <= set(page.locator("text").all_text_contents())
    assert {"word2vec", "SD", "DD", "pooled"} <= set(page.locator("dt").all_text_contents())
    assert set(pooled_run.CONFIG["models"]) <= set(page.locator("h3").all_text_contents())
    scores = pd.read_csv(learned / "tables/scores.tsv", sep="\t")
    own = scores[scores["axes"] == "pooled8"].iloc[0]
    table = page.locator("table", has_text=f"({own.covered}/{own.pairs})").inner_text()
    assert f"{own.spearman:.1f} [{own.low:.1f}, {own.high:.1f}]" in table


def test_it_holds_every_part_and_fits_a_phone_and_a_sheet(results, open_page):
    page = open_page(results / "report.html")
    captions = page.locator("figcaption").all_text_contents()
    assert [each.partition(" (")[0] for each in captions] == [
        *(f"{asked.BENCHMARK}, {matrix}" for matrix in ("SD", "DD")),
        *(f"{matrix}, 20 contexts, OF{n}" for matrix in ("SD", "DD") for n in (1, 2)),
        "Votes on 4 ballots",
        *["The runs of each method"] * 2,
    ]
    labels = set(page.locator("figure").first.locator("svg text").all_text_contents())
    assert {"teacher", "vote", "frequent", "random", "OF1", "OF2", "full"} <= labels
    text = page.locator("body").inner_text()
    for part in ("2,400 sentences", "Table 10: SD, by vote", "Adapting cbow", "Rose"):
        assert part in text
    assert any(word in text for word in asked.ODD.values() if "<" in word)
    assert asked.BENCHMARK in page.locator("th").filter(has_text="img").first.text_content()
    assert page.locator("img, script").count() == 0
    assert (browsing.fits(page), browsing.violations(page)) == (True, [])

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    assert browsing.fits(page)
    assert page.locator("figure").first.evaluate("f => getComputedStyle(f).breakInside") == "avoid"


def test_it_links_to_every_page_and_says_what_was_left_out(project_served, open_page):
    results = project_served / "results"
    page = open_page(results / "report.html")
    links = page.locator("main a:not([href^='#'])").evaluate_all("all => all.map(a => a.href)")
    pages = {str(each) for each in results.rglob("*.html")} - {str(results / "report.html")}
    assert {unquote(urlsplit(each).path) for each in links} == pages
    said = page.locator("main").inner_text()
    unscored = (
        "few_of_*them* has no score. The corpus and the teacher know both words in 1 of its 2"
    )
    assert unscored in said
    assert "past the quota of 10 adverbs" in said
    assert f"1965 {served.MARKUP}.vert" in said
    summary = (results / "summary.txt").read_text()
    assert (unscored in summary, "\\" in summary) == (True, False)


@pytest.mark.parametrize("judge", ["skipgram", "cbow"])
def test_with_no_benchmark_the_judge_is_named_and_is_no_rival(results, judge):
    other = {"skipgram": "cbow", "cbow": "skipgram"}[judge]
    model = Score("SD", "pooled8", "", 8, AGREEMENT, 40, 40, 24.5, 20, 30)
    teachers = {other: 61.0, judge: 100.0}
    scores = [model]
    scores += [
        replace(model, matrix="", axes="", teacher=t, spearman=s) for t, s in teachers.items()
    ]
    differences = [
        ScoreDifference("SD", "pooled8", f"teacher {name}", AGREEMENT, 24.5 - score, -90, -10, 0, 1)
        for name, score in teachers.items()
    ]
    summary = READERS["summary"](results / "corpus/summary.json")
    architectures = {name: name for name in teachers}
    page = write_report(
        "", "", summary, scores, differences, [], [], [], ["SD-pooled8"], architectures, [], {}
    )
    assert re.findall(r"judge is the teacher (\w+)", page) == [judge] == [ScoreTable(scores).judge]
    assert ("61.0 [" in page, "-75.5 [" in page, "100.0 [" in page) == (True, False, False)
