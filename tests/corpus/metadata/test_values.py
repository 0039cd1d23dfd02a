"""What a part selects, and that periods and groups agree with it."""

import json
import logging
from types import SimpleNamespace

import openpyxl
import pyarrow as pa
import pytest

from wordaxes.analysis.design.fields import design_of
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import periods_of
from wordaxes.corpus.metadata import describe as describing
from wordaxes.corpus.metadata.describe import describe
from wordaxes.corpus.metadata.documents import SCHEMA
from wordaxes.corpus.metadata.table import table_of
from wordaxes.errors import InputError
from wordaxes.workflow.settings.resolving import plan_of


def table(fields, ids=None, sources=None):
    size = len(fields)
    ids, sources = ids or list("abcdefgh"[:size]), sources or ["c.csv"] * size
    columns = [ids, sources, [None] * size, [5] * size, map(json.dumps, fields), ["s"] * size]
    return pa.table([*map(list, columns), [0] * size], schema=SCHEMA.with_metadata({"a": "b"}))


def collection(fields, ids=None, sources=None):
    documents = describe(table(fields, ids, sources))
    return Collection(None, SimpleNamespace(documents=lambda: documents, selection=lambda _: None))


def of_field(name, *values):
    return collection([{name: value} for value in values])


def chosen(collection, where):
    return collection.part(where).nonzero()[0].tolist()


def groups(collection, by, where=None):
    """Each one's label and documents, which must be those of the part that it links to."""
    periods, documents = periods_of(collection, collection.part(where), by), {}
    for place, name in enumerate(periods.names):
        own = documents[periods.label(name)] = (periods.of_documents == place).nonzero()[0].tolist()
        assert chosen(collection, periods.narrowed(where, name)) == own
    return documents


def test_a_year_before_the_common_era_is_in_no_range_of_years_after_it():
    assert chosen(of_field("year", "350 BC", "350"), "year=300..400") == [1]
    assert chosen(of_field("composed", "350 BC", "350"), "composed=-400..-300") == [0]
    with pytest.raises(InputError, match="No document has"):
        chosen(of_field("year", "350 BC", "360 BC"), "year=300..400")


def test_of_a_date_and_a_year_that_differ_the_date_counts():
    both = collection([{"date": "1996-01-05", "year": "1995"}, {"date": "1995-03-01"}])
    assert (chosen(both, "year=1995"), chosen(both, "year=1990..1995")) == ([1], [1])
    assert chosen(both, "metadata_year=1995") == [0]
    assert "date and year disagree in 1 document" in both.doubts[0]


def test_a_month_of_the_documents_own_is_still_asked_for_by_its_name():
    months = collection([{"year": "2010", "month": month} for month in ("March", "11")])
    assert (chosen(months, "month=march"), chosen(months, "month=2010-11")) == ([0], [1])


def test_files_that_have_no_date_take_that_of_their_names():
    sources = ["c/1801-a.txt", "c/1802-b.txt", "c/1999-c.xml"]
    mixed = collection([{}, {}, {"date": "1803"}], sources=sources)
    assert mixed.fields["year"] == ["1801", "1802", "1803"]


@pytest.mark.parametrize("spell", [json.dumps, repr])
def test_a_list_matches_by_any_of_its_items(spell):
    topics = of_field("topics", *map(spell, [["acq", "crude"], ["crude"], ["acq"], []]))
    for where in ["topics=crude", 'topics=["crude"]', {"topics": ["CRUDE"]}, "topics=cr*"]:
        assert chosen(topics, where) == [0, 1]
    with pytest.raises(InputError, match="topics has 2 values: 'acq', 'crude'"):
        chosen(topics, "topics=oil")
    with pytest.raises(InputError, match="several values of topics"):
        groups(topics, "topics")


def test_a_value_that_looks_like_a_pattern_means_itself():
    values = of_field("by", "[anon]", "a", "1..5", "1", "3")
    assert groups(values, "by") == {"1": [3], "1..5": [2], "3": [4], "[anon]": [0], "a": [1]}
    assert (chosen(values, "by=[anon]"), chosen(values, "by=1..5")) == ([0], [2])
    assert (chosen(values, "by=[ab]"), chosen(values, "by=2..5")) == ([1], [4])


def test_groups_clusters_and_parts_agree_on_which_values_are_the_same():
    assert groups(of_field("code", "007", "7", "7.0"), "code") == {"007": [0], "7": [1, 2]}
    parties = of_field("party", "labour", "Labour", "Labour ", "Labour", "Tory")
    assert groups(parties, "party") == {"Labour": [0, 1, 2, 3], "Tory": [4]}
    parties.originals = parties.inside.nonzero()[0]
    assert len(set(design_of([parties], parties.inside, parties.inside, (), "party").clusters)) == 2


def test_ids_that_differ_in_letter_case_alone(tmp_path):
    ids = ["aB3", "Ab3", "xY1"]
    assert [chosen(collection([{}] * 3, ids), f"id={id}") for id in ("aB3", "XY1")] == [[0], [2]]
    (tmp_path / "t.csv").write_text("id,kind\naB3,one\nxy1,three\n")
    joined = describe(table([{}] * 3, ids), tables=[table_of(tmp_path / "t.csv", "utf-8")])
    kinds = [json.loads(fields).get("kind") for fields in joined["metadata"].to_pylist()]
    assert kinds == ["one", None, "three"]


def test_an_id_that_is_there_twice_is_remarked_on(monkeypatch, caplog):
    monkeypatch.setattr(describing, "list_documents", lambda _: table([{}] * 3, list("aba")))
    with caplog.at_level(logging.WARNING):
        describing.describe_corpus([], plan_of({}).corpus.metadata)
    assert "Several documents have the id 'a'" in caplog.text


def test_a_table_in_excel(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in [["Letters"], [], ["id", "year", "by"], ["a", 1801, "Ann"], ["b", 1802.0], []]:
        sheet.append(row)
    book.save(path := tmp_path / "about.XLSX")
    joined = describe(table([{}] * 2), tables=[table_of(path, "utf-8")])
    assert joined["date"].to_pylist() == ["1801", "1802"]
    path.write_text("id,year")
    with pytest.raises(InputError, match="unreadable as Excel"):
        table_of(path, "utf-8")


def test_periods_are_labelled_by_their_span():
    years = of_field("year", "1945", "1949", "1950", "1974", "1980")
    assert groups(years, 25) == {"1945–1949": [0, 1], "1950–1974": [2, 3], "1975–1980": [4]}
    assert list(groups(years, "decade")) == ["1945–1949", "1950–1959", "1970–1979", "1980"]
    assert groups(years, 25, "year=1949,1974") == {"1949": [1], "1950–1974": [3]}
    for edges in ([1949, 1975], "1975, 1949"):
        assert groups(years, edges) == {"1945–1948": [0], "1949–1974": [1, 2, 3], "1975–1980": [4]}
    assert groups(years, [1950]) == {"1945–1949": [0, 1], "1950–1980": [2, 3, 4]}


def test_quarters():
    days = of_field("date", "1995-01-01", "1995-03-31", "1995-04-01", "1996-12-31", "1996")
    assert groups(days, "quarter") == {"1995-Q1": [0, 1], "1995-Q2": [2], "1996-Q4": [3]}
    assert groups(days, "quarter", "date=1995-02..1995-12") == {"1995-Q1": [1], "1995-Q2": [2]}
    assert periods_of(days, days.inside, "Quarter").times.tolist() == [1995, 1995.25, 1996.75]
