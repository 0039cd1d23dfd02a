"""The text that the teachers train on: each sentence's target words, a sentence to a line."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.corpus.shards import list_shards
from wordaxes.progress import Progress
from wordaxes.vocabulary.lists import read_word_rows
from wordaxes.vocabulary.tokens import ShardTokens

# gensim drops the rest of a longer line.
MAX_LINE_WORDS = 10_000


def write_sentences(
    shards: Sequence[str],
    targets: str,
    sentences: str,
    tags: Mapping[str, str],
    phrases: Sequence[str],
) -> None:
    rows = read_word_rows(targets)
    words = pa.array(rows, pa.string())
    files = list_shards(*shards)
    progress = Progress(f"Writing {sentences}", len(files))
    with open(sentences, "w", encoding="utf-8", newline="\n") as file:
        for done, shard in enumerate(files, start=1):
            tokens = ShardTokens(shard, tags, phrases)
            ids = tokens.as_targets(rows)
            sentence = tokens.sentences()[ids >= 0]
            position = np.arange(len(sentence)) - np.searchsorted(sentence, sentence)
            starts = np.append(np.flatnonzero(position % MAX_LINE_WORDS == 0), len(sentence))
            lines = pa.ListArray.from_arrays(starts, words.take(ids[ids >= 0]))
            file.writelines(line + "\n" for line in pc.binary_join(lines, " ").to_pylist())
            progress.update(done)
