"""Which file holds which value. A `scope` is empty for the whole corpus, or a subset's folder."""

from wordaxes.vectors.kinds.kind import ModelName

CONFIG = "config.yaml"
# The user's own, which no run deletes: the kept themes, and what the config's names stood for.
KEPT_THEMES = "kept-themes"
KEPT, PINS = KEPT_THEMES + "/edition-{edition}", f"{KEPT_THEMES}/names.json"
# What the pages write: uploads, what was pasted or set aside, and the list of their changes.
TEXTS, TABLES, PASTED, SET_ASIDE = "uploads", "uploaded-tables", "pasted-texts", "set-aside"
CHANGES = "page-changes"
# What a project keeps in its folder, and so is no part of a corpus that lies around it.
RESERVED = (
    "results",
    "logs",
    "resources",
    CONFIG,
    KEPT_THEMES,
    CHANGES,
    PASTED,
    SET_ASIDE,
    "codes",
)

# What is here may change between releases. What is in TEMP goes once its readers have run.
WORK, TEMP = "results/work", "results/work/temp"
# What a run knows of earlier ones.
STATE = ".snakemake/wordaxes"
DESCRIPTIONS = f"{STATE}/jobs"

TEXT, PARSES = f"{WORK}/text", "results/parses"
TAGGER = f"{WORK}/tagger.npz"
# Where commit 4621f17 kept the text.
FIRST_TEXT = "results/text"
SHARDS, POSTINGS = "results/shards/{batch}", "results/index/{shard_group}"
TRIMMED = f"{SHARDS}.trimmed"
SKETCHES, DROPPED = WORK + "/sketches/{shard_group}.parquet", f"{WORK}/dropped.json"
TALLY = WORK + "/tallies/{shard_group}.parquet"
DOCUMENTS, SUMMARY = "results/corpus/documents.parquet", "results/corpus/summary.json"
ENCODER = "results/corpus/encoder.json"
SHARING, DUPLICATES = "results/corpus/sharing.json", "results/corpus/duplicates.parquet"
TARGETS, CONTEXTS = "results/vocabulary/targets.tsv", "results/vocabulary/contexts.tsv"
TERMS = "results/vocabulary/phrases.tsv"
CORRECTIONS = f"{WORK}/corrections.json"
KEEP_AND_DROP = f"{WORK}/keep-and-drop.json"
SUBSET = WORK + "/subsets/{subset}/subset.json"
INDEX = "results/index/index.json"
TEACHER, CENTRED = "results/teachers/{teacher}.bin", WORK + "/centred/{teacher}.bin"
# With a background, the teacher that it joins, each word's vector, and its name and licence.
JOINED, MEANINGS = f"{WORK}/background/joined.bin", f"{WORK}/background/meanings.npy"
ORIGIN = f"{WORK}/background/origin.json"
BALLOT = "results/bpso/{matrix}/{size}/{objective}/seed{seed}.json"
VOTES = "results/vote/votes.tsv"

COUNTS = "results/{scope}matrices/{matrix}.counts.npz"
POOLS, LEARNED = WORK + "/pools/{axes}.json", WORK + "/learned/{matrix}-{axes}.json"
POOL_COUNTS = WORK + "/{scope}pooled/{matrix}-{axes}.counts.npz"
TOP_MEMBERS = WORK + "/{scope}pooled/{matrix}-{axes}.members.parquet"
LIKING = WORK + "/pooled/{matrix}-{axes}.liking.npy"
MODEL = "results/{scope}models/{matrix}-{axes}"
STUDY = "results/studies/{study}"
REPORT, RECORD = "results/report.html", f"{WORK}/last-run.json"
EXPLORER = "results/{scope}explorers/{matrix}-{axes}.html"

_LISTINGS = f"{WORK}/listings/"


def listing(folder: str) -> str:
    """The file that stands for a folder in the rules, with the digest of each file in it.

    Snakemake would empty a folder that was an output, whoever had put a file there.
    """
    return f"{_LISTINGS}{folder.removeprefix('results/')}.json"


def listed_by(path: str) -> str | None:
    """The folder, if this is a listing."""
    inner = path.removeprefix(_LISTINGS).removesuffix(".json")
    return f"results/{inner}" if path.startswith(_LISTINGS) else None


def of_model(pattern: str, name: ModelName, scope: str = "") -> str:
    return pattern.format(scope=scope, axes=name.axes, **vars(name))


def model_folder(name: ModelName, scope: str = "") -> str:
    return of_model(MODEL, name, scope)


def materials(name: ModelName, teacher: str, scope: str = "") -> dict[str, str]:
    """The file of each value that `kinds.materials.Materials` has for this model."""
    kind = name.kind
    files = {"targets": TARGETS, "keep_and_drop": KEEP_AND_DROP, "counts": COUNTS}
    if kind.pools:
        files |= {"pools": POOLS, "counts": POOL_COUNTS, "top_members": TOP_MEMBERS}
    else:
        files |= {"contexts": CONTEXTS}
    if kind.shares:
        files |= {"liking": LIKING}
    if kind.learns:
        files |= {"learned": LEARNED}
    optional = {"contexts": CONTEXTS, "votes": VOTES, "ballot": BALLOT}
    optional |= {"teacher": CENTRED.format(teacher=teacher)}
    files |= {need: optional[need] for need in sorted(name.needs)}
    return {need: of_model(file, name.seeded(), scope) for need, file in files.items()}
