"""The vectors of uses as sums of their neighbours' vectors, which needs nothing but a model."""

import numpy as np
from scipy.sparse import csr_array, vstack

from wordaxes.analysis.measures.uses import REACH, Space
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.senses.groups import SenseRule
from wordaxes.arrays import Singles
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.vectors.ranks import unit_rows

# A neighbour that has nothing in common with the word still counts as if its cosine were this.
LEAST_LIKENESS = 0.05


class UsesByNeighbours:
    # A few uses in odd surroundings look like a sense here, so one needs a larger share.
    rule = SenseRule(one_sense_from=0.2, least_together=0.02, least_share=0.08)
    name = ""
    method = f"A use is the sum of the vectors of the words within {REACH} tokens in its sentence."

    def __init__(self, model: StoredModel) -> None:
        self._space, self._weights = Space(model), None

    def vectors(self, matches: Matches) -> Singles:
        """A neighbour tells more the more it is peculiar to the uses, and is like their word.

        That is judged on the uses that are first asked about, so later ones can be compared.
        """
        space, blocks, words = self._space, [], []
        for shard, hits in matches.by_shard():
            postings = shard.columns.indexed.open()
            positions = postings.positions_at(hits.starts)
            ids, starts = postings.ids(), postings.starts.astype(np.int64)
            uses = space.uses_at(ids, starts, starts, (positions, postings.sentence_at(positions)))
            places = positions.searchsorted(uses.positions)[uses.owners], uses.words
            shape = len(positions), len(space.weights)
            blocks.append(csr_array((1 / np.sqrt(np.abs(uses.steps)), places), shape))
            words.append(ids[positions][ids[positions] >= 0])
        nearness = vstack(blocks, "csr")
        if self._weights is None:
            met = np.bincount(nearness.indices, minlength=len(space.weights))
            own = space.meanings[np.concatenate(words)].sum(axis=0, keepdims=True)
            likeness = np.maximum(space.meanings @ unit_rows(own)[0], 0) + LEAST_LIKENESS
            lift = space.lifts(met, slice(None), met.sum())
            self._weights = space.weights * lift * np.sqrt(likeness)
        return unit_rows(nearness.multiply(self._weights) @ space.vectors).astype(np.float32)
