"""Read words in their sentences with a pretrained encoder."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordaxes.arrays import Singles
from wordaxes.progress import bar
from wordaxes.textfiles import read_json
from wordaxes.vectors.encoders.names import MARKS, NETWORK, TOKENISER

# The pieces of words that are read before a use, of the use itself, and after it.
BEFORE, WITHIN, AFTER = 11, 12, 9
PASSAGES_AT_ONCE, MOST_THREADS = 6, 8


class UseInText(NamedTuple):
    """A use in its sentence. The three texts joined are the sentence."""

    left: str
    node: str
    right: str


class Encoder:
    """A converted model, as `converted_folder` gives it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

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

    def states(
        self, rows: Sequence[list[int]], wanted: Sequence[range]
    ) -> Iterator[tuple[int, Singles]]:
        """Read rows of pieces. Give each row's number, with a vector for each `wanted` piece."""

        def shape_of(number: int) -> tuple[int, int]:
            return len(rows[number]), len(wanted[number])

        def read(batch: list[int]) -> Singles:
            pieces = np.array([[self._opening, *rows[n], self._closing] for n in batch], np.int64)
            inputs = {"pieces": pieces, "places": np.arange(pieces.shape[1], dtype=np.int64)}
            inputs["wanted"] = np.array([wanted[n] for n in batch], np.int64)[:, :, None] + 1
            return self._network.run(None, inputs)[0]

        batches: list[list[int]] = []
        for _, alike in groupby(sorted(range(len(rows)), key=shape_of), shape_of):
            while batch := list(islice(alike, PASSAGES_AT_ONCE)):
                batches.append(batch)
        threads = min(int(os.environ.get("NUMBA_NUM_THREADS") or os.cpu_count() or 1), MOST_THREADS)
        pool = ThreadPoolExecutor(threads)
        try:
            outputs = bar(pool.map(read, batches), "Reading each use in its sentence", len(batches))
            for batch, states in zip(batches, outputs, strict=True):
                yield from zip(batch, states, strict=True)
        finally:
            pool.shutdown(cancel_futures=True)

    def encode(self, passages: Sequence[UseInText]) -> Iterator[tuple[int, Singles]]:
        """Give each passage's number, with the mean vector of its use's pieces."""
        rows, spans = [], []
        for left, node, right in passages:
            # Some models take the space before a word for a part of it.
            within = self.pieces_of(left[len(left.rstrip()) :] + node)[:WITHIN] or [self._closing]
            before = self.pieces_of(left.rstrip())[-BEFORE:]
            rows.append(before + within + self.pieces_of(right)[:AFTER])
            spans.append(range(len(before), len(before) + len(within)))
        return ((number, states.mean(axis=0)) for number, states in self.states(rows, spans))


@lru_cache(2)
def opened(folder: Path) -> Encoder:
    return Encoder(folder)
