# The pages to read.

EXAMPLES = [paths.of_model(paths.MODEL, name) for name in experiment.models[:1]]


rule write_explorer:
    """Put a model in one page, which can be mailed."""
    input:
        listing(paths.MODEL),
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
        **step("exports.explorer:explorer_page", reads=lambda w: {"model": paths.MODEL.format(**w)}),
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
            "reports.summary:write_summary",
            {"matrices": experiment.matrices, "built": list(map(str, experiment.built))},
            reads={"examples": EXAMPLES},
        ),
    shell:
        CALL


rule write_report:
    """Put the whole run in one page."""
    input:
        list(map(listing, EXAMPLES)),
        corpus=rules.report_corpus.output.report,
        scores=SCORES,
        differences=DIFFERENCES,
        readability=rules.measure_readability.output.readability,
        sections=SECTIONS,
    output:
        page="results/report.html",
    log:
        "logs/write_report.log",
    # A model's adaptation would stand between two jobs of one group.
    group:
        None if adapting.sources else "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_matrix),
    params:
        **step("reports.page:write_report", reads={"examples": EXAMPLES}),
    shell:
        CALL


WANTED += rules.write_summary.output
WANTED += [
    paths.of_model(paths.EXPLORER, name, scope)
    for scope in experiment.scopes
    for name in experiment.models
]
