"""A question as a command: its arguments, and its answer."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordaxes.analysis.cautions import caution_facts
from wordaxes.analysis.questions.question import LONGEST_TEXT, Parameter, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.cli.arguments import USUAL_TOP, top_of, with_model
from wordaxes.cli.shared import check_out, deliver, find_models, open_project, read_text
from wordaxes.corpus.metadata.table import addition_of
from wordaxes.errors import InputError
from wordaxes.presentation.images import FORMATS, format_of, write_image
from wordaxes.presentation.terminal import lines_of
from wordaxes.progress import log
from wordaxes.textfiles import write_whole
from wordaxes.vectors.models.storage import StoredModel, own_names_in


def add_arguments(parser: ArgumentParser, kind: type[Question[Any]]) -> None:
    """Give a question's command an argument for each of its parameters."""
    types = [one.type for one in kind.parameters("command")]
    compares = any(of.is_model for of in types)
    add = with_model(
        parser, *("part A's model, and then again part B's", "append") if compares else ()
    )
    for one in kind.parameters("command"):
        is_default = not one.is_needed and one.type.help_is_default
        help = f"{one.label} ({'default: ' if is_default else ''}{one.hint})".removesuffix(" ()")
        if one.type.is_in_file:
            add(one.name, metavar="FILE", help="plain text")
            add("--encoding", default="auto", help="the file's (default: auto)")
        elif isinstance(one.default, bool):
            add(one.flag, action=BooleanOptionalAction, help=help)
        elif one.type.is_positional:
            usual = {"metavar": one.name.upper(), "nargs": None if one.is_needed else "?"}
            details: dict[str, Any] = {**usual, **one.type.argparse}
            add(one.name, help=help, **details)
        elif not one.type.is_model:
            details = {**one.type.argparse, "choices": one.choices or None}
            add(one.flag, dest=one.name, required=one.is_needed, help=help, **details)
    formats = "write its table as .csv or .tsv, all as .json, or a page to mail as .html"
    add("--out", metavar="FILE", help=formats)
    if kind.has_plot:
        add("--plot", metavar="FILE", help="write a figure as .svg, .pdf or .png")
    if any(of.uses_fields for of in types):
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
    question = kind.asking(
        **{name: value for name, value in arguments.items() if value is not None}
    )
    if subject.stored is None:
        subject = _with_themes(question, subject, options)
    if suffix == "html":
        question = replace(question, top=top_of(options.top, question.usual_top("study")))
        return _write_page(question, subject, options.out)
    question = replace(
        question, top=top_of(options.top, getattr(question, "sample", None) or USUAL_TOP)
    )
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
        wanted = 1 + sum(one.type.is_model for one in kind.parameters())
        models = map(StoredModel, find_models(options, wanted))
        results = getattr(options, "results", None)
        subjects = [Subject(model, results, additions) for model in models]
    if additions:
        with needing_corpus():
            for doubt in subjects[0].collection.doubts:
                log.warning("%s", doubt)
    return subjects


def _with_themes(question: Question[Any], subject: Subject, options: Namespace) -> Subject:
    """Ask the project's model in place of its corpus, if the question names one of its themes."""
    models: dict[str, Path] = {}
    # A project need not have any model.
    with suppress(InputError):
        models = open_project(options).current_models()
    if not question.wants_model({name for own in models.values() for name in own_names_in(own)}):
        return subject
    return Subject(StoredModel(find_models(options)[0]), None, subject.additions)


def _value(parameter: Parameter, options: Namespace, others: list[Subject]) -> Any:
    if parameter.type.is_model:
        return others[0]
    if (parsed := getattr(options, parameter.name)) is None:
        return None
    if parameter.type.is_in_file:
        return read_text(parsed, options.encoding, LONGEST_TEXT)
    return parameter.type.from_command(parsed)


def _write_page(question: Question[Any], subject: Subject, path: str) -> str:
    from wordaxes.presentation.pages.mailing import mailed, study_page, to_be_mailed

    result, cautions = to_be_mailed(question).ask_with_cautions(subject)
    page = study_page(question, mailed(question, result, subject), subject, cautions)
    write_whole(path, page.encode())
    return f"Wrote {path}."
