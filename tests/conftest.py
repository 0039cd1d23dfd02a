import fcntl
import os
import shutil
import subprocess
import sys

import pytest

import wordaxes

import asked
import pooled_run
import projects
import raw_projects
import studied
import themes_run
from corpora import TESTS


def pytest_collection_modifyitems(items):
    """The files that run the workflow go first, and before them SLURM's, which mostly waits."""
    order = ("test_slurm.py", "workflow/", "training/", "cli/")
    items.sort(key=lambda item: [each not in item.nodeid for each in order])


def made_once(tmp_path_factory, name, make):
    """A folder that the first of a run's processes to need it makes for all of them."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(folder)
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def stanza_folder(tmp_path_factory):
    """A tiny pipeline for a made-up language."""
    pytest.importorskip("stanza", reason="the extra `stanza` is not installed")

    def train(folder):
        command = [sys.executable, TESTS / "tiny_stanza.py", folder]
        subprocess.run(command, env=os.environ | {"OMP_NUM_THREADS": "1"}, check=True)

    return made_once(tmp_path_factory, "stanza", train)


@pytest.fixture(scope="session")
def local_run(tmp_path_factory, stanza_folder):
    """An undisturbed run on raw text, to compare others with."""

    def run(folder):
        raw_projects.finish(raw_projects.make(folder, {"parser.model": str(stanza_folder)}))

    return made_once(tmp_path_factory, "local", run)


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """Of the run in asked.py."""
    return made_once(tmp_path_factory, "asked", asked.run) / "results"


@pytest.fixture(scope="session")
def learned(tmp_path_factory):
    """The results of the run in pooled_run.py."""
    return made_once(tmp_path_factory, "learned", pooled_run.run) / "results"


@pytest.fixture(scope="session")
def themed(tmp_path_factory):
    """The results of the run in themes_run.py."""
    return made_once(tmp_path_factory, "themed", themes_run.run) / "results"


@pytest.fixture(scope="session")
def dated(tmp_path_factory):
    """The results of the run in studied.py."""
    return made_once(tmp_path_factory, "dated", studied.run) / "results"


@pytest.fixture(scope="session")
def themes(dated):
    return wordaxes.load(dated / "models/SD-themes9")


@pytest.fixture
def project(tmp_path):
    return projects.make_project(tmp_path / "my projéct")


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole run, which tests must leave as it is."""

    def run(folder):
        projects.make_project(folder).finish({})

    return projects.Project(made_once(tmp_path_factory, "my projéct", run))


@pytest.fixture
def copied(finished, tmp_path):
    """That run, to change."""
    return finished.copy(tmp_path / "a cöpy")


@pytest.fixture
def pooled(learned):
    return wordaxes.load(learned / "models/SD-pooled8")


@pytest.fixture
def sd(results):
    return wordaxes.load(results / "models/SD-frequent60")


@pytest.fixture
def open_page():
    """Opens a file in headless Chromium at a phone's width, and fails on any error or request."""
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on the path")
    from playwright.sync_api import sync_playwright

    faults = []

    def open_file(file):
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))
        page.goto(file.as_uri())
        return page

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        yield open_file
        browser.close()
    assert faults == []
