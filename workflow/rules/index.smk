# From token shards to the index by which a model finds the sentences behind its counts.

SHARE_INDEX = "results/index/{share}"


rule index_shards:
    """List where each target stands in a share of the shards."""
    input:
        shards=shards_of_share,
        targets=TARGETS,
    output:
        index_folder=directory(SHARE_INDEX),
    log:
        "logs/index_shards/{share}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.counting),
    params:
        **step("indexing.build:index_shards", lambda w: experiment.share(w.share)),
    shell:
        CALL


rule join_index:
    """List the parts of the index, and the forms that each target takes."""
    input:
        parts=experiment.shared_out(SHARE_INDEX),
        targets=TARGETS,
    output:
        manifest="results/index/index.json",
        forms="results/index/forms.json",
    log:
        "logs/join_index.log",
    group:
        "matrix"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.summing),
    params:
        **step("indexing.build:join_index", {"wording": experiment.wording()}),
    shell:
        CALL
