"""A corpus as Python holds it, as the files and settings that the workflow takes."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from wordaxes.errors import InputError, excerpt
from wordaxes.textfiles import written_whole

DOCUMENTS = "wordaxes-train.jsonl"
_FORMS = "Give a path, a list of Path, a list of strings, or a DataFrame with a text column."


def corpus_settings(corpus: Any, section: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """`section` with the `files` of `corpus`. Documents held in memory are saved in `folder`."""
    if isinstance(corpus, str | os.PathLike):
        return {**section, "files": [absolute(corpus)]}
    if isinstance(corpus, pd.Series):
        corpus = corpus.to_frame("text")
    if not isinstance(corpus, pd.DataFrame):
        if not isinstance(corpus, Iterable) or isinstance(corpus, Mapping | bytes):
            raise InputError(f"corpus is of the type {type(corpus).__name__}.\n{_FORMS}")
        # A set's order differs from one start of Python to the next.
        items = sorted(corpus, key=str) if isinstance(corpus, set | frozenset) else list(corpus)
        if items and all(isinstance(item, os.PathLike) for item in items):
            return {**section, "files": list(map(absolute, items))}
        _require_texts(items)
        corpus = pd.DataFrame({"text": items}, dtype=object)
        section = {**section, "text_fields": ["text"]}
    fields = _text_fields(corpus, section)
    with written_whole(folder / DOCUMENTS) as draft, open(draft, "w", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in _records(corpus, section))
    reading = {"format": "jsonl", "encoding": "auto", "text_fields": fields}
    return {**section, "files": [DOCUMENTS], **reading}


def absolute(path: str | os.PathLike[str]) -> str:
    """The workflow would start a relative one at its own folder, not at the caller's."""
    return os.path.abspath(os.path.expanduser(path))


def _require_texts(items: list[Any]) -> None:
    if not items:
        raise InputError(f"corpus is empty.\n{_FORMS}")
    for place, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(f"corpus[{place}] is of the type {type(item).__name__}.\n{_FORMS}")
    if all(map(os.path.isfile, items)):
        raise InputError(
            f"Each string is taken for a document, but these name files, such as "
            f"{excerpt(items[0])}.\nGive them as Path: [Path(name) for name in names]."
        )


def _text_fields(frame: pd.DataFrame, section: Mapping[str, Any]) -> list[str]:
    named = section.get("text_fields", "text")
    fields = [named] if isinstance(named, str) else list(named)
    names = list(map(str, frame.columns))
    if len(set(names)) < len(names):
        raise InputError("The DataFrame has two columns of one name.\nRename or drop one.")
    for field in fields:
        if field.casefold() not in map(str.casefold, names):
            raise InputError(
                f"The DataFrame has no column {excerpt(field)}, but {', '.join(names) or 'none'}.\n"
                'Rename one to text, or name it: corpus={"text_fields": ["NAME"]}.'
            )
    if frame.empty:
        raise InputError(f"The DataFrame has no rows.\n{_FORMS}")
    return fields


def _records(frame: pd.DataFrame, section: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A named index becomes a column. With no column of ids, the index gives them."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    ids, frame = frame.index, frame.reset_index(named) if named else frame
    has_ids = section.get("id_field") or "id" in (str(name).casefold() for name in frame.columns)
    for label, row in zip(ids, frame.itertuples(index=False, name=None), strict=True):
        cells = zip(map(str, frame.columns), map(_plain, row), strict=True)
        yield ({} if has_ids else {"id": str(label)}) | dict(cells)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        raise InputError("The corpus holds bytes.\nDecode them, as .str.decode('utf-8') does.")
    if pd.api.types.is_list_like(value):
        if isinstance(value, dict):
            return {str(name): _plain(inner) for name, inner in value.items()}
        return list(map(_plain, value))
    if pd.isna(value):
        return None
    # pandas makes the year 1990 into 1990.0, if any row has none.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if hasattr(value, "isoformat") else str(value)
