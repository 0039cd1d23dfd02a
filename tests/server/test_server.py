"""What the server answers, and what it refuses."""

import csv
import fcntl
import io
import re
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

import wordaxes
from wordaxes.analysis.questions import document
from wordaxes.analysis.questions.senses import Senses
from wordaxes.cli.main import main
from wordaxes.progress import bar
from wordaxes.server import app, asking, jobs
from wordaxes.server.access import Access
from wordaxes.server.project import ServedProject
from wordaxes.server.server import answering

import runs
import served
from served import at, get, links_of, text_of


@pytest.fixture(scope="module")
def folder(project_served, tmp_path_factory):
    folder = shutil.copytree(project_served, tmp_path_factory.mktemp("served") / "project")
    (folder / "results/mine.html").write_text("<p>private")
    (folder / "results/studies/linked").mkdir()
    (folder / "results/studies/linked/table.csv").symlink_to(folder / "about.tsv")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    before = runs.state_of(folder)
    with served.serving(folder) as address:
        yield address
    assert runs.state_of(folder) == before


def table_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("name", served.BOTH)
def test_a_download_is_the_commands_file(site, folder, tmp_path, name):
    address, command, section = served.BOTH[name]
    arguments = ["--directory", str(folder), "--top", "all", "--out", f"{tmp_path}/a.csv"]
    assert main([*command, *arguments]) == 0
    (link,) = (each for each in links_of(get(site, address)[1]) if f"table={section}&" in each)
    status, content, headers = get(site, link)
    ours, theirs = table_of(content), table_of((tmp_path / "a.csv").read_bytes())
    assert (status, headers["Content-Disposition"][:10]) == (200, "attachment")
    shared = [column for column in ours[0] if column in theirs[0]]
    ours, theirs = ([[row[c] for c in shared] for row in each] for each in (ours, theirs))
    assert len(shared) > 1
    if name in ("contrast", "trend", "keyness"):
        assert all(row in theirs for row in ours)
    else:
        assert ours == theirs
    assert [cell for row in ours for cell in row if cell.startswith("=")] == []


def test_every_kind_of_link_leads_somewhere(site):
    pages = [address for address, *_ in served.BOTH.values()] + served.OTHERS
    links = (link for each in pages for link in links_of(get(site, each)[1]))
    # A subset's model may lack the documents that a question names.
    by_kind = {re.sub(r"=[^&]*", "", link): link for link in links if "/SD-" not in link[9:]}
    by_kind = {
        kind: link for kind, link in by_kind.items() if not re.search(r"(?<!map)\.p(df|ng)", kind)
    }
    assert len(by_kind) > 60
    assert [link for link in by_kind.values() if get(site, link)[0] != 200] == []


def test_a_plot_is_sound_xml_with_the_users_text(site):
    for address in (at("map.svg", word=served.WORD), at("trend.svg", word=served.WORD, by=5)):
        texts = " ".join(ElementTree.fromstring(get(site, address)[1]).itertext())
        assert served.WORD[:-2] in texts
    map = ElementTree.fromstring(get(site, at("map.svg", word="c0", y=served.LABEL))[1])
    assert served.LABEL in map.itertext()


def test_a_value_of_a_part_or_period_leads_to_its_own_sentences(site, folder):
    model = wordaxes.load(folder / served.MODEL)
    row = model.contrast(served.EARLY, word="c0").iloc[0]
    for side, part in {"a": "where_year", "b": "without_year"}.items():
        asked = {"word": "c0", "axis": row.axis, part: served.EARLY["year"], "top": "all"}
        lines = table_of(get(site, at("evidence.csv", **asked))[1])
        total = sum(float(line["weight"]) for line in lines)
        assert total == pytest.approx(row[f"count_{side}"], rel=1e-5)
    links = links_of(get(site, at("trend", word="c0", by=10, where_year="1967..1984"))[1])
    periods = {tuple(re.findall(r"year=(\d+)", each)) for each in links if "/evidence" in each}
    assert sorted((each[0], each[-1]) for each in periods) == [
        ("1967", "1969"),
        ("1970", "1979"),
        ("1980", "1984"),
    ]


def test_a_texts_own_brackets_are_no_marks(site):
    content = get(site, at("evidence", word=served.BRACKETS, axis=served.LABEL))[1].decode()
    assert "<mark>[[B2]]</mark>" in content
    content = get(site, at("evidence", word=served.WORD, axis="b4", top="all"))[1].decode()
    assert "[[B2]]" in content
    assert "<mark>B2</mark>" not in content


def test_a_long_document_is_read_in_stretches(folder, monkeypatch):
    monkeypatch.setattr(document, "SENTENCES_AT_ONCE", 7)
    subject, tokens = ServedProject(folder).subject("SD-themes24"), []
    collection = subject.collection
    for name in collection.fields["id"]:
        read = [
            document.DocumentText(id=name, first=first).ask(subject) for first in range(1, 41, 7)
        ]
        tokens.append(sum(len(s.split()) for stretch in read for s in stretch.sentences.values()))
        place = list(read[2].sentences)[3]
        opened = document.DocumentText(id=name, at=place).ask(subject)
        assert opened == read[2]._replace(marked=place)
    assert tokens == collection.tokens.tolist()


def test_eight_clients_at_once_get_their_own_answers(site, folder):
    model = wordaxes.load(folder / served.MODEL)

    def client(word):
        near = table_of(get(site, at("word.csv", word=word, table="neighbours"))[1])
        lines = get(site, at("concordance", word=word))[1]
        plot = get(site, at("trend.svg", word=word, by=10))[1]
        return [row["word"] for row in near], text_of(lines), plot.decode()

    words = [word for word in model.words if word[0] in "ef"][:8]
    with ThreadPoolExecutor(8) as pool:
        for word, (near, lines, plot) in zip(words, pool.map(client, words), strict=True):
            assert near == model.neighbours(word, None).word.tolist()
            assert f"{model.concordance(word).attrs['total']} occurrences" in lines
            assert f"“{word[:-2]}” by 10 years</text>" in plot


@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        (at("word", word="c0x", other="c2"), 404, "Try c0-n"),
        (at("word", word="c0", top="-1"), 400, "whole number"),
        (at("word", word="c0", model="../x"), 400, "There are SD-themes24, early/SD-themes24"),
        (at("word", word="c0", wher_year="1970"), 400, "takes no 'wher.year'"),
        (at("collocates", word="c0", window="x"), 400, "whole number"),
        (at("contrast", a_year="1965..1980", b_year="1980.."), 400, "overlap"),
        (at("contrast", a_year="1865"), 400, "year has 30 values"),
        (at("contrast", b_year="1965"), 200, "It still needs: Part A"),
        (at("document", id="a", at="b:1"), 400, "no document 'a'"),
        (at("map", word="c0", count=1000), 400, "room for 100"),
        (at("trend", word="c0", by="year"), 200, "too few for an interval"),
        (at("word.csv"), 400, "lacks Word"),
        (at("word.svg", word="c0"), 404, "nothing at this address"),
    ],
)
def test_a_question_that_has_no_answer_says_why(site, address, status, said):
    answer = get(site, address)
    assert (answer[0], said in text_of(answer[1])) == (status, True)


def test_a_suggestion_keeps_the_other_word(site):
    links = links_of(get(site, at("word", word="c2", other="c0x"))[1])
    assert "/word?word=c2&other=c0-n&model=SD-themes24" in links


@pytest.mark.parametrize(
    "path",
    [
        "../about.tsv",
        "%2e%2e/about.tsv",
        "studies/../../about.tsv",
        "studies/linked/table.csv",
        "mine.html",
        "models/SD-themes24/model.json",
    ],
)
def test_only_the_results_for_readers_are_served(site, path):
    assert get(site, f"/results/{path}")[0] == 404


def test_it_answers_to_its_own_names_alone_and_only_reads(site):
    port = site.rpartition(":")[2]
    assert site == f"http://127.0.0.1:{port}"
    hosts = ["localhost", f"LOCALHOST:{port}", "[::1]", "other.test", "localhost.other.test", ""]
    assert [get(site, "/", Host=each)[0] for each in hosts] == [200] * 3 + [403] * 3
    assert get(site, "/words", "POST")[0] == 405
    is_own_host = answering(["Lab.test"], is_open=True)
    assert list(map(is_own_host, ["lab.test:80", "192.0.2.1", "other.test"])) == [True, True, False]
    assert not answering([], is_open=False)("192.0.2.1")


def test_nothing_is_read_without_the_token(site):
    paths = ["/", "/?token=guess", "/matches?start=c", "/results/report.html", "/studies.zip"]
    paths += ["/run", at("concordance", word="c0"), at("concordance.csv", word="c0"), "/nothing"]
    for path in paths:
        status, content, headers = get(site, path, Cookie="")
        assert (status, b"needs the token" in content, headers["Set-Cookie"]) == (403, True, None)
    by_program = at("concordance.csv", word="c0", token=served.TOKENS[site])
    assert get(site, by_program, Cookie="")[1] == get(site, at("concordance.csv", word="c0"))[1]


@pytest.mark.parametrize("may_change", [True, False])
def test_the_address_that_opens_a_browser_serves_once(folder, may_change):
    access = Access(may_change)
    server, address = app.App(ServedProject(folder), bool, access), f"/?token={access.new_ticket()}"
    owner, other = server.test_client(), server.test_client()
    assert [one.get(address).status_code for one in (owner, other)] == [302, 403]
    assert [one.get("/words").status_code for one in (owner, other)] == [200, 403]


def test_a_taken_port_is_named(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            served.command(folder, "--port", port), capture_output=True, text=True
        )
    assert (done.returncode, done.stderr[: 21 + len(port)]) == (1, f"Error: Port {port} is taken")


def test_an_unfinished_run_is_named(project_served, tmp_path, capsys):
    def refusal():
        assert main(["documents", "--directory", str(tmp_path)]) == 1
        return capsys.readouterr().err

    assert "is no project" in refusal()
    (tmp_path / "results").mkdir()
    assert "has not finished, and has no index yet" in refusal()
    (tmp_path / ".snakemake").mkdir()
    with open(tmp_path / ".snakemake/run.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "still at work" in refusal()
    shutil.copytree(project_served / served.MODEL, tmp_path / served.MODEL)
    client = app.App(ServedProject(tmp_path), bool).test_client()
    assert "The run has not finished" in client.get("/word?word=c0").text
    assert "no longer at hand" in client.get("/concordance?word=c0").text


def test_long_work_shows_its_progress_and_is_done_once(folder, open_page, monkeypatch):
    from werkzeug.serving import make_server

    go_on, calls, answer = threading.Event(), [], Senses.answer

    def slow(question, subject):
        calls.append(question)
        for step in bar(range(4), "Dawdling", 4):
            assert step < 1 or go_on.wait(60)
        return answer(question, subject)

    monkeypatch.setattr(Senses, "answer", slow)
    monkeypatch.setattr(asking, "SECONDS_TO_PROGRESS", 0)
    server = make_server("127.0.0.1", 0, app.App(ServedProject(folder), bool), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page = open_page(f"http://127.0.0.1:{server.port}/senses?word=c0")
    page.locator('progress[value="0.25"]').wait_for()
    assert page.get_by_role("status").inner_text() == "Dawdling"
    go_on.set()
    page.get_by_role("heading", name="Senses of c0-n").wait_for()
    server.shutdown()
    assert len(calls) == 1


def test_work_that_nobody_waits_for_is_given_up(monkeypatch):
    pool = jobs.Jobs(1, held=1)
    monkeypatch.setattr(jobs, "SECONDS_TO_GIVE_UP", -1)
    assert isinstance(pool.start("key", list).future.exception(), jobs.GivenUp)
    monkeypatch.undo()
    assert pool.start("key", list).future.result() == []
