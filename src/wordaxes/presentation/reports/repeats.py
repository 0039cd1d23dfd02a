"""Say which documents are copies, and which passages recur."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.analysis.views.about import document_name
from wordaxes.corpus.metadata.describe import dated_documents
from wordaxes.corpus.repeats.copies import find_copies, owners_of
from wordaxes.corpus.repeats.passages import (
    FEWEST_DOCUMENTS,
    RepeatedPassage,
    omitted_passages,
    recurring_passages,
)
from wordaxes.corpus.settings import MetadataSettings
from wordaxes.errors import counted, excerpt
from wordaxes.presentation.reports.markdown import escape, table
from wordaxes.progress import NOTICE, log

ROWS_SHOWN = 15
# Copies with this share of the tokens are warned of. A passage with this share of the documents is
# named in the run's output.
MANY_TOKENS, MANY_DOCUMENTS = 0.05, 0.1


class Copy(NamedTuple):
    document: str
    copy_of: str
    similarity: float
    tokens: int


class RepeatsReport(NamedTuple):
    duplicates: pa.Table
    copies: list[Copy]
    passages: list[RepeatedPassage]
    report: str


def report_repeats(
    sketches: Iterable[pa.Table],
    folders: Sequence[str],
    metadata: MetadataSettings,
    omit: Sequence[str],
    drops: bool,
) -> RepeatsReport:
    """`folders` hold the shards as they were read, and `metadata` is the config's."""
    pieces, documents = pa.concat_tables(sketches), dated_documents(folders, metadata)
    duplicates, owners = find_copies(pieces, documents, drops), owners_of(pieces, documents)
    copied = duplicates.filter(pc.field("copy_of") >= 0)
    columns = [
        copied["id"],
        duplicates["id"].take(copied["copy_of"]),
        copied["similarity"],
        copied["tokens"],
    ]
    copies = list(map(Copy, *(column.to_pylist() for column in columns)))
    passages, total = recurring_passages(pieces, owners, duplicates["copy_of"].to_numpy() < 0)
    blocks = [
        "# Repeated text",
        *_of_copies(copies, int(duplicates["tokens"].to_numpy().sum()), drops),
        *_of_passages(passages, total, len(duplicates) - len(copies)),
        *_of_omitted(omitted_passages(pieces, owners, omit)),
    ]
    return RepeatsReport(duplicates, copies, passages, "\n\n".join(blocks) + "\n")


def _of_copies(copies: Sequence[Copy], tokens: int, drops: bool) -> Iterator[str]:
    yield "## Copies"
    if not copies:
        yield "No document is a copy of another."
        return
    share = sum(copy.tokens for copy in copies) / tokens
    exact = sum(copy.similarity == 1 for copy in copies)
    outcome = (
        f"Found {counted(len(copies), 'copy', 'copies')} of other documents, {exact:,} exact and "
        f"{len(copies) - exact:,} near, with {share:.1%} of the tokens."
    )
    treatment = "Copies are left out of all counts."
    if not drops:
        treatment = (
            "Tests take a copy and its original as one voice, but counts have both. To leave "
            "copies out, set corpus.duplicates: drop."
        )
    level = logging.WARNING if share >= MANY_TOKENS and not drops else NOTICE
    log.log(level, "%s %s The list is results/corpus/duplicates.tsv.", outcome, treatment)
    yield f"{outcome} {treatment}"
    rows = [
        [*(escape(document_name(name)) for name in copy[:2]), f"{copy.similarity:.2f}"]
        for copy in sorted(copies, key=lambda copy: -copy.tokens)[:ROWS_SHOWN]
    ]
    yield table(["Document", "Is a copy of", "Similarity"], rows, 2)
    if len(copies) > ROWS_SHOWN:
        yield f"These are the {ROWS_SHOWN} longest. `duplicates.tsv` has the whole list."


def _of_passages(passages: Sequence[RepeatedPassage], total: int, documents: int) -> Iterator[str]:
    yield "## Passages that recur"
    if not passages:
        yield f"No sentence or aside stands in {FEWEST_DOCUMENTS} documents or more."
        return
    remedy = "To leave a passage out of all counts, list it under corpus.omit."
    if widespread := [row for row in passages if row.documents >= MANY_DOCUMENTS * documents]:
        text, having, times = widespread[0]
        where = f"{excerpt(text)} stands {counted(times, 'time')} in {having:,} documents"
        log.log(NOTICE, "%s. results/corpus/passages.tsv lists such passages. %s", where, remedy)
    yield (
        f"These sentences and asides each stand in {FEWEST_DOCUMENTS} documents or more, not "
        f"counting copies. {remedy}"
    )
    yield _passage_table(passages[:ROWS_SHOWN])
    if total > ROWS_SHOWN:
        listed = "all" if total == len(passages) else f"the first {len(passages):,}"
        yield f"These are the first {ROWS_SHOWN} of {total:,}. `passages.tsv` has {listed}."


def _of_omitted(omitted: Sequence[RepeatedPassage]) -> Iterator[str]:
    for text, having, times in omitted:
        if times:
            where = f"{counted(times, 'time')}, in {counted(having, 'document')}"
            log.log(NOTICE, "Left out %s %s.", excerpt(text), where)
        else:
            log.warning(
                "corpus.omit has %s, which no document has. Write whole words, with the letter "
                "case and the punctuation of the text.",
                excerpt(text),
            )
    if omitted:
        yield "## Passages that are left out"
        yield _passage_table(omitted)


def _passage_table(passages: Sequence[RepeatedPassage]) -> str:
    rows = [[escape(text), f"{having:,}", f"{times:,}"] for text, having, times in passages]
    return table(["Passage", "Documents", "Occurrences"], rows)
