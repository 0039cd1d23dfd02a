"""Keep a test honest where works are cut into units: a work, or a speaker, is one voice.

That needs no evidence of likeness. One novel's habit may be a word that no common word goes with.
"""

from collections.abc import Collection as Names
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordaxes.analysis.design.circumstances import grouping_of
from wordaxes.analysis.design.regression import FEWEST_CLUSTERS, FEWEST_STRETCHES, Design, Voices
from wordaxes.analysis.design.voices import LEAST_ONE_SIDED, joined_by, one_sidedness
from wordaxes.analysis.reading.collection import Collection
from wordaxes.corpus.metadata.fields import WORK
from wordaxes.corpus.tokens.structures import SPEAKERS
from wordaxes.corpus.units import SPEAKER

# Whoever names a part by one of these fields asks about those very works, or those very speakers.
_NAMING = {WORK: {WORK, "source", "title", "id"}, SPEAKER: {*SPEAKERS, "id"}}


def by_work_or_speaker(
    design: Design, collections: Sequence[Collection], defining: Names[str]
) -> Design:
    """Join the units of each work or speaker, whichever lies more on one side.

    If neither does, the comparison is within works. Many works are then still each a voice, and
    with few, the units are.
    """
    if not any(collection.has_units for collection in collections):
        return design
    joined = {field: _joined(design, collections, field) for field in _NAMING}
    candidates = []
    for field, own in joined.items():
        share = one_sidedness(design, own.clusters)
        if (
            own.size < design.size
            and share >= LEAST_ONE_SIDED
            and _suits(own, collections, defining)
        ):
            candidates.append((round(share, 2), -own.size, field))
    if candidates:
        return joined[max(candidates)[-1]]
    by_work = joined[WORK]
    return (
        by_work
        if _on_both_sides(by_work) >= FEWEST_STRETCHES and by_work.size < design.size
        else design
    )


def _joined(design: Design, collections: Sequence[Collection], field: str) -> Design:
    values = grouping_of(collections, field).codes
    clusters = joined_by(design.clusters, np.where(design.chosen, values, -1))
    return replace(design, clusters=clusters, voices=Voices(field), is_levelled=field == SPEAKER)


def _suits(design: Design, collections: Sequence[Collection], defining: Names[str]) -> bool:
    """Tell whether to take these voices, though they may be too few for a test."""
    field, chosen = design.voices.field, design.chosen
    if "date" in defining and design.size < FEWEST_STRETCHES:
        # A few diaries or chats that each run through time are allowed for by stretches of time.
        dates = grouping_of(collections, "date").codes[chosen].astype(np.int64)
        if len(np.unique(design.clusters[chosen] * (dates.max() + 2) + dates)) > 2 * design.size:
            return False
    if _NAMING[field].isdisjoint(defining):
        return True
    sides = (np.unique(design.clusters[chosen & (design.levels == at)]) for at in (0, 1))
    return design.has_test and (field == WORK or min(map(len, sides)) >= FEWEST_CLUSTERS)


def _on_both_sides(design: Design) -> int:
    """Count the clusters in which the variable differs. If it is constant, all count."""
    clusters, levels = design.clusters[design.chosen], design.levels[design.chosen]
    pairs = np.unique(clusters * (levels.max() + 1) + levels) // (levels.max() + 1)
    return len(np.unique(pairs[1:][np.diff(pairs) == 0])) if levels.any() else design.size
