"""Which uses of a word a change is measured on, so that its row and its page have the same."""

import numpy as np

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.design.regression import Design, are_enough
from wordaxes.analysis.measures.change import Change, change_of
from wordaxes.analysis.measures.style import Style
from wordaxes.analysis.measures.uses import Profiles, Space, Uses
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Array, Flags
from wordaxes.errors import counted

# A word is measured on at most this many documents, and all words on this many tokens.
MOST_DOCUMENTS, MOST_TOKENS = 1_000, 80_000_000
# From this ratio of the two sides' mean lengths on, their documents' profiles are not alike.
UNEQUAL_LENGTHS = 3


class Gauge:
    """Where the design has too few clusters, a change is measured all the same, but has no p."""

    def __init__(self, space: Space, design: Design, style: Style, lengths: Array) -> None:
        """`lengths` are those of the documents that are read, and 0 for any other."""
        self.space, self._design, self._style = space, design, style
        is_high = design.variable > design.variable[lengths > 0].mean()
        low, high = (lengths[(lengths > 0) & side].mean() for side in (~is_high, is_high))
        self._lengths_differ = bool(max(low / high, high / low) > UNEQUAL_LENGTHS)

    def sample(self, documents: Array, seed: int) -> Flags:
        """The variable's values share the limit, so that a small part keeps all its documents."""
        order = np.random.default_rng(seed).permutation(len(documents))
        order = order[np.argsort(self._design.levels[documents[order]], kind="stable")]
        levels, is_kept = self._design.levels[documents[order]], np.zeros(len(documents), bool)
        turns = np.arange(len(order)) - np.searchsorted(levels, levels)
        is_kept[order[np.argsort(turns, kind="stable")[:MOST_DOCUMENTS]]] = True
        return is_kept

    def measure(self, uses: Uses, profiles: Profiles) -> Change | None:
        """It is None for a word in too few documents, or in too few clusters of enough."""
        design = self._design
        if design.has_test:
            return self._tested(uses, profiles) if design.can_test(profiles.documents) else None
        if not are_enough(np.bincount(design.levels[profiles.documents])):
            return None
        change = change_of(self.space, design.unclustered, self._style, uses, profiles)
        return change and change._replace(p=np.nan)

    def _tested(self, uses: Uses, profiles: Profiles) -> Change | None:
        """Stretches of time serve the test alone. So few clusters would tell the size of a change
        too roughly to rank by, so that is of these documents, as a period's interval is."""
        measured = self._style, uses, profiles
        tested = change_of(self.space, self._design, *measured, self._lengths_differ)
        if tested is None or self._design.uncut is None:
            return tested
        change = change_of(self.space, self._design.uncut, *measured)
        return change and change._replace(p=tested.p)


def within_limit(collection: Collection, design: Design) -> Flags:
    """Each value of the variable keeps documents drawn at random, up to its share of the limit."""
    chosen, variable = design.chosen, design.variable
    if collection.tokens[chosen].sum() <= MOST_TOKENS:
        return chosen
    order = np.random.default_rng(0).permutation(np.flatnonzero(chosen))
    values, kept = set(variable[chosen]), np.zeros_like(chosen)
    for own in (order[variable[order] == value] for value in values):
        before = collection.tokens[own].cumsum() - collection.tokens[own]
        kept[own[before < MOST_TOKENS / len(values)]] = True
    drawn = counted(int(kept.sum()), "document")
    text = f"The corpus is large, so a change is measured on {drawn}, drawn at random."
    Caution("sample", text, Remedy("To have all read, ask about a smaller part")).warn()
    return kept
