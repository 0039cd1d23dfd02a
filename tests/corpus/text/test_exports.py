"""Raw text as other tools export it."""

import pytest

from wordaxes.errors import InputError

import runs
from corpora import INPUTS
from planning import documents, plan, read, save, texts

pytestmark = pytest.mark.usefixtures("here")
TRADES = [["The baker sells bread."], ["The mason mends a wall."]]


def export(name, **changes):
    return plan(str(INPUTS / "exports" / name), **changes)


def test_posts_lose_their_entities_and_links():
    assert texts(export("posts.csv")) == [
        ["Bread & butter cost more this winter > last winter."],
        ['The baker said "flour & salt" are dear.'],
    ]
    post = "It&amp;#39;s R&D;&#10;see www.a.test/b, or &notes; (https://a.test/?c=1)."
    assert texts(plan(save("a.txt", post))) == [["It's R&D; see, or &notes; ()."]]


def test_posts_lose_their_tags():
    post = """<P class="a">A <b>fi</b>ne<br /><a href='https://a.test/?b>c'>film</a>.</P>Go."""
    assert read(save("a.txt", post)).texts == [["A fine film.", "Go."]]
    prose = "If a<b and c>d, then <sigh> I <3 it."
    assert read(save("a.txt", prose)).texts == [[prose]]


def test_an_id_that_pandas_made_a_fraction():
    found = read(save("a.csv", "id,text\n7.0,Cats sleep.\n7.10,Dogs bark.\n"))
    assert [name for name, _, _ in found.documents] == ["7", "7.10"]


def test_a_json_object_over_several_lines_is_a_document():
    found = read(save("a.json", '{\n "id": 7,\n "text": "Cats sleep."\n}'))
    assert found.documents == [("7", {}, ["Cats sleep."])]


def test_json_may_be_a_list_or_have_its_text_within_an_object():
    assert documents(export("array.json")) == [("1", {}, TRADES[0]), ("2", {}, TRADES[1])]
    assert documents(export("nested.jsonl", text_fields=["data.text"])) == [
        ("1", {"created_at": "2019-04-02"}, TRADES[0]),
        ("2", {"created_at": "2021-11-30"}, TRADES[1]),
    ]
    with pytest.raises(InputError, match=r"no field 'text'.*'data.text'"):
        export("nested.jsonl")


def test_wikiextractors_documents_keep_their_titles_as_metadata():
    assert [(name, about["title"], text) for name, about, text in documents(export("wiki_00"))] == [
        ("7", "Baker", ["A baker sells bread."]),
        ("9", "Mason", ["A mason mends a wall."]),
    ]
    with pytest.raises(InputError, match="line 1 is damaged or cut short"):
        plan(save("cut", '<doc id="1" title="A">\nA\n\nA baker sells bread to all of the town.\n'))


def test_medline_gives_titles_and_abstracts():
    first, second = documents(export("medline.txt"))
    assert first[2] == ["Insulin lowers glucose.", "The liver stores glucose when insulin rises."]
    assert [(each[0], each[1]["date"]) for each in (first, second)] == [
        ("1", "2019 Apr"),
        ("2", "2021 Nov"),
    ]


def test_a_gutenberg_book_loses_its_licence_and_may_be_one_of_several():
    book = (INPUTS / "exports/gutenberg.txt").read_text()
    found = documents(plan(save("two.txt", 2 * book.replace("\n", "\r\n"))))
    assert [each[1:] for each in found] == [({"title": "A Wall"}, TRADES[1])] * 2


def test_what_is_no_prose_is_refused_or_listed():
    with pytest.raises(InputError, match="looks like words with tags"):
        export("claws.txt")
    files = [save("a", "%PDF-1.4\n1 0 obj\n")]
    files += [save("d.xml", "<doc>\n<p>The cat sat on the mat.</p>\n</doc>")]
    survey = read(*files, save("c", "A cat sat.")).survey
    assert [each[0] for each in survey.left_out] == files
    assert "as pdf" in survey.warnings[0]


def test_an_entry_may_have_an_encoding_of_its_own(here):
    save("c/new.txt", "A café.")
    save("c/old.txt", "A crêpe.", "latin-1")
    entry = {"path": "c/old*", "encoding": "cp1251"}
    assert texts(plan("c", entry)) == [["A café."], ["A crкpe."]]
    with pytest.raises(InputError, match="no text encoding"):
        plan("c", entry | {"encoding": "roman"})


def test_so_may_one_of_parsed_files(here):
    files = [
        str(INPUTS / "quirks.vert"),
        {"path": str(INPUTS / "quirks-latin1.vert"), "encoding": "latin-1"},
    ]
    config = {"corpus": {"files": files}, "vocabulary": {"min_count": 1}}
    run = runs.snakemake(here, config, "results/vocabulary/targets.tsv")
    assert run.returncode == 0, run.stdout
    assert "café-n\t2\n" in (here / "results/vocabulary/targets.tsv").read_text(encoding="utf-8")


def test_a_wiki_keeps_its_measures_and_loses_its_categories():
    assert texts(export("wikitext.xml")) == [
        ["The wall is 3 m high. The mason carved Psalm 23:1 on the gate."]
    ]
