# A model for each part of the corpus. They share the whole corpus's vocabulary and axes.

SUBSET = "results/subsets/{subset}"
SUBSET_COUNTS = SUBSET + "/counts/{matrix}/{share}.npz"


rule tally_subset:
    """Count the targets in a part of the corpus."""
    input:
        shards=experiment.shards(),
        targets=TARGETS,
    output:
        frequencies=SUBSET + "/targets.tsv",
        summary=SUBSET + "/summary.json",
    log:
        "logs/tally_subset/{subset}.log",
    # A pattern that matches nothing is reported before the long jobs start.
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.listing),
    params:
        **step(
            "vocabulary.subset:tally_subset",
            lambda w: experiment.wording() | experiment.subset(w.subset) | {"name": w.subset},
        ),
    shell:
        CALL


def counting_subset(w):
    share = experiment.share(w.share)
    return share | experiment.counting(w.matrix) | experiment.subset(w.subset)


use rule count_shards as count_subset with:
    output:
        counts=SUBSET_COUNTS,
    log:
        "logs/count_subset/{subset}/{matrix}/{share}.log",
    params:
        **step("counting.count:count_shards", counting_subset),


use rule merge_counts as merge_subset with:
    input:
        parts=experiment.shared_out(SUBSET_COUNTS),
    output:
        counts=SUBSET + "/matrices/{matrix}.counts.npz",
    log:
        "logs/merge_subset/{subset}/{matrix}.log",


use rule weight_counts as weight_subset with:
    input:
        counts=SUBSET + "/matrices/{matrix}.counts.npz",
    output:
        ppmi=SUBSET + "/matrices/{matrix}.ppmi.npz",
    log:
        "logs/weight_subset/{subset}/{matrix}.log",


use rule smooth_counts as smooth_subset with:
    input:
        counts=SUBSET + "/matrices/{matrix}.counts.npz",
    output:
        ppmi=SUBSET + "/matrices/smoothed/{matrix}.ppmi.npz",
    log:
        "logs/smooth_subset/{subset}/{matrix}.log",


use rule count_all as count_all_subset with:
    output:
        counts=SUBSET + ALL_COUNTS,
    log:
        "logs/count_all_subset/{subset}/{matrix}/{share}.log",
    params:
        **step("counting.count:count_shards", counting_subset),


use rule pool_counts as pool_subset with:
    input:
        parts=experiment.shared_out(SUBSET + ALL_COUNTS),
        targets=TARGETS,
        pools=POOLS,
    output:
        counts=SUBSET + "/matrices/" + POOLED + "/{matrix}.counts.npz",
        leaders=SUBSET + "/matrices/" + POOLED + "/{matrix}.leaders.npy",
    log:
        "logs/pool_subset/{subset}/" + POOLED + "/{matrix}.log",


use rule weight_pools as weight_subset_pools with:
    input:
        counts=rules.pool_subset.output.counts,
    output:
        ppmi=SUBSET + "/matrices/" + POOLED + "/{matrix}.ppmi.npz",
    log:
        "logs/weight_subset_pools/{subset}/" + POOLED + "/{matrix}.log",


use rule build_model as build_subset_model with:
    input:
        unpack(lambda w: model_inputs(w, SUBSET.format(**w))),
        targets=SUBSET + "/targets.tsv",
        subset=SUBSET + "/summary.json",
    output:
        model=directory(SUBSET + "/models/{matrix}-{axes}"),
    log:
        "logs/build_subset_model/{subset}/{matrix}-{axes}.log",


use rule write_explorer as write_subset_explorer with:
    input:
        model=SUBSET + "/models/{matrix}-{axes}",
    output:
        page=SUBSET + "/explorers/{matrix}-{axes}.html",
    log:
        "logs/write_subset_explorer/{subset}/{matrix}-{axes}.log",
