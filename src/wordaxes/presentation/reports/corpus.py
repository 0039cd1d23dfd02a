"""Say what was read: the corpus's size, its word classes, and what was left out."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.views.about import shared_folder
from wordaxes.corpus.quick.agreement import told
from wordaxes.corpus.text import store
from wordaxes.corpus.text.survey import Survey
from wordaxes.corpus.tokens.shards import SKIPPED, read_manifest
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.corpus.vocabulary.tally import sum_tallies
from wordaxes.corpus.vocabulary.words import CLASSES, LETTERS, OTHER, normalise
from wordaxes.errors import counted, excerpt
from wordaxes.presentation.reports.markdown import escape, table
from wordaxes.progress import NOTICE, log

# Adverbs, the rarest class, are about 3% of English tokens.
SCARCE_SHARE = 0.002
ROWS_SHOWN = 25
TOTALS = ("documents", "sentences", "tokens")
LEFT_OUT = {
    "sentence": "broken sentence",
    "line": "stray line",
    "record": "broken record",
    "empty": "empty document",
    "file": "unreadable file",
}
# A list of files: the name of the table that has all of it, its further columns, and its rows.
Listing = tuple[str, list[str], list[list[Any]]]


class CorpusReport(NamedTuple):
    summary: dict[str, Any]
    report: str
    # The file, line, kind and reason of all that was left out.
    skipped: Iterable[Sequence[object]]
    # How each file that is not UTF-8 was read, and the documents that are in another language.
    encodings: list[list[Any]]
    languages: list[list[str]]


def report_corpus(
    folders: Sequence[str],
    survey: Survey,
    tallies: Iterable[pa.Table],
    targets: WordCounts,
    contexts: WordCounts,
    quotas: Mapping[str, int],
    text: str | None = None,
    min_count: int = 1,
    exclude: Collection[str] = (),
    language: str = "",
) -> CorpusReport:
    """`folders` hold the shards, and `text` is the folder of the split text, if there is any."""
    manifests = [read_manifest(folder) for folder in folders]
    sources = _by_file(source for manifest in manifests for source in manifest["sources"])
    lists = [Path(text, store.LEFT_OUT)] if text else []
    lists += [Path(folder, SKIPPED) for folder in folders]

    def notes() -> Iterator[list[Any]]:
        yield from survey.left_out
        for path in lists:
            with open(path, encoding="utf-8") as file:
                yield from map(json.loads, file)

    def skipped() -> Iterator[list[Any]]:
        return (note for note in notes() if note[2] != "encoding")

    encodings = [[*note[:2], *note[3].split(": ", 1)] for note in notes() if note[2] == "encoding"]
    origins = {json.dumps(m["origin"]): m["origin"] for m in manifests if m["shards"]}
    kinds = Counter(kind for _, _, kind, _ in skipped())
    words = sum_tallies(tallies)
    chosen = Counter(word[-1] for word in targets)
    classes = {}
    for name, letter in CLASSES.items():
        counts = words.filter(pc.ends_with(words["word"], letter))["count"]
        tokens = pc.sum(counts, min_count=0).as_py()
        classes[name] = {"tokens": tokens, "words": len(counts), "targets": chosen[letter]}
    corpus = {
        **{key: sum(source[key] for source in sources) for key in TOTALS},
        "left_out": {kind: kinds[kind] for kind in LEFT_OUT},
        **({"lacks_parts": True} if kinds["part"] else {}),
        "shards": sum(len(manifest["shards"]) for manifest in manifests),
        "targets": chosen.total(),
        "contexts": len(contexts),
        "classes": classes,
        "origins": list(origins.values()),
        "sources": sources,
    }
    split = store.SplitText.open(text) if text else store.SplitText([], {}, [])
    warnings = [*survey.warnings, *split.warnings, *_warnings(corpus, quotas)]
    if not language and sum("ı" in word for word in targets) > len(targets) / 20:
        warnings.append(
            "Many words have a dotless ı, but a capital I was read as i. Set parser.language, as "
            "to tr, so that such a word is not counted as two."
        )
    log.log(NOTICE, "%s", describe(corpus))
    if encodings:
        log.log(NOTICE, "%s results/corpus/encodings.tsv has a line of each.", _told_of(encodings))
    for warning in warnings:
        log.warning("%s", warning)
    passed_over = _passed_over(words, targets, quotas, min_count, exclude)
    listings = {
        "Files that are not UTF-8": ("encodings", ["Line", "Read as", "Text"], encodings),
        "Documents in another language": ("languages", ["Document", "Language"], split.foreign),
        "Left out": ("skipped", ["Line", "Kind", "Reason"], [*islice(skipped(), ROWS_SHOWN)]),
    }
    page = _page(corpus, warnings, passed_over, listings)
    return CorpusReport(corpus, page, skipped(), encodings, split.foreign)


def _told_of(encodings: list[list[Any]]) -> str:
    (file, _, encoding, text), files = encodings[0], counted(len(encodings), "file is", "files are")
    return f"{files} not UTF-8, such as {file}, which was read as {encoding}: {excerpt(text, 80)}."


def _passed_over(
    words: pa.Table,
    targets: WordCounts,
    quotas: Mapping[str, int],
    min_count: int,
    exclude: Collection[str],
) -> str:
    """A table of the words that got no vector, by the first reason that holds."""
    word, ends = pc.field("word"), ("", *(f"-{letter}" for letter in LETTERS))
    barred = pa.array([normalise(w) + end for w in exclude for end in ends], pa.large_string())
    is_rare = pc.field("count") < min_count
    reasons = {
        "Are no noun, verb, adjective or adverb": pc.ends_with(word, OTHER),
        "Are in `vocabulary.exclude`": word.isin(barred),
        f"Occur fewer than {min_count:,} times: `vocabulary.min_count`": is_rare,
    }
    for name, letter in CLASSES.items():
        reason = f"Are past the quota of {counted(quotas.get(name, 0), name)}: `vocabulary.targets`"
        reasons[reason] = pc.ends_with(word, letter)
    rest, rows = words.filter(~word.isin(pa.array(targets, pa.large_string()))), []
    for reason, holds in reasons.items():
        counts, rest = rest.filter(holds)["count"], rest.filter(~holds)
        rows += [[reason, f"{len(counts):,}", f"{pc.sum(counts).as_py():,}"]] if len(counts) else []
    return table(["Words that", "Distinct words", "Tokens"], rows) if rows else "There are none."


def describe(corpus: Mapping[str, Any]) -> str:
    size = [counted(corpus[key], key[:-1]) for key in TOTALS]
    left = [counted(count, LEFT_OUT[kind]) for kind, count in corpus["left_out"].items() if count]
    left += ["some parts of documents, such as notes"] if corpus.get("lacks_parts") else []
    tokens = {name: sizes["tokens"] for name, sizes in corpus["classes"].items()}
    shares = ", ".join(f"{name}s {n / corpus['tokens']:.1%}" for name, n in tokens.items())
    return (
        f"Read {size[0]}, {size[1]} and {size[2]} ({shares}).\n"
        f"They give {counted(corpus['targets'], 'target')} and "
        f"{counted(corpus['contexts'], 'context')}. "
        f"Left out: {', '.join(left) or 'nothing'}."
    )


def _by_file(sources: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """A large file of raw text is spread over several batches."""
    files: dict[str, dict[str, Any]] = {}
    for source in sources:
        if (total := files.setdefault(source["path"], source)) is not source:
            total |= {key: total[key] + n for key, n in source.items() if isinstance(n, int)}
    return list(files.values())


def _warnings(corpus: Mapping[str, Any], quotas: Mapping[str, int]) -> Iterator[str]:
    for name, size in corpus["classes"].items():
        if quotas.get(name) and size["tokens"] < SCARCE_SHARE * corpus["tokens"]:
            yield (
                f"The corpus has next to no {name}s: {size['tokens']:,} of "
                f"{counted(corpus['tokens'], 'token')}. If its tags are not Penn, TreeTagger or "
                "UPOS tags, map them in corpus.tags."
            )
    if empty := [source["path"] for source in corpus["sources"] if not source["tokens"]]:
        yield f"No sentence came from {counted(len(empty), 'file')}. The first is {empty[0]}."


def _page(
    corpus: Mapping[str, Any],
    warnings: list[str],
    passed_over: str,
    listings: Mapping[str, Listing],
) -> str:
    folder = shared_folder([source["path"] for source in corpus["sources"]])

    def short(path: str) -> str:
        return path.removeprefix(folder)

    classes = []
    for name, size in corpus["classes"].items():
        tokens = f"{size['tokens']:,}", f"{size['tokens'] / corpus['tokens']:.1%}"
        classes.append([name, *tokens, f"{size['words']:,}", f"{size['targets']:,}"])
    sources = [
        [escape(short(source["path"])), source["format"], *(f"{source[key]:,}" for key in TOTALS)]
        for source in corpus["sources"][:ROWS_SHOWN]
    ]
    blocks = [
        "# The corpus",
        describe(corpus),
        *(told(origin["quick"]) for origin in corpus["origins"] if "quick" in origin),
        *(f"**Warning.** {escape(warning)}" for warning in warnings),
        "## Word classes",
        table(["Class", "Tokens", "Share", "Distinct words", "Targets"], classes),
        "## Words with no vector",
        passed_over,
        "## Files",
        *([f"They are in {escape(folder)}"] if folder else []),
        table(["File", "Format", *map(str.capitalize, TOTALS)], sources, 2),
    ]
    if len(corpus["sources"]) > ROWS_SHOWN:
        blocks.append(f"`summary.json` lists all {len(corpus['sources']):,} files.")
    for heading, (name, columns, entries) in listings.items():
        if rows := [[escape(short(str(cell))) for cell in row] for row in entries[:ROWS_SHOWN]]:
            blocks += [f"## {heading}", table(["File", *columns], rows, len(columns) + 1)]
            blocks.append(f"`{name}.tsv` has the whole list.")
    return "\n\n".join(blocks) + "\n"
