# Check the settings before any job starts, and end a run on its errors or warnings.

import os
import re
import sys
from functools import cache, partial

from snakemake.io import IOFile
from snakemake.settings.types import DeploymentMethod

from wordaxes.vectors.kinds.kind import COUNT
from wordaxes.vectors.kinds.table import KINDS, MATRICES, any_of, parse_axes, parse_model
from wordaxes.workflow.jobs import messages, paths
from wordaxes.workflow.jobs.planning import PlannedRun
from wordaxes.workflow.jobs.recipes import files_of
from wordaxes.workflow.jobs.lock import claim_folder
from wordaxes.workflow.jobs.paths import WORK, TEMP, listing
from wordaxes.workflow.jobs.receipts import untrusted
from wordaxes.workflow.jobs.resources import GROUP_MB, Estimates, growing
from wordaxes.workflow.jobs.step import CALL, make_step
from wordaxes.workflow.jobs.receipts import remove_superseded
from wordaxes.workflow.settings.config import Settings

CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
SUBMITTING = workflow.is_main_process
step = partial(make_step, "python" if CONDA else sys.executable, workflow)
# The rule files add to these: what a run makes by default, and the sections of its report.
WANTED, SECTIONS = [], []
# A lock holds for as long as it is kept.
HELD = []


def await_split():
    # A node's job was submitted after it.
    if SUBMITTING:
        checkpoints.split_text.get()


if SUBMITTING:
    messages.log_to_terminal()

with messages.exit_on_bad_input():
    settings = Settings(config, workflow.overwrite_configfiles)

if settings.config["workdir"]:

    workdir: os.path.expanduser(settings.config["workdir"])


with messages.exit_on_bad_input():
    planned = PlannedRun(settings, SUBMITTING, await_split)
plan, corpus = planned.plan, planned.corpus
adapting, experiment = planned.adapting, planned.experiment
if experiment:
    estimates = Estimates(plan, corpus)


def one_of(choices):
    return "|".join(map(re.escape, choices)) or "(?!)"


# The batches of parsed files. Snakemake scans a list of them again for each job.
PARSED = one_of(corpus.parsed) if experiment and corpus.survey.raw else r"[\w-]+"


def environment(name):
    return os.path.join(workflow.basedir, "envs", f"{name}.yaml")


@cache
def force_untrusted():
    if SUBMITTING:
        recorded = lambda file: workflow.persistence.metadata(IOFile(file))
        workflow.dag.forcefiles.update(untrusted(recorded))
        with messages.exit_on_bad_input():
            workflow.dag.forcefiles.update(experiment.kept.outdated_pools() if experiment else ())


def distrusting(wildcards):
    """No files. It is an input of each rule that has no other, and so is called in every run."""
    force_untrusted()
    return []


def shards_of(wildcards):
    """Those of a job's group, or all."""
    return {"shards": corpus.spans(wildcards.get("shard_group"))}


def listed_shards(wildcards):
    return list(map(listing, corpus.spans(wildcards.get("shard_group"))))


def of_each_group(pattern):
    return lambda wildcards: [
        pattern.format(shard_group=each, **wildcards) for each in corpus.shard_groups
    ]


def listed_index(wildcards):
    return of_each_group(listing(paths.POSTINGS))(wildcards)


def index_of(wildcards):
    return {"index": of_each_group(paths.POSTINGS)(wildcards)}


def block_of(wildcards):
    return {"block": [int(each) for each in wildcards.block.split("-of-")]}


def of_each_block(pattern, count, **fixed):
    names = [f"{number}-of-{count}" for number in range(count)]
    return lambda w: [pattern.format(block=name, **fixed, **w) for name in names]


resource_scopes:
    group_room="local",


if SUBMITTING and not workflow.local_exec:
    workflow.register_resource("group_room", GROUP_MB)


wildcard_constraints:
    block=r"\d+-of-\d+",
    matrix=one_of(MATRICES),
    axes=any_of(KINDS),
    batch=r"[\w-]+",
    shard_group=r"[\w-]+",
    subset=one_of(plan.corpus.subsets),
    scope=f"(?:subsets/(?:{one_of(plan.corpus.subsets)})/)?",


onstart:
    with messages.exit_on_bad_input():
        HELD.append(claim_folder())
        messages.forget_reports()
        if experiment:
            corpus.tell_nodes()
            rules_due = {job.rule.name for job in workflow.dag.needrun_jobs()}
            messages.warn_of_new_axes(experiment.at_stake(), rules_due)
            experiment.kept.keep_if_in_use()
            experiment.kept.warn_of_other_settings()


onsuccess:
    with messages.exit_on_bad_input():
        remove_superseded([file for job in workflow.dag.jobs for file in job.output])
        if experiment:
            experiment.kept.keep_if_in_use()
    messages.show_messages("WARNING")


onerror:
    messages.show_messages("WARNING")
    messages.show_messages("ERROR")
