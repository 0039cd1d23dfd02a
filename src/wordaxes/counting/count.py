"""Count how often targets and contexts meet in some shards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from wordaxes.corpus.batches import TOKENS_AT_ONCE
from wordaxes.corpus.shards import read_manifest
from wordaxes.counting.kernels import dependency_distance_counts, simple_distance_counts
from wordaxes.counting.parses import require_parses
from wordaxes.counting.rows import Ids
from wordaxes.vocabulary.lists import WordCounts, rows_of
from wordaxes.vocabulary.subset import Subset
from wordaxes.vocabulary.tokens import ShardTokens


def count_shards(
    shards: Sequence[Path],
    targets: WordCounts,
    contexts: WordCounts,
    matrix: str,
    reach: int,
    decay: float,
    tags: Mapping[str, str],
    phrases: Sequence[str],
    language: str = "",
    subset: Subset | None = None,
    all_parsed: bool = True,
) -> csr_array:
    """Targets by contexts. `reach` is the window for SD, and the most arcs for DD.

    Unless the text must be `all_parsed`, a sentence with no parse adds nothing to DD.
    """
    if matrix == "DD" and all_parsed:
        for folder in dict.fromkeys(str(shard.parent) for shard in shards):
            require_parses(read_manifest(folder)["sources"])
    # The kernels want the contexts first, and those that the user keeps may be any targets.
    rows = rows_of({**contexts, **targets})
    shape, within = (len(rows), len(contexts)), subset.selection if subset else None

    def read() -> Iterator[tuple[Ids, Ids]]:
        for shard in filter(within.touches, shards) if within else shards:
            tokens = ShardTokens(shard, tags, phrases, language)
            links = tokens.sentences() if matrix == "SD" else tokens.parents()
            yield tokens.as_targets(rows, within), links

    kernel = simple_distance_counts if matrix == "SD" else dependency_distance_counts
    total = csr_array(shape)
    for ids, links in _joined(read()):
        found = kernel(ids, links, shape, reach, decay)
        total = total + found if total.nnz else found
        del found
    return total if list(rows) == list(targets) else total[[rows[word] for word in targets]]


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
