"""Match a pattern of CQL in a shard, from all the tokens at which it may start at once."""

import re
from collections.abc import Iterator
from functools import reduce

import numpy as np
import pyarrow.compute as pc

from wordaxes.analysis.queries.columns import fitting, flags
from wordaxes.analysis.queries.coverage import warn_of_unparsed
from wordaxes.analysis.queries.cql import (
    Comparison,
    Condition,
    Edge,
    Filtered,
    Group,
    Pattern,
    Repeat,
    comparisons_in,
    length_of,
)
from wordaxes.analysis.queries.expressions import without_accents
from wordaxes.analysis.queries.shards import ShardColumns
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Flags, ranges
from wordaxes.corpus.indexing.postings import Positions
from wordaxes.errors import InputError

STARTS_AT_ONCE, MOST_STATES = 100_000, 20_000_000
# A pattern is stopped once it has made this many comparisons for each token of a shard, and these
# besides. A step counts as at least the last number of them.
MOST_WORK, SPARE_WORK, WORK_OF_STEP = 60, 20_000_000, 1_000
# The letters with which whatever fits a regular expression must start.
_START = re.compile(r"\w+(?![?*{\w])(?!.*\|)")
# A state is a match so far: its start in the upper half of a number, and its next row in the lower.
_HALF = 32
_ROW = (1 << _HALF) - 1


class Matcher:
    """As CQP does by default, it takes the shortest match from each token, unless that lies within
    an earlier one. A match stays within its sentence."""

    def __init__(self, shard: ShardColumns) -> None:
        self._shard, self._texts = shard, dict[Comparison, Flags]()
        self._work_left = MOST_WORK * shard.size + SPARE_WORK
        # Where the sentence of each match so far starts and ends.
        self._starts = self._limits = np.zeros(0, np.int64)

    def find(self, pattern: Pattern) -> tuple[Positions, Positions]:
        start, stop = self._shortest(pattern)
        is_outer = stop > np.append(0, np.maximum.accumulate(stop))[:-1]
        return start[is_outer], stop[is_outer]

    def _filtered(self, pattern: Filtered) -> tuple[Positions, Positions]:
        starts, stops = self.find(pattern.part)
        if pattern.kind == "within":
            firsts, ends = self.find(pattern.other)
            is_met = np.append(0, ends)[firsts.searchsorted(starts, "right")] >= stops
        else:
            firsts, ends = self._shortest(pattern.other)
            soonest = np.minimum.accumulate(np.append(ends, _ROW)[::-1])[::-1]
            is_met = soonest[firsts.searchsorted(starts)] <= stops
        return starts[is_met != pattern.is_negated], stops[is_met != pattern.is_negated]

    def _shortest(self, pattern: Pattern) -> tuple[Positions, Positions]:
        """Find the shortest match from each token that has one."""
        if isinstance(pattern, Filtered):
            return self._filtered(pattern)
        starts, stops = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
        candidates = self._candidates(pattern)
        for first in range(0, len(candidates), STARTS_AT_ONCE):
            own = candidates[first : first + STARTS_AT_ONCE]
            sentences = self._shard.sentence_at(own)
            self._starts, self._limits = self._shard.starts[[sentences, sentences + 1]]
            states = self._after(pattern, np.arange(len(own)) << _HALF | own)
            shortest = states[np.diff(states >> _HALF, prepend=-1) > 0]
            starts.append(own[shortest >> _HALF])
            stops.append(shortest & _ROW)
        return np.concatenate(starts), np.concatenate(stops)

    def _candidates(self, pattern: Pattern) -> Positions:
        """The rows from which the rarest comparison that every match must meet is in reach."""
        shard, needed = self._shard, list(_needed(pattern, 0, 0))
        if not needed:
            return shard.starts[:-1] if isinstance(pattern, Edge) else np.arange(shard.size)
        counts = [shard.column(one.column).count(self._fitting(one)) for one, _, _ in needed]
        rarest, nearest, furthest = needed[int(np.argmin(counts))]
        rows = shard.column(rarest.column).places(self._fitting(rarest))
        firsts = np.maximum(shard.starts[shard.sentence_at(rows)], rows - min(furthest, shard.size))
        stops = np.maximum(rows - nearest + 1, 0)
        firsts = np.maximum(firsts, np.append(0, stops)[:-1]).astype(np.int64)
        return ranges(firsts, np.maximum(stops, firsts))[1]

    def _after(self, pattern: Pattern, states: Positions) -> Positions:
        """The states that follow on matching the pattern. All states are distinct and sorted."""
        self._work_left -= max(len(states), WORK_OF_STEP)
        if self._work_left < 0 or len(states) > MOST_STATES:
            raise InputError(
                "This pattern can match in too many ways, so its search was stopped.\nName a word "
                "in it, and limit its gaps, as with []{0,5} in place of []*."
            )
        if not len(states):
            return states
        if isinstance(pattern, Condition):
            states = states[states & _ROW < self._limits[states >> _HALF]]
            return states[self._meets(pattern, states & _ROW)] + 1
        if isinstance(pattern, Repeat):
            return self._repeated(pattern, states)
        if isinstance(pattern, Edge):
            edges = self._limits if pattern.kind == "end" else self._starts
            states = states[states & _ROW == edges[states >> _HALF]]
            is_whole = pattern.kind == "whole"
            return states & ~_ROW | self._limits[states >> _HALF] if is_whole else states
        assert isinstance(pattern, Group)
        if pattern.kind == "either":
            return _joined([self._after(part, states) for part in pattern.parts])
        for part in pattern.parts:
            states = self._after(part, states)
        return states

    def _repeated(self, pattern: Repeat, states: Positions) -> Positions:
        for _ in range(pattern.least):
            states = self._after(pattern.part, states)
        reached, times = states, pattern.least
        while len(states) and times != pattern.most:
            states, times = self._after(pattern.part, states), times + 1
            states = states[reached.take(reached.searchsorted(states), mode="clip") != states]
            reached = _joined([reached, states])
            # Merging is quicker than comparing.
            self._work_left -= len(reached) // 8
        return reached

    def _meets(self, condition: Condition | Comparison, rows: Positions) -> Flags:
        if isinstance(condition, Comparison):
            return self._fitting(condition)[self._shard.column(condition.column).ids[rows]]
        parts = (self._meets(part, rows) for part in condition.parts)
        if condition.kind == "any":
            return reduce(np.logical_or, parts)
        are_all_met = reduce(np.logical_and, parts, np.ones(len(rows), bool))
        return are_all_met if condition.kind == "all" else ~are_all_met

    def _fitting(self, comparison: Comparison) -> Flags:
        """Which of its column's distinct texts meet a comparison."""
        if comparison not in self._texts:
            texts, regex = self._shard.column(comparison.column).texts, comparison.regex
            start = match[0] if (match := _START.match(regex)) else ""
            if comparison.any_accents:
                fits = fitting(without_accents(texts), regex, any_case=comparison.any_case)
            elif comparison.any_case:
                # Where the language has capitals of its own, `folded` differs from RE2.
                start = start.lower() if start.isascii() and not self._shard.language else ""
                fits = flags(pc.starts_with(self._shard.folded(comparison.column), start))
                fits[fits] = fitting(texts.filter(fits), regex, any_case=True)
            else:
                fits = fitting(texts, regex, start)
            self._texts[comparison] = fits
        return self._texts[comparison]


def warn_if_by_relations(collection: Collection, pattern: Pattern) -> None:
    if any(comparison.column == "relation" for comparison in comparisons_in(pattern)):
        warn_of_unparsed(collection)


def _needed(
    pattern: Pattern | Comparison, nearest: int, furthest: float
) -> Iterator[tuple[Comparison, int, float]]:
    """The comparisons that every match meets, with how far from its start each may be met."""
    if isinstance(pattern, Comparison):
        yield pattern, nearest, furthest
    elif isinstance(pattern, Repeat) and pattern.least:
        yield from _needed(pattern.part, nearest, furthest)
    elif isinstance(pattern, Condition) and pattern.kind == "all":
        for condition in pattern.parts:
            yield from _needed(condition, nearest, furthest)
    elif isinstance(pattern, Group) and pattern.kind == "sequence":
        for part in pattern.parts:
            yield from _needed(part, nearest, furthest)
            least, most = length_of(part)
            nearest, furthest = nearest + least, furthest + most


def _joined(lists: list[Positions]) -> Positions:
    # A stable sort merges runs that are sorted already.
    states = np.sort(np.concatenate(lists), kind="stable")
    return states[np.diff(states, prepend=-1) > 0]
