import numpy as np
import pytest

from wordaxes.axes import Axes, Axis
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop
from wordaxes.errors import InputError
from wordaxes.vectors.counting import pool
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.sums import join_pooled
from wordaxes.vectors.learning.pools import best_name, make_pools, pooled
from wordaxes.vectors.ranks import unit_rows

import plain
import runs
from corpora import made_up_sentences, write_vertical

NONE = np.zeros(0, np.intp)
TOPIC = np.arange(60) % 4
FREQUENCIES = 1000 / np.arange(1, 61)
VECTORS = unit_rows(np.eye(8)[TOPIC] + np.random.default_rng(0).normal(0, 0.1, (60, 8)))


@pytest.mark.parametrize("seed", range(3))
def test_topics_become_pools_named_by_their_common_words(seed):
    vectors = np.vstack([VECTORS[:-1], np.eye(8)[7]])
    names, among = pooled(vectors, FREQUENCIES, NONE, 4, 0.5, np.random.default_rng(seed))
    assert sorted(names) == [0, 1, 2, 3]
    assert names[among[:-1]].tolist() == TOPIC[:-1].tolist()
    assert among[-1] == -1


@pytest.mark.parametrize("size", [2, 7, 60])
def test_the_size_is_exact_even_if_words_share_a_vector(size):
    fixed = np.array([55, 59])
    names, among = pooled(np.eye(8)[TOPIC], FREQUENCIES, fixed, size, 0.3, np.random.default_rng(1))
    assert names[:2].tolist() == [55, 59]
    assert among[names].tolist() == list(range(size))


def test_a_name_is_neither_a_rare_word_at_the_centre_nor_a_common_one_at_the_edge():
    angles = np.radians([80, 10, 0, -10, -5, 5])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    assert best_name(vectors, np.array([600.0, 400, 5, 100, 100, 100])) == 1


def test_a_kept_word_that_the_teacher_lacks_is_an_axis_by_itself():
    teacher = {f"w{n}-n": vector for n, vector in enumerate(VECTORS)}
    given = teacher, dict.fromkeys([*teacher, "own-n"], 9), KeepAndDrop(["own-n"], ["w0-n"])
    found = make_pools(*given, 5, 1, 0.3)
    *pools, own = (list(axis.members) for axis in found)
    assert (own, sorted(map(len, pools))) == (["own-n"], [14, 15, 15, 15])
    assert 0.9 < found.name_fit < 1
    with pytest.raises(InputError, match="has 59 targets, too few for 61 pooled axes"):
        make_pools(*given, 61, 1, 0.3)


@pytest.mark.parametrize("cells_at_once", [10**7, 90, 1])
def test_pooling_in_blocks_gives_the_plain_counts_and_shares(tmp_path, monkeypatch, cells_at_once):
    """A word is in two axes, at different weights, and the targets come in three blocks."""
    monkeypatch.setattr(pool, "CELLS_AT_ONCE", cells_at_once)
    sentences = made_up_sentences(300)
    shards = runs.read(tmp_path, write_vertical(tmp_path / "a", sentences), shard_tokens=1100)
    targets, _ = runs.vocabulary(shards)
    words = list(targets)
    graded = {word: 1 / place for place, word in enumerate(words[5:25], start=1)}
    axes = Axes([Axis.of_words(words[:10]), Axis("graded", graded), Axis.of_words(words[-1:])])
    index, near = runs.index(shards, targets), Nearness("SD", 10, 0.1)
    parts = [pool.count_pooled(index, targets, axes, near, (n, 3)) for n in range(3)]
    counts, top_members, _ = join_pooled(parts)

    cells, stored = plain.counts(sentences, words, words, "SD", 10, 0.1), iter(top_members)
    for row, word in enumerate(words):
        for column, axis in enumerate(axes):
            given = np.array([cells.get((word, m), 0) * w for m, w in axis.members.items()])
            assert counts[row, column] == pytest.approx(given.sum())
            if given.any():
                places, shares = next(stored)
                best = np.sort(np.append(given, [0, 0]))[::-1][:3]
                assert shares == pytest.approx(best / given.sum(), abs=1e-3)
                assert given[places[best > 0]] == pytest.approx(best[best > 0])
    assert next(stored, None) is None
