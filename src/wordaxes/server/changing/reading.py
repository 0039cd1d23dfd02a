"""How the corpus is read, from the preview's form to the settings."""

import os
from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter
from pathlib import PurePath
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.text import chapters
from wordaxes.corpus.text.languages import checked_code
from wordaxes.corpus.text.records import key_of
from wordaxes.errors import listed
from wordaxes.workflow.settings.checks import check_encoding
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.editing import listing, section
from wordaxes.workflow.settings.plan import Plan

Form = MultiDict[str, str]
ENCODINGS = {
    "auto": "Tell it automatically",
    "cp1252": "Western European (Windows, Latin-1)",
    "mac-roman": "Western European (old Mac)",
    "cp1250": "Central European (Windows)",
    "iso8859-2": "Central European (Latin-2)",
    "cp850": "Western European (DOS)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
    "utf-16-le": "UTF-16",
}


_TYPED = (
    "corpus.id_field",
    "corpus.unit",
    "corpus.chapter_pattern",
    "corpus.metadata.date_field",
    "corpus.metadata.date_format",
)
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
    "corpus.other_languages": ("keep", "drop"),
    "parser.quick": (False, True),
    "background": (False, "auto"),
}


def form_values(plan: Plan) -> dict[str, Any]:
    """Give the settings that the form has a field for, by their dotted names."""
    keys = [*_TYPED, *_BOXES, _PATTERN, _TABLES, _COLUMNS, "parser.language"]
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
    if pattern := form.get("corpus.chapter_pattern", "").strip():
        chapters.compiled(pattern)
    columns = form.getlist(_COLUMNS)
    if columns and set(map(key_of, columns)) != set(map(key_of, shown[_COLUMNS])):
        put(_COLUMNS, columns)
    if _PATTERN in form:
        patterns = [text.strip() for text in form.getlist(_PATTERN) if text.strip()]
        fields_in_names([], patterns)
        put(_PATTERN, patterns)
    if typed := form.get("other_language", "").strip():
        # To type the language that is in use is to name it, so that a run no longer doubts it.
        shown["parser.language"] = shown["parser.language"] if plan.parser.is_language_named else ""
    if language := typed or form.get("parser.language"):
        put("parser.language", checked_code(language))
    if (encoding := form.get("encoding")) and (files := form.getlist("encoded_apart")):
        _set_encoding(config, files, _checked(encoding), plan)
        changed.append(f"the encoding of {', '.join(listed(files, 3))}")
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


def _set_encoding(config: Config, files: list[str], encoding: str, plan: Plan) -> None:
    """Name the encoding of just these texts and tables, so that it holds for no later one."""
    forget_encodings(config, files)
    for file in files:
        if file in plan.corpus.metadata.table:
            if encoding != plan.corpus.metadata.encoding:
                section(config, "corpus", "metadata", "encodings")[file] = encoding
        elif encoding != plan.corpus.encoding:
            listing(section(config, "corpus"), "files").append({"path": file, "encoding": encoding})


def forget_encodings(config: Config, files: Collection[str]) -> None:
    """Drop what was chosen for these files. One that is read only for its entry stays named."""
    corpus = section(config, "corpus")
    for table in files:
        corpus.get("metadata", {}).get("encodings", {}).pop(table, None)
    entries = listing(corpus, "files")
    folders = [entry for entry in entries if isinstance(entry, str)]
    for entry in [one for one in entries if isinstance(one, dict) and one["path"] in files]:
        is_named = any(map(PurePath(entry["path"]).is_relative_to, folders))
        entries[(place := entries.index(entry)) : place + 1] = [] if is_named else [entry["path"]]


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
