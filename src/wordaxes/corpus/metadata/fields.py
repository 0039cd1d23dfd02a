"""The documents' fields, by which they are selected and grouped."""

import json
import os
from functools import cache

import pyarrow as pa

Column = list[str | None]
# Those that a date gives.
PERIODS = ("year", "decade", "month")
# What goes before the name of a document's own field, where a derived one has that name.
RENAMED = "metadata_"


def own_fields(documents: pa.Table) -> dict[str, Column]:
    """Names that differ only in letter case are one field, under the first spelling."""
    spellings: dict[str, str] = {}
    columns: dict[str, Column] = {}
    for place, fields in enumerate(map(cache(json.loads), documents["metadata"].to_pylist())):
        for name, value in fields.items():
            if (name := spellings.setdefault(name.casefold(), name)) not in columns:
                columns[name] = [None] * len(documents)
            columns[name][place] = value
    return columns


def derived_fields(documents: pa.Table) -> dict[str, Column]:
    """`folder` is there only if the files lie in several."""
    sources, dates = documents["source"].to_pylist(), documents["date"].to_pylist()
    fields: dict[str, Column] = {
        "id": documents["id"].to_pylist(),
        "source": sources,
        "date": dates,
        "year": [date and str(int(date[:4])) for date in dates],
        "decade": [date and str(int(date[:3]) * 10) for date in dates],
        "month": [date[:7] if date and len(date) > 4 else None for date in dates],
    }
    folders = {path: os.path.basename(os.path.dirname(path)) or None for path in set(sources)}
    is_spread = len({*folders.values()}) > 1
    return fields | {"folder": list(map(folders.get, sources))} if is_spread else fields
