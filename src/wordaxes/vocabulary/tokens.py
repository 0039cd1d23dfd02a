"""A shard's tokens as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wordaxes.corpus.shards import read_columns
from wordaxes.vocabulary.words import CLASSES, NO_LEMMA, class_of, lemma_of

Ids = NDArray[np.int32]


@dataclass(frozen=True)
class ShardWords:
    # The same word may stand twice, since `Insulin` and `insulin` are different lemmas in a shard.
    words: list[str]
    # For each token its place in `words`, or -1 if it is no word.
    ids: Ids

    def as_targets(self, targets: Mapping[str, int]) -> Ids:
        """For each token its row among the targets, or -1."""
        rows = [targets.get(word, -1) for word in self.words]
        return np.array([*rows, -1], np.int32)[self.ids]


def read_words(shard: Path, tags: Mapping[str, str]) -> ShardWords:
    table = read_columns(shard, ["lemma", "tag"])
    lemmas, lemma_ids = _decode(table["lemma"])
    tag_names, tag_ids = _decode(table["tag"])
    missing = np.array([lemma.strip().lower() in NO_LEMMA for lemma in lemmas])[lemma_ids]
    if missing.any():
        forms, form_ids = _decode(read_columns(shard, ["form"])["form"])
        lemma_ids = np.where(missing, len(lemmas) + form_ids, lemma_ids)
        lemmas += forms

    numbers: dict[str | None, int] = {name: number for number, name in enumerate(CLASSES)}
    classes = np.array([numbers.get(class_of(tag, tags), -1) for tag in tag_names])[tag_ids]
    letters = list(CLASSES.values())
    # The key after the last one stands for every token outside the four classes.
    no_word = len(lemmas) * len(letters)
    keys = np.where(classes < 0, no_word, lemma_ids * len(letters) + classes)
    words: list[str] = []
    id_of_key = np.full(no_word + 1, -1, np.int32)
    for key in np.flatnonzero(np.bincount(keys)[:no_word]).tolist():
        if lemma := lemma_of(lemmas[key // len(letters)]):
            id_of_key[key] = len(words)
            words.append(f"{lemma}-{letters[key % len(letters)]}")
    return ShardWords(words, id_of_key[keys])


def read_sentences(shard: Path) -> Ids:
    """For each token the number of its sentence, from 0."""
    numbers = read_columns(shard, ["sentence"])["sentence"].to_numpy()
    return (numbers - numbers[0]).astype(np.int32)


def read_parents(shard: Path, sentences: Ids) -> Ids:
    """For each token the row of its head, or -1 for a root and where there is no parse."""
    heads = read_columns(shard, ["head"])["head"].fill_null(0).to_numpy()
    starts = np.flatnonzero(np.diff(sentences, prepend=-1))
    return np.where(heads > 0, starts[sentences] + heads - 1, -1).astype(np.int32)


def _decode(column: pa.ChunkedArray) -> tuple[list[str], Ids]:
    array = column.chunk(0)
    return array.dictionary.to_pylist(), array.indices.to_numpy()
