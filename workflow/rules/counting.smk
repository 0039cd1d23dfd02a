# From token shards to the SD and DD matrices, and to the index that finds their sentences again.

GROUP_COUNTS = TEMP + "/{scope}counts/{matrix}/{shard_group}.npz"
PPMI = "results/{scope}matrices/{matrix}.ppmi.npz"


def subset_of(wildcards):
    name = wildcards.scope.removeprefix("subsets/").removesuffix("/")
    return {"subset": paths.SUBSET.format(subset=name)} if name else {}


def counting(wildcards):
    return experiment.wording | experiment.counting(wildcards.matrix)


rule count_shards:
    """Count co-occurrences in a group of shards."""
    input:
        listed_shards,
        unpack(subset_of),
        targets=paths.TARGETS,
        contexts=paths.CONTEXTS,
    output:
        part=temp(GROUP_COUNTS),
    log:
        "logs/count_shards/{scope}{matrix}/{shard_group}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting),
    params:
        **step("counting.count:count_shards", counting, reads=shards_of),
    shell:
        CALL


rule merge_counts:
    """Sum the parts into one matrix."""
    input:
        parts=of_each_group(GROUP_COUNTS),
    output:
        counts=paths.COUNTS,
    log:
        "logs/merge_counts/{scope}{matrix}.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.merging),
    params:
        **step("counting.merge:merge_counts"),
    shell:
        CALL


rule weight_counts:
    """Turn co-occurrence counts into PPMI."""
    input:
        counts=paths.COUNTS,
    output:
        ppmi=PPMI,
    log:
        "logs/weight_counts/{scope}{matrix}.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.on_matrix),
    params:
        **step("weighting.ppmi:positive_pmi", config["weighting"]),
    shell:
        CALL


rule index_shards:
    """List where each target stands in a group of shards."""
    input:
        listed_shards,
        targets=paths.TARGETS,
    output:
        postings=listing(paths.POSTINGS),
    log:
        "logs/index_shards/{shard_group}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting),
    params:
        **step("indexing.build:index_shards", experiment.wording, reads=shards_of),
    shell:
        CALL


rule join_index:
    """List the parts of the index, and the forms that each target takes."""
    input:
        of_each_group(listing(paths.POSTINGS)),
        targets=paths.TARGETS,
    output:
        manifest=paths.INDEX,
        forms="results/index/forms.json",
    log:
        "logs/join_index.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.summing),
    params:
        **step(
            "indexing.build:join_index",
            lambda w: {
                "folders": of_each_group(paths.POSTINGS)(w),
                "wording": experiment.wording,
                "home": "results",
            },
        ),
    shell:
        CALL


WANTED += expand([paths.COUNTS, PPMI], scope="", matrix=experiment.matrices)
