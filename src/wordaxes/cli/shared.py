"""What the commands that read a model share: finding it, and handing over their answer."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from wordaxes.corpus.text.records import MAX_RECORD_CHARACTERS
from wordaxes.corpus.tokens.opening import read_whole
from wordaxes.errors import InputError, counted
from wordaxes.portable import relative
from wordaxes.presentation.tables import separator_of, table_file
from wordaxes.presentation.terminal import as_json, as_text
from wordaxes.textfiles import write_whole

if TYPE_CHECKING:
    from wordaxes.workflow.project import Project


def open_project(options: Namespace) -> Project:
    # A command that is given its model's folder should not wait for the settings to load.
    from wordaxes.workflow.project import Project

    return Project(options.directory)


def find_models(options: Namespace, wanted: int | None = 1) -> list[str]:
    """The paths of the `wanted` number of models, or of any number. Two are those of subsets."""
    typed = [options.model] if isinstance(options.model, str) else options.model
    if typed is None:
        models = open_project(options).current_models(of_subsets=wanted == 2)
        if wanted not in (None, len(models)):
            choice = f"The project has {', '.join(models) or 'none'}."
            raise InputError(f"Give --model{' twice' if wanted == 2 else ''}.\n{choice}")
        return [min(str(folder), relative(folder), key=len) for folder in models.values()]
    if wanted not in (None, len(typed)):
        raise InputError(f"{options.command} needs two models.\nGive --model twice: A, and then B.")
    is_path = {name: os.path.exists(os.path.expanduser(name)) for name in typed}
    models = {} if all(is_path.values()) else open_project(options).models()
    return [name if is_path[name] else str(models.get(name, name)) for name in typed]


def read_text(path: str, encoding: str, most: int = MAX_RECORD_CHARACTERS) -> str:
    return read_whole(path, encoding, most, "--encoding")


def check_out(path: str | None) -> None:
    """Refuse a file that can't be written, before the work is done."""
    if path and not path.lower().endswith(".json"):
        separator_of(path)


def deliver(
    options: Namespace,
    lines: list[str],
    data: dict[str, Any],
    table: pd.DataFrame | None = None,
    labels: Mapping[str, str] | None = None,
    is_cut: bool = False,
) -> str:
    """Write `data` or `table` to `--out`, and give what is to be printed."""
    if table is not None and (path := options.out):
        if path.lower().endswith(".json"):
            write_whole(path, f"{as_json(data)}\n".encode())
            lines += ["", f"Wrote {path}."]
        else:
            write_whole(path, table_file(table, labels or {}, separator_of(path)))
            lines += ["", f"Wrote {counted(len(table), 'row')} to {path}."]
        if is_cut:
            lines[-1] += " It has only the first, and with --top all it has all."
    return as_json(data) if options.json else as_text(lines)
