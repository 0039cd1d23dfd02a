from collections import Counter

import numpy as np
import pytest

from wordaxes.counting.kernels import dependency_distance_counts, simple_distance_counts

import plain
import runs
from corpora import made_up_sentences, random_heads, write_vertical


@pytest.mark.parametrize("seed", range(25))
def test_kernels_agree_with_the_formula(seed):
    random = np.random.default_rng(seed)
    targets = int(random.integers(1, 12))
    shape = (targets, int(random.integers(1, targets + 1)))
    reach, decay = int(random.choice([1, 2, 3, 10, 10**9])), float(random.choice([0, 0.1, 2]))
    lengths = random.integers(1, 25, size=random.integers(1, 8))
    sentences = [
        list(zip(random.integers(-1, targets, n).tolist(), random_heads(random, n), strict=True))
        for n in lengths
    ]
    ids, heads = np.array([token for each in sentences for token in each], np.int32).T.copy()
    numbers = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    starts = (np.cumsum(lengths) - lengths)[numbers]
    parents = np.where(heads > 0, starts + heads - 1, -1).astype(np.int32)

    found = {
        "SD": simple_distance_counts(ids, numbers, shape, reach, decay),
        "DD": dependency_distance_counts(ids, parents, shape, reach, decay),
    }
    for matrix, counts in found.items():
        wanted = plain.counts(sentences, *map(range, shape), matrix, reach, decay)
        assert dict(counts.todok().items()) == pytest.approx(wanted, rel=1e-12, abs=0)


def test_a_shard_with_no_target():
    none = np.full(3, -1, np.int32)
    assert simple_distance_counts(none, np.zeros(3, np.int32), (2, 2), 10, 0.1).nnz == 0
    assert dependency_distance_counts(none, none, (2, 2), 3, 0.1).nnz == 0


@pytest.mark.parametrize(("matrix", "reach"), [("SD", 10), ("DD", 3)])
@pytest.mark.parametrize(("shard_tokens", "parts"), [(10**6, 1), (10**6, 2), (100, 1), (37, 5)])
def test_any_sharding_gives_the_formula(tmp_path, matrix, reach, shard_tokens, parts):
    sentences = made_up_sentences(150)
    file = write_vertical(tmp_path / "corpus", sentences)
    shards = runs.read(tmp_path, file, shard_tokens=shard_tokens)
    tally = Counter(word for sentence in sentences for word, _ in sentence if word)
    words = sorted(tally, key=lambda word: (-tally[word], word))
    wanted = plain.counts(sentences, set(words), set(words[:40]), matrix, reach, 0.1)
    assert runs.count(shards, matrix, parts, contexts=40) == pytest.approx(wanted, 1e-9)
