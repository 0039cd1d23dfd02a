"""A sample of the corpus, with each token as its reading: its form together with its entry."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wordaxes.arrays import Array, Ids
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.vocabulary.tokens import ShardTokens
from wordaxes.corpus.vocabulary.words import normalise

SAMPLE_TOKENS = 12_000_000


class TokenSample(NamedTuple):
    # For each reading. An entry is empty if the token can make no word.
    forms: list[str]
    entries: list[str]
    counts: Array
    # For each token.
    readings: Ids
    documents: Ids
    ends_sentence: Array

    def folded_forms(self) -> Ids:
        """A number for each token's form, whatever its letter case."""
        numbers = pa.array(map(normalise, self.forms), pa.string()).dictionary_encode().indices
        return numbers.to_numpy()[self.readings]


def sample_of(shards: Sequence[Path], tags: Mapping[str, str], language: str) -> TokenSample:
    """Whole shards from all over the corpus."""
    tokens = sum(pq.ParquetFile(shard).metadata.num_rows for shard in shards)
    numbers: dict[tuple[str, str], int] = {}
    readings, opens, ends = [np.zeros(0, np.int32)], [np.zeros(0, bool)], [np.zeros(0, bool)]
    for shard in shards[:: max(ceil(tokens / SAMPLE_TOKENS), 1)]:
        own = ShardTokens(shard, tags, (), language)
        (forms, form_ids), (words, ids) = own.forms(), own.with_others()
        pairs = pa.array(form_ids * np.int64(len(words)) + ids).dictionary_encode()
        form, word = np.divmod(pairs.dictionary.to_numpy(), len(words))
        texts = forms.take(form).to_pylist(), words.take(word).fill_null("").to_pylist()
        known = [numbers.setdefault(pair, len(numbers)) for pair in zip(*texts, strict=True)]
        readings.append(np.array(known, np.int32)[pairs.indices.to_numpy()])
        documents = read_columns(shard, ["document"])["document"].to_numpy()
        opens.append(np.diff(documents, prepend=-1) != 0)
        ends.append(np.diff(own.sentences(), append=-1) != 0)
    of_tokens = np.concatenate(readings)
    return TokenSample(
        [form for form, _ in numbers],
        [entry for _, entry in numbers],
        np.bincount(of_tokens, minlength=len(numbers)),
        of_tokens,
        np.concatenate(opens).cumsum(dtype=np.int32),
        np.concatenate(ends),
    )
