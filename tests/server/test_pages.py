"""The server's pages in both browsers, at both widths."""

import re

import pytest

from wordaxes.cli.main import main

import browsing
import served
from browsing import DESKTOP, EVERYWHERE, PHONE, rows_of, tab_to

# Where a page has other columns than the command prints: those that both have.
COLUMNS = {
    "pair": [0, 1],
    "evidence": [1],
    "senses": [1],
    "concordance": [1],
    "documents": [1, 2],
    "ranking": [0, 1, 3, 4, 5],
    "drift": [0, 1, 3, 4],
    "contrast": [0, 2, 3, 4, 5],
}


@pytest.fixture(scope="module")
def site(project_served):
    with served.serving(project_served) as address:
        yield address


def visit(page, address):
    page.goto(address)
    page.locator("progress").wait_for(state="detached")
    page.wait_for_load_state()


def follow(page, target):
    tab_to(page, target)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.locator("progress").wait_for(state="detached")
    page.wait_for_load_state()


def assert_sound(page, browser, width, number):
    """axe-core takes a while, so it sees each page at one of the widths, and so in one theme."""
    is_audited = browser == "chromium" and number % 2 == (width == PHONE)
    assert page.locator("img, u").count() == 0, page.url
    assert browsing.fits(page), page.url
    assert not is_audited or browsing.violations(page) == [], page.url


@pytest.mark.parametrize(("browser", "width"), EVERYWHERE)
def test_each_view_shows_what_its_command_prints(
    site, project_served, open_page, capsys, browser, width
):
    page = open_page(site, browser, width, is_dark=width == PHONE)
    for number, (name, (address, command, table)) in enumerate(served.BOTH.items()):
        top = {"trend": "5", "contrast": "10", "weat": "15"}.get(name, "all")
        assert main([*command, "--model", str(project_served / served.MODEL), "--top", top]) == 0
        printed = " ".join(capsys.readouterr().out.split())
        visit(page, site + address)
        rows, place = rows_of(page, table), 0
        assert rows, name
        for row in rows:
            shown = [
                cell["text"]
                for at, cell in enumerate(row)
                if (at in COLUMNS[name] if name in COLUMNS else not at or cell["isNumber"])
            ]
            # The rows come in the same order, and each one's cells stand close together.
            first, *others = (rf"(?<![\d.]){re.escape(text)}(?!\d)" for text in shown)
            close = "".join(f"(?=.{{0,130}}?{each})" for each in others)
            match = re.compile(close + first).search(printed, place)
            assert match, (name, shown, printed)
            place = match.end()
        assert_sound(page, browser, width, number)


@pytest.mark.parametrize(("browser", "width"), EVERYWHERE)
def test_the_other_pages_fit_and_keep_markup_as_text(site, open_page, browser, width):
    page, titles = open_page(site, browser, width, is_dark=width == DESKTOP), set()
    for number, address in enumerate(served.OTHERS):
        visit(page, site + address)
        assert_sound(page, browser, width, number)
        titles.add(page.title())
    assert served.WORD in page.title()
    assert {served.LABEL, *served.PARTIES} <= set(page.locator("td").all_text_contents())
    assert len(titles) >= len(served.OTHERS) - 1


def test_a_whole_study_by_keyboard(site, open_page):
    page = open_page(site, "chromium", DESKTOP)
    page.locator("#asks").wait_for()
    follow(page, page.get_by_role("navigation").get_by_role("link", name="Contrast"))
    part = page.locator("fieldset").first
    tab_to(page, part.locator("summary", has_text="year"))
    page.keyboard.press("Enter")
    tab_to(page, part.locator('[name="a-from.year"]'))
    page.keyboard.type("1980")
    follow(page, page.get_by_role("button", name="Show"))
    assert page.url == f"{site}/contrast?a.year=1980..&model=SD-themes24"

    follow(page, page.locator("#words td a").first)
    assert page.locator("h1").inner_text() == "c0-n: year=1980.. against the rest"
    follow(page, page.locator("#a td.number a").first)
    assert page.locator("h1").inner_text().endswith(" in year=1980..")
    sentence = page.locator("td.quotation > span").first.inner_text()
    follow(page, page.locator("a.source").first)
    assert page.locator("#here").inner_text() == sentence
    assert int(page.locator("h1").inner_text().removeprefix("text/")[:4]) >= 1980

    tab_to(page, page.get_by_label("Look up a word"))
    page.keyboard.type("c1s")
    follow(page, page.get_by_role("button", name="Look up"))
    assert page.locator("h1").inner_text() == "c1-n"
    visit(page, f"{page.url}&top=5")
    follow(page, page.locator("#neighbours").get_by_role("link", name="More"))
    assert page.evaluate("document.activeElement.id") == "neighbours-6"


def test_a_part_is_picked_by_values_that_resemble_patterns(site, open_page):
    page = open_page(site + "/documents", "chromium", PHONE)
    for name in ("Change the question", "party"):
        page.locator("summary", has_text=name).click()
    page.get_by_label(served.PARTIES[1]).check()
    page.get_by_role("button", name="Show").click()
    page.get_by_text("15 documents, of").wait_for()
    assert {row[-1]["text"] for row in rows_of(page, "documents")} == {served.PARTIES[1]}
    assert page.locator(":checked[type=checkbox]").count() == 1
    heights = page.locator("main a, nav a").evaluate_all("all => all.map(a => a.offsetHeight)")
    assert min(filter(None, heights)) >= 44
