# The pages to read.

from wordaxes.portable import relative
from wordaxes.workflow.jobs.record import digest_of

RECORDED = [*filter(os.path.isfile, corpus.files), *experiment.metadata.table]
EXAMPLES = [paths.model_folder(name) for name in experiment.models[:1]]
EVERY = [(name, scope) for scope in experiment.scopes for name in experiment.models]
MODELS = [paths.model_folder(*each) for each in EVERY]
EXPLORERS = [paths.of_model(paths.EXPLORER, *each) for each in EVERY]
STUDIES = {name: paths.STUDY.format(study=name) for name in experiment.studies}
BUILT = list(map(str, experiment.built))
LINKED = {
    "built": BUILT,
    "architectures": experiment.architectures(),
    "explorers": [relative(each, "results") for each in EXPLORERS],
    "studies": {
        name: {
            "asks": str(experiment.studies[name].question),
            "model": experiment.studies[name].model,
        }
        | {"address": relative(f"{at}/study.html", "results")}
        for name, at in STUDIES.items()
    },
}


# Neither this nor a study lists the shards, which the index stands for. With a job that awaits the
# checkpoint among the report's inputs, Snakemake at times fails to start their group.
rule write_explorer:
    """Put a model in one page, which can be mailed."""
    input:
        listing(paths.MODEL),
        rules.join_index.output.manifest,
        paths.SHARING,
    output:
        page=paths.EXPLORER,
    log:
        "logs/write_explorer/{scope}{matrix}-{axes}.log",
    # It takes longer than the other pages together.
    priority: 1
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_pools),
    params:
        **step(
            "presentation.exports.explorer:explorer_page",
            reads=lambda w: {"stored": paths.MODEL.format(**w)},
        ),
    shell:
        CALL


rule write_summary:
    """Write a screenful: the main scores, and some words of the first model."""
    input:
        list(map(listing, EXAMPLES)),
        scores=SCORES,
        summary=paths.SUMMARY,
    output:
        report="results/summary.txt",
    log:
        "logs/write_summary.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_matrix),
    params:
        **step(
            "presentation.reports.summary:write_summary",
            {"built": BUILT},
            reads={"examples": EXAMPLES},
        ),
    shell:
        CALL


rule write_report:
    """Put the whole run in one page, which links to the others."""
    input:
        list(map(listing, [*MODELS, *STUDIES.values()])),
        EXPLORERS,
        summary=paths.SUMMARY,
        corpus=rules.report_corpus.output.report,
        repeats=rules.report_repeats.output.report,
        scores=SCORES,
        differences=DIFFERENCES,
        readability=rules.measure_readability.output.readability,
        sections=SECTIONS,
    output:
        page=paths.REPORT,
    log:
        "logs/write_report.log",
    # A model's adaptation would stand between two jobs of one group.
    group:
        None if adapting.sources else "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_pools),
    params:
        **step("presentation.reports.page:write_report", LINKED, reads={"examples": MODELS}),
    shell:
        CALL


rule record_run:
    """Note the plan and the files that the results are of, for the pages to compare."""
    input:
        paths.REPORT,
    output:
        record=paths.RECORD,
    log:
        "logs/record_run.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.little),
    params:
        **step(
            "workflow.jobs.record:record_run",
            {"plan": digest_of(plan), "files": RECORDED}
            | {"lacks_heads": corpus.survey.lacks_heads, "is_raw": bool(corpus.survey.raw)},
            watches=RECORDED,
        ),
    shell:
        CALL


WANTED += [paths.RECORD]
WANTED += rules.write_summary.output
WANTED += EXPLORERS
