"""Windows' own Python, under Wine, takes raw text to a model, and answers as Linux does."""

import contextlib
import io
import os
import shutil
import subprocess
import time

import pandas as pd
import pytest
import requests

import wordaxes
from wordaxes.corpus.parsing.parse import fetch_parser
from wordaxes.server.page_request import PAGES

import served
import speeches
from corpora import TESTS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("wine"), reason="Wine is not installed"),
]
MAIN = "import sys; from wordaxes.cli.main import main; sys.exit(main())"
OF_A_WORD = (
    "word explain neighbours senses concordance collocates sketch map turning_point earliest"
)
EARLY = {"a.year": "1900..1944"}
ASKED = {
    name: {} for name in ("overview", "words", "axes", "themes", "documents", "duplicates", "trend")
}
ASKED |= {name: {"word": "doctor"} for name in OF_A_WORD.split()}
ASKED |= {
    "axis": {"axis": "doctor"},
    "evidence": {"word": "nurse", "axis": "patient"},
    "locate": {"addresses": "uploads/speeches/1900-speaker0.txt#court-0123456789"},
    "prevalence": {"queries": "doctor"},
    "ngrams": {"n": 2},
    "contrast": EARLY,
    "keyness": EARLY,
    "against": {"frequencies": "the 500\ndoctor 9\ncourt 2"},
    "code_shares": {"coding": "médecins"},
    "scale": {"high": "doctor", "low": "farmer"},
    "weat": {"x": "nurse,surgeon", "y": "judge,jury", "a": "patient", "b": "claim"},
    "analogy": {"a": "doctor", "b": "patient", "c": "judge"},
    "keywords": {"text": "The doctor and the doctor saw a zebra."},
    "compare": {"word": "doctor", "model": "SD-themes", "other": "early/SD-themes"},
}
CONFIG = """\
corpus:
  files: [uploads]
  subsets: {early: {metadata: {year: 1900..1944}}}
parser: {model: parser}
paper: false
encoder: false
"""


@contextlib.contextmanager
def browser_at(command, **details):
    """Yield a function that sends a request as the server's own page would."""
    with (
        served.started(command, encoding="utf-8", **details) as (_, address),
        requests.Session() as own,
    ):
        site, own.trust_env = address.partition("/?")[0], False
        own.get(address, allow_redirects=False)
        own.headers["Origin"] = site
        yield lambda method, path, **parts: own.request(method, site + path, timeout=120, **parts)


def wait_for(send, *texts):
    for _ in range(300):
        page = served.text_of(send("GET", "/run").content)
        if any(text in page for text in (*texts, "could not finish")):
            break
        time.sleep(0.5)
    assert any(text in page for text in texts), page


def answers(send):
    tables = {}
    for name, arguments in ASKED.items():
        answer = send("GET", f"/{name}.csv", params=arguments | {"go": 1})
        assert answer.status_code == 200, (name, answer.text[-1500:])
        tables[name] = pd.read_csv(io.BytesIO(answer.content))
    return tables


def test_a_run_is_stopped_and_resumed_from_its_page_and_gives_the_figures_of_linux(tmp_path):
    assert ASKED.keys() == PAGES.keys() - {"document"}
    python = tmp_path / "windows"
    (folder := tmp_path / "mes écrits d'été").mkdir()
    (folder / "config.yaml").write_text(CONFIG)
    # Wine can't check every certificate, so the parser is fetched for it.
    fetch_parser(str(folder / "parser"), "spacy", "en")
    archive = speeches.write_zip(tmp_path / "speeches.zip").read_bytes()
    on_windows = [TESTS / "wine.sh", python, "-c", MAIN, "serve", "--port", "0", "-d", "."]
    prefix = os.environ | {"WINEPREFIX": f"{python}/prefix"}
    with (
        browser_at(on_windows, cwd=folder, stdin=subprocess.PIPE) as send,
        contextlib.ExitStack() as ending,
    ):
        ending.callback(subprocess.run, ["wineserver", "--kill"], env=prefix)
        uploads = [("speeches.zip", archive), ("réimpression.txt", speeches.speech(1900))]
        page = send("POST", "/corpus/add", files=[("files", upload) for upload in uploads])
        assert "There are 31 documents" in served.text_of(page.content)
        send("POST", "/run/start")
        wait_for(send, "Parsing:")
        send("POST", "/run/stop")
        wait_for(send, "The run was stopped")
        send("POST", "/run/start")
        wait_for(send, "The run has finished")
        coding = wordaxes.load_corpus(folder).coding("médecins", "doctor")
        coding.name({0: "early", 1: "late"})
        of_windows = answers(send)
        with browser_at(served.command(folder, "--port", "0")) as send_to_linux:
            of_linux = answers(send_to_linux)
        text = send("GET", "/document", params={"id": "uploads/réimpression.txt"}).content
        assert speeches.speech(1900)[:30] in served.text_of(text)
        # The server has the model open, and a run replaces it.
        renamed = {"action": "rename", "theme": "doctor", "label": "Santé"}
        assert send("POST", "/change", data=renamed).ok
        assert "Santé" in send("GET", "/axes").text
        send("POST", "/run/start")
        wait_for(send, "The run has finished")
        assert "Santé" in send("GET", "/axes").text
    for name, table in of_windows.items():
        pd.testing.assert_frame_equal(table, of_linux[name], obj=name, rtol=1e-3, atol=1e-4)
    spoken = " ".join(map(speeches.speech, [*speeches.YEARS, 1900]))
    assert of_windows["prevalence"]["count"].sum() == spoken.count(" doctor ")
