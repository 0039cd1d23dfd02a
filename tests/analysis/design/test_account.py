"""Controls and clusters as a user names them, and what an answer says of its design."""

import numpy as np
import pandas as pd
import pytest

import wordaxes
from wordaxes.cli.main import main

from studied import EARLY, LATE


@pytest.fixture(scope="module")
def model(themes):
    """Twelve authors write five years each. Four in five of the radio's talks are late."""
    years = themes.documents.year
    fields = {"id": themes.documents.id, "author": [f"A{year // 5}" for year in years]}
    fields["medium"] = np.where((years >= 1980) == (years % 5 > 0), "radio", "print")
    fields["era"] = np.where(years >= 1980, "new", "old")
    return themes.with_metadata(pd.DataFrame(fields))


def q_of_c0(table):
    return table.set_index("word").q["c0-n"]


@pytest.mark.parametrize("question", ["contrast", "keyness"])
def test_a_control_takes_out_what_only_goes_with_the_parts(model, question):
    ask = getattr(model, question)
    assert q_of_c0(ask("medium=radio", top=None)) < 0.05
    assert q_of_c0(ask("medium=radio", top=None, control="era")) > 0.05
    assert q_of_c0(ask("medium=radio", top=None, control="Year")) > 0.05
    assert q_of_c0(ask(EARLY, top=None, control=["medium", "party"])) < 0.05


def test_a_words_effects_are_adjusted(model):
    plain, held = (model.contrast("medium=radio", word="c0", control=c) for c in (None, "era"))
    assert held.effect.abs().max() < plain.effect.abs().max() / 3


@pytest.mark.parametrize("question", ["contrast", "keyness"])
def test_no_p_is_below_what_twelve_authors_allow(model, question):
    table = getattr(model, question)(EARLY, top=None, cluster="author")
    assert (table.attrs["clusters"], table.attrs["documents"]) == ([6, 6], [30, 30])
    assert 2**-11 <= table.p.min() < 0.01


def test_a_trend_takes_them_too(model):
    assert model.trend(top=None, cluster="author").p.min() >= 2**-11
    free, held = (model.trend("c0", top=1, control=control) for control in (None, "era"))
    assert (free.attrs["p"] < 0.001, held.attrs["p"] > 0.05) == (True, True)


def test_the_parts_are_described(model):
    table = model.keyness("medium=radio")
    tokens = model.documents.groupby("medium").tokens.sum()
    assert table.attrs["tokens"] == [tokens["radio"], tokens["print"]]
    first, _, third = table.attrs["description"]
    assert first == f"A is medium=radio, with 30 documents and {tokens['radio']:,} tokens."
    assert third.startswith("Otherwise they differ most in ")
    assert "era, where" in third


@pytest.mark.parametrize(
    ("a", "design", "warned"),
    [
        ("party=Whig", {}, []),
        ("speaker=Ames", {}, []),
        ("medium=radio", {}, ["--control era"]),
        ("era=new", {"cluster": "document"}, ["in time", "--control medium", "--cluster author"]),
        ("medium=radio", {"cluster": "author", "control": ["year", "era"]}, []),
        ("author=A395", {}, ["100% of the tokens have the author 'A395'"]),
        ("author=A395", {"cluster": "author"}, ["1 and 11 clusters by author, which are too few"]),
    ],
)
def test_a_warning_names_the_option_to_use(model, caplog, a, design, warned):
    warnings = " ".join(model.keyness(a, **design).attrs["warnings"])
    assert bool(warnings) == bool(warned)
    assert all(text in warnings and text in caplog.text for text in warned)


@pytest.mark.parametrize(
    "a", ["era=new", "medium=radio", "author=A395", "year=1950..1953", "author=A390,A391,A399"]
)
@pytest.mark.parametrize("cluster", ["auto", "document", "author"])
def test_every_remedy_leaves_a_test(model, a, cluster):
    for caution in model.keyness(a, cluster=cluster).attrs["cautions"]:
        assert caution["kind"] in ("too-few", "confounded", "dependent")
        assert "--" not in caution["text"]
        if caution["remedy"] and (changes := caution["remedy"]["arguments"]):
            assert model.keyness(a, **{"cluster": cluster} | changes).p.count(), caution


@pytest.mark.parametrize(
    "ask",
    [
        lambda model: model.keyness("year=..1969", control="year"),
        lambda model: model.keyness("year=1970..1979", control="date"),
        lambda model: model.keyness("era=new", control=["medium", "year"]),
        lambda model: model.keyness("author=A390", "author=A399", control="decade,year"),
        lambda model: model.contrast("decade=1950,1970", control="year"),
        lambda model: model.themes("decade", control="year"),
        lambda model: model.prevalence("c0", 25, control="year"),
        lambda model: model.trend("c0", control="year"),
        lambda model: model.senses("c0", by="decade", control="year"),
    ],
)
def test_a_control_that_tells_the_parts_apart_is_refused(model, ask):
    with pytest.raises(wordaxes.InputError, match="nothing is left to compare"):
        ask(model)


def test_a_control_may_be_a_field_that_both_parts_name(model):
    a, b = ({"party": party, "year": "1960.."} for party in ("Whig", "Tory"))
    assert model.keyness(a, b, control="year").p.count()
    assert model.prevalence("c0", "party", {"year": "1960.."}, control="year").p.count()


@pytest.mark.parametrize(
    "ask",
    [
        lambda model: model.keyness(EARLY, cluster="era"),
        lambda model: model.contrast(EARLY, cluster="era"),
        lambda model: model.contrast(EARLY, word="c0", cluster="era"),
        lambda model: model.trend(cluster="speaker"),
        lambda model: model.trend("c0", cluster="speaker"),
    ],
)
def test_too_few_clusters_give_figures_but_no_p(model, caplog, ask):
    table = ask(model)
    assert (len(table) > 0, table.p.count(), table.q.count()) == (True, 0, 0)
    assert "too few for a test, so there is no p" in caplog.text


def test_a_control_that_leaves_little_is_warned_of(themes, caplog):
    table = pd.DataFrame({"id": themes.documents.id, "desk": ["old"] * 31 + ["new"] * 29})
    themes.with_metadata(table).keyness(EARLY, control="desk")
    assert "only 6% of the difference between the parts is left to test" in caplog.text


def test_documents_that_lack_the_field_are_mentioned(themes, caplog):
    table = pd.DataFrame({"id": themes.documents.id[:50], "desk": ["a", "b"] * 25})
    assert themes.with_metadata(table).keyness(EARLY, control="desk").p.count()
    assert "There is no desk for 10 documents" in caplog.text


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"control": "era"}, "With era held constant, nothing is left to compare"),
        ({"control": "id"}, "nothing is left to compare"),
        ({"control": "colour"}, "No document has the field colour"),
        ({"cluster": "colour"}, "No document has the field colour"),
        ({"cluster": ["author", "era"]}, "The cluster is one field"),
    ],
)
def test_refusals(model, design, message):
    with pytest.raises(wordaxes.InputError, match=message):
        model.contrast(EARLY, LATE, **design)


def test_it_is_one_command_and_its_page_has_the_method(stored, themes, tmp_path):
    (tmp_path / "years.csv").write_text(
        "year,author\n" + "".join(f"{y},A{y // 5}\n" for y in range(1950, 2010))
    )
    command = ["keyness", "--model", str(stored / "models/SD-themes9"), "--a", "party=Whig"]
    command += ["--control", "year", "--control", "speaker", "--cluster", "author"]
    command += ["--table", str(tmp_path / "years.csv"), "--out", str(tmp_path / "a.html")]
    assert main(command) == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "in 12 clusters" in page
    assert "holding year and speaker constant" in page
    assert "Documents that have the same author" in page
