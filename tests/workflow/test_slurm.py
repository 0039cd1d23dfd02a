"""The shipped profile, on a real SLURM."""

import os
import re
import shutil

import pytest

import wordaxes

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
    assert all(int(job["TimeLimit"]) < 60 and ",mem=" in job["Tres"] for job in jobs)
    # Each chunk is parsed by a job of its own, and the small jobs share submissions.
    assert len(re.findall(r"submitted .*/rule_parse_text/", output)) == 3
    assert 2 * len(jobs) < len(list(folder.glob("logs/**/*.log")))
