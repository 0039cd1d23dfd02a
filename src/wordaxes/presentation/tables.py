"""Answers as files for a spreadsheet."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from wordaxes.analysis.reading.quotations import published
from wordaxes.errors import InputError
from wordaxes.textfiles import spreadsheet_of

SEPARATORS = {".csv": ",", ".tsv": "\t"}


def separator_of(path: str) -> str:
    if (suffix := Path(path).suffix.lower()) not in SEPARATORS:
        raise InputError(f"{path} is not a CSV file.\nName a file that ends in .csv or .tsv.")
    return SEPARATORS[suffix]


def table_file(table: pd.DataFrame, labels: Mapping[str, str], separator: str = ",") -> bytes:
    """The content of a CSV file, which has the axes' `labels` in place of their names."""
    table = published(table)
    names = [labels if name.partition("_")[0] in ("axis", "axes") else {} for name in table]
    rows = (map(_cell, row, names) for row in table.astype(object).to_numpy().tolist())
    return spreadsheet_of(list(table), rows, separator)


def _cell(value: object, labels: Mapping[str, str]) -> object:
    if isinstance(value, dict):
        value = [f"{name} {number:.3g}" for name, number in value.items()]
    if isinstance(value, list):
        return ", ".join(labels.get(item, str(item)) for item in value)
    if isinstance(value, str):
        return labels.get(value, value)
    return "" if pd.isna(value) else value
