"""Group the targets into pools of related words, and name each pool by one of its members."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from wordaxes.axes import Axes, Axis, label_of
from wordaxes.counting.top_members import MOST_MEMBERS
from wordaxes.errors import InputError, counted
from wordaxes.learning.labels import by_telling, covering
from wordaxes.selection.ranks import unit_rows
from wordaxes.teachers.vectors import Vectors, among
from wordaxes.vocabulary.contexts import KeepAndDrop
from wordaxes.vocabulary.lists import WordCounts

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]

CLUSTERED, ROUNDS = 20_000, 30
LINKED, SAMPLED = 8_000, 0.9
# What an e-fold frequency is worth to a name, in cosine. At 0 names are as narrow as `hepatic`.
GENERALITY = 0.16


def make_pools(
    teacher: Vectors,
    targets: WordCounts,
    keep_and_drop: KeepAndDrop,
    size: int,
    seed: int | None,
    min_similarity: float,
) -> Axes:
    """`teacher` is centred. The pools come in the order of their names among the targets."""
    kept = keep_and_drop.kept_within(size)
    taught = among(teacher, targets.keys() - keep_and_drop.drop)
    # A kept word that the teacher lacks is an axis by itself.
    alone = [word for word in kept if word not in taught]
    if len(taught) + len(alone) < size:
        raise InputError(
            f"The teacher has {counted(len(taught), 'target')}, too few for {size:,} pooled axes.\n"
            f"Ask for pooled{max(len(taught) // 10, 1)}, or give it more words."
        )
    words, vectors = list(taught), np.array(list(taught.values()), np.float64)
    frequencies = np.array([targets[word] for word in words], np.float64)
    fixed = np.array([row for row, word in enumerate(words) if word in kept], np.intp)
    pools, fits = {word: Axis.of_words([word], label_of([word])) for word in alone}, []
    if size > len(alone):
        random = np.random.default_rng(seed)
        names, pool = pooled(vectors, frequencies, fixed, size - len(alone), min_similarity, random)
        for place, name in enumerate(names):
            others = np.setdiff1d(np.flatnonzero(pool == place), name)[: MOST_MEMBERS - 1]
            telling = others[by_telling(vectors[others] @ vectors[name], frequencies[others])]
            rows = np.append(name, telling)
            ranked = [words[row] for row in rows]
            first = covering(ranked, vectors[rows], frequencies[rows], np.ones(len(rows)), fixed=1)
            label = label_of(ranked[at] for at in first)
            pools[words[name]] = Axis.of_words([words[row] for row in (name, *others)], label)
            if len(others):
                fits.append(
                    np.average(vectors[others] @ vectors[name], weights=frequencies[others])
                )
    listed = [pools[word] for word in targets if word in pools]
    return Axes(listed, float(np.mean(fits)) if fits else None)


def pooled(
    vectors: Floats,
    frequencies: Floats,
    fixed: Rows,
    size: int,
    min_similarity: float,
    random: Generator,
) -> tuple[Rows, Rows]:
    """The names' rows, which start with the `fixed` ones, and each word's pool or -1."""
    clustered = np.union1d(np.arange(min(max(CLUSTERED, 2 * size), len(vectors))), fixed)
    centres, cluster = k_means(vectors[clustered], np.searchsorted(clustered, fixed), size, random)
    groups = (clustered[cluster == place] for place in range(len(fixed), size))
    named = [rows[best_name(vectors[rows], frequencies[rows])] for rows in groups]
    names = np.array([*fixed, *named], np.intp)
    # Halfway to its name, so that a pool holds what the name promises.
    pool, similarity = _nearest(vectors, unit_rows(centres + vectors[names]))
    pool[similarity < min_similarity] = -1
    pool[names] = np.arange(size)
    return names, pool


def best_name(vectors: Floats, frequencies: Floats) -> int:
    """The member that is both central and common."""
    (centre,) = unit_rows(np.sqrt(frequencies)[None] @ vectors)
    return int((vectors @ centre + GENERALITY * np.log(frequencies)).argmax())


def k_means(vectors: Floats, fixed: Rows, size: int, random: Generator) -> tuple[Floats, Rows]:
    """On the sphere. The `fixed` words are the first centres, and stay so. No cluster is empty."""
    free = np.setdiff1d(np.arange(len(vectors)), fixed)
    centres = np.vstack([vectors[fixed], _starts(vectors[free], size - len(fixed), random)])
    for _ in range(ROUNDS):
        cluster, similarity = _nearest(vectors, centres)
        cluster[fixed], similarity[fixed] = np.arange(len(fixed)), np.inf
        for empty in np.setdiff1d(np.arange(size), cluster):
            spare = np.bincount(cluster)[cluster] > 1
            cluster[np.where(spare, similarity, np.inf).argmin()] = empty
        centres = _centres(vectors, cluster, size)
        centres[: len(fixed)] = vectors[fixed]
    return centres, cluster


def _starts(vectors: Floats, size: int, random: Generator) -> Floats:
    """Ward's clusters of a sample of the frequent words. Random starts would agree less."""
    frequent = min(max(LINKED, size), len(vectors))
    sample = vectors[random.permutation(frequent)[: max(round(SAMPLED * frequent), size)]]
    if not 0 < size < len(sample):
        return sample[:size]
    return _centres(sample, fcluster(linkage(sample, "ward"), size, "maxclust") - 1, size)


def _centres(vectors: Floats, cluster: Rows, size: int) -> Floats:
    cells = cluster, np.arange(len(vectors))
    return unit_rows(csr_array((np.ones(len(vectors)), cells), (size, len(vectors))) @ vectors)


def _nearest(vectors: Floats, centres: Floats) -> tuple[Rows, Floats]:
    blocks = np.array_split(vectors, len(vectors) * len(centres) // 10_000_000 + 1)
    nearest = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])
    return nearest, np.einsum("wd,wd->w", vectors, centres[nearest])
