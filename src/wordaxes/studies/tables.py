"""Answers as files for a spreadsheet."""

import csv
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from wordaxes.errors import InputError
from wordaxes.textfiles import SPREADSHEET_ENCODING, as_cell, written_whole

SEPARATORS = {".csv": ",", ".tsv": "\t"}


def labelled(table: pd.DataFrame, labels: Mapping[str, str]) -> pd.DataFrame:
    """With the axes' labels in place of their names."""
    lists = [name for name in table if name == "axes" or name.startswith("axes_")]
    changed = {name: [[labels[axis] for axis in each] for each in table[name]] for name in lists}
    return table.assign(
        **changed, **({"axis": table["axis"].map(labels)} if "axis" in table else {})
    )


def separator_of(path: str) -> str:
    if (suffix := Path(path).suffix.lower()) not in SEPARATORS:
        raise InputError(f"{path} is not a CSV file.\nName a file that ends in .csv or .tsv.")
    return SEPARATORS[suffix]


def write_table(table: pd.DataFrame, path: str) -> None:
    with (
        written_whole(Path(path).expanduser()) as draft,
        open(draft, "w", encoding=SPREADSHEET_ENCODING, newline="") as file,
    ):
        rows = [list(table), *table.astype(object).to_numpy().tolist()]
        csv.writer(file, delimiter=separator_of(path)).writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, dict):
        value = [f"{name} {number:.3g}" for name, number in value.items()]
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    return as_cell(value) if isinstance(value, str) else "" if pd.isna(value) else value
