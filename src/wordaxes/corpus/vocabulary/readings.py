"""A sample of the corpus, with each token as its reading: its form together with its entry."""

from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wordaxes.arrays import Array, Flags, Ids
from wordaxes.corpus.tokens.shards import read_columns
from wordaxes.corpus.vocabulary.tokens import ShardTokens

SAMPLE_TOKENS = 12_000_000


class TokenSample(NamedTuple):
    # For each reading. An entry is empty if the token can make no word.
    forms: list[str]
    entries: list[str]
    counts: Array
    is_name: Flags
    # For each token.
    readings: Ids
    documents: Ids
    ends_sentence: Array


def portions_of(shards: Sequence[Path]) -> list[Sequence[Path]]:
    """Deal the shards into samples, each of which is from all over the corpus."""
    tokens = sum(pq.ParquetFile(shard).metadata.num_rows for shard in shards)
    count = max(min(ceil(tokens / SAMPLE_TOKENS), len(shards)), 1)
    return [shards[first::count] for first in range(count)]


def sample_of(shards: Sequence[Path], tags: Mapping[str, str], language: str) -> TokenSample:
    numbers: dict[tuple[str, str], int] = {}
    readings, none = [np.zeros(0, np.int32)], np.zeros(0, bool)
    opens, ends, names = [none], [none], [none]
    for shard in shards:
        own = ShardTokens(shard, tags, (), language)
        (forms, form_ids), (words, ids) = own.forms(), own.with_others()
        pairs = pa.array(form_ids * np.int64(len(words)) + ids).dictionary_encode()
        form, word = np.divmod(pairs.dictionary.to_numpy(), len(words))
        texts = forms.take(form).to_pylist(), words.take(word).fill_null("").to_pylist()
        known = [numbers.setdefault(pair, len(numbers)) for pair in zip(*texts, strict=True)]
        readings.append(np.array(known, np.int32)[pairs.indices.to_numpy()])
        table = read_columns(shard, ["document", "tag"])
        opens.append(np.diff(table["document"].to_numpy(), prepend=-1) != 0)
        ends.append(np.diff(own.sentences(), append=-1) != 0)
        names.append(pc.is_in(table["tag"], pa.array(["PROPN", "NP", "NNP"])).to_numpy())
    of_tokens = np.concatenate(readings)
    counts = np.bincount(of_tokens, minlength=len(numbers))
    return TokenSample(
        [form for form, _ in numbers],
        [entry for _, entry in numbers],
        counts,
        2 * np.bincount(of_tokens, np.concatenate(names), len(numbers)) > counts,
        of_tokens,
        np.concatenate(opens).cumsum(dtype=np.int32),
        np.concatenate(ends),
    )
