# From counts to models and their scores, for every kind of axes.

BLOCK_POOLED = TEMP + "/{scope}members/{matrix}-{axes}/{block}.npz"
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
        **step("vectors.kinds.steps:pool_words", reads=lambda w: {"model": recipe_of(w, "pools")}),
    shell:
        CALL


rule count_members:
    """Count a block of the targets with the members, and sum those by axis."""
    input:
        listed_index,
        unpack(subset_of),
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        sums=temp(BLOCK_POOLED),
    log:
        "logs/count_members/{scope}{matrix}-{axes}/{block}.log",
    wildcard_constraints:
        axes=any_of(kind for kind in KINDS if not kind.shares),
    group:
        "members"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting_members),
    params:
        **step("vectors.counting.pool:count_pooled", counting, reads=index_of),
    shell:
        CALL


def sharing(wildcards):
    return counting(wildcards) | {"has_background": experiment.has_background(name_of(wildcards))}


rule share_counts:
    """The same, for a kind that shares each count out among a member's axes."""
    input:
        listed_index,
        teacher=lambda w: recipe_of(w).files["teacher"],
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        sums=temp(BLOCK_POOLED.replace("{scope}", "")),
    log:
        "logs/share_counts/{matrix}-{axes}/{block}.log",
    wildcard_constraints:
        axes=any_of(kind for kind in KINDS if kind.shares),
    group:
        "members"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting_members),
    params:
        **step(
            "vectors.counting.share:count_shared",
            sharing,
            reads=lambda w: index_of(w) | {"earlier": recipe_of(w).earlier},
        ),
    shell:
        CALL


rule share_subset:
    """Share a subset's counts out as those of the whole corpus were."""
    input:
        listed_index,
        unpack(subset_of),
        liking=paths.LIKING,
        targets=paths.TARGETS,
        pools=paths.POOLS,
    output:
        sums=temp(BLOCK_POOLED),
    log:
        "logs/share_subset/{scope}{matrix}-{axes}/{block}.log",
    wildcard_constraints:
        axes=any_of(kind for kind in KINDS if kind.shares),
        scope=f"subsets/(?:{one_of(plan.corpus.subsets)})/",
    group:
        "shares"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting_members),
    params:
        **step("vectors.counting.share:count_shared_in_subset", counting, reads=index_of),
    shell:
        CALL


rule pool_counts:
    """Stack the blocks of those sums."""
    input:
        blocks=of_each_block(BLOCK_POOLED, corpus.blocks()),
    output:
        by_axis=paths.POOL_COUNTS,
        top_members=paths.TOP_MEMBERS,
    log:
        "logs/pool_counts/{scope}{matrix}-{axes}.log",
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.pooling),
    params:
        **step("vectors.counting.sums:join_pooled"),
    shell:
        CALL


rule learn_liking:
    """Stack how well each word likes each axis, for the subsets and the model."""
    input:
        blocks=of_each_block(BLOCK_POOLED, corpus.blocks(), scope=""),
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
        **step("vectors.counting.sums:join_liking"),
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
        **growing(estimates.on_model),
    params:
        **step(
            "vectors.kinds.steps:choose_axes",
            reads=lambda w: {"model": recipe_of(w, "learned")},
        ),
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
        stored=listing(paths.MODEL),
    log:
        "logs/build_model/{scope}{matrix}-{axes}.log",
    # The user can ask questions as soon as it is there. Snakemake passes this on to what it needs.
    priority: 1
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_model),
    params:
        **step(
            "vectors.models.build:build_model",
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
            watches=[benchmark.file for benchmark in experiment.benchmarks],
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
