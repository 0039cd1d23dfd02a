# Plan the corpus's jobs, and name the files that many of their rules share.

from wordaxes.pipeline.experiment import Experiment
from wordaxes.pipeline.needs import Needs
from wordaxes.pipeline.paths import VOTES, matrix_file, matrix_files, search_results

with exit_on_bad_input(), settings.locating():
    experiment = Experiment(settings, workflow.is_main_process, CONDA)
plan = experiment.plan
needs = Needs(config, plan)

TARGETS = "results/vocabulary/targets.tsv"
CONTEXTS = "results/vocabulary/contexts.tsv"
OWN_AXES = "results/vocabulary/own-axes.json"
SUMMARY = "results/corpus/summary.json"
TEACHER = f"results/teachers/{experiment.teacher}.bin"


def shards_of_share(wildcards):
    return experiment.shards(wildcards.share)
