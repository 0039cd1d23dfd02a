import fcntl
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wordaxes
from wordaxes.analysis.reading.index import ENCODER, Index

import asked
import browsing
import pooled_run
import projects
import raw_projects
import runs
import served
import studied
import themes_run
from corpora import TESTS

# The fixtures that start the workflow, a browser or Stanza. `make test-quick` does without them.
LENGTHY = {"results", "learned", "themed", "dated", "project", "finished", "project_served"}
LENGTHY |= {"browsers", "stanza_folder", "owned"}
LENGTHY_FILES = r"workflow/(test_|running/test_train)"
LENGTHY_FILES += r"|test_(benchmarks|installed|new_kind|readings|spacy|calibration)"

# What a machine that has installed everything may still lack.
EXPECTED_SKIPS = r"is not in \.\./shared|this checkout lacks commit"


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="but for want of data or history")


def failed_if_skipped(report, config):
    if report.skipped and config.getoption("--fail-on-skip"):
        reason = report.longrepr[2]
        if not re.search(EXPECTED_SKIPS, reason):
            report.outcome, report.longrepr = "failed", f"This was not expected. {reason}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return failed_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return failed_if_skipped((yield), collector.config)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The files that run the workflow go first, and before them SLURM's, which mostly waits."""
    order = ("test_slurm.py", "server/", "workflow/", "cli/")
    items.sort(key=lambda item: [part not in item.nodeid for part in order])
    for item in items:
        fixtures = {*item.fixturenames, *re.findall(r"\[(\w+)-", item.name)}
        if fixtures & LENGTHY or re.search(LENGTHY_FILES, item.nodeid):
            item.add_marker(pytest.mark.lengthy)


def made_once(tmp_path_factory, name, make):
    """A folder that the first of a run's processes to need it makes for all of them."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(folder)
    return folder


@pytest.fixture(scope="session", autouse=True)
def projects_are_not_remembered(tmp_path_factory):
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session", autouse=True)
def stored_projects_have_no_encoder():
    """Their runs predate the setting, and their made-up words would mean nothing to BERT."""
    chosen = Index.encoder
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Index, "encoder", lambda i: chosen(i) if (i.folder / ENCODER).exists() else None
        )
        yield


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
        finished = runs.snakemake(
            raw_projects.make(folder, {"parser.model": str(stanza_folder)}), None
        )
        assert finished.returncode == 0, finished.stdout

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
def stored():
    """The same results as an earlier release left them, which tests must not change."""
    return TESTS / "stored/project-2/results"


@pytest.fixture(scope="session")
def themes(stored):
    return wordaxes.load(stored / "models/SD-themes9")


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


@pytest.fixture(scope="session")
def project_served(tmp_path_factory):
    """The folder of the run in served.py."""
    return made_once(tmp_path_factory, "served", served.run)


@pytest.fixture(scope="module")
def browsers():
    """For one module, since Playwright's event loop would be in the way of Snakemake's."""
    with browsing.launcher() as browser:
        yield browser


@pytest.fixture
def open_page(browsers):
    """Opens a file or an address, and fails on any error, or any request for something else."""
    faults, pages = [], []

    def open_it(place, browser="chromium", width=browsing.PHONE, is_dark=False):
        address = str(place) if "://" in str(place) else Path(place).as_uri()
        home = re.match(r"http://[^/]+|.*", address)[0]
        theme = {"color_scheme": "dark"} if is_dark else {}
        page = browsers(browser).new_page(viewport={"width": width, "height": 740}, **theme)
        page.set_default_timeout(90_000)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        for event in ("pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda to: to.url.startswith((home, "data:")) or faults.append(to.url))
        if token := served.TOKENS.get(home):
            name = f"wordaxes-{home.rpartition(':')[2]}"
            page.context.add_cookies([{"name": name, "value": token, "url": home}])
        page.goto(address)
        pages.append(page)
        return page

    yield open_it
    for page in pages:
        page.close()
    assert faults == []
