"""A whole run on dated documents, with markup in words, files' names, labels and metadata."""

import contextlib
import html
import http.client
import io
import re
import shutil
import subprocess
import sys
import zipfile
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import lxml.html
import yaml

import wordaxes
from wordaxes.server.access import Access
from wordaxes.server.app import App
from wordaxes.server.project import ServedProject

import runs
import studied
from corpora import write_vertical

MARKUP = "<img src=x onerror=alert(1)>"
WORD, FORMULA, BRACKETS = "</svg><u>b-n", "=sum(a1)-n", "[[b2]]-n"
LABEL, PARTIES = f"={MARKUP} & $a$", (f'"{MARKUP}', "=Whig, [old]*")
MODEL = "results/models/SD-themes24"
EARLY, LATE = {"year": "1965..1979"}, {"year": "1980..1994"}
CONFIG = {
    "encoder": False,
    "corpus": {
        "files": ["text"],
        "shard_tokens": 5000,
        "metadata": {"table": "about.tsv"},
        "subsets": {"early": {"metadata": EARLY}, "late": {"metadata": LATE}},
    },
    "counting": {"matrices": ["SD"]},
    "vocabulary": {"contexts": 100, "targets": {"adverb": 10}, "min_count": 20},
    "teachers": {"svd": {"dimensions": 8}},
    "axes": {"rename": {"b3": LABEL}},
    "paper": False,
    "evaluation": {"benchmarks": [{"name": "few_of_*them*", "file": "few.txt"}]},
    "models": ["SD-themes24"],
    "studies": {
        "change": {"query": "contrast", "a": EARLY, "b": LATE},
        "odd": {"query": "trend", "word": WORD, "by": "party"},
    },
}

TOKENS = {}


def run(folder):
    rows, odd = ["file\tparty"], {"b0-n": WORD, "b1-n": FORMULA, "b2-n": BRACKETS}
    for year in range(1965, 1995):
        sentences = [[(odd.get(w, w), head) for w, head in s] for s in studied.DOCUMENTS[year]]
        file = write_vertical(folder / f"text/{year} {MARKUP}.vert", sentences)
        # Without an id, a document goes by its file's name.
        tokens = file.read_text().partition("\n")[2].replace("\tDEP", "\tobj")
        file.write_text("<text>\n" + tokens.replace("C1\t", "C1s\t"))
        party = PARTIES[year % 2].replace('"', '""')
        rows.append(f'{file.name}\t"{party}"')
    (folder / "about.tsv").write_text("\n".join(rows))
    (folder / "few.txt").write_text("a0 a1 5\nunheard a2 1\n")
    finished = runs.snakemake(folder, CONFIG)
    assert finished.returncode == 0, finished.stdout
    wordaxes.load(folder / MODEL).coding("mine", "c0").name({0: "old", 1: "new"})


def command(folder, *arguments):
    return [Path(sys.executable).with_name("wordaxes"), "serve", "-d", folder, *arguments]


@contextlib.contextmanager
def started(command, **details):
    """The process of a server, and the last address that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **details) as own:
        try:
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, own.stdout))
            yield own, re.findall(r"http://\S+", said)[-1]
        finally:
            own.terminate()


@contextlib.contextmanager
def serving(folder):
    """The address of `wordaxes serve`, without the last slash. `TOKENS` has its token."""
    with started(command(folder, "--port", "0")) as (_, address):
        site, _, TOKENS[site] = address.partition("/?token=")
        yield site


def owner_of(folder):
    """A client, within this process, that has the token and sends from the server's own page."""
    access = Access(is_on=True)
    client = App(ServedProject(folder), bool, access).test_client()
    client.get(f"/?token={access.token}")
    client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    return client


def text_of(content):
    main = re.search(r"(?s)<main.*</main>", content.decode())[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", main)).split())


def send(client, files=(), tables=(), **fields):
    def sent(contents):
        pairs = dict(contents).items()
        return [
            (io.BytesIO(own if isinstance(own, bytes) else own.encode()), n) for n, own in pairs
        ]

    data = {"files": sent(files), "tables": sent(tables), **fields}
    return client.post("/corpus/add", data=data, follow_redirects=True)


def correct(client, fields):
    return text_of(client.post("/corpus", data=fields, follow_redirects=True).data)


def zipped(contents):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in contents.items():
            archive.writestr(name, text)
    return content.getvalue()


def files_in(folder):
    files = (
        file for file in folder.rglob("*") if file.is_file() and ".snakemake" not in file.parts
    )
    return sorted(file.relative_to(folder).as_posix() for file in files)


def links_of(content):
    return [html.unescape(each) for each in re.findall(r'href="(/[^"#]*)', content.decode())]


def sent_by(page):
    """The address that a page's question is sent to, if nothing in its form is touched."""
    (form,) = lxml.html.fromstring(page).xpath("//form[.//button[text()='Show']]")
    pressed = [(button.get("name"), button.get("value")) for button in form.xpath("button[@name]")]
    return f"{form.action}?{urlencode([*form.form_values(), *pressed])}"


def with_config(source, folder, config=CONFIG):
    """A copy of a project that was run with --configfile, which now has a config of its own."""
    shutil.copytree(source, folder)
    (folder / "config.yaml").write_text("# Mine.\n" + yaml.safe_dump(config, allow_unicode=True))
    return folder


def at(view, **arguments):
    return f"/{view}?{urlencode({k.replace('_', '.'): v for k, v in arguments.items()}, True)}"


def get(site, path, method="GET", **headers):
    """The status, the body and the headers. The path is sent just as it is."""
    headers = {"Cookie": f"wordaxes-{urlsplit(site).port}={TOKENS[site]}"} | headers
    with contextlib.closing(http.client.HTTPConnection(urlsplit(site).netloc)) as connection:
        connection.request(method, path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read(), answer.headers


PARTS = {"a_year": EARLY["year"], "b_year": LATE["year"]}
_PARTS = ["--a", "year=1965..1979", "--b", "year=1980..1994"]
_LISTS = {"x": "a2,a3", "y": f"{WORD},b4", "a": "a4", "b": "b5"}
# For each view that a command gives too: its address, the command, and the table that both show.
BOTH = {
    "axes": (at("word", word=WORD), ["explain", WORD], "axes"),
    "neighbours": (at("word", word=WORD), ["neighbours", WORD], "neighbours"),
    "pair": (at("word", word=WORD, other=FORMULA), ["explain", WORD, FORMULA], "shared"),
    "axis": (at("axis", axis=LABEL), ["axis", LABEL], "words"),
    "evidence": (at("evidence", word=WORD, axis=LABEL), ["evidence", WORD, LABEL], "sentences"),
    "senses": (at("senses", word="c0"), ["senses", "c0"], "senses"),
    "documents": (at("documents"), ["documents"], "documents"),
    "concordance": (at("concordance", word=WORD), ["concordance", WORD], "lines"),
    "collocates": (at("collocates", word=WORD), ["collocates", WORD], "words"),
    "ranking": (at("contrast", **PARTS), ["contrast", *_PARTS], "words"),
    "contrast": (at("contrast", word="c0", **PARTS), ["contrast", "c0", *_PARTS], "b"),
    "drift": (at("trend", by=5), ["trend", "--by", "5"], "words"),
    "trend": (at("trend", word=WORD, by=5), ["trend", WORD, "--by", "5"], "frequency"),
    "keyness": (at("keyness", **PARTS), ["keyness", *_PARTS], "a"),
    "scale": (at("scale", high=WORD, low="a2"), ["scale", "--high", WORD, "--low", "a2"], "high"),
    "weat": (at("weat", **_LISTS), ["weat", *(f"--{k}={v}" for k, v in _LISTS.items())], "axes"),
    "analogy": (at("analogy", a="a2", b=WORD, c="a3"), ["analogy", "a2", WORD, "a3"], "words"),
}
OF_WORDS = ("axes", "neighbours", "pair", "axis", "evidence", "senses", "documents")
OTHERS = [
    "/",
    "/studies",
    "/words",
    "/axes",
    "/contrast",
    at("contrast", b_party=PARTIES[0], word=MARKUP),
    at("map", word=WORD, x=LABEL),
    at("trend", word=WORD, by="party"),
    at("keywords", text=f"{MARKUP} c0 c2 c2"),
    at("compare", word="c0", model="early/SD-themes24", other="late/SD-themes24"),
    at("document", id=f"text/1965 {MARKUP}.vert"),
    "/results/report.html",
    "/results/studies/change/study.html",
    "/results/studies/odd/study.html",
]
