"""How the corpus is read, from the preview's form to the settings."""

import os
from pathlib import PurePath
from typing import Any

from werkzeug.datastructures import MultiDict

from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.text.languages import checked_code
from wordaxes.errors import InputError
from wordaxes.workflow.settings.checks import check_encoding
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.editing import listing, section
from wordaxes.workflow.settings.schema import SettingError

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


def apply_form(config: Config, form: Form, folder: str) -> None:
    """Only what differs is written. A field that the form lacks changes nothing."""
    present = with_defaults(config)

    def put(key: str, value: Any) -> None:
        *groups, name = key.split(".")
        if value != section(present, *groups)[name]:
            group = section(config, *groups)
            if value in (None, []):
                group.pop(name, None)
            else:
                group[name] = value

    for key in ("corpus.id_field", "corpus.metadata.date_field", "corpus.metadata.date_format"):
        if key in form:
            put(key, form[key].strip() or None)
    if columns := form.getlist("corpus.text_fields"):
        put("corpus.text_fields", columns)
    if "corpus.metadata.pattern" in form:
        patterns = [
            text.strip() for text in form.getlist("corpus.metadata.pattern") if text.strip()
        ]
        fields_in_names([], patterns)
        put("corpus.metadata.pattern", patterns)
    if language := form.get("other_language", "").strip() or form.get("parser.language"):
        put("parser.language", checked_code(language))
    for key in ("corpus.encoding", "corpus.metadata.encoding"):
        if key in form:
            put(key, _checked(form[key]))
    for file in form.getlist("encoded_apart"):
        files, encoding = listing(section(config, "corpus"), "files"), _checked(form["encoding"])
        if entries := [own for own in files if isinstance(own, dict) and own["path"] == file]:
            entries[-1]["encoding"] = encoding
        elif encoding != present["corpus"]["encoding"]:
            files.append({"path": file, "encoding": encoding})
    # A box that is not ticked is not sent, so the form says which it had.
    boxes = {"corpus.newline": ("space", "paragraph"), "corpus.on_error": ("stop", "skip")}
    boxes |= {"corpus.duplicates": ("keep", "drop")}
    switches: dict[str, Any] = {"parser.quick": (False, True), "background": (False, "auto")}
    for key, (off, on) in (switches | boxes).items():
        if key in form.getlist("boxes"):
            put(key, on if key in form else off)
    if "tables" in form.getlist("boxes"):
        earlier, ticked = present["corpus"]["metadata"]["table"], form.getlist("table")
        new = in_order([table for table in ticked if table not in earlier], folder)
        put("corpus.metadata.table", [table for table in earlier if table in ticked] + new)
    for entry in form.getlist("leave_out"):
        leave_out(config, entry)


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
    try:
        check_encoding(("The encoding",), encoding)
    except SettingError as error:
        raise InputError(str(error)) from None
    return encoding
