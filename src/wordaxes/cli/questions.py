"""A question as a command: its arguments, and its answer."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordaxes.analysis.cautions import caution_facts
from wordaxes.analysis.questions.question import LONGEST_TEXT, POSITIONAL, Parameter, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.search.collection import conditions_of
from wordaxes.analysis.search.index import needing_corpus
from wordaxes.cli.arguments import USUAL_TOP, top_of, whole, with_model
from wordaxes.cli.shared import check_out, deliver, find_models, open_project, read_text
from wordaxes.corpus.metadata.table import addition_of
from wordaxes.errors import InputError
from wordaxes.presentation.images import FORMATS, format_of, write_image
from wordaxes.presentation.terminal import lines_of
from wordaxes.progress import log
from wordaxes.textfiles import write_whole
from wordaxes.vectors.models.storage import StoredModel

# What argparse is told of each type.
_DETAILS: dict[str, dict[str, Any]] = {
    "words": {"metavar": "WORD", "nargs": "+", "action": "extend"},
    "part": {"metavar": "FIELD=VALUE", "action": "append"},
    "axes": {"metavar": "AXIS", "action": "append"},
    "number": {"metavar": "N", "type": whole},
    "count": {"metavar": "N", "type": whole},
    "queries": {"metavar": "QUERY", "nargs": "+"},
    "choice": {"type": str.lower},
    "field": {"metavar": "FIELD"},
    "fields": {"metavar": "FIELD", "action": "append"},
    "period": {"metavar": "FIELD|YEARS|EDGES"},
}


def add_arguments(parser: ArgumentParser, kind: type[Question[Any]]) -> None:
    types = [one.type for one in kind.parameters("command")]
    twice = ("part A's model, and then again part B's", "append") if "model" in types else ()
    add = with_model(parser, *twice)
    for one in kind.parameters("command"):
        is_default = not one.is_needed and one.type not in ("part", "word", "words", "query")
        help = f"{one.label} ({'default: ' if is_default else ''}{one.hint})".removesuffix(" ()")
        if one.type == "text":
            add(one.name, metavar="FILE", help="plain text")
            add("--encoding", default="utf-8", help="the file's (default: utf-8)")
        elif one.type == "yes or no":
            add(f"--{one.name}", action=BooleanOptionalAction, help=help)
        elif one.type in ("queries", "count"):
            add(one.name, help=help, **_DETAILS[one.type])
        elif one.type in POSITIONAL:
            add(one.name, metavar=one.name.upper(), nargs=None if one.is_needed else "?", help=help)
        elif one.type != "model":
            flag = "--axis" if one.type == "axes" else f"--{one.name.replace('_', '-')}"
            details = _DETAILS.get(one.type, {}) | {"choices": one.choices or None}
            add(flag, dest=one.name, required=one.is_needed, help=help, **details)
    formats = "write its table as .csv or .tsv, all as .json, or a page to mail as .html"
    add("--out", metavar="FILE", help=formats)
    if kind.has_plot:
        add("--plot", metavar="FILE", help="write a figure as .svg, .pdf or .png")
    if {"part", "field"} & set(types):
        add("--table", action="append", metavar="FILE", help="further fields, from a CSV file")
        add("--pattern", action="append", default=[], help="or from names: '{year}-{speaker}'")
        add("--date-format", metavar="FORMAT", help="such as %%d/%%m/%%Y")
    if {"corpus", "model"} <= set(kind.needs):
        add("--results", metavar="DIR", help="the run's results/, if the model has left it")


def ask(kind: type[Question[Any]], options: Namespace) -> str:
    suffix, plot = Path(options.out or "").suffix[1:].lower(), getattr(options, "plot", None)
    if kind.has_plot and suffix in FORMATS:
        plot, options.out = options.out, None
    if plot:
        format_of(plot)
    if suffix != "html":
        check_out(options.out)
    elif options.json or plot:
        raise InputError("A page holds its own tables and plot.\nLeave out --json and --plot.")
    subject, *others = _subjects(kind, options)
    arguments = {one.name: _value(one, options, others) for one in kind.parameters("command")}
    question = kind(**{name: value for name, value in arguments.items() if value is not None})
    if subject.stored is None:
        subject = _with_themes(question, subject, options)
    if suffix == "html":
        question = replace(question, top=top_of(options.top, question.usual_top("study")))
        return _write_page(question, subject, options.out)
    question = replace(question, top=top_of(options.top))
    result, cautions = question.ask_with_cautions(subject)
    view = question.view(result, subject)
    # Beside a file, a screenful is enough.
    shown = min(question.top or USUAL_TOP, USUAL_TOP) if options.out else question.top
    lines = [] if options.json else list(lines_of(view, shown))
    if plot:
        write_image(view.plot, plot)
        lines += ["", f"Wrote {plot}."]
    is_cut = any(table.first(question.top).omission for table in view.tables)
    answer = question.json(result) | caution_facts(cautions), question.spreadsheet(result)
    return deliver(options, lines, *answer, subject.labels, is_cut and question.top is not None)


def _subjects(kind: type[Question[Any]], options: Namespace) -> list[Subject]:
    """The one that is asked, and any that it is compared with."""
    additions = []
    if any(getattr(options, name, None) for name in ("table", "pattern", "date_format")):
        additions = [addition_of(options.table, options.pattern, date_format=options.date_format)]
    if "model" not in kind.needs and options.model is None:
        subjects = [Subject(None, open_project(options).corpus(), additions)]
    else:
        wanted = 1 + sum(one.type == "model" for one in kind.parameters())
        models = map(StoredModel, find_models(options, wanted))
        results = getattr(options, "results", None)
        subjects = [Subject(model, results, additions) for model in models]
    if additions:
        with needing_corpus():
            for doubt in subjects[0].collection.doubts:
                log.warning("%s", doubt)
    return subjects


def _with_themes(question: Question[Any], subject: Subject, options: Namespace) -> Subject:
    """The project's model, if the question names one of its themes."""
    if not question.wants_model(_own_labels(options)):
        return subject
    return Subject(StoredModel(find_models(options)[0]), None, subject.additions)


def _own_labels(options: Namespace) -> Iterator[str]:
    """The names that the user gave to themes. A project need not have any model."""
    with suppress(InputError):
        for folder in open_project(options).current_models(of_subsets=False).values():
            yield from StoredModel(str(folder)).own_labels


def _value(parameter: Parameter, options: Namespace, others: list[Subject]) -> Any:
    if parameter.type == "model":
        return others[0]
    if (typed := getattr(options, parameter.name)) is None:
        return None
    if parameter.type == "text":
        return read_text(typed, options.encoding, LONGEST_TEXT + 1)
    if parameter.type == "words":
        # They may be separated by commas as well as by spaces.
        return [word.strip() for text in typed for word in text.split(",") if word.strip()]
    return _part(typed) if parameter.type == "part" else typed


def _part(typed: list[str]) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = {}
    for conditions in map(conditions_of, typed):
        if twice := conditions.keys() & fields.keys():
            raise InputError(f"One part names {min(twice)} twice.\nSeparate its values by commas.")
        fields |= conditions
    return fields


def _write_page(question: Question[Any], subject: Subject, path: str) -> str:
    from wordaxes.presentation.pages.mailing import mailed, study_page, to_be_mailed

    result, cautions = to_be_mailed(question).ask_with_cautions(subject)
    page = study_page(question, mailed(question, result, subject), subject, cautions)
    write_whole(path, page.encode())
    return f"Wrote {path}."
