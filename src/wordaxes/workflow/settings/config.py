"""Merge the user's settings over the defaults, and name the file and line of any fault."""

import copy
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from wordaxes.errors import InputError, at_line
from wordaxes.workflow.settings.schema import Key, SettingError, dotted, filled, tidy, validate

Config = dict[str, Any]
_PACKAGE = Path(__file__).parents[2]
# A wheel holds the workflow. An editable install finds it at the top of the checkout.
ROOT = _PACKAGE / "packaged" if (_PACKAGE / "packaged").is_dir() else _PACKAGE.parent.parent
DEFAULTS = "config.yaml"
SCHEMA = "workflow/schemas/config.schema.yaml"
TRAINS_MARK = (
    b"# wordaxes.train wrote this, and will again. Remove this line to make it your own.\n"
)


class AsTyped(yaml.SafeLoader):
    """YAML makes 8 of 010 and 196 of 3:16. Here they stay text, until the schema wants a number."""

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        if node.tag.endswith("float"):
            return node.value if ":" in node.value else self.construct_yaml_float(node)
        number = self.construct_yaml_int(node)
        return number if str(number) == node.value else node.value


for _kind in ("int", "float"):
    AsTyped.add_constructor(f"tag:yaml.org,2002:{_kind}", AsTyped.construct_number)


class Settings:
    """`overrides` are what Snakemake merged from --config and from `files`, those of --configfile.

    With no such file, a config.yaml in the working directory is the user's.
    """

    def __init__(self, root: str, overrides: Mapping[str, Any], files: Sequence[str]) -> None:
        own = [DEFAULTS] if not files and os.path.exists(DEFAULTS) else []
        unread = list(dict.fromkeys(map(os.path.realpath, [os.path.join(root, DEFAULTS), *own])))
        self._places: dict[Key, str] = {}
        documents = [self._read(os.fspath(path)) for path in [*unread, *files]]
        for path, document in zip(files, documents[len(unread) :], strict=True):
            overrides = _as_typed(overrides, yaml.safe_load(Path(path).read_bytes()), document)
        in_files = [leaf for document in documents[len(unread) :] for leaf in _leaves(document)]
        typed = (key for key, value in _leaves(overrides) if (key, value) not in in_files)
        self._places |= dict.fromkeys(typed, "--config")
        merged: Config = {}
        for layer in [*documents[: len(unread)], overrides]:
            merged = _merge(merged, layer)
        schema = yaml.safe_load(Path(root, SCHEMA).read_text(encoding="utf-8"))
        with self.locating():
            merged = tidy(merged, schema)
            validate(merged, schema)
            _require_file_alone(merged["teachers"])
        self.config: Config = filled(merged, schema)
        self._chosen = {key for layer in [*documents[1:], overrides] for key, _ in _leaves(layer)}

    def chose(self, *key: str) -> bool:
        """Whether the user gave this setting, or left it to its default."""
        return key in self._chosen

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Turn a fault in a setting into an error that says where the user wrote it."""
        try:
            yield
        except SettingError as error:
            keys = (error.key[:length] for length in range(len(error.key), 0, -1))
            place = next((self._places[key] for key in keys if key in self._places), DEFAULTS)
            raise InputError(f"{place}: {error}") from None

    def _read(self, path: str) -> Config:
        document = read_config(path)
        self._note_places(yaml.compose(Path(path).read_bytes(), yaml.SafeLoader), (), _shown(path))
        return document

    def _note_places(self, node: yaml.Node | None, key: Key, path: str) -> None:
        children: list[tuple[Any, yaml.Node, yaml.Node]] = []
        if isinstance(node, yaml.MappingNode):
            children = [(str(name.value), name, value) for name, value in node.value]
        elif isinstance(node, yaml.SequenceNode):
            children = [(place, item, item) for place, item in enumerate(node.value)]
        seen = set()
        for name, start, value in children:
            place = self._places[(*key, name)] = at_line(path, start.start_mark.line + 1)
            if name in seen:
                twice = f"{dotted((*key, name))} is set twice, and YAML would drop the first."
                raise InputError(f"{place}: {twice}\nJoin the two.")
            seen.add(name)
            self._note_places(value, (*key, name), path)


def read_config(path: str, encoding: str | None = None) -> Config:
    """With no `encoding` it may be any that YAML allows: UTF-8, or UTF-16 with its mark."""
    text, shown = Path(path).read_bytes(), _shown(path)
    try:
        document = yaml.load(text.decode(encoding) if encoding else text, AsTyped) or {}
    except (UnicodeDecodeError, yaml.reader.ReaderError) as error:
        start = error.start if isinstance(error, UnicodeDecodeError) else error.position
        place = at_line(shown, text[:start].count(b"\n") + 1)
        raise InputError(f"{place}: this is not UTF-8 text.\nSave the file as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        place = at_line(shown, error.problem_mark.line + 1) if error.problem_mark else shown
        remedy = "Indent with spaces, and put text that holds :, *, % or { in quotes."
        raise InputError(f"{place}: this is not YAML ({error.problem}).\n{remedy}") from None
    except ValueError as error:
        raise InputError(f"{shown} has a date that can't be: {error}.\nPut it in quotes.") from None
    if not isinstance(document, dict):
        raise InputError(f"{shown} holds no settings.\nWrite each as `name: value`.")
    return document


def _as_typed(merged: Any, as_yaml: Any, as_typed: Any) -> Any:
    """Put back what a file spells, wherever Snakemake has `merged` it as YAML reads it."""
    if not all(isinstance(value, Mapping) for value in (merged, as_yaml, as_typed)):
        return as_typed if merged == as_yaml else merged
    shared = as_yaml.keys() & as_typed.keys()
    return {
        name: _as_typed(value, as_yaml[name], as_typed[name]) if name in shared else value
        for name, value in merged.items()
    }


def _shown(path: str) -> str:
    return min(path, os.path.relpath(path), key=len)


def with_defaults(own: Mapping[str, Any]) -> Config:
    """A user's settings over the defaults, once they are found to fit the schema."""
    defaults, schema = _defaults_and_schema()
    config = tidy(_merge(copy.deepcopy(defaults), own), schema)
    try:
        validate(config, schema)
    except SettingError as error:
        raise InputError(str(error)) from None
    return copy.deepcopy(filled(config, schema))


@cache
def _defaults_and_schema() -> list[Config]:
    return [yaml.safe_load((ROOT / file).read_bytes()) for file in (DEFAULTS, SCHEMA)]


def section_with(name: str, changes: Mapping[str, Any]) -> Config:
    """One section of the defaults, with the changes that a command's arguments make."""
    return with_defaults({name: changes})[name]


def _merge(base: Any, changes: Mapping[str, Any], key: Key = ()) -> Config:
    """A null stays, until the schema says whether it removes an entry or is a typo."""
    merged = dict(base) if isinstance(base, Mapping) else {}
    # A teacher's file takes the place of its settings for training.
    if len(key) == 2 and key[0] == "teachers" and changes.get("file"):
        merged = {}
    for name, value in changes.items():
        nested = isinstance(value, Mapping)
        merged[name] = _merge(merged.get(name), value, (*key, name)) if nested else value
    return merged


def _leaves(value: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _leaves(inner, (*key, name))
    else:
        yield key, value


def _require_file_alone(teachers: Mapping[str, Config]) -> None:
    for name, teacher in teachers.items():
        if "file" in teacher and len(teacher) > 1:
            other = next(key for key in teacher if key != "file")
            cause = f"teachers.{name} is a file, so it is not trained and takes no {other}."
            raise SettingError(("teachers", name, other), f"{cause}\nRemove one of the two.")
