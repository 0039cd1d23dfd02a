"""How the neighbours of all words differ between the parts or periods: their style and subjects."""

from collections.abc import Iterable

import numpy as np

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.uses import Space
from wordaxes.analysis.reading.tokens import Tokens
from wordaxes.arrays import Array, Singles, ranges

# Neighbouring periods are joined into at most so many groups, which share a sample of this size.
MOST_GROUPS, SAMPLE_TOKENS = 20, 400_000


class Style:
    """The mean use of all words in each group of the design's levels, given its controls."""

    def __init__(
        self, space: Space, design: Design, lengths: Array, text: Iterable[Tokens]
    ) -> None:
        """`lengths` are those of the documents of the `text`, and 0 for any other."""
        levels = int(design.levels[design.chosen].max()) + 1
        count = min(levels, MOST_GROUPS)
        self._groups = np.minimum(design.levels * count // levels, count - 1)
        strides = np.bincount(self._groups, lengths, count) * count // SAMPLE_TOKENS + 1
        seen, profiles = np.zeros(count, np.int64), []
        for tokens in text:
            groups, is_taken = self._groups[tokens.documents], np.zeros(len(tokens.documents), bool)
            for group in range(count):
                own = np.flatnonzero(groups == group)
                is_taken[own] = (seen[group] + np.arange(len(own))) % strides[group] == 0
                seen[group] += len(own)
            sentences = np.flatnonzero(is_taken)
            which, positions = ranges(tokens.starts[sentences], tokens.starts[sentences + 1])
            is_word = tokens.ids[positions] >= 0
            places = positions[is_word], sentences[which[is_word]]
            uses = space.uses_at(tokens.ids, tokens.starts, tokens.documents, places)
            profiles.append(space.profiles(uses, of_one_word=False)[:3])
        documents, sizes, means = map(np.concatenate, zip(*profiles, strict=True))
        columns = np.hstack(
            [np.eye(count)[self._groups[documents]], design.controls[documents, 1:]]
        )
        weighted = columns.T * sizes
        fitted = np.linalg.lstsq(weighted @ columns, weighted @ means, rcond=1e-10)[0]
        self._means = fitted[:count].astype(np.float32)

    def of(self, documents: Array) -> Singles:
        return self._means[self._groups[documents]]
