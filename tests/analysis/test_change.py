"""Contrasts and trends of a word that changed."""

import numpy as np
import pandas as pd
import pytest

import wordaxes
from wordaxes.analysis.measures import gauge

from studied import DOCUMENTS, EARLY, LATE


def topics(names):
    return {word[0] for name in names for word in name.split(" · ")}


def test_the_documents(themes):
    first = themes.documents.iloc[0].to_dict()
    assert first == {
        "id": "1950-Ames.vert",
        "source": "text/1950-Ames.vert",
        "date": "1950",
        "tokens": sum(map(len, DOCUMENTS[1950])),
        "year": 1950,
        "decade": 1950,
        "speaker": "Ames",
        "party": "Tory",
    }


def test_the_planted_word_comes_first(themes):
    found = themes.contrast(EARLY, LATE, top=None)
    assert (found.word[0], found.q[0] < 0.001) == ("c0-n", True)
    # The words of topic d have changed too, since they now meet c0.
    assert topics(found.word[found.q < 0.05]) <= {"c", "d"}
    assert (topics(found.axes_a[0][:1]), topics(found.axes_b[0][:1])) == ({"c"}, {"d"})
    assert "d0-n" not in set(found.word)
    assert found.attrs["untested"] >= 1
    keyness = themes.keyness(EARLY, LATE, None).set_index("word")
    assert list(found.count_b) == list(keyness.count_b[found.word])


@pytest.mark.parametrize(
    "early",
    [
        "year=..1979",
        {"Decade": [1950, "1960s", 1970.0]},
        {"metadata": EARLY},
        {"year": range(1980)},
    ],
)
def test_ways_to_name_a_part(themes, early):
    found = themes.contrast(early, word="c0")
    assert found.equals(themes.contrast(themes.documents.year[::-1] < 1980, LATE, "c0"))


def test_one_words_axes_members_and_sentences(themes, dated):
    found = themes.contrast(EARLY, LATE, word="c0", top=None)
    rose = found[found.effect > 0].iloc[0]
    assert (topics([rose.axis]), topics(rose.members_b), rose.q < 0.01) == ({"d"}, {"d"}, True)
    assert all(mark in rose.example_b for mark in ("[[C0]]", "[[D"))
    assert (rose.document_a[:4] < "1980", rose.document_b[:4] >= "1980") == (True, True)
    behind = wordaxes.load(dated / "subsets/late/models/SD-themes9").evidence("c0", rose.axis)
    assert rose.count_b == pytest.approx(behind.count, rel=1e-5)
    shares = behind.members["count"][:3] / behind.count
    assert rose.members_b == pytest.approx(
        dict(zip(behind.members.member, shares, strict=False)), abs=1e-3
    )


def test_a_large_corpus_is_sampled(themes, monkeypatch, caplog):
    monkeypatch.setattr(gauge, "MOST_TOKENS", 18_000)
    monkeypatch.setattr(gauge, "MOST_DOCUMENTS", 40)
    found = themes.contrast(EARLY, LATE, top=1)
    assert list(found.word) == ["c0-n"]
    assert found.count_b[0] < 0.9 * themes.concordance("c0", LATE).attrs["total"]
    assert "drawn at random" in caplog.text
    assert themes.contrast(EARLY, LATE, "c0").attrs["change"]["effect"] == pytest.approx(
        found.effect[0], 1e-4
    )


def test_a_words_trend(themes):
    found = themes.trend("c0", by="decade", top=2)
    assert list(found.period) == [decade for decade in range(1950, 2010, 10) for _ in range(2)]
    years = range(1990, 2000)
    words = [word for year in years for each in DOCUMENTS[year] for word, _ in each]
    nineties = found[found.period == 1990].iloc[0]
    assert nineties["count"] == words.count("c0-n")
    assert nineties.per_million == pytest.approx(1e6 * words.count("c0-n") / len(words))
    assert ((found.low <= found.value) & (found.value <= found.high)).all()
    new = themes.trend("c0", 30, axes=["d1"]).set_index("period")
    assert new.high[1950] < new.low[1980]
    assert list(new.value) == pytest.approx(
        list(themes.contrast(EARLY, LATE, "c0").set_index("axis").loc[new.axis.iloc[0]].iloc[:2])
    )


def test_absence_and_thin_periods_are_not_zeros(themes, caplog):
    found = themes.trend("d0", top=1)
    assert list(found["count"] == 0) == list(found.value.isna()) == [False] * 3 + [True] * 3
    assert themes.trend("c0", "year", top=1).low.isna().all()
    assert "too few for an interval" in caplog.text


def test_the_word_that_drifts_most(themes):
    found = themes.trend(by="year", where={"party": "whig"})
    assert (found.word[0], found.q[0] < 0.05, topics(found.axes_late[0][:1])) == (
        "c0-n",
        True,
        {"d"},
    )


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<?xml"), ("PDF", b"%PDF"), ("png", b"\x89PNG")]
)
def test_plots(themes, tmp_path, suffix, start):
    themes.trend("c0", "speaker", top=1, plot=tmp_path / f"a.{suffix}")
    image = (tmp_path / f"a.{suffix}").read_bytes()
    assert image.startswith(start)
    assert suffix != "svg" or b">=Cole<" in image


def test_fields_that_are_added_when_asking(themes):
    frame = pd.DataFrame({"file": themes.documents.id, "war": np.arange(60) < 30})
    found = themes.with_metadata(frame, "*-{initial}ell").contrast({"war": True}, top=1)
    assert list(found.word) == ["c0-n"]
    assert "war" not in themes.documents


@pytest.mark.parametrize(
    ("query", "arguments", "message"),
    [
        ("contrast", [{"speaker": "Bel"}], "speaker has 3 values: '=Cole', 'Ames', 'Bell'"),
        ("contrast", [{"colour": "red"}], "The fields are .*speaker, party"),
        ("contrast", [{"month": "1950-01"}], "No document has the field month"),
        ("contrast", [EARLY, {"year": "1979.."}], "overlap: both have 1 document, such as 1979"),
        ("contrast", [{"year": "1950..1953"}, {"year": "..1949"}], "No document has year=..1949"),
        ("contrast", [{"year": "1950..1953"}, {"year": "2006.."}], "4 documents and 4 documents"),
        ("contrast", [{"year": "1950.."}], "Every document has"),
        ("contrast", [EARLY, LATE, "d0"], "d0-n is absent from part B"),
        ("contrast", [[True, False]], "each of the 60 rows"),
        ("keyness", ["1950"], "Name a field and its values"),
        ("trend", [None, "speaker"], "have no order"),
        ("trend", ["c0", 1000, EARLY], "fall into 1 period"),
        ("trend", ["c0", None, None, None, 3, "a.jpg"], "its name in .svg"),
        ("collocates", ["d0", LATE], "d0 is absent from year=1980..2009"),
        ("with_metadata", [None, "{a}_{b}"], "fits no file"),
        ("with_metadata", [None, "*.vert"], "names no field"),
    ],
)
def test_refusals(themes, query, arguments, message):
    with pytest.raises(wordaxes.InputError, match=message):
        getattr(themes, query)(*arguments)
