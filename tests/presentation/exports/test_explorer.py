"""The explorer, in a browser."""

import re

import pytest

import wordaxes
from wordaxes.analysis.reading.lookup import UnknownWord
from wordaxes.analysis.views.figures import figure
from wordaxes.cli.main import main
from wordaxes.presentation.exports import explorer
from wordaxes.vectors.models.storage import StoredModel

import browsing
import served
from browsing import EVERYWHERE, PHONE, figures_of, rows_of, tab_to

PAGE = "results/explorers/SD-themes24.html"


@pytest.fixture
def model(project_served):
    return wordaxes.load(project_served / served.MODEL)


def search(page, word, other="", heading=None):
    page.get_by_label("Word", exact=True).fill(word)
    page.get_by_label("Compare with").fill(other)
    page.keyboard.press("Enter")
    shown(page, heading or word)


def shown(page, heading):
    page.locator("h1").and_(page.get_by_text(heading, exact=True)).wait_for()
    assert page.title().startswith(heading)
    assert browsing.fits(page)
    assert page.locator("img, u, main script").count() == 0


@pytest.mark.parametrize(("browser", "width"), EVERYWHERE)
def test_it_shows_what_the_commands_print(project_served, model, open_page, capsys, browser, width):
    def printed(*command):
        """By the start of each row, its first number."""
        main([*command, "--model", str(project_served / served.MODEL), "--top", "15"])
        first_table = capsys.readouterr().out.split("\n\n")[1]
        rows = re.findall(r"(?m)^  (\S.*?)  +(\d+\.\d+)  ", first_table)
        is_audited = browser == "chromium" and served.WORD in command
        assert not is_audited or browsing.violations(page) == []
        return rows

    assert len(set(model.axes.weight)) > 1
    page = open_page(project_served / PAGE, browser, width, is_dark=width == PHONE)
    shown(page, "Words, measured on named axes")
    for word in (served.WORD, served.FORMULA, "c0-n"):
        search(page, word)
        assert list(figures_of(page, "axes").items()) == printed("explain", word)
        # Words whose similarities round alike may change places.
        ours, theirs = figures_of(page, "neighbours"), dict(printed("neighbours", word))
        assert list(ours.values()) == list(theirs.values())
        assert all(value == f"{model.similarity(word, other):.3f}" for other, value in ours.items())
    search(page, served.WORD, "b4", f"{served.WORD} and b4-v")
    assert list(figures_of(page, "shared").items()) == printed("explain", served.WORD, "b4")
    assert f"is {model.similarity(served.WORD, 'b4'):.3f}." in page.locator("main").inner_text()
    search(page, served.WORD)
    page.locator("#axes").get_by_role("link", name=served.LABEL).click()
    shown(page, f"The axis {served.LABEL}")
    assert list(figures_of(page, "words").items()) == printed("axis", served.LABEL)
    assert list(figures_of(page, "members")) == model.axis(served.LABEL).attrs["members"][:15]


def headings_and_rows(page, words):
    """Of many views at once."""
    return page.evaluate(
        """async words => {
            const found = [];
            for (const word of words) {
                const moved = new Promise(go => addEventListener("hashchange", go, {once: true}));
                location.hash = new URLSearchParams({word});
                await moved;
                const texts = each => [...document.querySelectorAll(each)].map(e => e.textContent);
                found.push([texts("h1")[0], texts("#axes td.barred"), texts("main .links a")]);
            }
            return found;
        }""",
        words,
    )


def test_a_value_is_rounded_once_however_coarsely_it_is_kept(
    model, open_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(explorer, "MAX_BITS", 0)
    model.export(tmp_path / "coarse.html")
    page = open_page(tmp_path / "coarse.html")
    page.get_by_text("off by one in its last digit").wait_for()
    shown(page, "Words, measured on named axes")
    assert [sorted(values) for _, values, _ in headings_and_rows(page, model.words)] == [
        sorted(map(figure, model.explain(word).value)) for word in model.words
    ]


def test_words_are_found_and_suggested_as_the_commands_do(project_served, model, open_page):
    def answer(typed):
        try:
            return model.entry(typed)
        except UnknownWord as error:
            return error.near

    typed = ["C1s", "c1s-n", "c1s-v", " A3 ", "1c0", "10c", "c10x-n", "=sum(1a)", "the", "a"]
    typed += ["constructor", "__proto__", served.MARKUP, "[[B2]]"]
    page = open_page(project_served / PAGE)
    shown(page, "Words, measured on named axes")
    found = headings_and_rows(page, typed)
    assert [near if "“" in title else title for title, _, near in found] == list(map(answer, typed))
    search(page, "c2", "c0x", "No word “c0x”")
    page.get_by_role("link", name="c0-n", exact=True).click()
    shown(page, "c2-n and c0-n")


def test_an_example_is_one_of_the_values_sentences(project_served, model, open_page):
    for scope in ("", "subsets/late/"):
        own = wordaxes.load(project_served / "results" / scope / "models/SD-themes24")
        page = open_page(project_served / "results" / scope / "explorers/SD-themes24.html")
        search(page, "c0-n")
        rows = [[cell["text"] for cell in row] for row in rows_of(page, "axes")]
        assert rows[0][-1]
        for (label, _, giver, example), members in zip(
            rows, own.explain("c0").members, strict=True
        ):
            assert giver == next(iter(members))
            found = own.evidence("c0", label, top=None).sentences
            texts = found.tokens.str.join(" ") + found.document
            assert not example or texts.str.contains(example.strip("… "), regex=False).any()


@pytest.mark.parametrize("browser", browsing.PROGRAMS)
def test_the_keyboard_keeps_its_place(results, open_page, browser):
    page = open_page(results / "explorers/SD-frequent60.html", browser)
    search(page, "C1s", heading="c1-n")
    tab_to(page, page.locator("#neighbours button"))
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    name = rows_of(page, "neighbours")[15][0]["text"]
    assert page.evaluate("document.activeElement.textContent") == name
    place = page.evaluate("scrollY")
    page.keyboard.press("Enter")
    shown(page, name)
    page.evaluate("history.back()")
    shown(page, "c1-n")
    assert len(rows_of(page, "neighbours")) == 30
    assert page.evaluate("document.activeElement.textContent") == name
    assert page.evaluate("scrollY") == pytest.approx(place, abs=1) != 0


def test_a_similaritys_parts_add_up(learned, open_page, tmp_path):
    sd = wordaxes.load(learned / "models/DD-full-smoothed")
    used = sd.to_pandas().gt(0).astype(int)
    shared = (used @ used.T).stack()
    pair = shared[[first != second for first, second in shared.index]].idxmax()
    page = open_page(sd.export(tmp_path / "a.html")[0])
    search(page, *pair, " and ".join(pair))
    parts = figures_of(page, "shared")
    assert list(parts)[-1] == f"The other {len(sd.explain(*pair, None)) - 15} that they share"
    assert sum(map(float, parts.values())) == pytest.approx(sd.similarity(*pair), abs=0.003)


def test_what_is_typed_while_it_loads_is_kept(project_served, open_page):
    page = open_page(project_served / PAGE)
    page.add_init_script(
        """const read = Response.prototype.json;
        Response.prototype.json = async function () {
            await new Promise(go => (window.goOn = go));
            return read.call(this);
        };"""
    )
    page.reload(wait_until="commit")
    page.get_by_label("Word", exact=True).fill("c1")
    page.wait_for_function("() => window.goOn")
    page.evaluate("goOn()")
    shown(page, "Words, measured on named axes")
    page.keyboard.type("0")
    assert page.get_by_label("Word", exact=True).input_value() == "c10"


def test_a_large_model_keeps_whole_vectors_and_knows_what_it_lacks(
    sd, open_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(explorer, "MAX_CELLS", 100)
    sd.export(tmp_path / "small.html")
    page = open_page(tmp_path / "small.html")
    search(page, "a0 a1", heading="a0_a1-n")
    assert list(figures_of(page, "axes")) == sd.explain("a0 a1", top=15).axis.tolist()
    search(page, sd.words[-1], heading=f"{sd.words[-1]} is not in this page")


def test_the_sentences_keep_within_their_limit(results, monkeypatch):
    def sentences(name):
        page = explorer.explorer_page(StoredModel(str(results / "models" / name)))
        return int(re.search(r"It has ([\d,]+) example", page)[1].replace(",", ""))

    assert sentences("DD-frequent60") > 500
    monkeypatch.setattr(explorer, "MOST_CHARACTERS", 1000)
    assert 0 < sentences("SD-frequent60") < 30
