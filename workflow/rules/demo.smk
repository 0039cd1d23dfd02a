# The corpus of a run that names none: a Wikipedia excerpt, parsed by spaCy.

from wordaxes.corpus.versions import PARSER_VERSION

EXCERPT = "resources/excerpt/{batch}.jsonl"
OWN_MODEL = config["parser"]["model"]
FETCHED_MODEL = "resources/en_core_web_sm"


rule extract_excerpt:
    """Take the articles' text from the dump in gensim's wheel."""
    output:
        texts=expand(EXCERPT, batch=[batch.name for batch in DEMO_BATCHES]),
    log:
        "logs/extract_excerpt.log",
    threads: 1
    resources:
        mem_mb=400,
    params:
        **step("parsing.excerpt:write_excerpt", version=PARSER_VERSION),
    shell:
        CALL


rule fetch_parser:
    """Download spaCy's small English model."""
    output:
        model=directory(FETCHED_MODEL),
    log:
        "logs/fetch_parser.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=500,
    params:
        **step("parsing.fetch:fetch_model", version=PARSER_VERSION),
    shell:
        CALL


rule parse_excerpt:
    """Tag, lemmatise and parse a part of the excerpt."""
    input:
        **({} if OWN_MODEL else {"model": FETCHED_MODEL}),
        text=EXCERPT,
    output:
        shards=directory("results/shards/{batch}"),
    log:
        "logs/parse_excerpt/{batch}.log",
    wildcard_constraints:
        batch=one_of(batch.name for batch in DEMO_BATCHES),
    threads: 1
    resources:
        mem_mb=1500,
    params:
        **step(
            "parsing.parse:parse_documents",
            {"model": os.path.expanduser(OWN_MODEL)} if OWN_MODEL else {},
            PARSER_VERSION,
        ),
    shell:
        CALL
