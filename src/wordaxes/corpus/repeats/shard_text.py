"""A shard as running text, in which a passage is found however the parser cut it."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.text.typography import in_plain_typography
from wordaxes.corpus.tokens.shards import read_columns


def squeezed(text: str) -> str:
    """The text with no spaces and in plain typography. Letter case is kept."""
    if not (text.isascii() and text.isalnum()):
        text = normalize("NFKC", in_plain_typography(text, "").text)
    return "".join(text.split())


def starts_of_runs(numbers: Array) -> Array:
    """The places at which the number is another than before."""
    return np.flatnonzero(np.diff(numbers, prepend=-1))


class ShardText:
    def __init__(self, shard: Path) -> None:
        table = read_columns(shard, ["form", "document", "sentence"])
        forms = table["form"].chunk(0)
        # The distinct forms, and each token's place among them.
        self.forms = [squeezed(form) for form in forms.dictionary.to_pylist()]
        self.ids = forms.indices.to_numpy()
        self.documents, self.sentences = table["document"].to_numpy(), table["sentence"].to_numpy()

    def without(self, passages: Sequence[str]) -> tuple[Flags, list[Array]]:
        """Which tokens are outside all of the passages, and the rows at which each one starts."""
        kept = np.ones(len(self.ids), bool)
        starts: list[Array] = []
        if not passages:
            return kept, starts
        # Arrow keeps a column's texts end to end, with the offset at which each starts.
        tokens = pa.array(self.forms, pa.large_string()).take(self.ids)
        _, offsets, characters = tokens.buffers()
        edges, text = np.frombuffer(offsets, np.int64, len(tokens) + 1), characters.to_pybytes()
        for passage in passages:
            spans = self._spans(squeezed(passage).encode(), text, edges)
            for start, stop in spans:
                kept[start:stop] = False
            starts.append(spans[:, 0])
        return kept, starts

    def _spans(self, passage: bytes, text: bytes, edges: Array) -> Array:
        """The first and the stop row of each occurrence that is whole tokens of one document."""
        matches = re.finditer(re.escape(passage[:1]) + b"(?=%b)" % re.escape(passage[1:]), text)
        offsets = np.fromiter((match.start() for match in matches), np.int64)
        ends = offsets[:, None] + [0, len(passage)]
        spans = np.searchsorted(edges, ends)
        spans = spans[(edges[spans] == ends).all(axis=1)]
        return spans[self.documents[spans[:, 0]] == self.documents[spans[:, 1] - 1]]
