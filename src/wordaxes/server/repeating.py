"""The command and the Python that give a page's answer again."""

import csv
import inspect
import io
import shlex
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from wordaxes.analysis.questions.question import POSITIONAL, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.model import Model
from wordaxes.public_corpus import Corpus
from wordaxes.server.addresses import part_as_written
from wordaxes.server.site import Site

TEXT_FILE = "text.txt"
# Where Python's method, or its arguments, have other names than the question.
_METHODS = {"against": "keyness"}
_ARGUMENTS = {"axis": {"axis": "word"}, "against": {"frequencies": "reference", "where": "a"}}


class Repetition(NamedTuple):
    command: str
    python: str
    # Whether they read what was pasted from TEXT_FILE.
    reads_text: bool


def repetition(question: Question[Any], site: Site) -> Repetition:
    """Where a question's own command or method can't say it all, `ask` takes its address."""
    project, address = site.project, site.here(top=question.top)
    home, parts = str(project.config_file.parent), question.parts()
    uses_model = site.uses_model(question)
    commands = [_command(part, site, uses_model) for part in parts]
    if not all(commands):
        commands = [["ask", "--directory", home, address]]
    calls = [_call(part, site, uses_model) for part in parts]
    if not all(calls):
        lines = [f"wordaxes.ask({address!r}, {home!r})"]
    elif uses_model:
        lines = [f"model = {_loading(site, site.model)}", *calls]
    else:
        lines = [f"corpus = wordaxes.load_corpus({home!r})", *calls]
    command = "\n".join(shlex.join(["wordaxes", *words]) for words in commands)
    reads_text = any(one.type == "text" for one in question.parameters())
    return Repetition(command, "\n".join(["import wordaxes", *lines]), reads_text)


def _command(question: Question[Any], site: Site, uses_model: bool) -> list[str]:
    """It is empty if there is none."""
    values = question.arguments()
    parameters = [one for one in question.parameters("command") if one.name in values]
    if "command" not in question.offered or len(parameters) < len(values):
        return []
    positional: list[str] = []
    switches: list[str] = []
    flags = [("directory", str(site.project.config_file.parent))]
    if uses_model and len(site.models) > 1:
        flags.append(("model", site.model))
    for one in parameters:
        value = values[one.name]
        if one.type == "text":
            positional.append(TEXT_FILE)
        elif one.type in ("queries", "count"):
            positional += map(str, value if isinstance(value, list) else [value])
        elif one.type in POSITIONAL and isinstance(value, str):
            positional.append(value)
        elif one.type in POSITIONAL:
            return []
        elif one.type == "yes or no":
            switches.append(f"--{'' if value else 'no-'}{one.name}")
        else:
            flag = {"axes": "axis", "model": "model"}.get(one.type, one.name.replace("_", "-"))
            flags += [(flag, text) for text in _texts(value, one.type == "words")]
    flags.append(("top", str(question.top)))
    words = [word for flag, text in flags for word in _flagged(flag, text)] + switches
    if any(text.startswith("-") for text in positional):
        return [question.name(), *words, "--", *positional]
    return [question.name(), *positional, *words]


def _flagged(flag: str, text: str) -> list[str]:
    return [f"--{flag}={text}"] if text.startswith("-") else [f"--{flag}", text]


def _texts(value: Any, are_words: bool) -> Iterator[str]:
    """One for each time that the flag is given."""
    if isinstance(value, Subject):
        yield value.name
    elif isinstance(value, Mapping):
        for field, patterns in value.items():
            csv.writer(line := io.StringIO(), lineterminator="").writerow(patterns)
            yield f"{field}={line.getvalue()}"
    elif isinstance(value, list):
        yield from [",".join(value)] if are_words else value
    else:
        yield str(value)


def _call(question: Question[Any], site: Site, uses_model: bool) -> str:
    """It is empty if there is none."""
    name, renamed = question.name(), _ARGUMENTS.get(question.name(), {})
    method = getattr(Model if uses_model else Corpus, _METHODS.get(name, name), None)
    if not inspect.isfunction(method):
        return ""
    taken = inspect.signature(method).parameters
    values = {renamed.get(key, key): value for key, value in question.arguments().items()}
    if values.keys() - taken.keys():
        return ""
    spelled = {key: _spelled(value, site) for key, value in values.items()}
    if "reference" in spelled:
        spelled["reference"] = repr(TEXT_FILE)
    if "text" in spelled:
        spelled["text"] = f"open({TEXT_FILE!r}, encoding='utf-8').read()"
    if "top" in taken:
        spelled["top"] = repr(question.top)
    arguments = ", ".join(f"{key}={text}" for key, text in spelled.items())
    return f"{'model' if uses_model else 'corpus'}.{method.__name__}({arguments})"


def _spelled(value: Any, site: Site) -> str:
    if isinstance(value, Subject):
        return _loading(site, value.name)
    if isinstance(value, Mapping):
        return repr(part_as_written(value))
    return repr(value)


def _loading(site: Site, model: str) -> str:
    return f"wordaxes.load({str(site.models[model])!r})"
