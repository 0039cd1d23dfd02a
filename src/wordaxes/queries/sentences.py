"""The corpus behind a model: find its index, and read single sentences from its shards."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from wordaxes.indexing.postings import FORMAT_VERSION, MANIFEST, Postings
from wordaxes.models.storage import StoredModel
from wordaxes.textfiles import read_json


class NotAtHand(Exception):
    """The message says why the model's corpus can't be read."""


@dataclass(frozen=True)
class IndexedShard:
    path: Path
    postings: str

    def open(self) -> Postings:
        return Postings.open(self.postings)


def find_shards(model: StoredModel, results: str | None) -> list[IndexedShard]:
    """Look in `results`, or else above the model, and then where it was built."""
    built = Path(model.counting.results)
    places = [Path(results).expanduser()] if results else [*model.folder.parents[:4], built]
    problem = f"{places[-1]} has no {MANIFEST}"
    for place in places:
        try:
            index = read_json(place / MANIFEST)
            if index["stamp"] != model.counting.stamp:
                problem = (
                    f"the corpus or vocabulary in {place} has changed since the model was built"
                )
            elif index["format_version"] != FORMAT_VERSION:
                problem = f"another release made the index in {place}. Run the pipeline there again"
            elif all((place / s["shard"]).stat().st_size == s["bytes"] for s in index["shards"]):
                return [
                    IndexedShard(place / each["shard"], str(place / each["postings"]))
                    for each in index["shards"]
                ]
            else:
                problem = f"the shards in {place} have changed since the model was built"
        except (OSError, ValueError, KeyError, TypeError) as error:
            if (place / MANIFEST).exists():
                problem = f"the corpus in {place} is incomplete: {error}"
    raise NotAtHand(problem)


def read_sentences(shard: Path, spans: Sequence[tuple[int, int]]) -> Iterator[dict[str, Any]]:
    """For each span of rows, in rising order, its tokens and its document."""
    labels = ["source", "document_id", "metadata"]
    file = pq.ParquetFile(shard, read_dictionary=labels)
    sizes = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
    starts = np.cumsum([0, *sizes])

    def groups_of(span: tuple[int, int]) -> range:
        first, last = np.searchsorted(starts, [span[0], span[1] - 1], side="right") - 1
        return range(first, last + 1)

    for groups, run in groupby(spans, groups_of):
        table = file.read_row_groups(groups, ["form", *labels])
        for start, stop in run:
            rows = table.slice(start - starts[groups[0]], stop - start)
            yield {
                "document": rows["document_id"][0].as_py(),
                "source": rows["source"][0].as_py(),
                "metadata": json.loads(rows["metadata"][0].as_py()),
                "tokens": rows["form"].to_pylist(),
            }
