"""Whether the made-up corpus grows as the real one does, when it starts from a tenth of it."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordaxes.corpus.indexing.build import index_shards
from wordaxes.corpus.indexing.listed import indexed_in
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.vocabulary.choose import choose_vocabulary
from wordaxes.corpus.vocabulary.tally import tally_words
from wordaxes.vectors.counting.count import count_block

from counting import NEAR
from growing import Growing
from project import DEFAULTS


def measure(files: Sequence[Path], work: Path) -> list[float]:
    """Tokens, distinct words, cells of targets by targets, and the shards' bytes for a token."""
    shutil.rmtree(work, ignore_errors=True)
    (work / "index").mkdir(parents=True)
    corpus, words = DEFAULTS.corpus, DEFAULTS.vocabulary
    read_batch(list(map(str, files)), str(work), "auto", "utf-8", "stop", corpus.shard_tokens)
    tally = tally_words(shards := list_shards(str(work)), corpus.tags, [])
    targets = choose_vocabulary([tally], words.targets, words.min_count, words.exclude, [], [])
    index_shards(shards, targets, str(work / "index"), corpus.tags, [])
    index = indexed_in([str(work / "index")])
    tokens = sum(each.open().size for each in index)
    cells = count_block(index, targets, targets, NEAR).nnz
    return [tokens, len(tally), cells, sum(each.stat().st_size for each in shards) / tokens]


def growth(corpus: Path, work: Path, tenths: Sequence[int] = (2, 5, 10)) -> Iterator[str]:
    files, made = sorted(corpus.iterdir()), work / "growth.vert.gz"
    growing = Growing(files[: len(files) // 10])
    yield "\n| Text | Tokens | Distinct words | Cells | Bytes a token |\n|---|--:|--:|--:|--:|"
    for each in tenths:
        real = measure(files[: len(files) * each // 10], work / "growth")
        growing.write([made], int(real[0]))
        for name, found in {"Real": real, "Made up": measure([made], work / "growth")}.items():
            yield "| {} | {:,} | {:,} | {:,} | {:.2f} |".format(name, *found)
