"""Merge the user's settings over the defaults, and name the file and line of any fault."""

import copy
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from pathlib import Path
from typing import Any

import yaml

from wordaxes.errors import InputError, at_line
from wordaxes.portable import relative
from wordaxes.workflow.jobs.paths import CONFIG
from wordaxes.workflow.settings.schema import Key, SettingError, dotted, filled, tidy, validate

Config = dict[str, Any]
_PACKAGE = Path(__file__).parents[2]
# A wheel holds the workflow. An editable install finds it at the top of the checkout.
ROOT = _PACKAGE / "packaged" if (_PACKAGE / "packaged").is_dir() else _PACKAGE.parent.parent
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
    """The user's settings over the defaults, with the place at which each was written.

    `overrides` are what Snakemake merged from --config and from `files`, those of --configfile.
    With no such file, the project's `own` config is the user's.
    """

    def __init__(
        self, overrides: Mapping[str, Any], files: Sequence[str], own: str | Path = CONFIG
    ) -> None:
        is_used = not files and os.path.exists(own) and not os.path.samefile(own, ROOT / CONFIG)
        self._places: dict[Key, str] = {}
        written = self._read(os.fspath(own), CONFIG) if is_used else {}
        documents = [self._read(os.fspath(path), _shown(os.fspath(path))) for path in files]
        for path, document in zip(files, documents, strict=True):
            overrides = _as_typed(overrides, yaml.safe_load(Path(path).read_bytes()), document)
        in_files = [leaf for document in documents for leaf in _leaves(document)]
        typed = (key for key, value in _leaves(overrides) if (key, value) not in in_files)
        self._places |= dict.fromkeys(typed, "--config")
        with self.locating():
            self.config = with_defaults(written, overrides)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Turn a fault in a setting into an error that says where the user wrote it."""
        try:
            yield
        except SettingError as error:
            keys = (error.key[:length] for length in range(len(error.key), 0, -1))
            place = next((self._places[key] for key in keys if key in self._places), CONFIG)
            raise InputError(f"{place}: {error}") from None

    def _read(self, path: str, shown: str) -> Config:
        document = read_config(path, shown=shown)
        self._places |= _places_in(
            yaml.compose(Path(path).read_bytes(), yaml.SafeLoader), (), shown
        )
        return document


def _places_in(node: yaml.Node | None, key: Key, path: str) -> dict[Key, str]:
    """Find the line of each setting, and refuse one that is set twice."""
    children: list[tuple[object, yaml.Node, yaml.Node]] = []
    if isinstance(node, yaml.MappingNode):
        children = [(str(name.value), name, value) for name, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(place, item, item) for place, item in enumerate(node.value)]
    places: dict[Key, str] = {}
    for name, start, value in children:
        place = at_line(path, start.start_mark.line + 1)
        if (*key, name) in places:
            twice = f"{dotted((*key, name))} is set twice, and YAML would drop the first."
            raise InputError(f"{place}: {twice}\nJoin the two.")
        places |= {(*key, name): place} | _places_in(value, (*key, name), path)
    return places


def read_config(path: str, encoding: str | None = None, shown: str = "") -> Config:
    """Read a file of settings. With no `encoding` it may be UTF-8, or UTF-16 with its mark."""
    text, shown = Path(path).read_bytes(), shown or _shown(path)
    try:
        content = text.decode(encoding) if encoding else text
        document = yaml.load(content, AsTyped) or {}
        _places_in(yaml.compose(content, yaml.SafeLoader), (), shown)
    except InputError:
        raise
    except RecursionError:
        remedy = "Write the settings out, with no anchor (&) that contains itself."
        raise InputError(f"{shown} is nested without end.\n{remedy}") from None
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


def _as_typed(combined: Any, as_yaml: Any, as_typed: Any) -> Any:
    """Put back what a file spells, wherever Snakemake has `combined` it as YAML reads it."""
    if not all(isinstance(value, Mapping) for value in (combined, as_yaml, as_typed)):
        return as_typed if combined == as_yaml else combined
    shared = as_yaml.keys() & as_typed.keys()
    return {
        name: _as_typed(value, as_yaml[name], as_typed[name]) if name in shared else value
        for name, value in combined.items()
    }


def _shown(path: str) -> str:
    return min(path, relative(path), key=len)


def with_defaults(*layers: Mapping[str, Any]) -> Config:
    """Lay a user's settings over the defaults, and check that they fit the schema."""
    defaults, schema = _defaults_and_schema()
    config = tidy(reduce(merged, layers, copy.deepcopy(defaults)), schema)
    validate(config, schema)
    _require_file_alone(config["teachers"])
    return filled(config, schema, defaults)


@cache
def _defaults_and_schema() -> list[Config]:
    return [yaml.load((ROOT / file).read_bytes(), yaml.CSafeLoader) for file in (CONFIG, SCHEMA)]


def merged(base: Any, changes: Mapping[str, Any], key: Key = ()) -> Config:
    """Lay `changes` over settings. A null stays, for the schema to tell a removal from a typo."""
    settings = dict(base) if isinstance(base, Mapping) else {}
    # A teacher's file takes the place of its settings for training.
    if len(key) == 2 and key[0] == "teachers" and changes.get("file"):
        settings = {}
    for name, value in changes.items():
        nested = isinstance(value, Mapping)
        settings[name] = merged(settings.get(name), value, (*key, name)) if nested else value
    return settings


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
