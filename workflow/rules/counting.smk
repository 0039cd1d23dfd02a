# From token shards to the index, and from that to the SD and DD matrices.

BLOCK_COUNTS = TEMP + "/{scope}counts/{matrix}/{block}.npz"
# Each job goes through the whole index, and two matrices keep as many cores busy with half the jobs.
BLOCKS = -(-corpus.blocks() // len(plan.counting.matrices))
PPMI = "results/{scope}matrices/{matrix}.ppmi.npz"


def subset_of(wildcards):
    name = wildcards.scope.removeprefix("subsets/").removesuffix("/")
    return {"subset": paths.SUBSET.format(subset=name)} if name else {}


def counting(wildcards):
    return block_of(wildcards) | {"near": experiment.nearness(wildcards.matrix)}


rule count_shards:
    """Count the co-occurrences of a block of the targets."""
    input:
        listed_index,
        unpack(subset_of),
        targets=paths.TARGETS,
        contexts=paths.CONTEXTS,
    output:
        part=temp(BLOCK_COUNTS),
    log:
        "logs/count_shards/{scope}{matrix}/{block}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.counting),
    params:
        **step("vectors.counting.count:count_block", counting, reads=index_of),
    shell:
        CALL


rule merge_counts:
    """Stack the blocks into one matrix."""
    input:
        parts=of_each_block(BLOCK_COUNTS, BLOCKS),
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
        **step("vectors.counting.sparse:merge_counts"),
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
        **step("vectors.weighting.ppmi:positive_pmi", {"smoothing": plan.weighting.smoothing}),
    shell:
        CALL


rule index_shards:
    """List where each target stands in a group of shards."""
    input:
        listed_shards,
        **CORRECTIONS,
        targets=paths.TARGETS,
    output:
        postings=listing(paths.POSTINGS),
    log:
        "logs/index_shards/{shard_group}.log",
    group:
        "postings"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.tallying),
    params:
        **step("corpus.indexing.build:index_shards", experiment.wording, reads=shards_of),
    shell:
        CALL


rule join_index:
    """List the parts of the index, and the forms that each target takes."""
    input:
        listed_index,
        **CORRECTIONS,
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
            "corpus.indexing.build:join_index",
            lambda w: {
                "folders": of_each_group(paths.POSTINGS)(w),
                "wording": experiment.wording,
                "home": "results",
            },
        ),
    shell:
        CALL


if experiment.has_baselines:
    WANTED += expand([paths.COUNTS, PPMI], scope="", matrix=plan.counting.matrices)
