"""The command and the Python that give a page's answer again."""

import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.value_types import TYPES
from wordaxes.portable import command_of
from wordaxes.public.corpus import Corpus
from wordaxes.public.model import Model
from wordaxes.server.page_request import PageRequest

TEXT_FILE = "text.txt"
# Where Python's method, or its arguments, have other names than the question.
_METHODS = {"against": "keyness"}
_ARGUMENTS = {"axis": {"axis": "word"}, "against": {"frequencies": "reference", "where": "a"}}


class Repetition(NamedTuple):
    command: str
    python: str
    # Whether they read what was pasted from TEXT_FILE.
    reads_text: bool


def repetition(question: Question[Any], page: PageRequest) -> Repetition:
    """Where a question's own command or method can't say it all, `ask` takes its address."""
    project, address = page.project, page.with_changes(top=question.top)
    home, parts = str(project.config_file.parent), question.parts()
    uses_model = page.uses_model(question)
    commands = [_command(part, page, uses_model) for part in parts]
    if not all(commands):
        commands = [["ask", "--directory", home, address]]
    calls = [_call(part, page, uses_model) for part in parts]
    if not all(calls):
        lines = [f"wordaxes.ask({address!r}, {home!r})"]
    elif uses_model:
        lines = [f"model = {_loading(page, page.model)}", *calls]
    else:
        lines = [f"corpus = wordaxes.load_corpus({home!r})", *calls]
    command = "\n".join(command_of(["wordaxes", *words]) for words in commands)
    reads_text = any(one.type.is_in_file for one in question.parameters())
    return Repetition(command, "\n".join(["import wordaxes", *lines]), reads_text)


def _command(question: Question[Any], page: PageRequest, uses_model: bool) -> list[str]:
    """Spell the question's own command. The list is empty if no command can ask it."""
    values = question.arguments()
    parameters = [one for one in question.parameters("command") if one.name in values]
    if "command" not in question.offered or len(parameters) < len(values):
        return []
    positional: list[str] = []
    flagged = _flagged("--directory", str(page.project.config_file.parent))
    if uses_model and len(page.models) > 1:
        flagged += _flagged("--model", page.model)
    for one in parameters:
        value = values[one.name]
        texts = [TEXT_FILE] if one.type.is_in_file else one.type.for_command(value)
        if texts is None:
            return []
        if one.type.is_positional:
            positional += texts
        elif isinstance(value, bool):
            flagged.append(one.flag if value else f"--no-{one.flag[2:]}")
        else:
            flagged += [word for text in texts for word in _flagged(one.flag, text)]
    flagged += _flagged("--top", str(question.top))
    if any(text.startswith("-") for text in positional):
        return [question.name(), *flagged, "--", *positional]
    return [question.name(), *positional, *flagged]


def _flagged(flag: str, text: str) -> list[str]:
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def _call(question: Question[Any], page: PageRequest, uses_model: bool) -> str:
    """Spell the Python that repeats this answer, or give "" if no method can."""
    name, renamed = question.name(), _ARGUMENTS.get(question.name(), {})
    method = getattr(Model if uses_model else Corpus, _METHODS.get(name, name), None)
    if not inspect.isfunction(method):
        return ""
    taken = inspect.signature(method).parameters
    values = {renamed.get(key, key): value for key, value in question.arguments().items()}
    if values.keys() - taken.keys():
        return ""
    spelled = {key: _spelled(value, page) for key, value in values.items()}
    if "reference" in spelled:
        spelled["reference"] = repr(TEXT_FILE)
    if "text" in spelled:
        spelled["text"] = f"open({TEXT_FILE!r}, encoding='utf-8').read()"
    if "top" in taken:
        spelled["top"] = repr(question.top)
    arguments = ", ".join(f"{key}={text}" for key, text in spelled.items())
    return f"{'model' if uses_model else 'corpus'}.{method.__name__}({arguments})"


def _spelled(value: Any, page: PageRequest) -> str:
    if isinstance(value, Subject):
        return _loading(page, value.name)
    if isinstance(value, Mapping):
        return repr(TYPES["part"].for_config(value))
    return repr(value)


def _loading(page: PageRequest, model: str) -> str:
    return f"wordaxes.load({str(page.models[model])!r})"
