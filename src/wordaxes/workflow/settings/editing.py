"""Change a config file in place, and leave every other line of it as its owner wrote it."""

import math
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from wordaxes.errors import InputError
from wordaxes.textfiles import written_whole
from wordaxes.workflow.settings.config import AsTyped, Config


class _Splice(NamedTuple):
    start: int
    stop: int
    text: str


class _OnOneLine(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_OnOneLine.add_representer(str, _OnOneLine.represent_text)


def write_config(path: Path, text: str) -> None:
    """Replace a config at once, and leave its permissions and any link to it as they are."""
    with written_whole(path.resolve()) as draft:
        draft.write_bytes(text.encode())
        if path.exists():
            shutil.copymode(path, draft)


def section(config: Config, *key: str) -> Config:
    """The group of settings at this key, which is made if it is absent or empty."""
    for name in key:
        config[name] = config.get(name) or {}
        config = config[name]
    return config


def listing(group: Config, name: str, default: Any = ()) -> list[Any]:
    """A list to add to. The file may have one item in place of a list, or leave it out."""
    value = group.get(name, list(default))
    group[name] = value if isinstance(value, list) else [] if value is None else [value]
    return group[name]


def rewritten(text: str, wanted: Config) -> str:
    """The YAML `text`, with the least changes that make it say what is `wanted`."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.replace("\r\n", "\n")
    if not (present := yaml.load(text, AsTyped)):
        node = yaml.compose(text, AsTyped)
        text = _spliced(
            text, [_Splice(node.start_mark.index, _end(text, node), "")] if node else []
        )
        entries = (_entry(name, value, 0) for name, value in wanted.items())
        text = text.rstrip("\n") + "".join(entries) + "\n"
    else:
        text = _spliced(text, list(_changes(text, yaml.compose(text, AsTyped), present, wanted)))
    with suppress(yaml.YAMLError):
        if yaml.load(text, AsTyped) == wanted:
            return text.replace("\n", newline)
    raise InputError(
        "config.yaml can't be changed here without harm, perhaps since it has an anchor (&) that "
        "this setting shares.\nMake the change in the file itself."
    )


def _spliced(text: str, splices: list[_Splice]) -> str:
    """Of two that add at one place, the first stays first."""
    for start, stop, new in sorted(splices, key=lambda splice: splice.start)[::-1]:
        text = text[:start] + new + text[stop:]
    return text


def _changes(text: str, node: Any, old: Any, new: Any) -> Iterator[_Splice]:
    """For a list or a group that `_can_be_amended`."""
    column, end = node.start_mark.column, _end(text, node)
    if isinstance(old, list):
        added = [_flow(item) for item in new[len(old) :]]
        lines = [f"\n{' ' * column}- {item}" for item in added]
    else:
        for (name, value), (name_node, value_node) in zip(old.items(), node.value, strict=True):
            if name not in new:
                yield from _removal(text, name_node, value_node)
            elif _can_be_amended(value_node, value, new[name]):
                yield from _changes(text, value_node, value, new[name])
            elif value != new[name]:
                is_top = column == 0 and not node.flow_style
                spelled = _value(new[name], is_top)
                yield from _replacement(
                    text, name_node, value_node, name_node.end_mark.index, spelled
                )
        added = [_flow({name: new[name]})[1:-1] for name in new if name not in old]
        lines = [_entry(name, new[name], column) for name in new if name not in old]
    if node.flow_style:
        last = node.value[-1] if isinstance(old, list) else node.value[-1][1]
        yield _Splice(_end(text, last), _end(text, last), "".join(f", {item}" for item in added))
    else:
        yield _Splice(_line_end(text, end), _line_end(text, end), "".join(lines))


def _can_be_amended(node: Any, old: Any, new: Any) -> bool:
    if not old or not new or old == new or type(old) is not type(new):
        return False
    if isinstance(old, list):
        return new[: len(old)] == old
    is_plain = isinstance(old, dict) and len(node.value) == len(old)
    return is_plain and (not node.flow_style or old.keys() <= new.keys())


def _removal(text: str, name: Any, value: Any) -> Iterator[_Splice]:
    start, stop = name.start_mark.index, _end(text, value)
    if text[stop : _line_end(text, stop)].strip():
        return _replacement(text, name, value, start, "")
    comments = _comments_in(text, name, value)
    return iter([_Splice(max(text.rfind("\n", 0, start), 0), _line_end(text, stop), comments)])


def _replacement(text: str, name: Any, value: Any, start: int, new: str) -> Iterator[_Splice]:
    """The comments within the old value go above its name."""
    line = text.rfind("\n", 0, name.start_mark.index) + 1
    if comments := _comments_in(text, name, value):
        yield _Splice(line, line, comments[1:] + "\n")
    yield _Splice(start, _end(text, value), new)


def _comments_in(text: str, name: Any, value: Any) -> str:
    """Each on a new line. Between two scalars stand only marks, space and comments."""
    scalars = [(one.start_mark.index, one.end_mark.index) for one in [name, *_scalars(value)]]
    spans = pairwise([*scalars, (_end(text, value), 0)])
    gaps = (text[before[1] : after[0]] for before, after in spans)
    indent = " " * name.start_mark.column
    return "".join(f"\n{indent}{comment}" for gap in gaps for comment in re.findall("#.*", gap))


def _scalars(node: Any) -> Iterator[Any]:
    if isinstance(node, yaml.ScalarNode):
        yield node
        return
    for child in node.value:
        for part in child if isinstance(child, tuple) else [child]:
            yield from _scalars(part)


def _end(text: str, node: Any) -> int:
    """YAML has a block end where the next begins, after any comments."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1]
        return _end(text, last[1] if isinstance(last, tuple) else last)
    return len(text[: node.end_mark.index].rstrip())


def _line_end(text: str, place: int) -> int:
    return f"{text}\n".index("\n", place)


def _entry(name: Any, value: Any, column: int) -> str:
    return f"\n{' ' * column}{_flow(name)}{_value(value, column == 0)}"


def _value(value: Any, is_top: bool) -> str:
    """What follows a name. A section of the file has a line for each of its settings."""
    if is_top and value and isinstance(value, dict):
        return ":" + "".join(_entry(name, inner, 2) for name, inner in value.items())
    return f": {_flow(value)}"


def _flow(value: Any) -> str:
    style: Any = {"default_flow_style": True, "allow_unicode": True, "width": math.inf}
    return yaml.dump([value], Dumper=_OnOneLine, sort_keys=False, **style).strip()[1:-1]
