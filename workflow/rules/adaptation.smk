# Fit vectors to rated pairs by a scale for each dimension.

from wordaxes.pipeline.needs import of_adapting

SCALES = "results/adapt/{adapted}/work/{method}/{first}-{last}.npz"
SWEEP = "results/adapt/{adapted}/work/sweeps/{setting}.tsv"
ADAPTATION_TABLES = {
    name: "results/adapt/{adapted}/" + name + ".tsv"
    for name in ("runs", "means", "tests", "scales", "sweeps")
}


wildcard_constraints:
    adapted=one_of(adapting.sources),
    method=one_of(adapting.methods),
    setting=one_of(adapting.swept),
    first=names.COUNT,
    last=names.COUNT,


def source_of(wildcards):
    return adapting.sources[wildcards.adapted]


def on_pairs(wildcards, runs=0):
    return of_adapting(config, adapting.pairs, source_of(wildcards), runs)


def reading_vectors(wildcards):
    megabytes, minutes = on_pairs(wildcards, runs=25)
    return megabytes + 1000, minutes + 20


rule gather_training:
    """Take the training pairs' vectors, which are all that a search sees."""
    input:
        source=source_of,
        train=adapting.train or [],
    output:
        training="results/adapt/{adapted}/work/training.npz",
    log:
        "logs/gather_training/{adapted}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(reading_vectors),
    params:
        **step("adaptation.gather:gather_training", {"split": adapting.split}),
    shell:
        CALL


rule adapt_scales:
    """Run one method with each seed of a batch."""
    input:
        training=rules.gather_training.output.training,
    output:
        batch=SCALES,
    log:
        "logs/adapt_scales/{adapted}/{method}/{first}-{last}.log",
    group:
        "scales"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(lambda w: on_pairs(w, runs=int(w.last) - int(w.first) + 1)),
    params:
        **step("adaptation.runs:run_batch", lambda w: adapting.batch(w.method, w.first, w.last)),
    shell:
        CALL


rule sweep_setting:
    """Try a setting's values by cross-validation on the training pairs."""
    input:
        training=rules.gather_training.output.training,
    output:
        sweep=SWEEP,
    log:
        "logs/sweep_setting/{adapted}/{setting}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(lambda w: on_pairs(w, runs=adapting.runs_in_sweep(w.setting))),
    params:
        **step("adaptation.runs:sweep_setting", lambda w: adapting.sweep(w.setting)),
    shell:
        CALL


rule judge_scales:
    """Score every run on the test pairs and the benchmarks, and test the methods' differences."""
    input:
        source=source_of,
        train=adapting.train or [],
        test=adapting.test,
        pair_files=lambda w: [benchmark["file"] for benchmark in adapting.benchmarks],
        batches=adapting.batches(SCALES),
        swept=expand(SWEEP, setting=adapting.swept, allow_missing=True),
    output:
        **ADAPTATION_TABLES,
    log:
        "logs/judge_scales/{adapted}.log",
    group:
        "adapted"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(reading_vectors),
    params:
        **step("adaptation.judge:judge_runs", adapting.judging()),
    shell:
        CALL


rule write_adaptation:
    """Write the tables, the verdict on the paper's claims, and its box plot."""
    input:
        **ADAPTATION_TABLES,
    output:
        tables="results/adapt/{adapted}/tables.md",
        plot="results/adapt/{adapted}/boxplot.svg",
    log:
        "logs/write_adaptation/{adapted}.log",
    group:
        "adapted"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(on_pairs),
    params:
        **step("reports.adaptation:write_adaptation", lambda w: {"name": w.adapted}),
    shell:
        CALL


# The report's inputs.
ADAPTATIONS = {
    "adaptations": expand(rules.write_adaptation.output.tables, adapted=list(adapting.sources)),
    "box_plots": expand(rules.write_adaptation.output.plot, adapted=list(adapting.sources)),
}

if adapting.alone:

    rule write_report:
        """Put the adaptations in one page."""
        input:
            **ADAPTATIONS,
        output:
            report="results/report.html",
        log:
            "logs/write_report.log",
        conda:
            environment("core")
        threads: 1
        resources:
            **growing(lambda w: (600, 0)),
        params:
            **step("reports.page:write_page"),
        shell:
            CALL
