import numpy as np
import pytest

from wordaxes.counting.pool import sum_pools
from wordaxes.errors import InputError
from wordaxes.learning.pools import best_name, make_pools, pooled
from wordaxes.selection.ranks import unit_rows
from wordaxes.teachers.vectors import write_vectors
from wordaxes.textfiles import read_json, write_json
from wordaxes.vocabulary.lists import write_word_counts

NONE = np.zeros(0, np.intp)
TOPIC = np.arange(60) % 4
FREQUENCIES = 1000 / np.arange(1, 61)
VECTORS = unit_rows(np.eye(8)[TOPIC] + np.random.default_rng(0).normal(0, 0.1, (60, 8)))


@pytest.mark.parametrize("seed", range(3))
def test_topics_become_pools_named_by_their_common_words(seed):
    vectors = np.vstack([VECTORS[:-1], np.eye(8)[7]])
    names, pool = pooled(vectors, FREQUENCIES, NONE, 4, 0.5, np.random.default_rng(seed))
    assert sorted(names) == [0, 1, 2, 3]
    assert names[pool[:-1]].tolist() == TOPIC[:-1].tolist()
    assert pool[-1] == -1


@pytest.mark.parametrize("size", [2, 7, 60])
def test_the_size_is_exact_even_if_words_share_a_vector(size):
    fixed = np.array([55, 59])
    names, pool = pooled(np.eye(8)[TOPIC], FREQUENCIES, fixed, size, 0.3, np.random.default_rng(1))
    assert names[:2].tolist() == [55, 59]
    assert pool[names].tolist() == list(range(size))


def test_a_name_is_neither_a_rare_word_at_the_centre_nor_a_common_one_at_the_edge():
    angles = np.radians([80, 10, 0, -10, -5, 5])
    vectors = np.column_stack([np.cos(angles), np.sin(angles)])
    assert best_name(vectors, np.array([600.0, 400, 5, 100, 100, 100])) == 1


def test_a_kept_word_that_the_teacher_lacks_is_an_axis_by_itself(here):
    words = [f"w{n}-n" for n in range(60)]
    write_vectors("guide", dict(zip(words, VECTORS, strict=True)))
    write_word_counts("targets", [(word, 9) for word in [*words, "own-n"]])
    write_json("own", {"keep": ["own-n"], "drop": ["w0-n"]})
    make_pools("guide", "targets", "own", "pools", 5, 1, 0.3)
    *pools, own = read_json("pools")["pools"]
    assert (own, sorted(map(len, pools))) == (["own-n"], [14, 15, 15, 15])
    assert 0.9 < read_json("pools")["name_fit"] < 1
    with pytest.raises(InputError, match="has 59 targets, too few for 61 pooled axes"):
        make_pools("guide", "targets", "own", "pools", 61, 1, 0.3)


@pytest.mark.parametrize("seed", range(3))
def test_the_sums_and_their_leaders_agree_with_sorting(seed):
    random = np.random.default_rng(seed)
    block = random.random((6, 30)) * (random.random((6, 30)) < 0.6)
    columns, edges = random.permutation(30)[:25], np.array([0, 3, 10, 25])
    totals, places, largest = sum_pools(block, columns, edges, 3)
    for pool, members in enumerate(np.split(columns, edges[1:-1])):
        own = block[:, members]
        assert totals[:, pool] == pytest.approx(own.sum(axis=1))
        assert largest[:, pool].tolist() == (-np.sort(-own)[:, :3]).tolist()
        met = largest[:, pool] > 0
        assert (places[:, pool] == np.argsort(-own)[:, :3])[met].all()
