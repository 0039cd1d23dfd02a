"""Choose a design's clusters: a field whose documents are alike, and stretches of time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from wordaxes.analysis.design.kernels import numbered
from wordaxes.analysis.design.likeness import Inflation, Likeness
from wordaxes.analysis.design.regression import FEWEST_CLUSTERS, FEWEST_STRETCHES, Design, Voices
from wordaxes.analysis.design.stretches import Timeline
from wordaxes.arrays import Array, Floats, Singles

# A variance that is so many times too small is tolerated. It makes a p of 0.05 into one of 0.056.
TOLERATED = 1.05
# An inflation counts if it lies so many standard errors above 1.
LEAST_Z = 3.5
# A field that gives less of the variable's variance than this is found on both sides, as a topic
# may be. Its documents are then compared with one another, and are not joined.
LEAST_ONE_SIDED = 1 / 3
# A field with so many values is one of voices, however unequal they are.
MANY_VALUES = 20
# One with few is if it has at least so many, and gives this share of that variance.
FEW_VALUES, NESTED = 4, 0.9
# Stretches take the place of a field if they show so many times as much variance.
TIME_OVER_FIELD = 1.5


class Circumstances(NamedTuple):
    """What is known of all documents, from which their dependence is judged."""

    tokens: Array
    # Documents by the commonest words.
    rates: Singles
    # In years, and NaN where it is unknown.
    times: Floats
    # For each field that could be a cluster, a number for each document's value, or -1.
    fields: Mapping[str, Array]
    fewest_stretches: int = FEWEST_STRETCHES


def with_chosen_clusters(design: Design, known: Circumstances) -> Design:
    """Join the design's clusters by the field that matters most, and then into stretches."""
    likeness = Likeness(design, known.rates, known.tokens)
    by_time = _in_stretches(design, known, likeness)
    if (by_field := _by_alike_field(design, known, likeness)) is None:
        return by_time
    by_field = with_stretches(by_field, known)
    if not by_time.voices.stretches or not by_field.has_test:
        return by_field
    # Speakers who each span the years can't be joined into stretches, so one of the two must go.
    of_time, of_field = (likeness.by_terms(own.clusters).factor for own in (by_time, by_field))
    return by_time if of_time > TIME_OVER_FIELD * of_field else by_field


def with_stretches(design: Design, known: Circumstances) -> Design:
    """Join the design's clusters into stretches of time, if neighbouring ones are alike."""
    if not design.has_test:
        return design
    return _in_stretches(design, known, Likeness(design, known.rates, known.tokens))


def joined_by(*groupings: Array) -> Array:
    """Documents that share a group in any of the groupings are one cluster. -1 is no group."""
    size, documents, firsts = len(groupings[0]), [], []
    for groups in groupings:
        grouped = np.flatnonzero(groups >= 0)
        first = np.full(groups.max(initial=0) + np.int64(1), size)
        np.minimum.at(first, groups[grouped], grouped)
        # A group's first document needs no link to itself.
        documents.append(others := grouped[first[groups[grouped]] < grouped])
        firsts.append(first[groups[others]])
    links = np.concatenate(documents), np.concatenate(firsts)
    clusters = connected_components(coo_array((np.ones(len(links[0])), links), (size, size)))[1]
    # Shuffled, so that the order of the corpus has no say in which of them a test joins.
    return np.random.default_rng(0).permutation(size)[clusters]


def one_sidedness(design: Design, clusters: Array) -> float:
    """Give the share of the variable's variance that is between the clusters. With none it is 1."""
    groups, variable = numbered(clusters[design.chosen]), design.variable[design.chosen]
    between = (np.bincount(groups, variable) / np.bincount(groups))[groups].var()
    return float(between / variable.var()) if np.ptp(variable) else 1.0


def _matters(inflation: Inflation) -> bool:
    return inflation.factor > max(TOLERATED, 1 + LEAST_Z * inflation.error)


def _by_alike_field(design: Design, known: Circumstances, likeness: Likeness) -> Design | None:
    """Join the clusters by the finest field that inflates the variance as much as any does."""
    candidates = []
    for name, values in known.fields.items():
        clusters = joined_by(design.clusters, np.where(design.chosen, values, -1))
        if _is_of_voices(design, clusters, known.times):
            candidates.append(replace(design, clusters=clusters, voices=Voices(name)))
    best, factor = None, 1.0
    for candidate in sorted(candidates, key=lambda own: -own.size):
        inflation = likeness.by_correlation(candidate.clusters)
        if not _matters(inflation) or inflation.factor <= TOLERATED * factor:
            continue
        # A party's speeches seem alike if each speaker's are. So its speakers have to be alike too.
        if best and _lies_within(best, candidate):
            among_finer = Likeness(best, known.rates, known.tokens)
            if not _matters(among_finer.by_correlation(candidate.clusters)):
                continue
        best, factor = candidate, inflation.factor
    return best


def _lies_within(finer: Design, coarser: Design) -> bool:
    return (
        replace(coarser, clusters=joined_by(finer.clusters, coarser.clusters)).size == coarser.size
    )


def _is_of_voices(design: Design, clusters: Array, times: Floats) -> bool:
    """Whether a field's values are like authors, and not like genres, which a control is for.

    A few authors count too if each is on one side, since they can't be held constant then. A few
    eras don't, since stretches of time allow for those.
    """
    groups, share = numbered(clusters[design.chosen]), one_sidedness(design, clusters)
    sizes = np.bincount(groups)
    if share < LEAST_ONE_SIDED:
        return False
    if len(sizes) >= MANY_VALUES or sizes.sum() ** 2 / (sizes**2).sum() >= FEWEST_CLUSTERS:
        return True
    if len(sizes) < FEW_VALUES or share <= NESTED or not np.ptp(design.variable[design.chosen]):
        return False
    times = times[design.chosen]
    changes = np.count_nonzero(np.diff(groups[np.argsort(times, kind="stable")]))
    return bool(np.isnan(times).any() or changes >= len(sizes))


def _in_stretches(design: Design, known: Circumstances, likeness: Likeness) -> Design:
    """Take the shortest stretches that show about as much variance as any do.

    They are judged as even cuts, since one that is fitted to the words always shows more.
    """
    if np.isnan(known.times[design.chosen]).all():
        return design
    timeline, fewest, inflations = Timeline(design, known.times), known.fewest_stretches, {}
    for doublings in range(max(timeline.dates // fewest, 1).bit_length() + 1):
        count = min(fewest << doublings, timeline.dates)
        if count < timeline.clusters and (cut := _cut(design, timeline.evenly(count))).has_test:
            inflations[count] = likeness.by_terms(cut.clusters)
    if not (needed := [own for own in inflations.values() if _matters(own)]):
        return design
    # The largest of several estimates is partly luck.
    enough = min(max(needed).factor / TOLERATED, max(needed).factor - max(needed).error)
    count = max(count for count, own in inflations.items() if own.factor >= enough)
    if count == fewest:
        # The likeness may outlast even these, so they are to lose as little of it as they can.
        cut = _cut(design, timeline.at_breaks(count, known.rates))
        if cut.has_test:
            return cut
    return _cut(design, timeline.evenly(count))


def _cut(design: Design, stretches: Array) -> Design:
    voices = design.voices._replace(stretches=int(stretches.max()) + 1)
    return replace(
        design, clusters=joined_by(design.clusters, stretches), voices=voices, uncut=design
    )
