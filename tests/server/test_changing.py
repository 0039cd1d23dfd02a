"""Changes to a finished project, saved studies, and the ways to repeat a page."""

import html
import io
import re
import shlex
import time
import zipfile

import pandas as pd
import pytest
import yaml

import wordaxes
from wordaxes.cli.main import main
from wordaxes.presentation.pages import mailing
from wordaxes.server.page_request import PAGES
from wordaxes.server.project import ServedProject

import asked
import runs
import served
from served import at, links_of, owner_of, text_of

EVERY_VIEW = [address for address, *_ in served.BOTH.values()] + [
    *("/overview", "/words?starting=a", "/axes?containing=c1s", "/duplicates", "/ngrams?n=2"),
    at("themes", by=10, cluster="party"),
    at("prevalence", queries=["c0", f"theme:{served.LABEL}"], by=10),
    at("sketch", word="c0"),
    at("code_shares", coding="mine", by=10),
    at("turning_point", word="code:mine/new"),
    at("earliest", word="c0", by="party"),
    at("locate", addresses="gone.txt#c0-0123456789"),
    at("concordance", word="c0", sample=5, context=3),
    at("map", word="c0", x=served.LABEL),
    at("explain", word="c0", model="early/SD-themes24"),
    at("neighbours", word="c0"),
    at("keyness", a_party="=Whig, [[]old][*]"),
    at("concordance", word="c0", near="c2", without_year="1970..1975"),
    at("keywords", text="c0 c2\nc2"),
    at("against", frequencies="word,count\nc0,50\nc2,900\na2,70\nb4,30"),
    at("compare", word="c0", model="early/SD-themes24", other="late/SD-themes24"),
    at("document", id=f"text/1965 {served.MARKUP}.vert"),
]


@pytest.fixture
def owned(project_served, tmp_path):
    return served.with_config(project_served, tmp_path / "my project")


def settings_of(folder):
    return yaml.safe_load((folder / "config.yaml").read_text())


def change(client, action, **fields):
    return text_of(client.post("/change", data={"action": action, **fields}).data)


def apply(folder):
    finished = runs.snakemake(folder, None)
    assert finished.returncode == 0, finished.stdout
    return wordaxes.load(folder / served.MODEL)


def answer_of(content):
    return re.findall(r'<p class="answer">(.*?)</p>', content.decode())


def test_every_view_leads_with_its_answer_and_can_be_saved_and_run(owned):
    client, answers = owner_of(owned), {}
    assert {address[1:].partition("?")[0] for address in EVERY_VIEW} == set(PAGES)
    for number, address in enumerate(EVERY_VIEW):
        page = client.get(address)
        answers[f"view-{number}"] = answer_of(page.data)
        assert page.status_code == 200, address
        assert answer_of(page.data) or address.startswith("/document?")
        marks = [
            page.text.find(mark) for mark in ('class="answer"', '<figure id="figure"', "<table")
        ]
        assert [at for at in marks if at >= 0] == sorted(at for at in marks if at >= 0), address
        saving = {"address": address, "name": f"View {number}", "note": "a: #b\r\n<u>c</u>"}
        assert client.post("/studies/save", data=saving).status_code == 303, address
    assert (owned / "config.yaml").read_text().startswith("# Mine.\n")
    assert served.LABEL not in str(settings_of(owned)["studies"])

    apply(owned)
    for name, answer in answers.items():
        on_disk = (owned / f"results/studies/{name}/study.html").read_bytes()
        assert answer_of(on_disk) == answer
        assert b"a: #b\n&lt;u&gt;c" in on_disk
    opening = re.findall(r'href="([^"]*)">Open<', client.get("/studies").text)[2:]
    assert [answer_of(client.get(html.unescape(link)).data) for link in opening] == [
        *answers.values()
    ]

    client.post("/studies/remove", data={"name": "view-0"})
    assert "view-0" not in settings_of(owned)["studies"]
    assert (owned / "results/studies/view-0/table.csv").exists()


def test_the_studies_download_as_one_file_that_names_any_with_no_answer(owned):
    (owned / "config.yaml").write_text(
        yaml.safe_dump(runs.changed(served.CONFIG, {"studies.odd.word": "zzz"}))
    )
    with zipfile.ZipFile(io.BytesIO(owner_of(owned).get("/studies.zip").data)) as bundle:
        assert (
            "This study has no answer. The vocabulary has no" in bundle.read("index.html").decode()
        )
        files = {name.removeprefix("change/") for name in bundle.namelist()} - {"index.html"}
        table = bundle.read("change/table-words.csv").decode("utf-8-sig")
    assert table == (owned / "results/studies/change/table.csv").read_bytes().decode("utf-8-sig")
    figures = {f"figure.{suffix}" for suffix in ("pdf", "png", "svg")}
    assert files == {"study.html", "table-words.csv", "quotations.csv", "method.txt", *figures}


def test_a_mailed_study_has_its_note_and_the_zip_all_rows(owned, monkeypatch):
    monkeypatch.setattr(mailing, "ROWS_HELD", 5)
    client, address = owner_of(owned), "/concordance?word=c0"
    client.post("/studies/save", data={"address": address, "name": "lines", "note": "Mark this."})
    links = links_of(client.get("/studies").data) + links_of(client.get(address).data)
    mailed = [client.get(link).text for link in links if link.startswith("/concordance.html")]
    assert ["Mark this." in page for page in mailed] == [True, True]
    assert "Mark this." not in client.get("/concordance.html?word=c2").text
    with zipfile.ZipFile(io.BytesIO(client.get("/studies.zip").data)) as bundle:
        lines = bundle.read("lines/table-lines.csv").splitlines()
    assert f"occurs {len(lines) - 1} times" in client.get(address).text


def test_a_study_with_no_answer_is_not_saved_and_none_is_overwritten(owned):
    client = owner_of(owned)
    assert client.post("/studies/save", data={"address": "/word?word=zzz"}).status_code == 400
    client.post("/studies/save", data={"address": "/word?word=c0", "name": "Change"})
    assert settings_of(owned)["studies"].keys() == {"change", "odd", "change-2"}


def test_a_corpus_that_may_not_be_shared_has_no_text_in_its_studies(owned):
    client = owner_of(owned)
    (owned / "config.yaml").write_text(yaml.safe_dump(served.CONFIG | {"studies": {}}))
    (owned / "results/corpus/sharing.json").write_text('{"sentences": false}')
    for address in (EVERY_VIEW[-1], "/documents", "/concordance?word=c0"):
        client.post("/studies/save", data={"address": address})
    with zipfile.ZipFile(io.BytesIO(client.get("/studies.zip").data)) as bundle:
        names = [name for name in bundle.namelist() if name.startswith(("doc", "conc"))]
        texts = b" ".join(map(bundle.read, names)).decode()
    assert len(names) > 6
    assert re.findall(r"\b[A-F]\d+ [A-F]\d+\b|Whig", texts) == []


@pytest.mark.parametrize("address", EVERY_VIEW)
def test_the_command_and_the_python_of_a_page_repeat_it(project_served, address, here, capsys):
    page = owner_of(project_served).get(address).text
    command, python = (
        html.unescape(re.search(rf'(?s)<pre id="{name}">(.*?)</pre>', page)[1])
        for name in ("command", "python")
    )
    for pasted in re.findall(r"(?s)<textarea name=\"(?:text|frequencies)\".*?>(.*?)<", page):
        (here / "text.txt").write_text(pasted)
    expected = wordaxes.ask(address, project_served)
    *setup, call = python.splitlines()[: 3 if "model.explain" in python else None]
    exec("\n".join(setup), names := {})
    result = eval(call, names)
    for part in ("sentences", "axes", "words"):
        result = result if isinstance(result, pd.DataFrame) else getattr(result, part, result)
    if address.startswith("/keywords"):
        result = eval(call, names).words
    pd.testing.assert_frame_equal(result[: len(expected)], expected)

    assert main([*shlex.split(command.splitlines()[0])[1:], "--out", "own.csv"]) == 0
    assert main(["ask", address, "-d", str(project_served), "--out", "asked.csv"]) == 0
    assert (here / "own.csv").read_text() == (here / "asked.csv").read_text()


def test_themes_and_words_are_changed_by_the_next_run(owned):
    client, before = owner_of(owned), wordaxes.load(owned / served.MODEL)
    merged = sum(len(before.concordance(before.entry(word), top=None)) for word in ("e2", "e3"))
    assert "is now called Money" in change(client, "rename", theme=served.LABEL, label="Money")
    assert "names a theme or an entry" in change(client, "define", label="money", words="a2")
    refusal = change(client, "define", label="Mine", words="a2, zzz, a3, qqq")
    assert "lacks 2 of the words: 'zzz', 'qqq'" in refusal
    assert "Go on with a2, a3" in refusal
    change(client, "define", label="Mine", words="a2, a3, e3")
    change(client, "merge", word="e3", into="e2")
    assert "one entry already" in change(client, "merge", word="e2", into="e3")
    dropped = before.axis("f2").attrs["axis"]
    assert "will be dropped" in change(client, "drop", theme=dropped)
    change(client, "add terms", terms="a4 a5, c2 c3")
    change(client, "prune", term="c2 c3")
    assert "Apply the changes" in client.get("/word?word=c0").text
    assert len(settings_of(owned)["axes"]["rename"]) == 1

    model = apply(owned)
    members = dict(zip(model.axes.label, model.axes.members, strict=True))
    assert members["Mine"] == [before.entry(word) for word in ("a2", "a3", "e2")]
    assert "Money" in members
    assert dropped not in members
    assert len(members.keys() - set(before.axes.label)) == 2
    assert len(model.concordance(before.entry("e2"), top=None)) == merged
    assert settings_of(owned)["vocabulary"]["phrases"] == ["a4 a5"]
    home = text_of(client.get("/").data)
    assert "Apply the changes" not in home
    assert "has new axes" not in home

    change(client, "take back", setting="axes.define", entry="Mine")
    assert not settings_of(owned)["axes"].get("define")


def test_a_name_holds_at_once_as_a_run_would_give_it(owned):
    client, folder = owner_of(owned), owned / served.MODEL

    def stored():
        return {file.name: file.read_bytes() for file in folder.glob("*.json")}

    change(client, "drop", theme=wordaxes.load(folder).axis("f2").attrs["axis"])
    apply(owned)
    first = stored()
    change(client, "rename", theme=served.LABEL, label="Money")
    assert "Money" in client.get("/axes.csv?go=1").text
    assert wordaxes.load(folder).axis("Money").attrs["axis"] == "Money"
    client.post("/changes", data={"take_back": 2})
    assert stored() == first
    change(client, "rename", theme=served.LABEL, label="Coins")
    at_once = stored()
    apply(owned)
    assert stored() == at_once != first


def test_a_found_term_is_pruned_without_losing_the_usual_exclusions(owned):
    client = owner_of(owned)
    change(client, "keep")
    assert "the terms that the run finds" in change(client, "add terms", auto="auto")
    change(client, "prune", term="a0 a1")
    settings = settings_of(owned)
    assert settings["vocabulary"]["exclude"] == ["be-v", "have-v", "do-v", "not-r", "a0 a1"]


def test_added_documents_are_counted_on_the_same_themes_and_a_failure_says_why(owned):
    client, labels = owner_of(owned), list(wordaxes.load(owned / served.MODEL).axes.label)

    def run():
        client.post("/run/start")
        while ServedProject(owned).run.status().state == "at work":
            time.sleep(0.2)
        return text_of(client.get("/run").data)

    (owned / "few.txt").rename(owned / "away.txt")
    assert re.search(r"could not finish config.yaml, line \d+: .* few.txt does not exist", run())
    assert "The last run did not finish" in client.get("/word?word=c0").text
    (owned / "away.txt").rename(owned / "few.txt")
    new = (io.BytesIO(next((owned / "text").iterdir()).read_bytes()), "1999.vert")
    client.post("/corpus/add", data={"files": new})
    model = apply(owned)
    assert (len(model.documents), list(model.axes.label)) == (31, labels)
    assert "The run has finished" in client.get("/run").text
    assert "did not finish" not in client.get("/word?word=c0").text


def test_the_pages_work_with_the_papers_axes_and_with_phrases(results, tmp_path):
    model = "DD-frequent60"
    folder = served.with_config(results.parent, tmp_path / "project", asked.CONFIG)
    client, axis = owner_of(folder), wordaxes.load(folder / "results/models" / model).axes.axis[3]
    views = [at(name, word="a0 a1") for name in ("word", "map", "senses", "concordance", "trend")]
    views += [at("axis", axis=axis), at("evidence", word="a0 a1", axis=axis), at("axes", go=1)]
    views += [at("themes", go=1), at("scale", high="a0 a1,", low="b3"), at("overview", go=1)]
    for address in views:
        page = client.get(f"{address}&model={model}")
        assert (page.status_code, bool(answer_of(page.data))) == (200, True), address
        client.post("/studies/save", data={"address": f"{address}&model={model}"})
    links = [*links_of(page.data), *links_of(client.get("/studies").data)]
    links = [link for link in links if not re.match(r"/\w+\.", link)]
    assert [link for link in links if client.get(link).status_code != 200] == []
    assert "is now called Mine" in change(client, "rename", theme=axis, label="Mine", model=model)
    assert "Define a theme" not in client.get(f"/change?model={model}").text
    assert len(settings_of(folder)["studies"]) == len(views)
