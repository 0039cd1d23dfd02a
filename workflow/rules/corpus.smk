# From parsed files to token shards, a table of documents, a vocabulary and a report.

from wordaxes.corpus.versions import READER_VERSION

READING = {
    name: getattr(corpus.reading, name)
    for name in ("format", "encoding", "on_error", "shard_tokens", "columns", "unit")
}
VOCABULARY = plan.vocabulary
# Where the words of any kept or inherited axes are.
EARLIER_WORDS = {"earlier_words": experiment.kept.place_of()}
SPLIT_TEXT = {"text": paths.TEXT if corpus.survey.raw else None}


def folders_of_shards(wildcards):
    return {"folders": list(corpus.spans())}


rule read_corpus:
    """Stream a batch of parsed files into token shards."""
    input:
        distrusting,
    output:
        shards=listing(paths.SHARDS),
    log:
        "logs/read_corpus/{batch}.log",
    wildcard_constraints:
        batch=PARSED,
    group:
        "shards"
    conda:
        environment("core")
    threads: estimates.reading_threads
    resources:
        **growing(estimates.reading),
    params:
        **step(
            "corpus.tokens.read:read_batch",
            lambda w: READING
            | {"files": corpus.parsed[w.batch].files, "encodings": corpus.encodings_of(w.batch)},
            watches=lambda w: corpus.parsed[w.batch].files,
            version=READER_VERSION,
            uses_threads=True,
        ),
    shell:
        CALL


rule list_documents:
    """Make the table of documents, with their fields and dates."""
    input:
        listed_shards,
        [listing(paths.TEXT)] if corpus.survey.raw else [],
    output:
        documents=paths.DOCUMENTS,
    log:
        "logs/list_documents.log",
    priority: 1
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.listing),
    params:
        **step(
            "corpus.metadata.describe:describe_corpus",
            lambda w: folders_of_shards(w) | {"metadata": experiment.metadata} | SPLIT_TEXT,
            watches=experiment.metadata.table,
        ),
    shell:
        CALL


rule settle_words:
    """Mend the parser's lemmas, and find terms of several words."""
    input:
        listed_shards,
    output:
        corrections=paths.CORRECTIONS,
        mends="results/vocabulary/lemmas.tsv",
        terms=paths.TERMS,
    log:
        "logs/settle_words.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.settling),
    params:
        **step(
            "corpus.vocabulary.settle:settle_words",
            experiment.settling,
            reads=lambda w: shards_of(w) | EARLIER_WORDS,
            watches=experiment.kept.watched,
        ),
    shell:
        CALL


# An input of every job that reads tokens as words.
CORRECTIONS = {"corrections": paths.CORRECTIONS} if experiment.settling else {}


rule tally_words:
    """Count the words in a group of shards."""
    input:
        listed_shards,
        **CORRECTIONS,
    output:
        tally=paths.TALLY,
    log:
        "logs/tally_words/{shard_group}.log",
    group:
        "tallies"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.tallying),
    params:
        **step("corpus.vocabulary.tally:tally_words", experiment.wording, reads=shards_of),
    shell:
        CALL


# The rules that are FIRST take every core, so that a corpus that won't do is refused before the long
# jobs start. An edge to those jobs would refuse it for a user who wants only the matrices.
FIRST = 1000


def every_local_core(wildcards):
    return workflow.cores if SUBMITTING and workflow.local_exec else 1


rule choose_vocabulary:
    """Choose the targets."""
    input:
        **CORRECTIONS,
        tallies=of_each_group(paths.TALLY),
    output:
        targets=paths.TARGETS,
    log:
        "logs/choose_vocabulary.log",
    priority: FIRST
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(estimates.summing),
    params:
        **step(
            "corpus.vocabulary.choose:choose_vocabulary",
            {"quotas": VOCABULARY.targets, "min_count": VOCABULARY.min_count}
            | experiment.word_lists,
            reads=EARLIER_WORDS,
            watches=experiment.kept.watched,
        ),
    shell:
        CALL


rule tally_subset:
    """Find a subset's documents, and count the targets in them."""
    input:
        listed_shards,
        **CORRECTIONS,
        documents=paths.DOCUMENTS,
        targets=paths.TARGETS,
    output:
        subset=paths.SUBSET,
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
        **growing(estimates.listing),
    params:
        **step(
            "corpus.vocabulary.subset:tally_subset",
            lambda w: experiment.wording
            | {"name": w.subset, "conditions": plan.corpus.subsets[w.subset]},
            reads=shards_of,
        ),
    shell:
        CALL


rule find_keep_and_drop:
    """Find the words of axes.keep and axes.drop among the targets."""
    input:
        targets=paths.TARGETS,
    output:
        keep_and_drop=paths.KEEP_AND_DROP,
    log:
        "logs/find_keep_and_drop.log",
    priority: FIRST
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(estimates.little),
    params:
        **step("corpus.vocabulary.contexts:find_keep_and_drop", experiment.keep_and_drop),
    shell:
        CALL


rule choose_contexts:
    """Choose the contexts. The teachers depend on the targets alone."""
    input:
        targets=paths.TARGETS,
        keep_and_drop=paths.KEEP_AND_DROP,
    output:
        contexts=paths.CONTEXTS,
    log:
        "logs/choose_contexts.log",
    priority: FIRST
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(estimates.little),
    params:
        **step(
            "corpus.vocabulary.contexts:choose_contexts",
            {"count": VOCABULARY.contexts},
            reads=experiment.kept.single_words,
        ),
    shell:
        CALL


REPORTING = {"quotas": VOCABULARY.targets} | SPLIT_TEXT
REPORTING |= {"min_count": VOCABULARY.min_count, "exclude": experiment.word_lists["exclude"]}
REPORTING |= experiment.language


rule note_sharing:
    """Store whether a page that is passed on may quote the corpus, and which encoder reads it."""
    input:
        paths.DOCUMENTS,
    output:
        sharing=paths.SHARING,
        encoder=paths.ENCODER,
    log:
        "logs/note_sharing.log",
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.little),
    params:
        **step(
            "corpus.metadata.documents:asking_settings",
            {"sentences": plan.pages.sentences, "encoder": plan.encoder},
        ),
    shell:
        CALL


rule report_corpus:
    """Say what was read and what was left out."""
    input:
        listed_shards,
        [listing(paths.TEXT)] if corpus.survey.raw else [],
        tallies=of_each_group(paths.TALLY),
        targets=paths.TARGETS,
        contexts=paths.CONTEXTS,
    output:
        summary=paths.SUMMARY,
        report="results/corpus/report.md",
        skipped="results/corpus/skipped.tsv",
        encodings="results/corpus/encodings.tsv",
        languages="results/corpus/languages.tsv",
    log:
        "logs/report_corpus.log",
    priority: FIRST
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(estimates.summing),
    params:
        **step(
            "presentation.reports.corpus:report_corpus",
            lambda w: REPORTING | folders_of_shards(w),
            reads={"survey": corpus.survey},
        ),
    shell:
        CALL


# A model that inherits its axes has as many as it is given.
CHECKED = list(dict.fromkeys([*plan.models, *adapting.models]))
CHECKED = [name for name in CHECKED if not experiment.kept.inherits(parse_model(name))]


rule check_corpus:
    """Refuse a corpus that is too small for what is asked, or has no parses for DD."""
    input:
        summary=paths.SUMMARY,
        keep_and_drop=paths.KEEP_AND_DROP,
    output:
        checked="results/corpus/checked",
    log:
        "logs/check_corpus.log",
    priority: FIRST
    group:
        "vocabulary"
    conda:
        environment("core")
    threads: every_local_core
    resources:
        **growing(estimates.little),
    params:
        **step(
            "vectors.kinds.check:check_corpus",
            experiment.checking(),
            reads={"names": CHECKED},
        ),
    shell:
        CALL


WANTED += [*rules.check_corpus.output, paths.DOCUMENTS]
