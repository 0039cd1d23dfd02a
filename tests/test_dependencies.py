"""The bounds on the libraries, and numba's cache."""

import os
import tempfile
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

import wordaxes

from corpora import ROOT


def requirements(lines):
    found = map(Requirement, lines)
    return {each.name.lower().removesuffix("-base"): each.specifier for each in found}


def test_the_environments_and_the_pins_keep_to_the_packages_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    bounds = requirements(project["dependencies"] + project["optional-dependencies"]["stanza"])
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = dict(line.lower().split("==") for line in lines if not line.startswith("#"))
    assert [name for name in bounds if pins[name] not in bounds[name]] == []
    for file in (ROOT / "envs").iterdir():
        python, *entries = yaml.safe_load(file.read_text())["dependencies"]
        assert python.split("=")[1] in Requirement("python" + project["requires-python"]).specifier
        own = requirements(x for e in entries for x in (e["pip"] if isinstance(e, dict) else [e]))
        shared = own.keys() - {"click", "pip"}
        assert {name: own[name] for name in shared} == {name: bounds[name] for name in shared}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """The folder that a new process would give numba."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("numba.config.reload_config", lambda: None)

    def choose(inherited="", writable=False):
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(inherited))
        monkeypatch.setattr(os, "access", lambda *_: writable)
        wordaxes._give_numba_a_cache()
        return os.environ["NUMBA_CACHE_DIR"]

    return choose


def test_numba_is_given_a_lasting_cache_only_if_it_has_none(cache, tmp_path):
    assert (cache(writable=True), cache("chosen")) == ("", "chosen")
    assert cache() == cache() == cache("/another/machine/wordaxes-numba-1")
    assert (Path(cache()).parent, os.stat(cache()).st_mode & 0o777) == (tmp_path, 0o700)


@pytest.mark.parametrize("fault", ["open", "link", "another's"])
def test_a_cache_that_others_could_fill_is_not_used(cache, tmp_path, monkeypatch, fault):
    if fault == "another's":
        monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
    usual = tmp_path / f"wordaxes-numba-{os.getuid()}"
    if fault == "link":
        usual.symlink_to(tempfile.mkdtemp())
    else:
        usual.mkdir()
        usual.chmod(0o777 if fault == "open" else 0o700)
    folder = Path(cache(usual))
    assert (folder != usual, folder.stat().st_mode & 0o777) == (True, 0o700)
