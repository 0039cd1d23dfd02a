# From token shards to the index by which a model finds the sentences behind its counts.

PART_INDEX = "results/index/{batch}.{part}"


rule index_shards:
    """List where each target stands in a share of a batch's shards."""
    input:
        shards="results/shards/{batch}",
        targets=TARGETS,
    output:
        index_folder=directory(PART_INDEX),
    log:
        "logs/index_shards/{batch}.{part}.log",
    group:
        "counts"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.counting),
    params:
        **step("indexing.build:index_shards", lambda w: experiment.share(w.batch, w.part)),
    shell:
        CALL


rule join_index:
    """List the parts of the index, and the forms that each target takes."""
    input:
        parts=experiment.parts(PART_INDEX),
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
