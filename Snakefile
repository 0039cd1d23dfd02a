# From a corpus to word vectors whose every dimension is a word. See README.md.

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"
include: "workflow/rules/adaptation.smk"


if not adapting.alone:

    include: "workflow/rules/parsing.smk"
    include: "workflow/rules/teaching.smk"
    include: "workflow/rules/corpus.smk"
    include: "workflow/rules/repeats.smk"
    include: "workflow/rules/counting.smk"
    include: "workflow/rules/teachers.smk"
    include: "workflow/rules/models.smk"
    include: "workflow/rules/paper.smk"
    include: "workflow/rules/studies.smk"
    include: "workflow/rules/pages.smk"


rule all:
    """The whole experiment: the report, the tables, the chosen words, and the models."""
    default_target: True
    input:
        WANTED,
        rules.write_report.output,
