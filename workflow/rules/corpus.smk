# From parsed files to token shards, a vocabulary and a report.

from wordaxes.corpus.versions import READER_VERSION

TALLY = "results/vocabulary/tallies/{share}.parquet"


rule read_corpus:
    """Stream a batch of parsed files into token shards."""
    input:
        files=lambda w: experiment.batches[w.batch].files,
    output:
        shards=directory("results/shards/{batch}"),
    log:
        "logs/read_corpus/{batch}.log",
    wildcard_constraints:
        batch=one_of(plan.names(raw=False)),
    group:
        "shards"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.reading),
    params:
        **step("corpus.read:read_batch", lambda w: experiment.reading(w.batch), READER_VERSION),
    shell:
        CALL


rule tally_words:
    """Count the words in a share of the shards."""
    input:
        shards=shards_of_share,
    output:
        tally=TALLY,
    log:
        "logs/tally_words/{share}.log",
    group:
        "tallies"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.tallying),
    params:
        **step("vocabulary.tally:tally_words", lambda w: experiment.share(w.share)),
    shell:
        CALL


rule choose_vocabulary:
    """Choose the targets."""
    input:
        tallies=experiment.shared_out(TALLY),
    output:
        targets=TARGETS,
    log:
        "logs/choose_vocabulary.log",
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.summing),
    params:
        **step("vocabulary.choose:choose_vocabulary", experiment.vocabulary()),
    shell:
        CALL


# The rules below take every core and go first, so that a corpus that won't do is refused before the
# long jobs start. An edge to those jobs would refuse it for a user who wants only the matrices.


def every_local_core(wildcards):
    return workflow.cores if workflow.is_main_process and workflow.local_exec else 1


rule find_own_axes:
    """Find the words of axes.keep and axes.drop among the targets."""
    input:
        targets=TARGETS,
    output:
        own=OWN_AXES,
    log:
        "logs/find_own_axes.log",
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(needs.little),
    params:
        **step("vocabulary.contexts:find_own_axes", experiment.own_axes()),
    shell:
        CALL


rule choose_contexts:
    """Choose the contexts. The teachers depend on the targets alone."""
    input:
        targets=TARGETS,
        own=OWN_AXES,
    output:
        contexts=CONTEXTS,
    log:
        "logs/choose_contexts.log",
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(needs.little),
    params:
        **step("vocabulary.contexts:choose_contexts", {"count": config["vocabulary"]["contexts"]}),
    shell:
        CALL


rule report_corpus:
    """Say what was read and what was left out."""
    input:
        shards=experiment.shards(),
        left_out=ancient(plan.left_out),
        tallies=experiment.shared_out(TALLY),
        targets=TARGETS,
        contexts=CONTEXTS,
    output:
        summary=SUMMARY,
        report="results/corpus/report.md",
        skipped="results/corpus/skipped.tsv",
    log:
        "logs/report_corpus.log",
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(needs.summing),
    params:
        **step(
            "reports.corpus:report_corpus",
            {"quotas": config["vocabulary"]["targets"], "remarks": plan.warnings},
        ),
    shell:
        CALL


rule check_corpus:
    """Refuse a corpus that is too small for the search, or has no parses for DD."""
    input:
        summary=SUMMARY,
        own=OWN_AXES,
    output:
        checked="results/corpus/checked",
    log:
        "logs/check_corpus.log",
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(needs.little),
    params:
        **step(
            "selection.sizes:check_corpus",
            {
                "matrices": experiment.matrices,
                "sizes": experiment.sizes,
                "training_words": config["bpso"]["training_words"] if experiment.paper else 0,
                "models": list(dict.fromkeys(experiment.models + adapting.models)),
            },
        ),
    shell:
        CALL
