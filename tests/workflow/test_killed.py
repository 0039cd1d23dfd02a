"""Runs that are killed, and started again with no flag."""

import os
import re
import signal
import time

import pytest

import raw_projects
import runs
from raw_projects import kill_during, start


def test_killed_during_parsing_counting_and_search(tmp_path, stanza_folder, local_run):
    changes = {"parser.model": str(stanza_folder), "corpus.shard_tokens": 100}
    folder = raw_projects.make(tmp_path, changes)
    kept = kill_during("parse_text", folder, os.killpg)
    assert 0 < len(raw_projects.parses(folder)) < 3
    # Here Snakemake alone dies, and its jobs live on.
    kept |= kill_during("count_shards", folder, os.kill)
    kept |= kill_during("select_contexts", folder, os.killpg)
    assert len(raw_projects.masks(folder)) < 4
    raw_projects.finish(folder)

    assert {"parse_text", "count_shards", "select_contexts"} <= {
        file.split("/")[1] for file in kept
    }
    assert {file: (folder / file).stat().st_mtime_ns for file in kept} == kept
    assert raw_projects.counts(folder) == pytest.approx(raw_projects.counts(local_run), 1e-12)
    assert raw_projects.masks(folder) == raw_projects.masks(local_run)


def test_a_live_run_is_not_taken_for_a_killed_one(tmp_path, stanza_folder):
    folder = raw_projects.make(tmp_path, {"parser.model": str(stanza_folder)})
    with start(folder) as first:
        assert any("rule parse_text" in line for line in first.stdout)
        os.killpg(first.pid, signal.SIGSTOP)
        try:
            (folder / "text/0.txt").unlink()
            before = runs.state_of(folder)
            assert "Another run is at work" in start(folder).communicate()[0]
            assert runs.state_of(folder) == before
        finally:
            os.killpg(first.pid, signal.SIGKILL)


def test_ctrl_c_says_that_the_run_was_stopped(tmp_path, stanza_folder):
    with start(raw_projects.make(tmp_path, {"parser.model": str(stanza_folder)}), ()) as run:
        next(line for line in run.stdout if "Splitting the text: done" in line)
        time.sleep(1)
        os.killpg(run.pid, signal.SIGINT)
        said = run.stdout.read()
    assert run.returncode == 130
    assert "The run was stopped" in said
    assert not re.search("memory|Traceback|Error", said)
