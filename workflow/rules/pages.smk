# The pages to read.

EXAMPLES = [paths.of_model(paths.MODEL, name) for name in experiment.models[:1]]
EVERY = [(name, scope) for scope in experiment.scopes for name in experiment.models]
MODELS = [paths.of_model(paths.MODEL, *each) for each in EVERY]
EXPLORERS = [paths.of_model(paths.EXPLORER, *each) for each in EVERY]
STUDIES = {name: paths.STUDY.format(study=name) for name in experiment.studies}
BUILT = list(map(str, experiment.built))
LINKED = {
    "built": BUILT,
    "architectures": experiment.architectures(),
    "explorers": [os.path.relpath(each, "results") for each in EXPLORERS],
    "studies": {
        name: experiment.studies[name] | {"address": os.path.relpath(f"{at}/study.html", "results")}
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


WANTED += rules.write_summary.output
WANTED += EXPLORERS
