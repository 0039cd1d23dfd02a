# From counts to models and their scores, for every kind of axes.

GROUP_CELLS = TEMP + "/{scope}members/{matrix}-{axes}/{shard_group}.npy"
SCORES, DIFFERENCES = "results/tables/scores.tsv", "results/tables/differences.tsv"
SCORED = list(map(experiment.recipe, experiment.scored()))
TEACHERS = {name: paths.TEACHER.format(teacher=name) for name in experiment.teachers}
JUDGED = {"models": SCORED, "teachers": TEACHERS}


def name_of(wildcards):
    return parse_axes(wildcards.axes, wildcards.get("matrix", ""))


def recipe_of(wildcards, before=""):
    return experiment.recipe(name_of(wildcards), wildcards.get("scope", ""), before)


rule pool_words:
    """Give each axis its members, for a kind that pools words."""
    input:
        lambda w: files_of(recipe_of(w, "pools")),
    output:
        pools=paths.POOLS,
    log:
        "logs/pool_words/{axes}.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.clustering),
    params:
        **step("kinds.materials:pool_words", reads=lambda w: {"model": recipe_of(w, "pools")}),
    shell:
        CALL


rule count_members:
    """Count co-occurrences with the members, in a group of shards."""
    input:
        listed_shards,
        unpack(subset_of),
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        cells=temp(GROUP_CELLS),
    log:
        "logs/count_members/{scope}{matrix}-{axes}/{shard_group}.log",
    group:
        "members"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting_members),
    params:
        **step("counting.pool:count_members", counting, reads=shards_of),
    shell:
        CALL


rule pool_counts:
    """Sum each axis's members, and note those that give most."""
    input:
        cells=of_each_group(GROUP_CELLS),
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        counts=paths.POOL_COUNTS,
        top_members=paths.TOP_MEMBERS,
    log:
        "logs/pool_counts/{scope}{matrix}-{axes}.log",
    wildcard_constraints:
        axes=any_of(kind for kind in KINDS if not kind.shares),
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.pooling),
    params:
        **step("counting.pool:pool_counts"),
    shell:
        CALL


def liking_from(wildcards):
    cells = (GROUP_CELLS.format(scope="", shard_group=g, **wildcards) for g in corpus.shard_groups)
    return {"cells": list(cells), "teacher": recipe_of(wildcards)["files"]["teacher"]}


rule learn_liking:
    """Find how well each word likes each axis, for a kind that shares counts out."""
    input:
        unpack(liking_from),
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        liking=paths.LIKING,
    log:
        "logs/learn_liking/{matrix}-{axes}.log",
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.pooling),
    params:
        **step("counting.share:learn_liking"),
    shell:
        CALL


rule share_counts:
    """Share each count with a member out among its axes, and note the members that give most."""
    input:
        cells=of_each_group(GROUP_CELLS),
        targets=paths.TARGETS,
        pools=paths.POOLS,
        liking=paths.LIKING,
    output:
        counts=paths.POOL_COUNTS,
        top_members=paths.TOP_MEMBERS,
    log:
        "logs/share_counts/{scope}{matrix}-{axes}.log",
    wildcard_constraints:
        axes=any_of(kind for kind in KINDS if kind.shares),
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.pooling),
    params:
        **step("counting.share:share_counts"),
    shell:
        CALL


rule learn_axes:
    """Choose and weight the axes, for a kind that is slow to do so."""
    input:
        lambda w: files_of(recipe_of(w, "learned")),
    output:
        learned=paths.LEARNED,
    log:
        "logs/learn_axes/{matrix}-{axes}.log",
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_pools),
    params:
        **step("kinds.materials:choose_axes", reads=lambda w: {"model": recipe_of(w, "learned")}),
    shell:
        CALL


rule build_model:
    """Write a folder with a matrix's chosen columns, which stands alone."""
    input:
        lambda w: files_of(recipe_of(w)),
        unpack(subset_of),
        summary=paths.SUMMARY,
        manifest=rules.join_index.output.manifest,
        forms=rules.join_index.output.forms,
    output:
        contents=listing(paths.MODEL),
    log:
        "logs/build_model/{scope}{matrix}-{axes}.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_pools),
    params:
        **step(
            "models.build:build_model",
            lambda w: experiment.building(name_of(w), w.scope),
            reads=lambda w: {"model": recipe_of(w)},
        ),
    shell:
        CALL


rule name_model:
    """Let a model's folder be asked for. It runs nothing, and so Snakemake deletes nothing."""
    input:
        listing(paths.MODEL),
        paths.DOCUMENTS,
        paths.SHARING,
    output:
        directory(paths.MODEL),
    localrule: True


rule score_models:
    """Score every set of axes, its baselines and the teachers on the benchmarks."""
    input:
        files_of(*SCORED),
        list(TEACHERS.values()),
        targets=paths.TARGETS,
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
        **growing(estimates.on_pools),
    params:
        **step(
            "evaluation.score:score_models",
            reads=JUDGED | {"benchmarks": experiment.benchmarks},
            watches=[benchmark["file"] for benchmark in experiment.benchmarks],
        ),
    shell:
        CALL


rule measure_readability:
    """Measure word intrusion, the fit of names, and how far the seeds agree."""
    input:
        files_of(*SCORED),
        list(TEACHERS.values()),
        targets=paths.TARGETS,
    output:
        readability="results/tables/readability.tsv",
    log:
        "logs/measure_readability.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.measuring),
    params:
        **step("evaluation.readability:measure_readability", reads=JUDGED),
    shell:
        CALL
