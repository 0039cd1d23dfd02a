"""Each question's first sentence against its result, also with the two sides exchanged."""

import re

import numpy as np
import pytest

from wordaxes.analysis.questions.overview import Overview
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import QUESTIONS
from wordaxes.cli.main import main
from wordaxes.corpus.metadata.describe import addition_of
from wordaxes.server.addresses import address
from wordaxes.server.page_request import PageRequest
from wordaxes.server.project import ServedProject
from wordaxes.vectors.models.storage import StoredModel

from askings import SEEDS, askings_of


@pytest.fixture(scope="module")
def ask(stored):
    project = ServedProject(stored.parent)

    def ask(name, arguments):
        """The lead, and the whole table as a program gets it."""
        site = PageRequest.at(project, address(name, arguments | {"top": "all"}))
        question = site.question()
        result, cautions = question.ask_with_cautions(site.subject)
        table = question.published_table(result, cautions)
        table.attrs["result"] = lambda: result
        return question.view(result, site.subject).answer, table

    return ask


def quoted(text):
    return re.findall("“(.*?)”", text)


def first(names, most=3):
    return list(dict.fromkeys(re.sub("-[nvjro]$", "", n).replace("_", " ") for n in names))[:most]


def says_nothing_is_shown(lead):
    return bool(re.search(r"(?i)too few|\bno(ne)?\b", lead.partition(". ")[0]))


def of_keyness(lead, table):
    findings = table[table.q < 0.05]
    if findings.empty:
        assert says_nothing_is_shown(lead)
        assert ("too few" in lead) == (min(table.attrs["documents"]) < 8)
    for letter, rows in zip("AB", sides(findings, findings.difference), strict=True):
        said = re.search(rf"(\d+) \w+ (?:is|are) more frequent in {letter} .*?all (.*?”)\.", lead)
        wanted = (str(len(rows)), first(rows.iloc[:, 0])) if len(rows) else None
        assert (said and (said[1], quoted(said[2]))) == wanted


def sides(rows, figures):
    return rows[figures > 0], rows[figures < 0]


def of_change(lead, table):
    if "tested" in table.attrs:
        findings = table[table.q < 0.05]
        if findings.empty:
            assert says_nothing_is_shown(lead)
        else:
            assert f"{len(findings)} of the {len(table)} words" in lead
            assert quoted(lead) == first(findings.word)
        return
    change = table.attrs.get("change", {"p": 1, "effect": 0})
    said = re.search(r"(?:differs|changes) beyond chance .*? with (.*), and with (.*)", lead)
    assert bool(said) == (change["p"] < 0.05 and change["effect"] > 0)
    if said:
        assert [*map(quoted, said.groups())] == [first(change[f"words_{s}"]) for s in "ab"]
    if "slope" in table.attrs:
        assert course_in(lead) == course(table.attrs["slope"], table.attrs["p"])


def course(slope, chance):
    return np.sign(slope) if chance < 0.05 else 0


def course_in(text):
    return ("became more frequent" in text) - ("became less frequent" in text)


def of_prevalence(lead, table):
    sentences = re.split(r"(?<=\.) (?=“[^”]*” (?!itself)|The theme)", lead)
    for said, (query, rows) in zip(sentences, table.groupby("query", sort=False), strict=True):
        peak = rows.loc[rows.get("adjusted", rows.per_million).idxmax()]
        assert str(peak.get("span", peak.group)) in said
        if query in table.attrs["slopes"]:
            assert course_in(said) == course(table.attrs["slopes"][query], peak.q)
        else:
            assert (", beyond chance" in said) == (peak.q < 0.05)


def of_themes(lead, table):
    if "q" not in table:
        assert quoted(lead) == first(table.sort_values("count", ascending=False).axis)
        return
    if "too few" in lead:
        assert not (table.q < 0.05).any()
        return
    findings = table[table.q < 0.05]
    for way, rows in zip(("rose", "fell"), sides(findings, findings.slope), strict=True):
        said = re.search(rf"(\w+) {way} beyond chance([^.]*)", lead)
        assert (said[1].lower(), quoted(said[2])) == (str(len(rows) or "none"), first(rows.axis))


def of_senses(lead, table):
    size = table.sense.nunique()
    assert (f"has {size} senses" in lead) == (size > 1)
    for sense, rows in table.groupby("sense") if "q" in table else ():
        said, shares = re.search(rf"(?i)sense {sense} \(.*?\) is (\w+)", lead), rows.share.dropna()
        assert bool(said) == (rows.q.iloc[0] < 0.05)
        assert not said or (said[1] == "fading") == (shares.iloc[-1] < shares.iloc[0])


def of_turning_point(lead, table):
    (turn,) = table.itertuples()
    way = "rose" if turn.after > turn.before else "fell"
    assert (f" {way} " in lead and f"around {turn.date}" in lead) == (turn.p < 0.05)


def of_scale(lead, table):
    for end, rows in zip(("high", "low"), sides(table, table.score), strict=True):
        said = re.search(rf"{end} end(?: has)? (“.*?”)(?:\.|, and the)", lead)
        strengths = rows.score.abs().groupby(rows.word.str[:-2].str.replace("_", " ")).max()
        named = [strengths[word] for word in quoted(said[1] if said else "")]
        assert named == sorted(strengths, reverse=True)[:3]


def of_weat(lead, table):
    result = table.attrs["result"]()
    test = result.association
    assert lead.startswith("X leans to A") == (test.p < 0.05)
    assert lead.startswith("Y leans to A") == (result.p_other_way < 0.05)
    assert ("too few words" in lead) == (len(test.words) <= 6)
    assert "leans" not in lead or (test.effect > 0) == lead.startswith("X")


def of_compare(lead, table):
    marked = table[table.beyond_chance]
    b, a = sides(marked, marked.effect)
    said = re.search("with (.*) in A, and (.*) in B", lead)
    assert [*map(quoted, said.groups())] == [first(a.axis, 2), first(b.axis, 2)]


def of_word(lead, table):
    assert "|".join(first(table.axis, 2)) in "|".join(quoted(lead))


def of_map(lead, table):
    strongest = [table.word[table[name].idxmax()][:-2] for name in table.columns[-2:]]
    assert quoted(lead)[1::2] == strongest


def names_the_first(column):
    def check(lead, table):
        assert "|".join(first(table[column])) in "|".join(quoted(lead))

    return check


def gives(figure):
    def check(lead, table):
        assert re.search(rf"\b{figure(table)}\b", lead.replace(",", ""))

    return check


CHECKS = {
    **dict.fromkeys(["contrast", "trend"], of_change),
    **dict.fromkeys(["word", "explain"], of_word),
    **dict.fromkeys(["neighbours", "axis", "collocates", "analogy"], names_the_first("word")),
    **dict.fromkeys(["words", "keywords"], names_the_first("word")),
    **dict.fromkeys(["axes", "documents"], gives(len)),
    "keyness": of_keyness,
    "prevalence": of_prevalence,
    "themes": of_themes,
    "senses": of_senses,
    "turning_point": of_turning_point,
    "earliest": gives(lambda table: table.date.iloc[0]),
    "scale": of_scale,
    "weat": of_weat,
    "compare": of_compare,
    "map": of_map,
    "ngrams": names_the_first("ngram"),
    "against": lambda lead, table: names_the_first("word")(
        lead, table.query("q < 0.05 and log_ratio > 0")
    ),
    "concordance": gives(lambda table: table.attrs["total"]),
    "evidence": gives(len),
    "locate": gives(len),
    "overview": gives(lambda table: "60 documents"),
    "duplicates": gives(lambda table: len(table) or "No"),
}
EXCHANGED = {
    "keyness": [("a", "b")],
    "contrast": [("a", "b")],
    "scale": [("high", "low")],
    "weat": [("a", "b"), ("x", "y")],
    "compare": [("model", "other")],
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", [name for name in QUESTIONS if name not in ("sketch", "document")])
def test_the_lead_says_what_the_result_has(ask, name, seed):
    """A document's page has its text, and no lead."""
    for arguments in askings_of(name, seed):
        lead, table = ask(name, arguments)
        CHECKS[name](lead, table)
        for one, other in EXCHANGED.get(name, ()):
            mirror, mirrored = ask(name, arguments | {one: arguments[other], other: arguments[one]})
            CHECKS[name](mirror, mirrored)
            assert sorted(quoted(mirror)) == sorted(quoted(lead))


def test_the_lead_and_the_method_name_the_clusters_that_were_chosen(stored, tmp_path, capsys):
    rows = "".join(f"{year},A{year // 3}\n" for year in range(1950, 2010))
    (tmp_path / "years.csv").write_text("year,author\n" + rows)
    command = ["keyness", "--a", "party=Whig", "--cluster", "author", "-d", str(stored.parent)]
    command += ["--table", str(tmp_path / "years.csv")]
    assert main(command) == main([*command, "--out", str(tmp_path / "a.html")]) == 0
    assert capsys.readouterr().out.splitlines()[1].endswith("Each author counts as one voice.")
    assert "Here 60 documents make 20 clusters." in (tmp_path / "a.html").read_text()


@pytest.mark.parametrize("early", [1, 30])
def test_one_stray_document_is_not_the_early_corpus(stored, tmp_path, early):
    model = StoredModel(str(next((stored / "models").glob("SD-themes*"))))
    ids = Subject(model).collection.fields["id"]
    rows = "".join(f"{id},{1900 if at < early else 2000}\n" for at, id in enumerate(ids))
    (tmp_path / "dates.csv").write_text("id,date\n" + rows)
    subject = Subject(model, additions=[addition_of(str(tmp_path / "dates.csv"), pattern=())])
    lead = Overview().view(Overview().answer(subject), subject).answer
    assert "from 1900 to 2000" in lead
    assert ("early documents" in lead) == (early > 1)
