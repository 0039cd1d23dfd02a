# From raw text to token shards.

from wordaxes.corpus.versions import PARSER_VERSION
from wordaxes.corpus.parsing.identity import fetched_folder, parsed_chunks
from wordaxes.corpus.text import chunks, store

PARSER = plan.parser
FETCHED = fetched_folder(PARSER)
WHICH_PARSER = {"name": PARSER.name, "language": PARSER.language}
WITH_MODEL = WHICH_PARSER | {"parser_model": os.path.expanduser(PARSER.model or FETCHED)}
# The batches of raw text, which either label_parses or tag_text makes.
RAW = rf"(?!{PARSED})[\w-]+"


checkpoint split_text:
    """Cut the raw text into chunks, which are named for what they hold."""
    input:
        distrusting,
    output:
        text=listing(paths.TEXT),
    log:
        "logs/split_text.log",
    localrule: True
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.splitting),
    params:
        **step(
            "corpus.text.split:split_text",
            {"reading": corpus.reading}
            | {"size": PARSER.shard_characters, "parses": corpus.parses}
            | {"earlier": [paths.TEXT, paths.FIRST_TEXT]}
            | {"sample_tokens": PARSER.sample_tokens if PARSER.quick else 0},
            reads={"survey": corpus.survey, "parsed": corpus.parses},
            watches=list(corpus.survey.raw),
        ),
    shell:
        CALL


# A model that is there belongs to no rule, so nothing deletes it.
if not os.path.exists(FETCHED):

    rule fetch_parser:
        """Download the parser's model, on the host that submits the jobs."""
        output:
            folder=directory(FETCHED),
        log:
            "logs/fetch_parser.log",
        localrule: True
        conda:
            environment(PARSER.name)
        threads: 1
        resources:
            **growing(estimates.fetching),
        params:
            **step(
                "corpus.parsing.parse:fetch_parser",
                WHICH_PARSER | {"needs_heads": "DD" in plan.counting.matrices},
                version="any",
            ),
        shell:
            CALL


rule parse_text:
    """Tag, lemmatise and parse a chunk of text."""
    input:
        [] if PARSER.model else FETCHED,
    output:
        parse=corpus.parses + "/{chunk}.parquet",
    log:
        "logs/parse_text/{chunk}.log",
    # A finished parse belongs to no rule, so nothing, not even --forceall, deletes or repeats it.
    wildcard_constraints:
        chunk=f"(?!{one_of(parsed_chunks(corpus.parses))}){chunks.NAME}",
    conda:
        environment(PARSER.name)
    threads: 1
    resources:
        **growing(estimates.parsing),
        parsers=1,
    params:
        **step(
            "corpus.parsing.parse:parse_chunk",
            WITH_MODEL,
            reads=lambda w: {
                "chunk": f"{paths.TEXT}/{store.TEXT.format(w.chunk)}",
                "reused": [f"{paths.TEXT}/{store.REUSED.format(w.chunk)}", corpus.parses],
            },
            version=PARSER_VERSION,
        ),
    shell:
        CALL


def parses_of(wildcards):
    """Snakemake would not miss one while the shards are there."""
    parses = corpus.parses_of(wildcards.get("batch"))
    workflow.dag.forcefiles.update(each for each in parses if not os.path.exists(each))
    return parses


def labels_of(wildcards):
    labels = corpus.batches[wildcards.batch].files
    texts = [store.TEXT.format(corpus.split.chunks[file]) for file in labels]
    files = {"labels": labels, "chunks": texts}
    return {name: [f"{paths.TEXT}/{file}" for file in each] for name, each in files.items()}


rule label_parses:
    """Give a batch of parses their documents' ids and metadata."""
    input:
        parses=parses_of,
    output:
        shards=listing(paths.SHARDS),
    log:
        "logs/label_parses/{batch}.log",
    wildcard_constraints:
        batch=one_of([]) if PARSER.quick else RAW,
    group:
        "shards"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.reading),
    params:
        **step(
            "corpus.parsing.label:label_parses",
            {"shard_tokens": corpus.reading.shard_tokens},
            reads=labels_of,
        ),
    shell:
        CALL


def sample_of(wildcards):
    return [f"{paths.TEXT}/{store.TEXT.format(name)}" for name in corpus.split.sample]


rule learn_tagger:
    """Learn to tag and lemmatise from the parses of a sample."""
    input:
        parses=parses_of,
    output:
        tagger=paths.TAGGER,
    log:
        "logs/learn_tagger.log",
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(estimates.learning_tagger),
    params:
        **step("corpus.quick.tagger:learn_tagger", reads=lambda w: {"chunks": sample_of(w)}),
    shell:
        CALL


rule tag_text:
    """Tag a batch of text by what the sample has taught."""
    input:
        [] if PARSER.model else FETCHED,
        parses=parses_of,
        tagger=paths.TAGGER,
    output:
        shards=listing(paths.SHARDS),
    log:
        "logs/tag_text/{batch}.log",
    wildcard_constraints:
        batch=RAW if PARSER.quick else one_of([]),
    conda:
        environment(PARSER.name)
    threads: 1
    resources:
        **growing(estimates.tagging),
    params:
        **step(
            "corpus.quick.tag:tag_text",
            WITH_MODEL | {"shard_tokens": corpus.reading.shard_tokens},
            reads=lambda w: labels_of(w) | {"sample": sample_of(w)},
        ),
    shell:
        CALL
