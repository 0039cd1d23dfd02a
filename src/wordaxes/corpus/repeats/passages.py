"""The sentences and asides that stand in many documents, such as a footer or `(Applause.)`."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.tokens.written import read_written

FEWEST_DOCUMENTS, MOST_LISTED = 5, 1_000


class RepeatedPassage(NamedTuple):
    passage: str
    documents: int
    occurrences: int


def recurring_passages(
    sketches: pa.Table, owners: Array, is_original: Flags
) -> tuple[list[RepeatedPassage], int]:
    """Those that have most occurrences, and how many there are in all. Copies are passed over.

    `owners` has the document of each piece.
    """
    pieces = pc.list_parent_indices(sketches["passages"]).to_numpy()
    hashes, starts, stops = (
        pc.list_flatten(sketches[name]).to_numpy() for name in ("passages", "starts", "stops")
    )
    order = np.flatnonzero(is_original[owners[pieces]])
    order = order[np.argsort(hashes[order], kind="stable")]
    is_first = np.ones(len(order), bool)
    is_first[1:] = np.diff(hashes[order]) != 0
    firsts = np.flatnonzero(is_first)
    in_new_document = is_first | (np.diff(owners[pieces[order]], prepend=-1) != 0)
    documents = np.add.reduceat(in_new_document, firsts, dtype=np.int64)
    occurrences = np.diff(firsts, append=len(order))
    recurring = np.flatnonzero(documents >= FEWEST_DOCUMENTS)
    ranked = recurring[np.lexsort([order[firsts[recurring]], -occurrences[recurring]])]
    ranked = ranked[:MOST_LISTED]
    examples = order[firsts[ranked]]
    shards = sketches["shard"].take(pieces[examples]).to_pylist()
    texts = _texts(shards, starts[examples], stops[examples])
    rows = zip(texts, documents[ranked].tolist(), occurrences[ranked].tolist(), strict=True)
    return [RepeatedPassage(*row) for row in rows], len(recurring)


def omitted_passages(
    sketches: pa.Table, owners: Array, omit: Sequence[str]
) -> list[RepeatedPassage]:
    """How often each of the passages in `omit` was left out."""
    which = pc.list_flatten(sketches["omitted"]).to_numpy()
    documents = owners[pc.list_parent_indices(sketches["omitted"]).to_numpy()]
    having = (documents[which == place] for place in range(len(omit)))
    return [
        RepeatedPassage(text, len(set(own)), len(own))
        for text, own in zip(omit, having, strict=True)
    ]


def _texts(shards: Sequence[str], starts: Array, stops: Array) -> list[str]:
    """Each shard is read once."""
    texts = [""] * len(shards)
    for shard in dict.fromkeys(shards):
        forms = read_columns(Path(shard), ["form"])["form"]
        spelled = read_written(Path(shard), len(forms))
        for place in (at for at, own in enumerate(shards) if own == shard):
            rows = slice(starts[place], stops[place])
            tokens = zip(forms[rows].to_pylist(), spelled[rows].to_pylist(), strict=True)
            texts[place] = "".join(text or f"{form} " for form, text in tokens).strip()
    return texts
