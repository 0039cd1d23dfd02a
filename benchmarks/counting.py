"""The SD kernel, on the token ids of the whole corpus."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wordaxes.corpus.shards import list_shards
from wordaxes.counting.kernels import simple_distance_counts
from wordaxes.vocabulary.lists import read_word_counts, rows_of
from wordaxes.vocabulary.tokens import ShardTokens

import baselines
from project import DEFAULTS, Project
from timing import row, side_by_side


def counting(project: Project) -> Iterator[str]:
    lists = [f"results/vocabulary/{name}.tsv" for name in ("targets", "contexts")]
    project.run(lists)
    targets, contexts = (rows_of(read_word_counts(project.folder / each)) for each in lists)
    ids, sentences = [], []
    for shard in list_shards(*sorted(project.results.glob("shards/*"))):
        tokens = ShardTokens(shard, DEFAULTS["corpus"]["tags"], [])
        sentences.append(tokens.sentences() + sum(map(len, ids)))
        ids.append(tokens.as_targets(targets))
    given = np.concatenate(ids), np.concatenate(sentences), (len(targets), len(contexts))
    ours, theirs = (
        partial(count, *given, DEFAULTS["counting"]["window"], DEFAULTS["counting"]["decay"])
        for count in (simple_distance_counts, baselines.simple_distance_counts)
    )
    found, wanted = ours(), theirs()
    np.testing.assert_array_equal(found.indices, wanted.indices)
    np.testing.assert_allclose(found.data, wanted.data, rtol=1e-9)
    yield row("SD counts from token ids", *side_by_side(ours, theirs, repeats=3, warm=False))
