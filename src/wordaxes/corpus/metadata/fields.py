"""The documents' fields, by which they are selected and grouped."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from wordaxes.arrays import Array

Column = list[str | None]
# Those that a date gives.
PERIODS = ("year", "decade", "month")
# What goes before the name of a document's own field, where a derived one has that name.
RENAMED = "metadata_"
WORK, UNIT = "work", "unit"


def distinct(column: pa.ChunkedArray) -> tuple[Column, Array]:
    """Give a column's distinct values, and each row's place among them.

    A million turns have few, so each is worked on once and held once.
    """
    encoded = column.dictionary_encode().unify_dictionaries().combine_chunks()
    values = encoded.dictionary.to_pylist()
    places = encoded.indices.fill_null(len(values)).to_numpy()
    return [*values, None] if encoded.null_count else values, places


def spread(values: Sequence[object], places: Array) -> list[Any]:
    """Give the value at each of the places."""
    return np.fromiter(values, object, len(values)).take(places).tolist()


def listed(column: pa.ChunkedArray, change: Callable[[str], object] = str) -> list[Any]:
    """Give a column as a list, with a `change` made to each value that is there."""
    values, places = distinct(column)
    return spread([value if value is None else change(value) for value in values], places)


def own_fields(documents: pa.Table) -> dict[str, Column]:
    """Names that differ only in letter case are one field, under the first spelling."""
    texts, places = distinct(documents["metadata"])
    spellings: dict[str, str] = {}
    columns: dict[str, Column] = {}
    for place in np.unique(places).tolist():
        for name, value in json.loads(texts[place] or "{}").items():
            if (name := spellings.setdefault(name.casefold(), name)) not in columns:
                columns[name] = [None] * len(texts)
            columns[name][place] = value
    return {name: spread(column, places) for name, column in columns.items()}


def works_of(documents: pa.Table) -> Column:
    """Give each unit's work, and None for any other document. An earlier release's have none."""
    return listed(documents[WORK]) if WORK in documents.column_names else [None] * len(documents)


def derived_fields(documents: pa.Table) -> dict[str, Column]:
    """`folder` is there only if the files lie in several, and `work` if any are cut into units."""
    sources, dates = documents["source"], documents["date"]
    fields: dict[str, Column] = {
        "id": documents["id"].to_pylist(),
        "source": listed(sources),
        "date": listed(dates),
        "year": listed(dates, lambda date: str(int(date[:4]))),
        "decade": listed(dates, lambda date: str(int(date[:3]) * 10)),
        "month": listed(dates, lambda date: date[:7] if len(date) > 4 else None),
    }
    folders = listed(sources, lambda path: os.path.basename(os.path.dirname(path)) or None)
    if len(set(folders)) > 1:
        fields["folder"] = folders
    if any(works := works_of(documents)):
        fields[WORK] = [work or name for work, name in zip(works, fields["id"], strict=True)]
    return fields
