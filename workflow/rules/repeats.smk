# Copies of documents and recurring passages: find them, and leave out those that the user asks to.


def listed_as_read(wildcards):
    return list(map(listing, corpus.spans(wildcards.get("shard_group"), as_read=True)))


def dating(wildcards):
    """The earliest of a set of copies is its original."""
    return {"folders": list(corpus.spans(as_read=True)), "metadata": experiment.metadata}


rule sketch_documents:
    """Hash the documents and sentences in a group of shards."""
    input:
        listed_as_read,
    output:
        sketch=paths.SKETCHES,
    log:
        "logs/sketch_documents/{shard_group}.log",
    group:
        "sketches"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.sketching),
    params:
        **step(
            "corpus.repeats.sketches:sketch_documents",
            {"omit": corpus.omit},
            reads=lambda w: {"shards": corpus.spans(w.shard_group, as_read=True)},
        ),
    shell:
        CALL


rule report_repeats:
    """List the copies, and the passages that recur."""
    input:
        listed_as_read,
        sketches=of_each_group(paths.SKETCHES),
    output:
        duplicates=paths.DUPLICATES,
        copies="results/corpus/duplicates.tsv",
        passages="results/corpus/passages.tsv",
        report="results/corpus/repeats.md",
    log:
        "logs/report_repeats.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.comparing),
    params:
        **step(
            "presentation.reports.repeats:report_repeats",
            lambda w: dating(w) | {"omit": corpus.omit, "drops": corpus.drops},
            watches=experiment.metadata.table,
        ),
    shell:
        CALL


rule choose_dropped:
    """Find the copies' tokens. This is apart from the report, whose wording should rerun no count."""
    input:
        listed_as_read,
        sketches=of_each_group(paths.SKETCHES),
    output:
        dropped=paths.DROPPED,
    log:
        "logs/choose_dropped.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.comparing),
    params:
        **step("corpus.repeats.trim:choose_dropped", dating, watches=experiment.metadata.table),
    shell:
        CALL


rule trim_shards:
    """Write a batch's shards again, without what is left out."""
    input:
        listing(paths.SHARDS),
        **({"dropped": paths.DROPPED} if corpus.drops else {}),
    output:
        trimmed=listing(paths.TRIMMED),
    log:
        "logs/trim_shards/{batch}.log",
    group:
        "trimming"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.trimming),
    params:
        **step(
            "corpus.repeats.trim:trim_shards",
            lambda w: {"folder": paths.SHARDS.format(**w), "omit": corpus.omit}
            | {"shard_tokens": corpus.reading.shard_tokens},
        ),
    shell:
        CALL


WANTED += rules.report_repeats.output
