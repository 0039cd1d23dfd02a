# Fit vectors to rated pairs by a scale for each dimension.

from wordaxes.workflow.jobs.resources import of_adapting

SCALES = WORK + "/adapt/{adapted}/{method}/{first}-{last}.npz"
SWEEP = WORK + "/adapt/{adapted}/sweeps/{setting}.tsv"
ADAPTATION_TABLES = {
    name: "results/adapt/{adapted}/" + name + ".tsv"
    for name in ("runs", "means", "tests", "scales", "sweeps")
}


wildcard_constraints:
    adapted=one_of(adapting.sources),
    method=one_of(adapting.methods),
    setting=one_of(adapting.swept),
    first=COUNT,
    last=COUNT,


def source_of(wildcards):
    """If this run makes it."""
    return adapting.inputs.get(wildcards.adapted, [])


def on_pairs(wildcards, runs=0):
    return of_adapting(plan, adapting.pairs, adapting.sources[wildcards.adapted], runs)


def reading_vectors(wildcards):
    megabytes, minutes = on_pairs(wildcards, runs=25)
    return megabytes + 1000, minutes + 20


rule gather_training:
    """Take the training pairs' vectors, which are all that a search sees."""
    input:
        source_of,
        distrusting,
    output:
        training=WORK + "/adapt/{adapted}/training.npz",
    log:
        "logs/gather_training/{adapted}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(reading_vectors),
    params:
        **step(
            "evaluation.adaptation.gather:gather_training",
            lambda w: adapting.gathering(w.adapted),
            watches=lambda w: adapting.users_files(w.adapted),
        ),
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
        **step(
            "evaluation.adaptation.runs:run_batch",
            lambda w: adapting.batch(w.method, w.first, w.last),
        ),
    shell:
        CALL


rule sweep_setting:
    """Try a setting's values by cross-validation on the training pairs."""
    input:
        training=rules.gather_training.output.training,
    output:
        sweeps=SWEEP,
    log:
        "logs/sweep_setting/{adapted}/{setting}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(lambda w: on_pairs(w, runs=adapting.runs_in_sweep(w.setting))),
    params:
        **step("evaluation.adaptation.runs:sweep_setting", lambda w: adapting.sweep(w.setting)),
    shell:
        CALL


rule judge_scales:
    """Score every run on the test pairs and the benchmarks, and test the methods' differences."""
    input:
        source_of,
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
        **step(
            "evaluation.adaptation.judge:judge_runs",
            lambda w: adapting.judging(w.adapted),
            reads={"benchmarks": adapting.benchmarks},
            watches=lambda w: adapting.users_files(w.adapted)
            + adapting.test
            + [benchmark.file for benchmark in adapting.benchmarks],
        ),
    shell:
        CALL


rule write_adaptation:
    """Write the tables, the verdict on the paper's claims, and its box plot."""
    input:
        **ADAPTATION_TABLES,
    output:
        tables="results/adapt/{adapted}/tables.md",
        plot="results/adapt/{adapted}/boxplot.svg",
        section=WORK + "/sections/adapt/{adapted}.json",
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
        **step("presentation.reports.adaptation:write_adaptation", lambda w: {"name": w.adapted}),
    shell:
        CALL


SECTIONS += expand(rules.write_adaptation.output.section, adapted=list(adapting.sources))

if adapting.alone:

    rule write_report:
        """Put the adaptations in one page."""
        input:
            sections=SECTIONS,
        output:
            page="results/report.html",
        log:
            "logs/write_report.log",
        conda:
            environment("core")
        threads: 1
        resources:
            **growing(lambda w: (600, 0)),
        params:
            **step("presentation.reports.page:write_page"),
        shell:
            CALL
