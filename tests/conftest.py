import fcntl
import os
import subprocess
import sys

import pytest

import raw_projects
from corpora import TESTS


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


def made_once(tmp_path_factory, name, make):
    """A folder that the first of a run's processes to need it makes for all of them."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            make(folder)
    return folder
