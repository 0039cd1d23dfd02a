"""Find themes in the teacher's space, and give each word a graded place in the nearest few.

Nothing is drawn at random, so one corpus has one set of themes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordaxes.axes import BETWEEN, Axes, Axis, label_of
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.corpus.vocabulary.lists import WordCounts
from wordaxes.errors import InputError
from wordaxes.vectors.counting.sums import MOST_MEMBERS
from wordaxes.vectors.kinds.kind import MOST_THEMES
from wordaxes.vectors.learning.labels import by_telling, covering
from wordaxes.vectors.ranks import unit_rows
from wordaxes.vectors.teachers.vectors import Vectors, among

Floats = NDArray[np.floating]

# How many of the most frequent words may start a theme, and how many shape the themes.
ANCHORING, SHAPING, TURNS = 6_000, 12_000, 5
# A word is in its nearest themes, by a softmax of their cosines, unless its share is slight.
NEAREST, SHARPNESS, LEAST_SHARE = 8, 10, 0.04
# With no size named, each theme has this many targets, within these sizes.
TARGETS_PER_THEME, FEWEST = 40, 10
FEWEST_TARGETS_PER_THEME = 3
# A theme is filled if it is the nearest for so many words. Up to FEW themes, none has to be.
FILLING, FEW = 8, 50
# Two themes are twins if their members' weights have a greater cosine than this.
TWINS = 0.6
# A background knows all of a word's senses, so a label that merely covers its theme strays from it.
CENTRALITY = 0.6
# With a background, this share more of themes is found, and as many are dropped again.
SPARE = 0.2


class _Lexicon(NamedTuple):
    """The words that themes are made of. The `fixed` rows each lead one."""

    words: list[str]
    vectors: Floats
    frequencies: Floats
    fixed: list[int]
    # With a background, the words' vectors by the corpus alone.
    own: Floats | None


def make_themes(
    teacher: Vectors,
    targets: WordCounts,
    keep_and_drop: KeepAndDrop,
    size: int,
    own: Vectors | None = None,
) -> Axes:
    """`teacher` is centred. There are fewer than `size` if the words can't fill as many.

    If a background has joined the teacher, `own` is what the corpus taught without it.
    """
    kept = keep_and_drop.kept_within(size)
    taught = among(teacher, targets.keys() - set(keep_and_drop.drop))
    alone = [Axis(label_of([word]), {word: 1.0}) for word in kept if word not in taught]
    if not taught:
        if alone or keep_and_drop.define:
            return Axes(alone)
        raise InputError("axes.drop leaves no word for the themes.\nDrop fewer.")
    words, vectors = list(taught), np.array(list(taught.values()), np.float32)
    frequencies = np.array([max(targets[word], 1) for word in words], np.float64)
    fixed = [row for row, word in enumerate(words) if word in kept]
    wanted = (size or size_for(len(words))) - len(alone)
    count = max(min(wanted, max(len(words) // FEWEST_TARGETS_PER_THEME, 1)), len(fixed))
    if not count:
        return Axes(alone)
    lexicon, tried = _Lexicon(words, vectors, frequencies, fixed, None), count
    if own is not None:
        unknown = np.zeros_like(next(iter(own.values())))
        lexicon = lexicon._replace(own=np.array([own.get(word, unknown) for word in words]))
        tried = min(round((1 + SPARE) * count), len(words))
    themes, is_full = _distinct_themes(lexicon, tried, count)
    if len(themes) < count and not is_full:
        # None was lost for want of words, so there is room for others in their place.
        tried = min(tried + 2 * (count - len(themes)) + 1, len(words))
        themes = max(themes, _distinct_themes(lexicon, tried, count)[0], key=len)

    named, taken = [], {axis.name for axis in alone} | set(keep_and_drop.define)
    for theme in themes:
        taken.add(name := _unlike(taken, list(theme.members), theme.name.count(BETWEEN) + 1))
        # One word may be nearly all that a theme counts, and then names it, as it does a pool.
        is_of_one = BETWEEN not in name and len(theme.members) > 1
        named.append(
            Axis(next(iter(theme.members)) if is_of_one else name, theme.members, label=name)
        )
    return Axes([*named, *alone])


def _distinct_themes(lexicon: _Lexicon, tried: int, most: int) -> tuple[list[Axis], bool]:
    """What is left of so many centres, the largest first, and whether some could not be filled."""
    fixed, is_full = len(lexicon.fixed), False
    cosines = lexicon.vectors @ find_centres(lexicon.vectors, lexicon.fixed, tried).T
    while True:
        shares = memberships(cosines, lexicon.fixed)
        by_size = np.argsort(-(lexicon.frequencies @ shares), kind="stable").tolist()
        needless = _twins(shares, by_size, fixed)
        if not needless and lexicon.own is not None:
            needless = _foreign(shares, lexicon.own, fixed, most)
        if not needless:
            needless = _unfilled(cosines, fixed)
            is_full |= bool(needless)
        needless = needless or [place for place in by_size if place >= fixed][most - fixed :]
        if not needless:
            themes = {at: _theme_at(lexicon, at, cosines[:, at], shares[:, at]) for at in by_size}
            if not (needless := _labelled_alike(themes, fixed)):
                return list(themes.values()), is_full
        cosines = np.delete(cosines, needless, axis=1)


def _theme_at(lexicon: _Lexicon, place: int, cosines: Floats, shares: Floats) -> Axis:
    words, vectors, frequencies, fixed, own = lexicon
    rows = np.flatnonzero(shares)
    rows = rows[by_telling(cosines[rows], frequencies[rows], shares[rows])]
    leading = fixed[place : place + 1]
    rows = np.array([*leading, *rows[~np.isin(rows, leading)]], np.intp)[:MOST_MEMBERS]
    members, weights = [words[row] for row in rows], shares[rows]
    centrality = 0 if own is None else CENTRALITY
    first = covering(members, vectors[rows], frequencies[rows], weights, len(leading), centrality)
    order = list(dict.fromkeys([*first, *range(len(rows))]))
    label = label_of(members[at] for at in first)
    return Axis(label, {members[at]: float(weights[at]) for at in order})


def _foreign(shares: Floats, own: Floats, fixed: int, most: int) -> list[int]:
    """The themes whose members the corpus itself finds least alike, down to the `most` wanted.

    The web knows `record` and `band` as music, which a corpus of state papers has no use for.
    """
    if shares.shape[1] <= most:
        return []
    weights = shares.T.astype(np.float32) ** 2
    selves = weights**2 @ (own**2).sum(axis=1)
    pairs = weights.sum(axis=1) ** 2 - (weights**2).sum(axis=1)
    likeness = (((weights @ own) ** 2).sum(axis=1) - selves) / np.maximum(pairs, 1e-9)
    unlike = [at for at in np.argsort(likeness, kind="stable").tolist() if at >= fixed]
    return unlike[: len(likeness) - most]


def _twins(shares: NDArray[np.float64], by_size: list[int], fixed: int) -> list[int]:
    """The themes that have much the same members as a larger one. The first `fixed` always stay."""
    unit = unit_rows(shares.T.astype(np.float32))
    cosines, staying, twins = unit @ unit.T, list(range(fixed)), []
    for place in (place for place in by_size if place >= fixed):
        if cosines[place, staying].max(initial=0) > TWINS:
            twins.append(place)
        else:
            staying.append(place)
    return twins


def _unfilled(cosines: Floats, fixed: int) -> list[int]:
    """The emptier half of the themes that are not filled. Their words may then fill the others."""
    count = cosines.shape[1]
    words = np.bincount(cosines.argmax(axis=1), minlength=count)
    thin = [at for at in np.argsort(words, kind="stable").tolist() if at >= fixed]
    thin = [place for place in thin if words[place] < FILLING]
    return thin[: min((len(thin) + 1) // 2, max(count - FEW, 0))]


def _labelled_alike(themes: dict[int, Axis], fixed: int) -> list[int]:
    """Those whose label has the words of a larger one's, in any order."""
    seen, alike = set(), []
    for place, theme in themes.items():
        words = frozenset(theme.name.split(BETWEEN))
        if words in seen and place >= fixed:
            alike.append(place)
        seen.add(words)
    return alike


def size_for(targets: int) -> int:
    return min(max(round(targets / TARGETS_PER_THEME / 10) * 10, FEWEST), MOST_THEMES)


def find_centres(vectors: Floats, fixed: Sequence[int], count: int) -> Floats:
    """The `fixed` words are the first centres."""
    shaping = vectors[: max(SHAPING, 3 * count)]
    centres = vectors[_anchors(vectors, fixed, count)]
    # Turn the centres apart, towards right angles at which each word loads on few of them.
    for _ in range(TURNS):
        left, _, right = np.linalg.svd(_drawn_to(shaping, centres, 2), full_matrices=False)
        centres = left @ right
        centres[: len(fixed)] = vectors[fixed]
    # Then settle each among its words, which makes it steadier from sample to sample.
    centres = unit_rows(_drawn_to(shaping, centres, 3))
    centres[: len(fixed)] = vectors[fixed]
    return centres


def _drawn_to(vectors: Floats, centres: Floats, power: int) -> Floats:
    return (np.maximum(centres @ vectors.T, 0) ** power) @ vectors


def _anchors(vectors: Floats, fixed: Sequence[int], count: int) -> list[int]:
    """Each in turn is the word that brings the frequent words closest to some anchor."""
    frequent = vectors[: max(ANCHORING, count + len(fixed))]
    closeness = frequent @ frequent.T
    np.square(np.maximum(closeness, 0, out=closeness), out=closeness)
    reached = (np.maximum(vectors[fixed] @ frequent.T, 0) ** 2).max(axis=0, initial=0)
    chosen, gains = list(fixed), closeness.sum(axis=1)
    gains[[row for row in fixed if row < len(gains)]] = -1
    while len(chosen) < count:
        # A gain can only fall, so one that is still the largest when brought up to date wins.
        best = int(gains.argmax())
        gains[best] = np.maximum(closeness[best] - reached, 0).sum()
        if gains[best] >= gains.max():
            chosen.append(best)
            reached, gains[best] = np.maximum(reached, closeness[best]), -1
    return chosen


def memberships(cosines: Floats, fixed: Sequence[int]) -> NDArray[np.float64]:
    """Words by themes. Each row sums to 1, to three decimals, and no theme is empty."""
    nearest = _nearest_themes(cosines)
    near = np.exp(SHARPNESS * np.take_along_axis(cosines, nearest, axis=1).astype(np.float64))
    near[near < LEAST_SHARE * near.sum(axis=1, keepdims=True)] = 0
    shares = np.zeros(cosines.shape)
    np.put_along_axis(shares, nearest, near / near.sum(axis=1, keepdims=True), axis=1)
    shares[fixed] = np.eye(len(fixed), len(shares.T))
    for empty in np.flatnonzero(~shares.any(axis=0)):
        closest = np.where(np.isin(np.arange(len(shares)), fixed), -2, cosines[:, empty]).argmax()
        shares[closest, empty] = LEAST_SHARE
    return (shares / shares.sum(axis=1, keepdims=True)).round(3)


def _nearest_themes(cosines: Floats) -> NDArray[np.intp]:
    """Each word's NEAREST themes, the nearest first. A whole sort takes far longer."""
    left, words, nearest = cosines.copy(), np.arange(len(cosines)), []
    for _ in range(min(NEAREST, cosines.shape[1])):
        nearest.append(left.argmax(axis=1))
        left[words, nearest[-1]] = -np.inf
    return np.column_stack(nearest)


def _unlike(taken: set[str], members: Sequence[str], length: int) -> str:
    """A label that another theme has gets further members, or at the last a number."""
    longer = (label_of(members[:end]) for end in range(length, length + 3))
    numbered = (f"{label_of(members[:length])} ({n})" for n in range(2, len(taken) + 3))
    return next(label for labels in (longer, numbered) for label in labels if label not in taken)
