import tracemalloc
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from wordaxes.analysis.reading.occurrences import find_occurrences
from wordaxes.corpus.indexing.postings import Postings

import plain
from corpora import random_heads


def postings_of(sentences):
    """Of lists of heads."""
    steps = [head and head - at for each in sentences for at, head in enumerate(each, start=1)]
    found = SimpleNamespace(steps=np.array(steps), starts=np.cumsum([0, *map(len, sentences)]))
    found.sentence_at = lambda positions: Postings.sentence_at(found, positions)
    return found


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("matrix", ["SD", "DD"])
def test_they_sum_to_the_formula(matrix, seed):
    random = np.random.default_rng(seed)
    heads = [random_heads(random, length) for length in random.integers(1, 30, 4)]
    ids, reach = random.integers(3, size=sum(map(len, heads))), [1, 2, 3, 10**9][seed % 4]
    words, others, tokens = np.flatnonzero(ids == 0), np.flatnonzero(ids < 2), iter(ids.tolist())
    met, found = find_occurrences(postings_of(heads), words, others, matrix, reach), Counter()
    for other, distance, times in zip(*met, strict=True):
        found[0, ids[others[other]]] += times * np.exp(-0.1 * distance)
    sentences = [[(next(tokens), head) for head in each] for each in heads]
    assert found == pytest.approx(plain.counts(sentences, [0], [0, 1], matrix, reach, 0.1))


@pytest.mark.parametrize(
    ("heads", "pairs"),
    [(range(20_000), 2 * 20_000 - 4), ([0] + [1] * 19_999, 10_000**2)],
    ids=["chain", "star"],
)
def test_a_sentence_of_20000_tokens_takes_little_memory(heads, pairs):
    postings, words = postings_of([heads]), np.arange(0, 20_000, 2)
    find_occurrences(postings, words[:1], words[:1], "DD", 3)
    tracemalloc.start()
    met = find_occurrences(postings, words, words + 1, "DD", 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (met.times.sum(), peak < 20e6) == (pairs, True)
