"""What every question's command, page and file to mail must keep to, on a stored project."""

import base64
import csv
import html
import io
import json
import os
import re
import shutil
from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

import wordaxes
from wordaxes.analysis.senses import word_senses
from wordaxes.cli.main import main
from wordaxes.server.app import App
from wordaxes.server.project import ServedProject

from served import at
from studied import EARLY, LATE

PARTS = {"a_year": EARLY["year"], "b_year": LATE["year"]}
# For each question that can be mailed, its command and its page.
STUDIES = {
    "explain a2": at("explain", word="a2"),
    "neighbours c0": at("neighbours", word="c0"),
    "axis c0": at("axis", axis="c0"),
    "evidence c0 c2": at("evidence", word="c0", axis="c2"),
    "concordance c0": at("concordance", word="c0"),
    "collocates c0": at("collocates", word="c0"),
    "contrast --a year=1950..1979": at("contrast", a_year=EARLY["year"]),
    "trend": at("trend", go=1),
    "keyness --a speaker=Ames": at("keyness", a_speaker="Ames"),
    "keyness --a speaker=Ames --of themes": at("keyness", a_speaker="Ames", of="themes"),
    "themes": at("themes"),
    "ngrams 2": at("ngrams", n=2),
    "scale --high a2 --low b2": at("scale", high="a2", low="b2"),
    "analogy a2 b2 a3": at("analogy", a="a2", b="b2", c="a3"),
}
OTHERS = [
    *(at(name, word="f5") for name in ("word", "senses", "collocates", "trend", "map")),
    at("senses", word="c0", by=20, where_party="Whig"),
    at("senses", word="c0", by="speaker"),
    at("contrast", word="f5", a_speaker="Ames"),
    at("contrast", word="c0", **PARTS),
    at("collocates", word="f0", without_speaker="Bell"),
    at("trend", word="f5", by=20, where_party="Whig", where_year="1955..2001"),
    at("trend", word="c0", by="speaker", without_party="Whig"),
    at("keyness", model="late/SD-themes9", a_party="Tory"),
    *(at(name, word="the c1*|theme:e1") for name in ("collocates", "trend", "concordance")),
    at("collocates", word="the c0", window=2),
    at("trend", word='[lemma="c0"] []', by=20, model="DD-frequent40"),
    at("prevalence", queries="c0|f5", by="speaker", where_party="Whig"),
    at("prevalence", queries="theme:c0", by="document"),
    at("prevalence", queries="the c0", by=25),
    at("themes", by="decade", without_speaker="Bell"),
    at("against", frequencies="the 500\nc0 90\nd0 2\ne1 40"),
    at("compare", word="c0", model="early/SD-themes9", other="late/SD-themes9"),
    at("word", word="f0", other="f5-j", model="DD-frequent40"),
]


@pytest.fixture(scope="module")
def client(stored):
    return App(ServedProject(stored.parent), bool).test_client()


@pytest.fixture
def say(stored, capsys):
    def say(command, *more, status=0):
        arguments = [*command.split(), *map(str, more), "--directory", str(stored.parent)]
        needs_none = re.match(
            "concordance|collocates|keyness(?!.*themes)|ngrams|documents|compare", command
        )
        assert main(arguments if needs_none else [*arguments, "--model", "SD-themes9"]) == status
        return capsys.readouterr()[status]

    return say


def text_of(page):
    shown = re.search(r"(?s)<main.*</main>", page)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", shown)).split())


def tables_of(page):
    """For each table, the rows shown, the rows that it says there are, and its file's address."""
    for section in re.findall(r"(?s)<section id=.*?</section>", page):
        shown, said = section.count("<tr id="), re.search(r"The first \d+ of ([\d,]+)\.", section)
        if file := re.search(r'href="([^"]+)" download="[\w-]+\.csv"', section):
            yield shown, int(said[1].replace(",", "")) if said else shown, html.unescape(file[1])


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_every_link_from_a_figure_leads_to_that_figure(client):
    followed = Counter()
    for address in [*STUDIES.values(), *OTHERS]:
        page = client.get(address)
        assert page.status_code == 200, address
        cells = "".join(re.findall(r'<td class="number.*?</td>', page.text))
        for link, figure in set(re.findall(r'<a href="([^"]+)">([^<]+)</a>', cells)):
            question = urlsplit(link).path[1:]
            wanted = {
                "concordance": rf" {figure}( occurrences?\.|, from|, count)",
                "evidence": rf"(Value|count) {figure},",
                "word": rf"similarity of {figure}\.",
            }[question]
            behind = text_of(client.get(f"{html.unescape(link)}&top=1").text)
            assert re.search(wanted, behind), (address, link, figure)
            followed[question] += 1
    assert min(followed[question] for question in ("concordance", "evidence", "word")) > 40


@pytest.mark.parametrize("command", STUDIES)
def test_a_cut_table_says_of_how_many_and_its_file_is_whole(client, say, tmp_path, command):
    served = list(tables_of(client.get(f"{STUDIES[command]}&top=2").text))
    assert {shown for shown, _, _ in served} <= {1, 2}
    totals = [total for _, total, _ in served]
    assert [len(rows_in(client.get(file).data)) for _, _, file in served] == totals
    cut = [f"{total:,}" for total in totals if total > 2]
    assert re.findall(r"The first 2 of ([\d,]+)\.", say(command, "--top", 2)) == cut != []

    say(command, "--top", 2, "--out", tmp_path / "a.html")
    mailed = list(tables_of((tmp_path / "a.html").read_text()))[: len(totals)]
    assert [total for _, total, _ in mailed] == totals
    files = (base64.b64decode(file.partition(",")[2]) for _, _, file in mailed)
    assert [len(rows_in(file)) for file in files] == totals
    assert "It has only the first" in say(command, "--top", 2, "--out", tmp_path / "a.csv")


def test_keyness_has_both_sides_whatever_is_shown(say, themes):
    whole = themes.keyness(EARLY, LATE, top=None)
    assert whole.log_ratio[0] > 0
    first_of_b = whole.word[whole.log_ratio < 0].iloc[0]
    printed = say("keyness --a year=1950..1979 --top 1")
    assert first_of_b in printed.partition("More frequent in B")[2]
    assert printed.count("It has 1 key word at q < 0.05.") == 2


def test_a_document_that_lacks_the_field_is_not_among_the_rest(themes, caplog):
    names = themes.documents.id[:40]
    dated = themes.with_metadata(pd.DataFrame({"id": names, "sent": range(1900, 1940)}))
    assert dated.keyness({"sent": "..1909"}).attrs["documents"] == [10, 30]
    assert dated.contrast({"sent": "..1909"}, word="c0").attrs["documents"] == [10, 30]
    assert "Left out for want of a sent: 20 documents." in caplog.text


@pytest.mark.parametrize("command", STUDIES)
def test_only_an_answer_that_rests_on_the_model_describes_its_window(client, command):
    said = text_of(client.get(STUDIES[command]).text)
    rests_on_it = command.split()[0] in ("contrast", "trend", "scale", "analogy")
    assert ("counts words within 10 tokens" in said) == rests_on_it


def test_a_part_stays_in_the_plot_and_the_tabs(client):
    asked = {"word": "c0", "where_party": "Whig"}
    assert "in party=Whig" in client.get(at("trend.svg", **asked)).text
    tabs = re.search(
        r'(?s)aria-label="This word">(.*?)</nav>', client.get(at("trend", **asked)).text
    )
    tabs = re.findall(r'href="([^"]+)"[^>]*>([^<]+)', html.unescape(tabs[1]))
    assert len(tabs) > 5
    for address, title in tabs:
        has_part = ["Whig"] in parse_qs(urlsplit(address).query).values()
        assert has_part != title.endswith("(whole corpus)"), title


def test_no_list_is_cut_in_silence(client, themes, say, monkeypatch):
    memberships = Counter(word for members in themes.axes.members for word in members)
    word, count = memberships.most_common(1)[0]
    line = client.get(at("word", word=word)).text.partition("A member of:")[2].partition("</p>")[0]
    assert line.count("<a ") == count > 1
    size = max(map(len, themes.axes.members))
    assert f"+{size - 8} more" in text_of(client.get("/axes").text)
    assert "random sample" not in say("senses c0")
    monkeypatch.setattr(word_senses, "SAMPLED", 100)
    assert re.search(
        r"607 occurrences\. The counts are of a random sample of 100", say("senses c0")
    )


def test_a_themes_sentences_come_weightiest_first(themes):
    axis = themes.explain("c0").axis[0]
    weights = themes.evidence("c0", axis, top=None).sentences.weight
    assert weights.is_monotonic_decreasing
    assert list(themes.evidence("c0", axis, top=3).sentences.weight) == list(weights[:3])


def test_a_corpus_answers_as_its_model_does(stored, themes):
    corpus = wordaxes.load_corpus(stored.parent)
    assert isinstance(themes.corpus, wordaxes.Corpus)
    assert (corpus.words, hasattr(corpus, "explain")) == (themes.words, False)
    for texts in (corpus, themes.corpus):
        assert texts.documents.equals(themes.documents)
        assert texts.concordance("f5", LATE, top=None).equals(
            themes.concordance("f5", LATE, top=None)
        )
        assert texts.collocates("c0").equals(themes.collocates("c0"))
        assert texts.keyness(EARLY).equals(themes.keyness(EARLY))
    late = wordaxes.load(stored / "subsets/late/models/SD-themes9").corpus
    assert late.documents.year.min() == 1980
    with pytest.raises(wordaxes.InputError, match="is no project"):
        wordaxes.load_corpus(stored.parents[1])


def test_a_model_is_named_only_where_there_is_a_choice(stored, here, capsys, say):
    assert "early against SD-themes9, late" in say("compare c0")
    shutil.copytree(stored, here / "results")
    assert main(["explain", "c0"]) == 1
    assert "Give --model.\nThe project has SD-themes9, DD-frequent40." in capsys.readouterr().err
    shutil.rmtree("results/models/DD-frequent40")
    os.chdir("results/models")
    assert main(["explain", "c0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["word"] == "c0-n"
