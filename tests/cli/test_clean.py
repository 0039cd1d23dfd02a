import errno
import os
import shutil

import pytest

import wordaxes
from wordaxes.cli.main import main

import pooled_run
import raw_projects
import runs
from corpora import TESTS
from planning import save


def clean(folder, capsys, *flags):
    assert main(["clean", "--directory", str(folder), *flags]) == 0
    return capsys.readouterr().out


def test_a_finished_run_has_nothing_to_free(copied, capsys):
    assert clean(copied.folder, capsys, "--yes") == "There is nothing to free.\n"


def test_the_working_files_of_a_model_go_once_the_model_has(learned, tmp_path, capsys):
    folder = shutil.copytree(learned.parent, tmp_path / "copy")
    fewer = runs.changed(pooled_run.CONFIG, {"models": ["SD-pooled8", "DD-gradient20"]})
    assert runs.snakemake(folder, fewer).returncode == 0
    assert "nothing to free" in clean(folder, capsys)
    for model in list(folder.glob("results/**/models/*-seed2")):
        shutil.rmtree(model)
    mine = save(folder / "results/work/pools/mine.json", "{}")

    before = runs.state_of(folder)
    for flags in ([], ["--dry-run", "--yes"]):
        assert "That would free" in clean(folder, capsys, *flags)
        assert runs.state_of(folder) == before
    assert "Freed" in clean(folder, capsys, "--yes")
    assert list(folder.glob("results/work/**/*seed2*")) == []
    assert mine.exists()
    assert runs.would_run(folder, fewer) == {}
    assert wordaxes.load(folder / "results/models/SD-pooled8").evidence("a2", "a3").total > 0


@pytest.mark.parametrize("text_known", [True, False])
def test_only_parses_of_text_that_has_left_are_freed(local_run, tmp_path, capsys, text_known):
    folder = shutil.copytree(local_run, tmp_path / "copy")
    (parser,) = folder.glob("results/parses/*")
    shutil.copytree(parser, parser.with_name("another-parser"))
    save(parser / "00000000-1-0000000000000000.parquet", "Named like a parse, but the user's")
    kept = set(folder.glob("results/parses/*/*"))
    gone = shutil.copy(next(TESTS.glob("stored/parses-1/*/*")), parser)
    if not text_known:
        (folder / "results/work/text/split.json").unlink()
    clean(folder, capsys, "--yes")
    left = set(map(str, set(folder.glob("results/parses/*/*")) - kept))
    assert left == (set() if text_known else {gone})
    assert raw_projects.parses(local_run).items() <= raw_projects.parses(folder).items()


def test_a_folder_that_is_no_project(here, capsys):
    assert main(["clean"]) == 1
    assert "has no results" in capsys.readouterr().err
    assert list(here.iterdir()) == []


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_on_a_disk_that_takes_no_more(copied, capsys, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", refuse)
    assert clean(copied.folder, capsys, "--yes") == "There is nothing to free.\n"
    out = str(copied.folder / "a.csv")
    assert main(["documents", "--directory", str(copied.folder), "--out", out]) == 1
    assert f"{os.strerror(code)}: {out!r}\nCheck the disk's free space" in capsys.readouterr().err
