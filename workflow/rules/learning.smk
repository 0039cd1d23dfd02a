# Beyond the paper: gradient axes, and pooled axes.

POOLED = "pooled{size}-seed{seed}"
POOLS = "results/pools/" + POOLED + ".json"
ALL_COUNTS = "/counts/all/{matrix}/{share}.npy"


def guide_of(method):
    return f"results/teachers/guides/{config[method]['teacher']}.bin"


use rule weight_counts as smooth_counts with:
    output:
        ppmi="results/matrices/smoothed/{matrix}.ppmi.npz",
    log:
        "logs/smooth_counts/{matrix}.log",
    params:
        **step("weighting.ppmi:weight_counts", experiment.weighting("gradient")),


rule make_pools:
    """Group the targets by the teacher's vectors, and name each group."""
    input:
        guide=guide_of("pooled"),
        targets=TARGETS,
        own=OWN_AXES,
    output:
        pools=POOLS,
    log:
        "logs/make_pools/" + POOLED + ".log",
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.clustering),
    params:
        **step(
            "learning.pools:make_pools",
            lambda w: {
                "size": int(w.size),
                "seed": int(w.seed),
                "min_similarity": config["pooled"]["min_similarity"],
            },
        ),
    shell:
        CALL


# Any target can join a pool, so all are contexts here. The pools of every size and seed share this.
use rule count_shards as count_all with:
    input:
        shards=shards_of_share,
        targets=TARGETS,
        contexts=TARGETS,
    output:
        counts="results" + ALL_COUNTS,
    log:
        "logs/count_all/{matrix}/{share}.log",
    resources:
        **growing(needs.counting_all),


rule pool_counts:
    """Sum each pool's members, and note those that give most."""
    input:
        parts=experiment.shared_out("results" + ALL_COUNTS),
        targets=TARGETS,
        pools=POOLS,
    output:
        counts="results/matrices/" + POOLED + "/{matrix}.counts.npz",
        leaders="results/matrices/" + POOLED + "/{matrix}.leaders.npy",
    log:
        "logs/pool_counts/" + POOLED + "/{matrix}.log",
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.pooling),
    params:
        **step("counting.pool:pool_counts"),
    shell:
        CALL


use rule weight_counts as weight_pools with:
    input:
        counts=rules.pool_counts.output.counts,
    output:
        ppmi="results/matrices/" + POOLED + "/{matrix}.ppmi.npz",
    log:
        "logs/weight_pools/" + POOLED + "/{matrix}.log",
    group:
        "pools"
    resources:
        **growing(needs.pooling),
    params:
        **step("weighting.ppmi:weight_counts", experiment.weighting("pooled")),


def learned_model(wildcards):
    return "{matrix}-{learner}{size}-seed{seed}".format(**wildcards)


rule learn_weights:
    """Weight a matrix's columns after the teacher, and drop the weakest down to the size asked."""
    input:
        ppmi=lambda w: matrix_file(learned_model(w), "ppmi.npz"),
        targets=TARGETS,
        contexts=lambda w: [CONTEXTS] * (w.learner == "gradient"),
        pools=lambda w: [POOLS.format(**w)] * (w.learner == "pooled"),
        guide=lambda w: guide_of(w.learner),
        own=OWN_AXES,
    output:
        learned="results/learned/{matrix}-{learner}{size}-seed{seed}.json",
    log:
        "logs/learn_weights/{matrix}-{learner}{size}-seed{seed}.log",
    wildcard_constraints:
        learner=one_of(names.LEARNED),
    group:
        "pools"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.on_pools),
    params:
        **step(
            "learning.weigh:learn_weights",
            lambda w: {"model": learned_model(w), "steps": config[w.learner]["steps"]},
        ),
    shell:
        CALL
