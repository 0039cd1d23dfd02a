"""Parts of a corpus, and what changed between them."""

import math

import numpy as np
import pytest

import wordaxes
from wordaxes.analysis.questions.compare import deviation
from wordaxes.corpus.metadata.describe import describe
from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.metadata.subsets import select

import asked
import runs


@pytest.fixture
def parts(results):
    return [wordaxes.load(results / f"subsets/{n}/models/SD-frequent60") for n in ("early", "late")]


def test_the_parts_share_words_and_axes_and_their_counts_add_up(results, parts, sd):
    assert all(part.words == sd.words and part.axes.equals(sd.axes) for part in parts)
    early, late, whole = (
        runs.cells(results / scope / "matrices/DD.counts.npz", results / "vocabulary/targets.tsv")
        for scope in ("subsets/early", "subsets/late", "")
    )
    assert {cell: early.get(cell, 0) + late.get(cell, 0) for cell in whole} == pytest.approx(whole)
    assert ("c0-n", "d0-n") in early.keys() - late.keys()
    assert parts[0].provenance["subset"]["tokens"] == sum(map(len, asked.EARLY))


def test_a_planted_sense_comes_out_on_top(parts):
    found = parts[0].compare("c0", parts[1], top=3)
    assert [axis[0] for axis in found.axis] == list("dddccc")
    assert found.beyond_chance[0]
    assert found.count_b[0] == parts[1].evidence("c0", found.axis[0]).count


def test_too_few_documents_are_said_to_be_so(parts, sd, caplog):
    assert parts[0].compare("c0", parts[1]).p.isna().all()
    assert "too few documents (1 and 1)" in caplog.text
    sd.compare("c0", parts[1])
    assert "The two parts overlap" in caplog.text


def test_with_enough_documents_there_is_a_test(dated, themes):
    a, b = (wordaxes.load(dated / f"subsets/{n}/models/SD-themes9") for n in ("early", "late"))
    found = a.compare("c0", b, top=None)
    assert list(found.effect) == pytest.approx(list(found.value_b - found.value_a))
    assert (found.beyond_chance[0], found.effect[0]) == (True, found.effect.max())
    assert {member[0] for member in found.members_b[0]} == {"d"}
    assert list(found.beyond_chance) == list(found.q < 0.05)
    assert sum(a.compare(f"e{n}", b, None).beyond_chance.any() for n in range(15)) <= 2
    assert ("d0" in a, "d0" in b, "d0-n" in b.to_gensim()) == (True, False, False)
    with pytest.raises(wordaxes.InputError, match="d0-n never occurs"):
        b.similarity("c0", ["d0", "d1"])


def test_it_takes_a_control_and_a_cluster(dated, parts):
    a, b = (wordaxes.load(dated / f"subsets/{n}/models/SD-themes9") for n in ("early", "late"))
    assert a.compare("c0", b, control="party").beyond_chance[0]
    assert a.compare("c0", b, cluster="speaker").p.isna().all()
    with pytest.raises(wordaxes.InputError, match="Ask with no control or cluster"):
        parts[0].compare("c0", parts[1], cluster="year")


def test_a_word_that_did_not_change_is_within_chance(parts):
    assert not parts[0].compare("e0", parts[1], top=None).beyond_chance.any()


def test_deviation_is_the_signed_root_of_g():
    g = 2 * (2 * math.log(2 / 3) + 10 * math.log(10 / 9))
    arrays = np.array([[2, 10, 0, 4], [10, 2, 0, 0], [1, 3, 1, 1], [3, 1, 1, 0]], float)
    assert deviation(*arrays) == pytest.approx([g**0.5, -(g**0.5), 0, 0])


def test_what_cannot_be_compared(parts, results):
    with pytest.raises(wordaxes.InputError, match="d0-n never occurs in the subset late"):
        parts[0].compare("d0", parts[1])
    with pytest.raises(wordaxes.InputError, match="differ in their axes or their matrix"):
        parts[0].compare("c0", wordaxes.load(results / "models/DD-frequent60"))


@pytest.mark.parametrize(
    ("subset", "documents"),
    [
        ({"files": ["a.vert"]}, [1, 1, 1, 1]),
        ({"files": ["./nine*/"]}, [1, 1, 1, 1]),
        ({"files": ["vert"]}, [0, 0, 0, 0]),
        ({"ids": ["Ｄ1\u00a0"]}, [1, 0, 0, 0]),
        ({"ids": ["D1", "*4"]}, [1, 0, 0, 1]),
        ({"metadata": {"year": ["1990..1999"]}}, [1, 1, 0, 0]),
        ({"metadata": {"year": ["1999.."]}}, [0, 1, 1, 0]),
        ({"metadata": {"YEAR": ["1990", "2*"]}}, [1, 0, 1, 0]),
        ({"metadata": {"decade": ["1990s"]}}, [1, 1, 0, 0]),
        ({"metadata": {"month": ["1999-06..2000-12"]}}, [0, 1, 0, 0]),
        ({"metadata": {"date": ["1990-06..2000"]}}, [0, 1, 1, 0]),
        ({"metadata": {"date": ["1999"]}}, [0, 1, 0, 0]),
        ({"metadata": {"year": ["*"]}, "ids": ["d3", "d4"]}, [0, 0, 1, 0]),
    ],
)
def test_which_documents_a_subset_names(tmp_path, subset, documents):
    years = ['year="1990.0"', 'Year="1999-12-31"', 'year="2000"', ""]
    texts = (f'<text id="d{n}" {year}>\n<s>\na\tNN\ta\n</s>\n' for n, year in enumerate(years, 1))
    (tmp_path / "nineties").mkdir()
    (tmp_path / "nineties/a.vert").write_text("".join(texts))
    table = describe(list_documents([runs.read(tmp_path, tmp_path / "nineties/a.vert")]))
    assert table["date"].to_pylist() == ["1990", "1999-12-31", "2000", None]
    assert select(table, {"files": [], "ids": [], "metadata": {}} | subset).tolist() == documents


def test_a_model_lists_its_own_documents(sd, parts):
    assert sd.documents.fillna({"month": ""}).to_dict("list") == {
        "id": ["=early.vert", "late.vert"],
        "source": ["text/=early.vert", "text/late.vert"],
        "date": ["1995-03-01", "2004"],
        "tokens": [sum(map(len, each)) for each in (asked.EARLY, asked.LATE)],
        "year": [1995, 2004],
        "decade": [1990, 2000],
        "month": ["1995-03", ""],
        "metadata_year": ["1995-03-01", "2004"],
    }
    assert [part.documents.id.tolist() for part in parts] == [["=early.vert"], ["late.vert"]]
