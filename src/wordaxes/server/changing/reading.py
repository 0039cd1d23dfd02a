"""How the corpus is read, from the preview's form to the settings."""

import os
from contextlib import suppress
from operator import attrgetter
from pathlib import PurePath
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.text.languages import checked_code
from wordaxes.corpus.text.records import key_of
from wordaxes.workflow.settings.checks import check_encoding
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.editing import listing, section
from wordaxes.workflow.settings.plan import Plan

Form = MultiDict[str, str]
ENCODINGS = {
    "utf-8": "UTF-8, the usual one",
    "cp1252": "Western European (Windows, Latin-1)",
    "mac-roman": "Western European (old Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "utf-16": "UTF-16",
}


_TYPED = ("corpus.id_field", "corpus.metadata.date_field", "corpus.metadata.date_format")
_ENCODINGS = ("corpus.encoding", "corpus.metadata.encoding")
_PATTERN, _TABLES, _COLUMNS = (
    "corpus.metadata.pattern",
    "corpus.metadata.table",
    "corpus.text_fields",
)
# The values of each setting that has a box: when that is not ticked, and when it is.
_BOXES = {
    "corpus.newline": ("space", "paragraph"),
    "corpus.on_error": ("stop", "skip"),
    "corpus.duplicates": ("keep", "drop"),
    "parser.quick": (False, True),
    "background": (False, "auto"),
}


def form_values(plan: Plan) -> dict[str, Any]:
    """Give the settings that the form has a field for, by their dotted names."""
    keys = [*_TYPED, *_ENCODINGS, *_BOXES, _PATTERN, _TABLES, _COLUMNS, "parser.language"]
    values = {key: attrgetter(key)(plan) for key in keys} | {"background": plan.background or False}
    return {
        key: list(value) if isinstance(value, tuple) else value for key, value in values.items()
    }


def apply_form(config: Config, form: Form, plan: Plan, folder: str) -> list[str]:
    """Write what the user has changed in the form, and list the names of those settings.

    A field that is as the form showed it changes nothing, whatever the config has become since.
    """
    shown, changed = form_values(plan), list[str]()
    with suppress(msgspec.DecodeError):
        shown |= msgspec.json.decode(form.get("shown", "{}"), type=dict[str, Any])

    def put(key: str, value: object) -> None:
        *groups, name = key.split(".")
        if value != shown[key]:
            changed.append(key)
            section(config, *groups)[name] = value
            if value in (None, []):
                del section(config, *groups)[name]

    for key in filter(form.__contains__, _TYPED):
        put(key, form[key].strip() or None)
    columns = form.getlist(_COLUMNS)
    if columns and set(map(key_of, columns)) != set(map(key_of, shown[_COLUMNS])):
        put(_COLUMNS, columns)
    if _PATTERN in form:
        patterns = [text.strip() for text in form.getlist(_PATTERN) if text.strip()]
        fields_in_names([], patterns)
        put(_PATTERN, patterns)
    if language := form.get("other_language", "").strip() or form.get("parser.language"):
        put("parser.language", checked_code(language))
    for key in filter(form.__contains__, _ENCODINGS):
        put(key, _checked(form[key]))
    for file in form.getlist("encoded_apart"):
        files, encoding = listing(section(config, "corpus"), "files"), _checked(form["encoding"])
        entries = [entry for entry in files if isinstance(entry, dict) and entry["path"] == file]
        if entries and encoding not in (shown.get("encoding"), entries[-1]["encoding"]):
            entries[-1]["encoding"] = encoding
        elif not entries and encoding != plan.corpus.encoding:
            files.append({"path": file, "encoding": encoding})
        else:
            continue
        changed.append(f"the encoding of {file}")
    # A box that is not ticked is not sent, so the form says which it had.
    for key in filter(form.getlist("boxes").__contains__, _BOXES):
        put(key, _BOXES[key][key in form])
    if "tables" in form.getlist("boxes") and {*(ticked := form.getlist("table"))} != {
        *shown[_TABLES]
    }:
        present = plan.corpus.metadata.table
        staying = [table for table in present if table in ticked or table not in shown[_TABLES]]
        new = [table for table in ticked if table not in (*shown[_TABLES], *present)]
        put(_TABLES, staying + in_order(new, folder))
    for entry in form.getlist("leave_out"):
        leave_out(config, entry)
        changed.append(f"leaving out {entry}")
    return changed


def leave_out(config: Config, path: str) -> None:
    """Take a file or a folder out of `corpus.files`, with the encodings of the files in it."""

    def is_within(entry: Any) -> bool:
        if isinstance(entry, dict):
            return PurePath(entry["path"]).is_relative_to(path)
        return bool(entry == path)

    files = listing(section(config, "corpus"), "files")
    files[:] = [entry for entry in files if not is_within(entry)]


def in_order(tables: list[str], folder: str) -> list[str]:
    """One that goes by a field must follow the one that gives it, which has more rows."""
    return sorted(tables, key=lambda table: -os.path.getsize(os.path.join(folder, table)))


def _checked(encoding: str) -> str:
    check_encoding(("The encoding",), encoding)
    return encoding
