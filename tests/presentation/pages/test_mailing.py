"""A study as one file."""

import base64
import re
import shutil
import zlib

import pytest

import wordaxes
from wordaxes.analysis.views.about import document_name
from wordaxes.cli.main import main

import runs
import served
from browsing import DESKTOP, rows_of

STUDIES = [name for name in served.BOTH if name not in served.OF_WORDS]


def files_in(page):
    return [base64.b64decode(each) for each in re.findall(r'href="data:[^,]+;base64,([^"]+)', page)]


def test_it_holds_its_table_plot_quotations_and_method(project_served, open_page, tmp_path):
    folder = project_served / "results/studies/change"
    page = open_page(shutil.copy(folder / "study.html", tmp_path), width=DESKTOP)
    assert page.locator("main h2").all_text_contents() == ["The words", "Quotations", "Method"]
    assert "contrast (a: year=1965..1979; b: year=1980..1994)" in page.locator("main").inner_text()
    quoted = rows_of(page, "quotations")[:2]
    assert [[cell["text"] for cell in row[:2]] for row in quoted] == [["c0-n", s] for s in "AB"]
    years = [int(re.search(r"(\d{4}) <img", row[-1]["text"])[1]) for row in quoted]
    assert years[0] < 1980 <= years[1]
    for link, file in {"CSV of": "table.csv", "SVG": "plot.svg"}.items():
        with page.expect_download() as download:
            page.get_by_role("link", name=link).first.click()
        assert download.value.path().read_bytes() == (folder / file).read_bytes()


@pytest.mark.parametrize("name", STUDIES)
def test_any_studys_command_writes_one(project_served, tmp_path, name):
    arguments = ["--model", str(project_served / served.MODEL), "--out", f"{tmp_path}/a.html"]
    assert main([*served.BOTH[name][1], *arguments]) == 0
    page = (tmp_path / "a.html").read_text()
    assert "<mark>" in page
    assert re.findall(r'<img|<u>|<script|href="(?!data:|#)', page) == []


def test_a_document_is_named_without_the_machines_folders():
    ids = ["/home/me/reviews/pos/1.txt", "pos/1.txt", "10.1000/a/b", "https://a.test/b/c"]
    assert list(map(document_name, ids)) == ["pos/1.txt", *ids[1:]]


def test_a_setting_keeps_the_corpus_out_of_all_that_is_mailed(project_served, tmp_path):
    folder = shutil.copytree(project_served, tmp_path / "copy")
    model = str(folder / served.MODEL)

    def pages():
        wordaxes.load(model).export(tmp_path / "exported.html")
        for name in ("concordance", "contrast"):
            out = f"{tmp_path}/{name}.html"
            assert main([*served.BOTH[name][1], "--model", model, "--out", out]) == 0
        for file in [*tmp_path.glob("*.html"), *folder.glob("results/**/*.html")]:
            page = file.read_text()
            packed = re.findall(r'id="packed-about">([^<]+)', page)
            inner = files_in(page) + [zlib.decompress(base64.b64decode(each)) for each in packed]
            text = page + b"".join(inner).decode()
            # Only in a sentence does a capital start a made-up word.
            yield file.name, bool(re.search(r"The [A-F]\d|[A-F]\d The", text))

    assert [name for name, is_quoted in pages() if not is_quoted] == ["report.html"]
    run = runs.snakemake(folder, served.CONFIG | {"pages": {"sentences": False}})
    assert run.returncode == 0, run.stdout
    assert [name for name, is_quoted in pages() if is_quoted] == []
