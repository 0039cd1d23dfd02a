# From pieces of raw text to token shards. The pieces were written with the plan.

from wordaxes.corpus.versions import PARSER_VERSION
from wordaxes.text.store import TEXT

PARSER = config["parser"]
PARSE = plan.parses + "/{piece}.parquet"
FETCHED = f"resources/{PARSER['name']}-{PARSER['language']}"
FETCHERS = {"spacy": "parsing.fetch:fetch_model", "stanza": "parsing.with_stanza:fetch_model"}


rule fetch_parser:
    """Download the parser's model, on the host that submits the jobs."""
    output:
        model=directory(FETCHED),
    log:
        "logs/fetch_parser.log",
    localrule: True
    conda:
        environment(PARSER["name"])
    threads: 1
    resources:
        **growing(needs.fetching),
    params:
        **step(FETCHERS[PARSER["name"]], {"language": PARSER["language"]}, version="any"),
    shell:
        CALL


rule parse_text:
    """Tag, lemmatise and parse a piece of text."""
    input:
        **({} if PARSER["model"] else {"model": FETCHED}),
        text=TEXT,
    output:
        parse=PARSE,
    log:
        "logs/parse_text/{piece}.log",
    # A finished parse belongs to no rule, so nothing, not even --forceall, deletes or repeats it.
    wildcard_constraints:
        piece=one_of(plan.unparsed()),
    conda:
        environment(PARSER["name"])
    threads: 1
    resources:
        **growing(needs.parsing),
        parsers=1,
    params:
        **step("parsing.parse:parse_piece", experiment.parsing(), PARSER_VERSION),
    shell:
        CALL


rule label_parses:
    """Give a batch of parses their documents' ids and metadata."""
    input:
        parses=lambda w: [
            PARSE.format(piece=plan.pieces[labels]) for labels in experiment.batches[w.batch].files
        ],
        # They are named for what they hold, so their dates say nothing.
        labels=lambda w: ancient(experiment.batches[w.batch].files),
    output:
        shards=directory("results/shards/{batch}"),
    log:
        "logs/label_parses/{batch}.log",
    wildcard_constraints:
        batch=one_of(plan.names(raw=True)),
    group:
        "shards"
    conda:
        environment("core")
    threads: 1
    resources:
        **growing(needs.reading),
    params:
        **step("parsing.label:label_parses", {"shard_tokens": config["corpus"]["shard_tokens"]}),
    shell:
        CALL
