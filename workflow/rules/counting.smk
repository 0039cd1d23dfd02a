# From token shards to the SD and DD matrices.

SHARE_COUNTS = "results/counts/{matrix}/{share}.npz"


rule count_shards:
    """Count co-occurrences in a share of the shards."""
    input:
        shards=shards_of_share,
        targets=TARGETS,
        contexts=CONTEXTS,
    output:
        counts=SHARE_COUNTS,
    log:
        "logs/count_shards/{matrix}/{share}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.counting),
    params:
        **step(
            "counting.count:count_shards",
            lambda w: experiment.share(w.share) | experiment.counting(w.matrix),
        ),
    shell:
        CALL


rule merge_counts:
    """Sum the parts into one matrix."""
    input:
        parts=experiment.shared_out(SHARE_COUNTS),
    output:
        counts="results/matrices/{matrix}.counts.npz",
    log:
        "logs/merge_counts/{matrix}.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.merging),
    params:
        **step("counting.merge:merge_counts"),
    shell:
        CALL


rule weight_counts:
    """Turn co-occurrence counts into PPMI."""
    input:
        counts="results/matrices/{matrix}.counts.npz",
    output:
        ppmi="results/matrices/{matrix}.ppmi.npz",
    log:
        "logs/weight_counts/{matrix}.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_matrix),
    params:
        **step("weighting.ppmi:weight_counts", config["weighting"]),
    shell:
        CALL
