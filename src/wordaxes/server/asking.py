"""The pages that ask. Every view is at `/NAME?…`, and its downloads at `/NAME.csv?…` and so on."""

import io
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, jsonify, redirect, request, send_file
from werkzeug.wrappers import Response as Answer

from wordaxes.analysis.questions.question import Question
from wordaxes.analysis.reading.lookup import UnknownWord
from wordaxes.errors import InputError
from wordaxes.presentation.file_names import file_name
from wordaxes.presentation.images import FORMATS, image_of
from wordaxes.presentation.pages.answers import method_of
from wordaxes.presentation.pages.mailing import mailed, study_page, to_be_mailed
from wordaxes.presentation.tables import table_file
from wordaxes.server import choices, front
from wordaxes.server.changing.corpus import start_page
from wordaxes.server.context import served, shown
from wordaxes.server.jobs import SECONDS_TO_PROGRESS, Job
from wordaxes.server.page_request import FRONT, PAGES, PageRequest
from wordaxes.server.project import HAS_LEFT
from wordaxes.server.repeating import repetition
from wordaxes.server.saved import note_of

_NAMES, _SUFFIXES = ", ".join(PAGES), ", ".join(["csv", "html", *FORMATS])
_PASTED_INTO = ", ".join(
    name for name, page in PAGES.items() if any(one.type.is_in_file for one in page.parameters())
)
pages = Blueprint("asking", __name__)


@pages.get("/")
def home() -> Answer | tuple[str, int]:
    project = served().project
    if project.is_new():
        return start_page()
    if not project.has_results():
        is_unbuilt = project.run.status().state == "not begun"
        return redirect("/corpus" if is_unbuilt else "/run")
    return page(FRONT)


@pages.get("/matches")
def matches() -> Response:
    subject = PageRequest(served().project, request.args).subject
    typed, field = request.args.get("start", ""), request.args.get("field")
    return jsonify(
        choices.values_with(subject, field, typed) if field else choices.words_from(subject, typed)
    )


@pages.get("/results/<path:name>")
def result(name: str) -> Response:
    project = served().project
    file = project.public_files().get(name) or abort(404)
    if file.suffix != ".html":
        return send_file(file, as_attachment=file.suffix != ".txt")
    notice = f'<p class="notice">{HAS_LEFT}</p>' if project.is_stale(file) else ""
    header = f'<nav aria-label="Project"><a href="/">Back to the project</a></nav>{notice}'
    content = file.read_bytes().replace(b"</header>", f"{header}</header>".encode(), 1)
    return Response(content, mimetype="text/html")


@pages.get(f"/<any({_NAMES}):name>")
def page(name: str) -> Answer | tuple[str, int]:
    asked = PageRequest(served().project, request.args, name)
    if name not in asked.pages:
        abort(404)
    if "" in request.args.values() or any("-" in key.partition(".")[0] for key in request.args):
        # A form sends its empty fields too.
        return redirect(asked.with_changes(top=asked.typed_top))
    if not asked.is_asked:
        return _shown(asked), 200
    job = _start(asked, question := replace(asked.question(), top=asked.top))
    if "Wordaxes-Progress" in request.headers:
        return jsonify(ended=job.wait(0.5), task=job.task, done=job.done)
    is_browser = request.headers.get("Accept", "").startswith("text/html")
    if is_browser and not job.wait(SECONDS_TO_PROGRESS):
        return _shown(asked, job=job), 202
    try:
        answer, cautions = job.outcome()
    except UnknownWord as error:
        mends = {"instead": asked.instead(error), "without": asked.without(error)}
        return _shown(asked, error=error, **mends), 404
    except InputError as error:
        return _shown(asked, error=error), 200 if name == FRONT else 400
    view = question.view(answer, asked.subject)
    values: dict[str, Any] = {
        "view": view,
        "cautions": cautions,
        "repeat": repetition(question, asked),
    }
    values["method"] = method_of(question, view, asked.subject)
    if name == FRONT:
        values["suggestions"] = front.suggestions(answer, asked)
    return _shown(asked, **values), 200


@pages.post(f"/<any({_PASTED_INTO}):name>")
def paste(name: str) -> Answer:
    """Take a form whose text may be too long for an address, and lead to its page."""
    asked = PageRequest(served().project, request.form, name)
    return redirect(asked.with_changes(top=asked.typed_top), 303)


@pages.get(f"/<any({_NAMES}):name>.<any({_SUFFIXES}):suffix>")
def download(name: str, suffix: str) -> Response:
    """A file is never cut by what the screen shows, though a plot draws just that."""
    asked = PageRequest(served().project, request.args, name)
    if asked.lacking:
        raise InputError(f"The address lacks {asked.lacking[0]}.\nUse the page's own link.")
    question, subject, part = asked.question(), asked.subject, request.args.get("table", "")
    if suffix == "html":
        question = asked.question("study")
        answer, cautions = _start(asked, to_be_mailed(question), False).outcome()
        study, note = mailed(question, answer, subject), note_of(asked, request.args.get("study"))
        view, content = study.view, study_page(question, study, subject, cautions, note).encode()
    elif suffix == "csv":
        answer, _ = _start(asked, replace(question, top=None), False).outcome()
        view = question.view(answer, subject)
        tables = {table.name: table for table in view.tables}
        table = tables.get(part := part or next(iter(tables), "")) or abort(404)
        content = table_file(table.download(table.rows), subject.labels)
    else:
        view = question.view(_start(asked, question).outcome()[0], subject)
        content = image_of(view.plots.get(part) or abort(404), suffix)
    file = file_name(view.title, "" if suffix == "html" else part, suffix)
    return send_file(io.BytesIO(content), as_attachment=True, download_name=file)


def _start(asked: PageRequest, question: Question[Any], is_kept: bool = True) -> Job:
    return served().answers.start(question, asked.subject, is_kept)


def _shown(asked: PageRequest, **values: Any) -> str:
    absent: dict[str, Any] = {"view": None, "job": None, "instead": {}, "without": None}
    if asked.name == FRONT:
        return shown("home", asked, **absent | values, **front.around(asked))
    return shown("page", asked, **absent | values)
