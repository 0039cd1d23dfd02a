"""What is typed need not be exact, and what comes back says what it is."""

import html
import itertools
import re

import numpy as np
import pytest

import wordaxes
from wordaxes.analysis.questions.axes import ListOfAxes
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.scatter import scatter
from wordaxes.vectors.models.storage import StoredModel

from served import at, links_of, owner_of, text_of

PARTS = {"a_year": "1950..1979", "b_year": "1980..2009"}


@pytest.fixture(scope="module")
def client(stored):
    return owner_of(stored.parent)


def link_called(page, start):
    return html.unescape(re.search(rf'<a href="([^"]*)">{start}', page.text)[1])


def test_all_unknown_words_of_all_lists_are_named_and_can_be_left_out(client, themes):
    page = client.get(at("weat", x="a2,zzz,a3", y="b2,b3", a="a0 a1,qqq", b="b4,c0x"))
    assert "lacks 3 of the words: 'zzz', 'qqq', 'c0x' (perhaps c0-n)" in text_of(page.data)
    page = client.get(link_called(page, "Go on without zzz, qqq, c0x"))
    assert "A is a0_a1-n." in text_of(page.data)
    assert "Go on" not in client.get(at("scale", high="zzz,qqq", low="a2")).text
    with pytest.raises(wordaxes.InputError, match="'zzz', 'qqq'"):
        themes.vector(["zzz", "a2", "qqq"])


def test_the_search_for_axes_takes_whole_words_in_any_form(stored):
    subject = Subject(model := StoredModel(str(stored / "models/SD-themes9")))

    def names(typed):
        return set(ListOfAxes(containing=typed).ask(subject)["axis"])

    entry = model.words[model.forms["c1"][0]]
    assert names(" C1") == {axis.name for axis in model.axes if entry in axis.members} != set()
    model.forms["c1s"] = model.forms["c1"]
    assert names("c1s") == names("c1")
    with pytest.raises(wordaxes.InputError, match="no word 'c'"):
        names("c")


def test_an_analogy_of_two_forms_says_that_they_are_one_entry(themes, caplog):
    themes.analogy("C0", "c0-n", "a2")
    assert "are both the one entry c0-n" in caplog.text


def test_a_subset_goes_by_its_name_and_offers_what_it_has(client, stored):
    page = client.get(at("word", word="d0", model="late/SD-themes9"))
    assert "d0-n never occurs in the subset late" in (text := text_of(page.data))
    assert "results" not in text
    assert "d0-n" not in text.partition("Try")[2]
    assert client.get(link_called(page, "[a-f]\\d+-")).status_code == 200


def test_a_warning_leads_to_the_test_that_heeds_it(client):
    page = client.get(at("keyness", a_year=[1950, 1953, 1956, 1959, 1962, 1965], b_year="1980.."))
    assert "control=speaker" in link_called(page, "Hold the speaker constant")
    assert "That sets “Hold constant” to speaker." in page.text


def test_a_download_is_named_for_its_question(client):
    answer = client.get(at("keyness.csv", **PARTS, table="b"))
    name = "key-words-of-year-1950-1979-against-year-1980-2009-b.csv"
    assert answer.headers["Content-Disposition"] == f"attachment; filename={name}"
    assert f'download="{name}"' in client.get(at("keyness", **PARTS)).text


def test_a_mailed_study_explains_its_columns_above_them(client):
    page = client.get(at("keyness.html", **PARTS)).text
    marks = ['class="answer"', 'href="#method"', "<figure", "<dt>p:", "<dt>q:", "<table"]
    assert sorted(marks, key=page.index) == marks


@pytest.mark.parametrize("spread", [0, 0.02, 1])
def test_no_label_of_a_map_covers_another(spread):
    random = np.random.default_rng(0)
    values = spread * random.random((101, 2)) * (random.random((101, 2)) < 0.5)
    words = [f"{'wm' * random.integers(1, 5)}{number}-n" for number in range(101)]
    labels = scatter(words, values, "x", "y").axes[0].texts
    boxes = [label.get_window_extent() for label in labels]
    assert [label.get_text() for label in labels] == words
    assert sum(a.overlaps(b) for a, b in itertools.combinations(boxes, 2)) == 0


def test_the_front_page_counts_as_the_documents_and_the_themes_do(client, themes, stored):
    page = client.get("/")
    tokens = themes.documents.tokens.sum()
    assert f"60 documents, with {tokens:,} tokens" in text_of(page.data)
    assert "Tory (30), Whig (30)" in text_of(page.data)
    rates = wordaxes.ask("/?top=all", stored.parent).set_index("axis")
    for column, where in {"per_million": None, "early": {"year": "..1979"}}.items():
        expected = themes.themes(where=where, top=None).set_index("axis").per_million
        assert rates[column].to_dict() == pytest.approx(expected.to_dict())
    asks = re.search(r'(?s)<section id="asks".*?</section>', page.text)[0]
    assert [client.get(link).status_code for link in links_of(asks.encode())] == [200] * 7
