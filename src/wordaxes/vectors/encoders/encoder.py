"""Read words in their sentences with a pretrained encoder."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Singles
from wordaxes.progress import bar
from wordaxes.textfiles import read_json
from wordaxes.vectors.encoders.names import MARKS, NETWORK, TOKENISER

# The pieces of words that are read before a use, of the use itself, and after it.
BEFORE, WITHIN, AFTER = 11, 12, 9
MOST_THREADS = 8


class Passage(NamedTuple):
    """A use in its sentence. The three texts joined are the sentence."""

    left: str
    node: str
    right: str


class Encoder:
    """A converted model, as `converted_folder` gives it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        # Each passage is read by itself, so that its vector depends on no other.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        onnxruntime.disable_telemetry_events()
        self._network = onnxruntime.InferenceSession(
            folder / NETWORK, options, ["CPUExecutionProvider"]
        )
        self._tokeniser = Tokenizer.from_file(str(folder / TOKENISER)).compile()
        self._opening, self._closing = read_json(folder / MARKS)

    def pieces_of(self, text: str) -> list[int]:
        """Number the pieces into which the model cuts a text. `[MASK]` in it is mere text."""
        return self._tokeniser.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None
        ).ids

    def states(self, rows: Sequence[list[int]], wanted: Sequence[range]) -> Iterator[Singles]:
        """Read rows of pieces, and give a vector for each row's `wanted` pieces."""

        def read(pieces: list[int], span: range) -> Singles:
            marked = np.array([[self._opening, *pieces, self._closing]], np.int64)
            places = np.arange(marked.size, dtype=np.int64)
            inputs = {"pieces": marked, "places": places[None], "wanted": places[span] + 1}
            return self._network.run(None, inputs)[0][0]

        threads = min(int(os.environ.get("NUMBA_NUM_THREADS") or os.cpu_count() or 1), MOST_THREADS)
        pool = ThreadPoolExecutor(threads)
        try:
            task = "Reading each use in its sentence"
            yield from bar(pool.map(read, rows, wanted), task, len(rows))
        finally:
            pool.shutdown(cancel_futures=True)

    def encode(self, passages: Sequence[Passage]) -> Iterator[Singles]:
        """Give each passage the mean vector of its use's pieces."""
        rows, spans = [], []
        for left, node, right in passages:
            # Some models take the space before a word for a part of it.
            within = self.pieces_of(left[len(left.rstrip()) :] + node)[:WITHIN] or [self._closing]
            before = self.pieces_of(left.rstrip())[-BEFORE:]
            rows.append(before + within + self.pieces_of(right)[:AFTER])
            spans.append(range(len(before), len(before) + len(within)))
        return (states.mean(axis=0) for states in self.states(rows, spans))


@lru_cache(2)
def opened(folder: Path) -> Encoder:
    return Encoder(folder)
