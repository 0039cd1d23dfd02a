"""The sentences behind one value."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from wordaxes.axes import Axis
from wordaxes.corpus.shards import shard_name
from wordaxes.corpus.subsets import Selection
from wordaxes.counting.memberships import shares_of
from wordaxes.indexing.postings import MANIFEST, Damaged, Positions, Postings
from wordaxes.models.naming import find_label
from wordaxes.models.storage import Floats, StoredModel
from wordaxes.queries.answers import Evidence
from wordaxes.queries.corpus import (
    Corpus,
    IndexedShard,
    NotAtHand,
    find_corpus,
    why_not,
)
from wordaxes.queries.lookup import find_context, find_word, require_top, strongest
from wordaxes.queries.occurrences import Occurrences, find_occurrences
from wordaxes.queries.parts import parts_of
from wordaxes.queries.quotations import PLACE, marked, quoted, read_sentences
from wordaxes.weighting.ppmi import pmi_of

COLUMNS = ["weight", "sentence", "document", "source", "metadata", "tokens", "word_at", "axis_at"]
COLUMNS += ["quotation", PLACE]
BY_MEMBER, PARTS = ["member", "count"], ["axis", "part"]


@dataclass(frozen=True)
class _Found:
    """One shard's occurrences, each with its sentence and with what it adds to the count."""

    shard: IndexedShard
    postings: Postings
    pairs: Occurrences
    sentences: Positions
    weights: Floats
    # What sentences are ranked by: the distance, or where counts are shared out, the weight.
    remoteness: np.ndarray


def find_evidence(
    model: StoredModel,
    word: str,
    axis: str,
    top: int | None,
    results: str | None,
    part: Selection | None = None,
) -> Evidence:
    """A `part` of what the model counts has its own count and sentences, and no value."""
    require_top(top)
    row = find_word(model, word)
    context, column = find_context(model, axis)
    counted = Axis.of_words([model.words[context]]) if column is None else model.axes[column]
    name, members = counted.name, list(counted.members)
    # A label stands for its whole axis. Any other member is asked about for its own sake.
    member = name if find_label(model.axes, axis) is not None else model.words[context]
    notes, count, value, total = [], None, None, None
    if column is not None and part is None:
        count, value = float(model.counts[row, column]), float(model.values[row, column])
    try:
        corpus = find_corpus(model, results)
        shares = np.array(list(counted.members.values()))
        if model.shares and column is not None:
            shares = shares_of(model.memberships, model.liking[row], column)
        found = list(_search(model, corpus, part, row, members, shares))
        parts = _count_by_member(found, members)
        if count is not None and not math.isclose(sum(parts.values()), count, rel_tol=1e-6):
            raise Damaged(f"something that {corpus.folder / MANIFEST} lists")
        total = sum(len(np.unique(each.sentences)) for each in found)
        shown = _closest(found, None if member == name else members.index(member), top)
    except (NotAtHand, Damaged) as error:
        shown, total, parts = [], None, {}
        if count and column is not None:
            behind = model.members_behind(row, column) if model.has_members else {name: 1}
            parts = {each: share * count for each, share in behind.items()}
        notes.append(why_not(error, "sentences"))
    if count is None and total is not None:
        count = float(sum(parts.values()))
    if column is None:
        is_context = bool(model.totals.contexts[context : context + 1].any())
        if count is not None and is_context and part is None:
            value = _ppmi(model, row, context, count)
        why = "in no pool" if model.has_members else "not among the contexts"
        notes.insert(
            0,
            f"{name} is a context that was not chosen as an axis."
            if is_context
            else f"{name} is {why}, so it has no value.",
        )
    elif member != name:
        share = "" if total is None else f", and gives {parts.get(member, 0):,.2f} of this count"
        notes.insert(0, f"{member} is a member of the axis {name}{share}.")
    tables = pd.DataFrame(shown, columns=COLUMNS), pd.DataFrame(parts.items(), columns=BY_MEMBER)
    of_value = {} if value is None else {name: value}
    if column is not None and model.has_overlaps and part is None:
        ((own, overlaps),) = parts_of(model, row, np.array([column]))
        of_value = {name: own} | {other: -taken for other, taken in overlaps.items()}
    about = model.words[row], name, column is not None, value, count, total
    return Evidence(*about, *tables, " ".join(notes), pd.DataFrame(of_value.items(), columns=PARTS))


def _count_by_member(found: Sequence[_Found], members: list[str]) -> dict[str, float]:
    counts = np.zeros(len(members))
    for each in found:
        counts += np.bincount(each.pairs.member, each.weights, len(members))
    return {members[place]: float(counts[place]) for place in strongest(counts, None)}


def _search(
    model: StoredModel,
    corpus: Corpus,
    part: Selection | None,
    row: int,
    members: list[str],
    shares: Floats,
) -> Iterator[_Found]:
    counting, contexts = model.counting, [model.rows[each] for each in members]
    selection = part or corpus.selection(counting.subset)
    for shard in corpus.shards:
        if selection and not selection.touches(shard.path):
            continue
        postings = shard.open()
        pairs = find_occurrences(postings, row, contexts, counting.matrix, counting.reach)
        if selection:
            rows = postings.shard_rows(pairs.word)
            pairs = pairs.where(selection.holds(shard_name(shard.path), rows))
        if len(pairs.word):
            weights = np.exp(-counting.decay * pairs.distance) * shares[pairs.member]
            remoteness = -weights if model.shares else pairs.distance
            sentences = postings.sentence_at(pairs.word)
            yield _Found(shard, postings, pairs, sentences, weights, remoteness)


def _closest(found: Sequence[_Found], asked: int | None, top: int | None) -> list[dict[str, Any]]:
    """The sentences in which the two words stand closest come first, after any with `asked`."""
    ranked: list[tuple[float, int, int]] = []
    for place, each in enumerate(found):
        sentences, firsts = np.unique(each.sentences, return_index=True)
        behind = (each.pairs.member != asked) << 32
        distances = np.minimum.reduceat(each.remoteness + behind, firsts)
        best = np.argsort(distances, kind="stable")[:top]
        ranked += [(float(distances[at]), place, int(sentences[at])) for at in best]
    chosen = [key[1:] for key in sorted(ranked)[:top]]
    rows: dict[tuple[int, ...], dict[str, Any]] = {}
    for place, keys in groupby(sorted(chosen), lambda key: key[0]):
        sentences_here = [sentence for _, sentence in keys]
        described = _describe(found[place], sentences_here)
        rows |= {(place, s): row for s, row in zip(sentences_here, described, strict=True)}
    return [rows[key] for key in chosen]


def _describe(found: _Found, sentences: list[int]) -> Iterator[dict[str, Any]]:
    postings = found.postings
    edges = postings.sentence_rows(sentences)
    read = read_sentences(found.shard.checked(), edges)
    for sentence, (start, _), row in zip(sentences, edges, read, strict=True):
        first, stop = np.searchsorted(found.sentences, [sentence, sentence + 1])
        words, contexts = (
            postings.spans(each[first:stop], start)
            for each in (found.pairs.word, found.pairs.context)
        )
        yield row | {
            "weight": float(found.weights[first:stop].sum()),
            "sentence": marked(row["tokens"], {*words, *contexts}),
            "quotation": quoted(row["written"], {*words, *contexts}),
            "word_at": [place for span in words for place in span],
            "axis_at": [place for span in contexts for place in span],
        }


def _ppmi(model: StoredModel, row: int, context: int, count: float) -> float:
    totals, counting = model.totals, model.counting
    counts = count * (np.arange(len(totals.contexts)) == context)
    found = pmi_of(counts, totals.words[row], totals.contexts, counting.smoothing, counting.prior)
    return float(found[context])
