# Choose contexts by BPSO, and then by a vote among the jobs.

BALLOTS = search_results(experiment.voters())["ballots"]


def search_memory(wildcards, input):
    """OF1 holds a few numbers for each pair of words, and OF2 one for each pair of contexts."""
    words, contexts = config["bpso"]["training_words"], config["vocabulary"]["contexts"]
    held = 50 * words**2 if wildcards.objective == "OF1" else 8 * (words + contexts) ** 2
    swarm = 50 * config["bpso"]["particles"] * contexts
    return int(400 + 1.5 * megabytes(input) + (held + swarm) / 1e6)


rule select_contexts:
    """Search for the mask of one size that best imitates the teacher."""
    input:
        ppmi="results/matrices/{matrix}.ppmi.npz",
        targets=TARGETS,
        vectors=TEACHER,
    output:
        ballot="results/bpso/{matrix}/{size}/{objective}/seed{seed}.json",
    log:
        "logs/select_contexts/{matrix}/{size}/{objective}/seed{seed}.log",
    threads: 1
    resources:
        mem_mb=search_memory,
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
    threads: 1
    resources:
        mem_mb=memory(200, 20),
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
    threads: 1
    resources:
        mem_mb=200,
    params:
        **step("selection.vote:list_chosen", lambda w: {"threshold": int(w.threshold)}),
    shell:
        CALL
