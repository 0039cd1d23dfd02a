"""The sentences behind one value."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from wordaxes.corpus.subsets import tokens_in
from wordaxes.indexing.postings import Positions, Postings
from wordaxes.models.storage import StoredModel
from wordaxes.queries.answers import Evidence
from wordaxes.queries.lookup import find_context, find_word, require_top, strongest
from wordaxes.queries.occurrences import Occurrences, find_occurrences
from wordaxes.queries.sentences import IndexedShard, NotAtHand, find_shards, read_sentences

COLUMNS = ["weight", "sentence", "document", "source", "metadata", "tokens", "word_at", "axis_at"]
BY_MEMBER = ["member", "count"]


@dataclass(frozen=True)
class _Found:
    """One shard's occurrences, and the sentence of each."""

    shard: IndexedShard
    pairs: Occurrences
    sentences: Positions


def find_evidence(
    model: StoredModel, word: str, axis: str, top: int | None, results: str | None
) -> Evidence:
    require_top(top)
    row = find_word(model, word)
    context, column = find_context(model, axis)
    members = [model.words[context]] if column is None else model.axes[column].members
    name = model.words[context] if column is None else model.axes[column].axis
    notes, count, value, total = [], None, None, None
    if column is not None:
        count, value = float(model.counts[row, column]), float(model.values[row, column])
    try:
        found = list(_search(model, row, [model.rows[each] for each in members], results))
        total = sum(len(np.unique(each.sentences)) for each in found)
        # The name stands for its whole pool. Any other member is asked about for its own sake.
        asked = members.index(model.words[context]) or None
        shown = _closest(found, asked, top, model.counting.decay)
        parts = _count_by_member(found, members, model.counting.decay)
    except (NotAtHand, OSError, ValueError, EOFError) as error:
        shown, total, parts = [], None, {}
        if count and column is not None:
            shares = model.members_behind(row, column) if model.is_pooled else {name: 1}
            parts = {member: share * count for member, share in shares.items()}
        notes.append(
            f"The corpus is no longer at hand, so there are no sentences: {error}. "
            "If its results have moved, name their folder."
        )
    if column is None:
        is_context = bool(model.totals.contexts[context : context + 1].any())
        if total is not None:
            count = float(sum(parts.values()))
            value = _ppmi(model, row, context, count) if is_context else None
        why = "in no pool" if model.is_pooled else "not among the contexts"
        notes.insert(
            0,
            f"{name} is a context that was not chosen as an axis."
            if is_context
            else f"{name} is {why}, so it has no value.",
        )
    elif (member := model.words[context]) != name:
        share = "" if total is None else f", and gives {parts.get(member, 0):,.2f} of this count"
        notes.insert(0, f"{member} is a member of the axis {name}{share}.")
    tables = pd.DataFrame(shown, columns=COLUMNS), pd.DataFrame(parts.items(), columns=BY_MEMBER)
    is_axis = column is not None
    return Evidence(model.words[row], name, is_axis, value, count, total, *tables, " ".join(notes))


def _count_by_member(found: Sequence[_Found], members: list[str], decay: float) -> dict[str, float]:
    counts = np.zeros(len(members))
    for each in found:
        counts += np.bincount(each.pairs.member, np.exp(-decay * each.pairs.distance), len(members))
    return {members[place]: float(counts[place]) for place in strongest(counts, None)}


def _search(
    model: StoredModel, row: int, contexts: list[int], results: str | None
) -> Iterator[_Found]:
    counting = model.counting
    for shard in find_shards(model, results):
        postings = shard.open()
        pairs = find_occurrences(postings, row, contexts, counting.matrix, counting.reach)
        if counting.subset and len(pairs.word):
            inside = tokens_in(shard.path, counting.subset)
            pairs = pairs.where(inside[postings.shard_rows(pairs.word)])
        if len(pairs.word):
            yield _Found(shard, pairs, postings.sentence_at(pairs.word))


def _closest(
    found: Sequence[_Found], asked: int | None, top: int | None, decay: float
) -> list[dict[str, Any]]:
    """The sentences in which the two words stand closest come first, after any with `asked`."""
    ranked: list[tuple[int, int, int]] = []
    for place, each in enumerate(found):
        sentences, firsts = np.unique(each.sentences, return_index=True)
        behind = (each.pairs.member != asked) << 32
        distances = np.minimum.reduceat(each.pairs.distance + behind, firsts)
        best = np.argsort(distances, kind="stable")[:top]
        ranked += [(int(distances[at]), place, int(sentences[at])) for at in best]
    chosen = [key[1:] for key in sorted(ranked)[:top]]
    rows: dict[tuple[int, ...], dict[str, Any]] = {}
    for place, keys in groupby(sorted(chosen), lambda key: key[0]):
        sentences_here = [sentence for _, sentence in keys]
        described = _describe(found[place], sentences_here, decay)
        rows |= {(place, s): row for s, row in zip(sentences_here, described, strict=True)}
    return [rows[key] for key in chosen]


def _describe(found: _Found, sentences: list[int], decay: float) -> Iterator[dict[str, Any]]:
    postings = found.shard.open()
    edges = postings.shard_rows(postings.starts[np.add.outer(sentences, [0, 1])].astype(np.int64))
    read = read_sentences(found.shard.path, [(start, stop) for start, stop in edges.tolist()])
    for sentence, start, row in zip(sentences, edges[:, 0], read, strict=True):
        first, stop = np.searchsorted(found.sentences, [sentence, sentence + 1])
        words, contexts = (
            _spans(postings, each[first:stop], start)
            for each in (found.pairs.word, found.pairs.context)
        )
        marked = list(row["tokens"])
        for span in {*words, *contexts}:
            marked[span[0]] = "[[" + marked[span[0]]
            marked[span[-1]] += "]]"
        yield row | {
            "weight": float(np.exp(-decay * found.pairs.distance[first:stop]).sum()),
            "sentence": " ".join(marked),
            "word_at": [place for span in words for place in span],
            "axis_at": [place for span in contexts for place in span],
        }


def _spans(postings: Postings, positions: Positions, start: int) -> list[range]:
    """Where the tokens are in their sentence. A phrase covers several."""
    edges = postings.shard_rows(np.add.outer(np.unique(positions), [0, 1])) - start
    return [range(first, stop) for first, stop in edges.tolist()]


def _ppmi(model: StoredModel, row: int, context: int, count: float) -> float:
    if not count:
        return 0.0
    weights = model.totals.contexts**model.counting.smoothing
    expected = model.totals.words[row] * weights[context] / weights.sum()
    return max(0.0, math.log((count + model.counting.prior) / (expected + model.counting.prior)))
