"""From an empty folder to a saved study and its figure, by the pages alone."""

import io
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest
import yaml
from pypdf import PdfReader

from wordaxes.server.project import ServedProject

import browsing
import raw_projects
import served
import speeches
from browsing import DESKTOP, PHONE
from corpora import ROOT

SERVE = [raw_projects.WORDAXES, "serve", "--port", "0"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The command, installed from a git URL of the working tree. The libraries are borrowed."""
    home, clone = tmp_path_factory.mktemp("env"), tmp_path_factory.mktemp("repository")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    git += ["--git-dir", clone / ".git", "--work-tree", ROOT]
    subprocess.run(["git", "init", "--quiet", clone], check=True)
    for command in (["add", "--all", "--", ".", ":!tests"], ["commit", "--quiet", "-m", "All"]):
        subprocess.run([*git, *command], check=True, cwd=ROOT)
    venv.create(home)
    (site,) = home.glob("lib/*/site-packages")
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "-q", *install, f"git+file://{clone}"], check=True)
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return [home / "bin/python", site / "bin/wordaxes", *SERVE[1:]]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "my projéct").mkdir()
    yield folder
    ServedProject(folder).run.stop()


@pytest.fixture(params=list(browsing.PROGRAMS))
def visitor(request, browsers):
    yield (visitor := Visitor(browsers(request.param), request.param))
    visitor.page.close()
    assert visitor.faults == []


class Visitor:
    """It uses the keyboard wherever it can, and checks each page that it is told to."""

    def __init__(self, browser, name):
        self.name, self.faults = name, []
        self.page = browser.new_page(viewport={"width": PHONE, "height": 740})
        self.page.set_default_timeout(100_000)
        self.page.on("pageerror", lambda fault: self.faults.append(fault))

    def use(self, role, name):
        target = self.page.get_by_role(role, name=name).first
        target.wait_for()
        if self.name == "chromium":
            browsing.tab_to(self.page, target)
        with self.page.expect_navigation():
            target.press("Enter")

    def sees(self, text):
        self.page.get_by_text(re.compile(text)).first.wait_for()
        self.page.wait_for_load_state()

    def check(self):
        for width in (DESKTOP, PHONE):
            self.page.set_viewport_size({"width": width, "height": 740})
            assert browsing.fits(self.page), self.page.url
        assert self.name != "chromium" or browsing.violations(self.page) == [], self.page.url

    def upload(self, address, file):
        self.page.goto(address)
        self.sees("Start with your texts")
        self.check()
        self.page.get_by_label("Files, or a zip of them").set_input_files(file)
        self.use("button", "Look at the texts")
        self.sees("How your texts are read")
        self.check()

    def download(self, name):
        link = self.page.get_by_role("link", name=name)
        fetch = "async a => [...new Uint8Array(await (await fetch(a.href)).arrayBuffer())]"
        if self.name == "firefox":
            # Playwright is not told of this browser's downloads.
            return bytes(link.evaluate(fetch))
        with self.page.expect_download() as download:
            link.press("Enter")
        assert download.value.suggested_filename.startswith(("prevalence-by-decade", "my-projéct"))
        return download.value.path().read_bytes()

    def save_a_study(self, folder):
        page = self.page
        self.sees("The run has finished")
        self.use("link", "See what is in the corpus")
        self.sees("The corpus has 30 documents, .* from 1900 to 1987")
        self.check()
        self.use("link", "Prevalence")
        page.get_by_label("Word, phrase or pattern").fill("doctor|nurse|surgeon")
        page.locator("[name=by]").select_option("decade")
        self.use("button", "Show")
        self.sees("became more frequent over time")
        searched = re.findall(
            "doctor|nurse|surgeon", " ".join(map(speeches.speech, speeches.YEARS))
        )
        assert page.get_by_role("link", name=str(len(searched)), exact=True).count()
        page.get_by_text("Save or mail this").press("Enter")
        page.get_by_label("Name", exact=True).fill("Health rises")
        page.get_by_label("Note").fill("For chapter 3: <b>#1</b>.")
        self.check()
        self.use("button", "Save as a study")
        self.sees("It is saved as health-rises")
        self.check()

        figure = PdfReader(io.BytesIO(self.download("Figure as PDF"))).pages[0]
        assert "Prevalence by decade" in figure.extract_text()
        with zipfile.ZipFile(io.BytesIO(self.download("Download them all"))) as bundle:
            assert "For chapter 3: <b>#1</b>." in bundle.read("health-rises/method.txt").decode()
            assert bundle.read("health-rises/figure.pdf").startswith(b"%PDF")
        config = (folder / "config.yaml").read_text(encoding="utf-8")
        assert yaml.safe_load(config)["studies"]["health-rises"]["by"] == "decade"
        assert "# rare words and pronouns to keep" in config


def test_from_a_zip_with_the_product_installed_from_git(visitor, folder, installed):
    with served.started(installed, cwd=folder) as (_, address):
        visitor.upload(address, speeches.write_zip(folder.parent / "speeches.zip"))
        visitor.sees("There are 30 documents, in 30 files.\\s+They are dated from 1900 to 1987")
        visitor.use("button", "Build")
        visitor.save_a_study(folder)
        visitor.use("link", "Change")
        visitor.check()
    (log, *_) = folder.glob(".snakemake/log/*")
    assert str(ROOT / "src") not in log.read_text()


@pytest.mark.parametrize("visitor", ["firefox"], indirect=True)
def test_the_run_outlives_the_server_and_can_be_stopped_and_resumed(visitor, folder):
    with served.started(SERVE, cwd=folder) as (server, address):
        visitor.upload(address, speeches.write_zip(folder.parent / "speeches.zip"))
        visitor.use("button", "Build")
        visitor.sees("Parsing: (at work|done)")
        visitor.use("button", "Stop the run")
        visitor.sees("The run was stopped")
        assert ServedProject(folder).run.status().state == "stopped"
        visitor.check()
        visitor.use("button", "Resume")
        visitor.sees("Indexing: ")
        server.kill()
    visitor.sees("wordaxes does not answer, but the run goes on")
    visitor.check()
    with served.started(SERVE, cwd=folder) as (_, address):
        visitor.page.goto(address)
        if visitor.page.url.endswith("/"):
            visitor.page.goto(f"{visitor.page.url}run")
        visitor.save_a_study(folder)


@pytest.mark.parametrize("visitor", ["chromium"], indirect=True)
def test_from_a_table_whose_column_and_dates_need_correcting(visitor, folder):
    page = visitor.page
    with served.started(SERVE, cwd=folder) as (_, address):
        visitor.upload(address, speeches.write_csv(folder.parent / "speeches.csv"))
        visitor.use("button", "Build")
        visitor.sees("there is no field 'text'")
        page.get_by_role("checkbox", name="Speech", exact=True).check()
        visitor.use("button", "Show the effect")
        visitor.sees("There are 30 documents.*\\s+None has a date")
        visitor.sees("Voilà the café")
        page.get_by_label("The field that holds the date").select_option("Delivered")
        page.get_by_label("How dates are written").select_option("%d/%m/%Y")
        visitor.use("button", "Show the effect")
        visitor.sees("Dated 1900-02-03")
        visitor.check()
        visitor.use("button", "Build")
        visitor.save_a_study(folder)
