"""The explorer, in a browser."""

import pytest

from wordaxes.exports import explorer

import asked


@pytest.fixture
def page(results, open_page):
    return open_page(results / "explorers/SD-frequent60.html")


def search(page, word, other="", heading=None):
    page.get_by_text("Loading…").wait_for(state="detached")
    page.get_by_label("Word").fill(word)
    page.get_by_label("Compare with").fill(other)
    page.get_by_role("button", name="Show").click()
    shown(page, heading or word)


def shown(page, heading):
    page.get_by_role("heading", name=heading, exact=True).wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def bars(page, section):
    rows = page.locator("section").nth(section).locator("li")
    names, numbers = (rows.locator(each).all_text_contents() for each in ("> a", ".number"))
    return dict(zip(names, map(float, numbers), strict=True))


def test_a_word_its_neighbours_an_axis_and_a_pair(page, sd):
    search(page, "C1s", heading="c1-n")
    values = bars(page, 0)
    assert values == {axis: round(sd.to_pandas().loc["c1-n", axis], 1) for axis in values}
    assert sd.explain("c1").axis[0] in list(values)[:3]
    near = bars(page, 1)
    assert near == pytest.approx({word: sd.similarity("c1", word) for word in near}, abs=0.015)
    page.get_by_role("button", name="More").last.click()
    assert len(bars(page, 1)) > len(near) == 15

    axis, neighbour = next(iter(values)), next(iter(near))
    page.locator("section a").first.click()
    shown(page, f"The axis {axis}")
    assert max(bars(page, 0).values()) == round(sd.axis(axis).value[0], 1)
    page.go_back()
    page.get_by_role("link", name="why?").first.click()
    shown(page, f"c1-n and {neighbour}")
    assert sum(bars(page, 0).values()) == pytest.approx(near[neighbour], abs=0.015)


def test_words_that_resemble_markup_stay_text(page):
    for word in asked.ODD.values():
        search(page, word)
    search(page, "a<script>", 'a"b', 'a<script>-n and a"b-n')
    page.get_by_role("link", name='a"b-n').first.click()
    shown(page, 'a"b-n')
    search(page, "<img src=x>", heading="No word “<img src=x>”")
    search(page, "constructor", heading="No word “constructor”")
    search(page, "a<scrip>", heading="No word “a<scrip>”")
    assert page.locator("main a").first.text_content() == "a<script>-n"
    assert page.locator("main img, main script").count() == 0


def test_a_member_leads_to_its_pool_and_a_value_names_a_member(learned, pooled, open_page):
    page = open_page(learned / "explorers/SD-pooled8.html")
    word = max(pooled.axes.members, key=len)[1]
    search(page, word)
    axis, _, members = pooled.explain(word).iloc[0]
    labels = pooled.axes.set_index("axis").label
    assert bars(page, 0)[labels[axis]] == pytest.approx(pooled.explain(word).value[0], abs=0.1)
    assert page.locator("li").first.locator(".detail a").text_content() == next(iter(members))
    pool = pooled.axis(word).attrs
    page.locator("p", has_text="A member of").get_by_role("link").click()
    shown(page, f"The axis {labels[pool['axis']]}")
    assert page.locator("section").last.locator("a").all_text_contents() == pool["members"]


def test_a_large_model_keeps_whole_vectors_and_the_named_words(
    sd, open_page, tmp_path, monkeypatch
):
    monkeypatch.setattr(explorer, "MAX_CELLS", 100)
    sd.export(tmp_path / "small.html")
    page = open_page(tmp_path / "small.html")
    assert f"of the model's {len(sd.words)} words" in page.content()
    search(page, "a0 a1", heading="a0_a1-n")
    assert len(bars(page, 0)) == min((sd.vector("a0 a1") >= 0.05).sum(), 15)
