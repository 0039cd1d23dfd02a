# Choose contexts by BPSO, and then by a vote among the jobs.

BALLOTS = search_results(experiment.voters())["ballots"]


rule select_contexts:
    """Search for the mask of one size that best imitates the teacher."""
    input:
        ppmi="results/matrices/{matrix}.ppmi.npz",
        targets=TARGETS,
        contexts=CONTEXTS,
        own=OWN_AXES,
        vectors=TEACHER,
    output:
        ballot="results/bpso/{matrix}/{size}/{objective}/seed{seed}.json",
    log:
        "logs/select_contexts/{matrix}/{size}/{objective}/seed{seed}.log",
    group:
        "search"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.searching),
    params:
        **step("selection.bpso:select_contexts", lambda w: experiment.search(**w)),
    shell:
        CALL


rule count_votes:
    """Count the masks that hold each context."""
    input:
        ballots=BALLOTS,
        contexts=CONTEXTS,
    output:
        votes=VOTES,
    log:
        "logs/count_votes.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.little),
    params:
        **step("selection.vote:count_votes"),
    shell:
        CALL


rule list_chosen:
    """List the words that reach a threshold, with their votes."""
    input:
        votes=VOTES,
    output:
        chosen="results/vote/vote{threshold}.tsv",
    log:
        "logs/list_chosen/vote{threshold}.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.little),
    params:
        **step("selection.vote:list_chosen", lambda w: {"threshold": int(w.threshold)}),
    shell:
        CALL
