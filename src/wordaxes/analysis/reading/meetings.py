"""The sentences in which a word meets the members of an axis."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from wordaxes.analysis.reading.occurrences import find_occurrences
from wordaxes.analysis.reading.quotations import marked, quoted, read_sentences
from wordaxes.arrays import Floats
from wordaxes.corpus.indexing.listed import IndexedShard
from wordaxes.corpus.indexing.postings import Positions, Postings
from wordaxes.corpus.metadata.subsets import Selection
from wordaxes.corpus.tokens.shards import shard_name
from wordaxes.vectors.models.storage import StoredModel


class Meetings(NamedTuple):
    """What each member adds to the count, how many sentences add to it, and the first of those."""

    by_member: Floats
    total: int
    sentences: list[dict[str, Any]]


class _Candidate(NamedTuple):
    """A sentence that may be shown. Candidates sort in the order in which they are."""

    lacks_asked_member: bool
    remoteness: float
    shard: int
    sentence: int
    weight: float


class MeetingSearch:
    """`shares` has what a meeting counts for, by the word's `entries` and by the `members`."""

    def __init__(
        self, model: StoredModel, entries: list[int], members: list[str], shares: Floats
    ) -> None:
        self._model, self._entries, self._shares = model, entries, shares
        self._members = [model.rows[member] for member in members]
        self._nearness = model.counting.matrix, model.counting.reach

    def run(
        self, shards: list[IndexedShard], part: Selection | None, asked: int | None, top: int | None
    ) -> Meetings:
        """Sentences with the `asked` member come first. Then, where counts are shared out, the
        weightiest do, and otherwise those in which the two words stand closest."""
        by_member, total, candidates = np.zeros(len(self._members)), 0, []
        for place, shard in enumerate(shards):
            if part and not part.touches(shard.path):
                continue
            postings = shard.open()
            words, entries = postings.of(self._entries)
            if part:
                is_inside = part.holds(shard_name(shard.path), postings.shard_rows(words))
                words, entries = words[is_inside], entries[is_inside]
            if not len(words):
                continue
            others, members, distances, weights = self._meet(postings, words, entries)
            sentences, firsts = np.unique(postings.sentence_at(others), return_index=True)
            by_member += np.bincount(members, weights, len(self._members))
            total += len(sentences)
            sums = np.add.reduceat(weights, firsts)
            lacks = np.logical_and.reduceat(members != asked, firsts)
            # Where the asked member is there, the distance is to that one.
            closest = np.minimum.reduceat(distances + ((members != asked) << 32), firsts)
            remoteness = -sums if self._model.shares else closest
            for at in np.lexsort([remoteness, lacks])[:top]:
                sentence = int(sentences[at])
                candidates.append(_Candidate(lacks[at], remoteness[at], place, sentence, sums[at]))
        best, described = sorted(candidates)[:top], dict[_Candidate, dict[str, Any]]()
        in_order = sorted(best, key=lambda candidate: (candidate.shard, candidate.sentence))
        for place, group in groupby(in_order, lambda candidate: candidate.shard):
            of_shard = list(group)
            described |= dict(zip(of_shard, self._describe(shards[place], of_shard), strict=True))
        return Meetings(by_member, total, [described[candidate] for candidate in best])

    def _meet(self, postings: Postings, words: Positions, entries: Positions) -> list[Any]:
        """Each meeting's other position, member, distance and weight, by rising position."""
        others, members = postings.of(self._members)
        by_entry = []
        for entry, shares in enumerate(self._shares):
            met = find_occurrences(postings, words[entries == entry], others, *self._nearness)
            decayed = np.exp(-self._model.counting.decay * met.distance)
            weights = decayed * shares[members[met.other]] * met.times
            by_entry.append((others[met.other], members[met.other], met.distance, weights))
        columns = [np.concatenate(column) for column in zip(*by_entry, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return [column[order] for column in columns]

    def _describe(self, shard: IndexedShard, chosen: list[_Candidate]) -> Iterator[dict[str, Any]]:
        postings, sentences = shard.open(), [candidate.sentence for candidate in chosen]
        words, entries = postings.of(self._entries)
        is_chosen = np.isin(postings.sentence_at(words), sentences)
        words = words[is_chosen]
        others = np.unique(self._meet(postings, words, entries[is_chosen])[0])
        words = words[find_occurrences(postings, others, words, *self._nearness).other]
        edges = postings.sentence_rows(sentences)
        texts = read_sentences(shard.checked(), edges)
        for candidate, (start, _), text in zip(chosen, edges, texts, strict=True):
            ends = postings.starts[candidate.sentence : candidate.sentence + 2]
            word_spans = postings.spans(words[slice(*np.searchsorted(words, ends))], start)
            axis_spans = postings.spans(others[slice(*np.searchsorted(others, ends))], start)
            yield text | {
                "weight": float(candidate.weight),
                "sentence": marked(text["tokens"], {*word_spans, *axis_spans}),
                "quotation": quoted(text["written"], {*word_spans, *axis_spans}),
                "word_at": [place for span in word_spans for place in span],
                "axis_at": [place for span in axis_spans for place in span],
            }
