# From a corpus to word vectors whose every dimension is a word. See README.md.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/adaptation.smk"


if not adapting.alone:

    include: "workflow/rules/experiment.smk"
    include: "workflow/rules/parsing.smk"
    include: "workflow/rules/corpus.smk"
    include: "workflow/rules/counting.smk"
    include: "workflow/rules/index.smk"
    include: "workflow/rules/teachers.smk"
    include: "workflow/rules/selection.smk"
    include: "workflow/rules/learning.smk"
    include: "workflow/rules/results.smk"
    include: "workflow/rules/pages.smk"
    include: "workflow/rules/subsets.smk"


def of_corpus(wildcards):
    if adapting.alone:
        return []
    return [
        *rules.check_corpus.output,
        *PAPER_TABLES,
        *rules.write_summary.output,
        *expand(rules.list_chosen.output, threshold=experiment.thresholds),
        *expand(
            ["{folder}/models/{model}", "{folder}/explorers/{model}.html"],
            folder=["results", *expand(SUBSET, subset=config["corpus"]["subsets"])],
            model=experiment.models,
        ),
    ]


rule all:
    """The whole experiment: the report, the tables, the chosen words, and the models."""
    default_target: True
    input:
        of_corpus,
        rules.write_report.output,
