"""The shipped profile, on a real SLURM."""

import json
import os
import re
import shutil

import pytest

import wordaxes
from wordaxes.workflow.jobs.resources import GROUP_MB

import raw_projects
from corpora import TESTS

pytestmark = pytest.mark.skipif(
    not shutil.which("slurmctld") or os.geteuid() != 0,
    reason="tests/slurm.sh needs root and Debian's SLURM packages",
)
# The test cluster keeps no accounts for sacct to read, and is polled more often than a shared one.
SUBMIT = [
    *(TESTS / "slurm.sh", raw_projects.WORDAXES, "run", "--profile", "profiles/slurm"),
    *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "1"),
    *("--seconds-between-status-checks", "1", "--default-resources", "slurm_partition=test"),
    "--verbose",
]


def test_a_cluster_gives_the_counts_and_masks_of_a_local_run(tmp_path, stanza_folder, local_run):
    changes = {"parser.model": str(stanza_folder), "corpus.subsets": {"one": {"files": "1.*"}}}
    changes |= {"models": ["SD-vote2", "SD-themes"]}
    changes |= {"studies": {"lines": {"query": "concordance", "word": "gata"}}}
    folder = raw_projects.make(tmp_path / "my projéct", changes)
    listing = tmp_path / "jobs.txt"
    output = raw_projects.finish(
        folder, command=SUBMIT, environment={"SLURM_JOB_LIST": str(listing)}
    )
    assert raw_projects.counts(folder) == raw_projects.counts(local_run)
    assert raw_projects.masks(folder) == raw_projects.masks(local_run) != {}

    assert len(wordaxes.load(folder / "results/subsets/one/models/SD-vote2").documents) == 1

    jobs = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in listing.read_text().splitlines()]
    assert {job["JobState"] for job in jobs} == {"COMPLETED"}
    assert all(int(job["TimeLimit"]) < 120 and ",mem=" in job["Tres"] for job in jobs)
    assert "gata" in (folder / "results/studies/lines/table.csv").read_text()
    asked = [re.search(r"mem=([\d.]+)([MG])", job["Tres"]) for job in jobs]
    assert max(float(n[1]) * (1024 if n[2] == "G" else 1) for n in asked) <= GROUP_MB
    declared = dict(re.findall(r"(?s)\n +log: (\S+).*?\bmem_mb=(\d+)", output))
    for log in folder.glob("logs/**/*.log"):
        used = re.search(r"with (\d+) MB", log.read_text())[1]
        assert int(used) < int(declared[str(log.relative_to(folder))]), log
    # Each chunk is parsed by a job of its own, and the small jobs share submissions.
    assert len(re.findall(r"submitted .*/rule_parse_text/", output)) == 3
    assert 2 * len(jobs) < len(list(folder.glob("logs/**/*.log")))


def test_a_cluster_tags_by_a_sample(tmp_path, stanza_folder):
    changes = {"parser.model": str(stanza_folder), "corpus.shard_tokens": 100_000}
    folder = raw_projects.make(tmp_path, raw_projects.QUICK | changes)
    output = raw_projects.finish(folder, "--", "results/corpus/summary.json", command=SUBMIT)
    assert re.search(r"submitted .*/rule_tag_text/", output)
    summary = json.loads((folder / "results/corpus/summary.json").read_text())
    assert (summary["documents"], "quick" in summary["origins"][0]) == (8, True)
