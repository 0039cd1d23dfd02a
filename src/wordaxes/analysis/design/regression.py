"""The weighted regression behind every test, as a score with one term for each cluster."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import lgamma, log
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from wordaxes.analysis.design import kernels
from wordaxes.analysis.design.kernels import NOTHING
from wordaxes.arrays import Array, Flags, Floats, Singles, count_distinct

# With fewer clusters than these, or fewer ways to deal them to the parts, no p could mean much.
FEWEST_CLUSTERS, FEWEST_IN_PART, FEWEST_WAYS = 6, 2, 100
_LEAST_FREEDOM = 4
# With k clusters no flips give a p below 2^(1 − k), so fewer could find nothing among thousands of
# words. What lasts through many stretches of time is therefore taken for the finding.
FEWEST_STRETCHES = 16
# Up to so many clusters are few, and a side is small below this share of the documents.
FEW_VOICES, SMALL_SIDE = 64, 0.4


class Voices(NamedTuple):
    """What a design's clusters are, besides a document with its copies."""

    # The field whose documents are joined, if any.
    field: str = ""
    # The number of stretches of time into which those are joined in turn, if they are.
    stretches: int = 0


@dataclass(frozen=True)
class Design:
    """Each array has a row for every document of the corpus."""

    chosen: Flags
    # What is tested: 0 in part A and 1 in part B, or the time of the document's period.
    variable: Floats
    # A column for each thing that is held constant. The first is all ones.
    controls: Floats
    # Documents with the same number are not independent. The numbers are in no order.
    clusters: Array
    voices: Voices = field(default_factory=Voices)
    # The design as it was named, if its clusters have since been joined for the test.
    named: "Design | None" = None
    # The design before its clusters were joined into stretches of time, if they were.
    uncut: "Design | None" = None
    # Whether no cluster may weigh more than the mean one, as a prime minister or a Hamlet would.
    is_levelled: bool = False

    @property
    def has_controls(self) -> bool:
        return self.controls.shape[1] > 1

    @property
    def band_clusters(self) -> Array:
        """A period's interval describes its own documents, and needs no stretches of time."""
        return self.as_named.clusters

    @property
    def as_named(self) -> "Design":
        return self.named or self

    @cached_property
    def unclustered(self) -> "Design":
        return replace(self, clusters=np.arange(len(self.clusters)), voices=Voices())

    @cached_property
    def size(self) -> int:
        """The number of clusters."""
        return count_distinct(self.clusters[self.chosen])

    @cached_property
    def has_test(self) -> bool:
        """Whether there are enough clusters. With a constant variable, the mean is tested."""
        documents = np.flatnonzero(self.chosen)
        if self.levels[documents].any():
            return self.can_test(documents)
        return self.size >= FEWEST_CLUSTERS

    @cached_property
    def has_few_even_voices(self) -> bool:
        """Whether the clusters are a few dozen speakers or stretches, and neither side is small.

        A small side's stretches are short, and so less independent than a t-test needs.
        """
        variable = self.variable[self.chosen]
        is_even = SMALL_SIDE <= (variable > variable.mean()).mean() <= 1 - SMALL_SIDE
        return bool(any(self.voices) and FEWEST_STRETCHES <= self.size <= FEW_VOICES and is_even)

    def can_test(self, documents: Array) -> bool:
        if len(documents) < FEWEST_CLUSTERS:
            return False
        in_all, sizes = kernels.distinct_by_level(self.clusters[documents], self.levels[documents])
        return in_all >= FEWEST_CLUSTERS and are_enough(sizes)

    @cached_property
    def levels(self) -> Array:
        """Each chosen document's variable, as its place among the distinct values."""
        return np.searchsorted(np.unique(self.variable[self.chosen]), self.variable)


def are_enough(sizes: Array) -> bool:
    """Whether a test can compare groups with these numbers of clusters."""
    filled = sorted(size for size in sizes.tolist() if size)
    log_ways = lgamma(sum(filled) + 1) - sum(lgamma(size + 1) for size in filled)
    if len(filled) == 2 and filled[0] == filled[1]:
        # Two groups of one size can't be told apart.
        log_ways -= log(2)
    return sum(filled[:-1]) >= FEWEST_IN_PART and log_ways >= log(FEWEST_WAYS)


class Regression:
    """Outcomes on a design's variable and controls, among some documents, by their weights.

    Outcomes have a row for each of those documents, and are passed through `weighted` first.
    If there are more than `most_clusters`, some are joined, which leaves them independent.
    """

    def __init__(
        self, design: Design, documents: Array, weights: Floats, most_clusters: int
    ) -> None:
        self.roots = np.sqrt(weights)
        # `tested` is what the controls leave of the variable, and `information` its sum of squares.
        self.basis, self._centred, self.tested = kernels.partial_out(
            self.roots, design.controls[documents], design.variable[documents]
        )
        self.clusters = kernels.numbered(design.clusters[documents])
        self.information = float((self.tested**2).sum())
        self.share_left = self.information / max(float((self._centred**2).sum()), NOTHING)
        self.freedom = len(documents) - self.basis.shape[1]
        if self.clusters.max() >= most_clusters:
            self.clusters = self._joined(most_clusters)
        self.cluster_information, self._fitted, self._scales = kernels.leverage_scales(
            self.clusters, self.tested, self.basis
        )

    @property
    def is_identified(self) -> bool:
        """Whether the controls leave anything to test."""
        telling = self.cluster_information > NOTHING * self.information
        has_room = telling.sum() >= _LEAST_FREEDOM and self.freedom >= _LEAST_FREEDOM
        return self.share_left > NOTHING and has_room

    def weighted(self, outcomes: Array) -> Array:
        return outcomes * self.roots[:, None].astype(outcomes.dtype)

    def residuals(self, outcomes: Singles) -> Singles:
        """Weight the outcomes, and take the controls out of them."""
        return kernels.residuals_of(outcomes, self.roots, self.basis)

    def without_controls(self, weighted: Singles) -> Singles:
        return kernels.residuals_of(weighted, np.ones(len(weighted)), self.basis)

    def errors(self, residuals: Singles) -> Singles:
        """What is left of residuals once the variable is taken out too."""
        tested = self.tested.astype(np.float32)
        return residuals - tested[:, None] * (tested @ residuals / np.float32(self.information))

    @cached_property
    def full_leverages(self) -> Floats:
        """Each cluster's leverage in the fit of the controls and the variable together."""
        return 1 - self._scales**-2 + self.cluster_information / self.information

    def score(self, weighted: Array | csr_array) -> Array:
        return self.tested.astype(weighted.dtype) @ weighted

    def slopes(self, weighted: Array | csr_array) -> Floats:
        return self.score(weighted) / self.information

    def plain_slopes(self, weighted: Array) -> Floats:
        """The slopes as they would be with no controls."""
        return self._centred @ weighted / (self._centred @ self._centred)

    def terms(self, weighted: Array | csr_array) -> Array:
        """Each cluster's term of the score, scaled up for its leverage."""
        summing = csc_array((self.tested, self.clusters, np.arange(len(self.tested) + 1)))
        sums = summing @ weighted
        sums = sums if isinstance(sums, np.ndarray) else sums.toarray()
        return (sums - self._fitted @ (self.basis.T @ weighted)) * self._scales[:, None]

    def products(self, residuals: Singles) -> Singles:
        """The product of each two clusters' terms, over all outcomes together.

        Residuals are measured from one fit, so even independent documents' have a product. What
        their own noise gives in that way is taken out. It would make a rare word's p too large.
        """
        by_cluster = self.clusters, self._fitted, self._scales
        return kernels.products_of(residuals, self.tested, self.basis, *by_cluster)

    @cached_property
    def cluster_weights(self) -> Floats:
        return self._sums(self.roots**2)

    @cached_property
    def cluster_means(self) -> Floats:
        """The mean of the tested variable in each cluster, once the controls are taken out."""
        return self._sums(self.roots * self.tested) / self.cluster_weights

    def _sums(self, values: Floats) -> Array:
        return np.bincount(self.clusters, values)

    def _joined(self, most: int) -> Array:
        """Only clusters that are alike in the variable are joined, and first those that say least
        about it, so a small part stays as it is."""
        means = self._sums(self.roots * self.tested) / self._sums(self.roots**2)
        order = np.argsort(np.round(means, 9), kind="stable")
        said = self._sums(self.tested**2)[order] / (self.information or 1)
        share = (said + 1 / len(order)) / 2
        joined = np.empty(len(order), np.int64)
        joined[order] = (share.cumsum() - share) * (most - 1) // 1 + (means[order] > 0)
        return kernels.numbered(joined)[self.clusters]
