"""The report, in a browser."""

import asked


def test_without_the_paper_the_report_has_no_swarms(learned, open_page):
    page = open_page(learned / "report.html")
    headings = ["Accuracy against dimensions", "Example words", "Readability", "The corpus"]
    assert page.locator("h2").all_text_contents() == headings
    assert {"pooled", "gradient", "full-smoothed"} <= set(page.locator("text").all_text_contents())
    assert "teacher skipgram" in page.locator("table").first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_report_holds_every_part_and_fits_a_phone(results, open_page):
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
    for part in (
        "2,400 sentences",
        "Table 10: SD, by vote",
        "Example words",
        "Adapting cbow",
        "Rose",
    ):
        assert part in text
    assert any(word in text for word in asked.ODD.values() if "<" in word)
    assert asked.BENCHMARK in page.locator("th").filter(has_text="img").first.text_content()
    assert page.locator("img, script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
