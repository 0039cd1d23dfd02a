# Check the settings before any job starts, and end a run on its errors or warnings.

import os
import re

from wordaxes.pipeline.config import Settings
from wordaxes.pipeline.experiment import DEMO_BATCHES, VOTES, Experiment, search_results
from wordaxes.pipeline.logs import RunLogs, exit_on_bad_input
from wordaxes.pipeline.step import CALL, step
from wordaxes.selection import names

with exit_on_bad_input():
    settings = Settings(workflow.basedir, config, workflow.overwrite_configfiles)
config = settings.config

if config["workdir"]:

    workdir: os.path.expanduser(config["workdir"])


with exit_on_bad_input(), settings.locating():
    experiment = Experiment(config)

TARGETS = "results/vocabulary/targets.tsv"
CONTEXTS = "results/vocabulary/contexts.tsv"
SUMMARY = "results/corpus/summary.json"
TEACHER = f"results/teachers/{experiment.teacher}.bin"
SHARD_MB = config["corpus"]["shard_tokens"] // 6_000
run_logs = RunLogs()


def one_of(choices):
    return "|".join(map(re.escape, choices)) or "(?!)"


def megabytes(files):
    return sum(map(os.path.getsize, files)) / 1e6


def memory(base, per_input_mb):
    return lambda wildcards, input: int(base + per_input_mb * megabytes(input))


wildcard_constraints:
    matrix="SD|DD",
    batch=r"[\w-]+",
    part=r"\d+",
    size=names.COUNT,
    threshold=names.COUNT,
    objective=one_of(names.OBJECTIVES),
    seed=names.SEED,
    axes=names.AXES,


onsuccess:
    run_logs.show("WARNING")


onerror:
    run_logs.show("WARNING")
    run_logs.show("ERROR")
