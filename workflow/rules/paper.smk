# The paper's own jobs: swarms that choose contexts, the vote among them, and its tables.

from wordaxes.vectors.kinds.kind import OBJECTIVES, SEED

BALLOTS = [paths.of_model(paths.BALLOT, name) for name in experiment.voters()]
SEARCHED = paths.TEACHER.format(teacher=plan.bpso.teacher)


wildcard_constraints:
    size=COUNT,
    threshold=COUNT,
    objective=one_of(OBJECTIVES),
    seed=SEED,


rule select_contexts:
    """Search for the mask of one size that best imitates the teacher."""
    input:
        ppmi=PPMI.replace("{scope}", ""),
        targets=paths.TARGETS,
        contexts=paths.CONTEXTS,
        keep_and_drop=paths.KEEP_AND_DROP,
        vectors=SEARCHED,
    output:
        ballot=paths.BALLOT,
    log:
        "logs/select_contexts/{matrix}/{size}/{objective}/seed{seed}.log",
    group:
        "search"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.searching),
    params:
        **step("vectors.selection.bpso:select_contexts", lambda w: experiment.search(**w)),
    shell:
        CALL


rule count_votes:
    """Count the masks that hold each context."""
    input:
        ballots=BALLOTS,
        contexts=paths.CONTEXTS,
    output:
        votes=paths.VOTES,
    log:
        "logs/count_votes.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.little),
    params:
        **step("vectors.selection.vote:count_votes"),
    shell:
        CALL


rule list_chosen:
    """List the words that reach a threshold, with their votes."""
    input:
        votes=paths.VOTES,
    output:
        votes="results/vote/vote{threshold}.tsv",
    log:
        "logs/list_chosen/vote{threshold}.log",
    group:
        "results"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.little),
    params:
        **step("vectors.selection.vote:list_chosen", lambda w: {"threshold": int(w.threshold)}),
    shell:
        CALL


if plan.paper:

    rule write_tables:
        """Write the paper's tables, with its figures beside ours."""
        input:
            scores=SCORES,
            differences=DIFFERENCES,
            summary=paths.SUMMARY,
            votes=paths.VOTES,
            vectors=SEARCHED,
            ballots=BALLOTS,
        output:
            tables="results/tables/paper.md",
            section=f"{WORK}/sections/paper.json",
        log:
            "logs/write_tables.log",
        group:
            "results"
        conda:
            environment("core")
        threads: 1
        resources:
            **growing(estimates.adopting),
        params:
            **step(
                "presentation.reports.paper:write_tables",
                {
                    "teacher": plan.bpso.teacher,
                    "thresholds": experiment.thresholds,
                    "built": list(map(str, experiment.built)),
                },
            ),
        shell:
            CALL

    WANTED += [
        rules.write_tables.output.tables,
        *expand(rules.list_chosen.output, threshold=experiment.thresholds),
    ]
    SECTIONS.insert(0, rules.write_tables.output.section)
