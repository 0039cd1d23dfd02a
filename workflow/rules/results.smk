# What a run is for: models, scores and tables.

from wordaxes.pipeline.checks import without_files

SCORES = "results/tables/scores.tsv"
DIFFERENCES = "results/tables/differences.tsv"
READABILITY = "results/tables/readability.tsv"
PAPER_TABLES = ["results/tables/paper.md"] * experiment.paper
SCORED = {"models": list(experiment.scored_by_file().values()), "teachers": experiment.teachers()}
SCORED_FILES = search_results(experiment.scored()) | {
    "ppmi": list(experiment.scored_by_file()),
    "targets": TARGETS,
    "contexts": CONTEXTS,
    "own": OWN_AXES,
    "vectors": expand("results/teachers/{teacher}.bin", teacher=experiment.teachers()),
}


def model_name(wildcards):
    return f"{wildcards.matrix}-{wildcards.axes}"


def model_inputs(wildcards, folder="results"):
    model = model_name(wildcards)
    return {
        **search_results([model]),
        **matrix_files(model, folder),
        "own": OWN_AXES,
        "contexts": CONTEXTS,
        "summary": SUMMARY,
        "manifest": rules.join_index.output.manifest,
        "forms": rules.join_index.output.forms,
    }


rule build_model:
    """Write a folder with a matrix's chosen columns, which stands alone."""
    input:
        unpack(model_inputs),
        targets=TARGETS,
    output:
        model=directory("results/models/{matrix}-{axes}"),
    log:
        "logs/build_model/{matrix}-{axes}.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_pools),
    params:
        **step("models.build:build_model", lambda w: experiment.building(model_name(w))),
    shell:
        CALL


rule score_models:
    """Score every set of axes, its baselines and the teachers on the benchmarks."""
    input:
        **SCORED_FILES,
        pair_files=lambda w: [benchmark["file"] for benchmark in experiment.benchmarks],
    output:
        scores=SCORES,
        differences=DIFFERENCES,
    log:
        "logs/score_models.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_matrix),
    params:
        **step(
            "evaluation.score:score_models",
            SCORED | {"benchmarks": without_files(experiment.benchmarks)},
        ),
    shell:
        CALL


rule measure_readability:
    """Measure word intrusion, the fit of names, and how far the seeds agree."""
    input:
        **SCORED_FILES,
    output:
        readability=READABILITY,
    log:
        "logs/measure_readability.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.measuring),
    params:
        **step("evaluation.readability:measure_readability", SCORED),
    shell:
        CALL


rule write_tables:
    """Write the paper's tables, with its figures beside ours."""
    input:
        scores=SCORES,
        differences=DIFFERENCES,
        summary=SUMMARY,
        votes=VOTES,
        vectors=TEACHER,
        ballots=BALLOTS,
    output:
        tables="results/tables/paper.md",
    log:
        "logs/write_tables.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.little),
    params:
        **step(
            "reports.paper:write_tables",
            {
                "teacher": experiment.teacher,
                "thresholds": experiment.thresholds,
                "models": experiment.built(),
            },
        ),
    shell:
        CALL


rule write_summary:
    """Write a screenful: the main scores, and some words of the first model."""
    input:
        scores=SCORES,
        corpus=SUMMARY,
        folders=expand("results/models/{model}", model=experiment.models[:1]),
    output:
        summary="results/summary.txt",
    log:
        "logs/write_summary.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_matrix),
    params:
        **step(
            "reports.summary:write_summary",
            {"matrices": experiment.matrices, "models": experiment.built()},
        ),
    shell:
        CALL
