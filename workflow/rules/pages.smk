# The pages to read in a browser.


rule write_explorer:
    """Put a model in one page, which can be mailed."""
    input:
        model="results/models/{matrix}-{axes}",
    output:
        page="results/explorers/{matrix}-{axes}.html",
    log:
        "logs/write_explorer/{matrix}-{axes}.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_pools),
    params:
        **step("exports.explorer:write_explorer"),
    shell:
        CALL


rule write_report:
    """Put the whole run in one page."""
    input:
        **ADAPTATIONS,
        corpus=rules.report_corpus.output.report,
        tables=PAPER_TABLES,
        scores=SCORES,
        differences=DIFFERENCES,
        readability=READABILITY,
        votes=[VOTES] * experiment.paper,
        ballots=BALLOTS * experiment.paper,
        folders=expand("results/models/{model}", model=experiment.models[:1]),
    output:
        report="results/report.html",
    log:
        "logs/write_report.log",
    # A model's adaptation would stand between two jobs of one group.
    group:
        None if adapting.sources else "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_matrix),
    params:
        **step("reports.page:write_report"),
    shell:
        CALL
