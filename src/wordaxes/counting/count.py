"""Count one job's share of the shards."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, save_npz

from wordaxes.corpus.shards import list_shards, read_manifest
from wordaxes.corpus.subsets import Subset, tokens_in
from wordaxes.counting.kernels import dependency_distance_counts, simple_distance_counts
from wordaxes.counting.parses import require_parses
from wordaxes.vocabulary.lists import read_word_rows
from wordaxes.vocabulary.tokens import ShardTokens

CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])


def count_shards(
    shards: str,
    targets: str,
    contexts: str,
    counts: str,
    part: int,
    parts: int,
    matrix: str,
    reach: int,
    decay: float,
    tags: Mapping[str, str],
    phrases: Sequence[str],
    subset: Subset | None = None,
) -> None:
    """`reach` is the window for SD, and the most arcs for DD.

    A .npy file gets a list of cells by row, so that a few rows can be read without the rest.
    """
    if matrix == "DD":
        require_parses(read_manifest(shards)["sources"])
    words, columns = read_word_rows(targets), read_word_rows(contexts)
    # The kernels want the contexts first, and the user's own axes may be any targets.
    rows = {word: row for row, word in enumerate(columns | words)}
    shape = (len(rows), len(columns))
    total = csr_array(shape)
    for shard in list_shards(shards, part, parts):
        inside = tokens_in(shard, subset) if subset else None
        if inside is not None and not inside.any():
            continue
        tokens = ShardTokens(shard, tags, phrases)
        ids = tokens.as_targets(rows, inside)
        if matrix == "SD":
            total += simple_distance_counts(ids, tokens.sentences(), shape, reach, decay)
        else:
            total += dependency_distance_counts(ids, tokens.parents(), shape, reach, decay)
    total = total[[rows[word] for word in words]]
    if counts.endswith(".npz"):
        save_npz(counts, total, compressed=False)
    else:
        cells = np.empty(total.nnz, CELL)
        cells["row"] = np.repeat(np.arange(len(words), dtype=np.int32), np.diff(total.indptr))
        cells["column"], cells["count"] = total.indices, total.data
        np.save(counts, cells)
