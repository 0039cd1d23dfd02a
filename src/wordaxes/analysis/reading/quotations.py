"""Single sentences of a shard, as tokens and as they were written."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from wordaxes.arrays import ranges
from wordaxes.corpus.text.languages import UNSPACED
from wordaxes.corpus.tokens.shards import shard_name
from wordaxes.corpus.tokens.written import read_written
from wordaxes.corpus.units import as_shown

# The column with a sentence's shard and row, by which a page finds it in its document.
PLACE = "@"
WORDS_AROUND = 14
# What stands around a marked word until it is `published`, since a text may have brackets of its
# own. Unicode keeps these two for such use.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_MARK = re.compile(rf"\[\[|\]\]|{_OPEN}|{_CLOSE}")
_QUOTED = ["sentence", "quotation", "example", "example_a", "example_b"]
PENN = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": "“", "''": "”"}
_CLOSING = re.compile(
    rf"[.,;:!?%)\]}}”’…、。，-]+|n['’]t|['’](s|d|m|re|ve|ll)|[{UNSPACED}]+", re.IGNORECASE
)
_OPENING = re.compile(rf"[(\[{{“‘„$£¿¡、。，-]|[^\W\d]{{1,6}}['’]|[{UNSPACED}]+")
_opens, _closes = (lru_cache(50_000)(own.fullmatch) for own in (_OPENING, _CLOSING))
SPLIT = {("can", "not"), ("gon", "na"), ("wan", "na"), ("got", "ta")}


class Example(NamedTuple):
    """All are empty if there is none."""

    sentence: str = ""
    document: str = ""
    place: str = ""


def published(table: pd.DataFrame) -> pd.DataFrame:
    """The table as a user gets it, with `[[ ]]` for the marks, and without the places."""
    brackets = str.maketrans({_OPEN: "[[", _CLOSE: "]]"})
    texts = {n: table[n].str.translate(brackets) for n in _QUOTED if n in table and len(table)}
    table = table.drop(columns=[PLACE, f"{PLACE}_a", f"{PLACE}_b"], errors="ignore")
    return table.assign(**texts)


def read_sentences(shard: Path, spans: Sequence[tuple[int, int]]) -> Iterator[dict[str, Any]]:
    """Read each span of rows, in rising order: its document, its `tokens`, and how each was
    `written`, with any space after it."""
    labels = ["source", "document_id", "metadata"]
    file = pq.ParquetFile(shard, read_dictionary=["form", *labels])
    sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    starts = np.cumsum([0, *sizes])
    texts, name = read_written(shard, starts[-1]), shard_name(shard)

    def groups_of(span: tuple[int, int]) -> range:
        first, last = np.searchsorted(starts, [span[0], span[1] - 1], side="right") - 1
        return range(first, last + 1)

    for groups, run in groupby(spans, groups_of):
        table = file.read_row_groups(groups, ["form", *labels])
        firsts, stops = np.array(list(run)).T
        rows, ends = ranges(firsts, stops)[1], (stops - firsts).cumsum().tolist()
        forms = table["form"].take(rows - starts[groups[0]]).cast(pa.string()).to_numpy().tolist()
        written = texts.take(rows).to_numpy(zero_copy_only=False).tolist()
        openings = table.select(labels).take(firsts - starts[groups[0]])
        about = zip(
            *(column.cast(pa.string()).to_pylist() for column in openings.columns), strict=True
        )
        for start, edges, (source, document, fields) in zip(
            firsts.tolist(), pairwise([0, *ends]), about, strict=True
        ):
            tokens, known = forms[slice(*edges)], written[slice(*edges)]
            exact = (
                form + " " if text is None else text
                for form, text in zip(tokens, known, strict=True)
            )
            yield {
                "document": document,
                "source": source,
                "metadata": as_shown(json.loads(fields)),
                "tokens": tokens,
                PLACE: f"{name}:{start}",
                "written": spaced(tokens) if known[-1] is None else list(exact),
            }


def spaced(tokens: Sequence[str]) -> list[str]:
    """Space the tokens as English print does, for a corpus that doesn't say where it had spaces."""
    forms, pieces, is_open = [PENN.get(token, token) for token in tokens], [], False
    for form, following in pairwise([*forms, ""]):
        is_open ^= form == '"'
        opens = _opens(form) or (form == '"' and is_open)
        closes = _closes(following) or (following == '"' and is_open)
        is_plural = following == "'" and form.endswith("s")
        is_dash = "--" in form or "--" in following
        joined = opens or closes or is_plural or (form.lower(), following) in SPLIT
        pieces.append(form if joined and not is_dash else form + " ")
    return pieces


def marked(tokens: Sequence[str], spans: Iterable[range]) -> str:
    """Mark the spans, with a space between any two tokens."""
    return quoted([token + " " for token in tokens], spans)


def quoted(written: Sequence[str], spans: Iterable[range]) -> str:
    shown = list(written)
    for span in spans:
        shown[span[0]] = _OPEN + shown[span[0]]
        last = shown[span[-1]]
        shown[span[-1]] = last.removesuffix(" ") + _CLOSE + (" " if last.endswith(" ") else "")
    return "".join(shown).removesuffix(" ")


def pieces_of(quotation: str) -> list[str]:
    """Its stretches, of which every second one is marked."""
    return re.split(f"[{_OPEN}{_CLOSE}]", quotation)


def clipped(quotation: str) -> str:
    """A long one, without what lies far from its marked words."""
    words = quotation.split(" ")
    marks = [quotation.count(" ", 0, mark.start()) for mark in _MARK.finditer(quotation)]
    near = set[int]().union(*(range(at - WORDS_AROUND, at + WORDS_AROUND + 1) for at in marks))
    shown = (at for at in range(len(words)) if at in near or at - 1 in near or not at)
    return " ".join([words[at] if at in near else "…" for at in shown])
