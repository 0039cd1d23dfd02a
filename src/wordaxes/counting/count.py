"""Count one job's share of the shards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array, save_npz

from wordaxes.corpus.batches import TOKENS_AT_ONCE
from wordaxes.corpus.shards import Span, read_manifest, share_of
from wordaxes.corpus.subsets import Subset, tokens_in
from wordaxes.counting.kernels import dependency_distance_counts, simple_distance_counts
from wordaxes.counting.parses import require_parses
from wordaxes.counting.rows import Ids
from wordaxes.vocabulary.lists import read_word_rows
from wordaxes.vocabulary.tokens import ShardTokens

CELL = np.dtype([("row", "<i4"), ("column", "<i4"), ("count", "<f8")])


def count_shards(
    shards: Sequence[str],
    targets: str,
    contexts: str,
    counts: str,
    spans: Sequence[Span],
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
        require_parses(source for folder in shards for source in read_manifest(folder)["sources"])
    words, columns = read_word_rows(targets), read_word_rows(contexts)
    # The kernels want the contexts first, and the user's own axes may be any targets.
    rows = {word: row for row, word in enumerate(columns | words)}
    shape = (len(rows), len(columns))

    def read() -> Iterator[tuple[Ids, Ids]]:
        for shard in share_of(shards, spans):
            inside = tokens_in(shard, subset) if subset else None
            if inside is None or inside.any():
                tokens = ShardTokens(shard, tags, phrases)
                links = tokens.sentences() if matrix == "SD" else tokens.parents()
                yield tokens.as_targets(rows, inside), links

    kernel = simple_distance_counts if matrix == "SD" else dependency_distance_counts
    total = csr_array(shape)
    for ids, links in _joined(read()):
        found = kernel(ids, links, shape, reach, decay)
        total = total + found if total.nnz else found
        del found
    if list(rows) != list(words):
        total = total[[rows[word] for word in words]]
    if counts.endswith(".npz"):
        save_npz(counts, total, compressed=False)
    else:
        cells = np.empty(total.nnz, CELL)
        cells["row"] = np.repeat(np.arange(len(words), dtype=np.int32), np.diff(total.indptr))
        cells["column"], cells["count"] = total.indices, total.data
        np.save(counts, cells)


def _joined(shards: Iterable[tuple[Ids, Ids]]) -> Iterator[tuple[Ids, Ids]]:
    """Each shard's sentence numbers, or parents, are moved past the tokens before it."""
    ids: list[Ids] = []
    links: list[Ids] = []

    def drain() -> tuple[Ids, Ids]:
        joined = np.concatenate(ids), np.concatenate(links)
        del ids[:], links[:]
        return joined

    for own_ids, own_links in shards:
        if ids and sum(map(len, ids)) + len(own_ids) > TOKENS_AT_ONCE:
            yield drain()
        links.append(np.where(own_links < 0, own_links, own_links + sum(map(len, ids))))
        ids.append(own_ids)
    if ids:
        yield drain()
