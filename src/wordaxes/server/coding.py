"""The pages on which a user names groups of lines, and reads and codes single ones."""

import io
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from flask import Blueprint, abort, jsonify, redirect, request, send_file
from werkzeug.wrappers import Response

from wordaxes.analysis.cautions import Caution, cautions_kept
from wordaxes.analysis.coding import PREFIX
from wordaxes.analysis.coding.agreement import disputed
from wordaxes.analysis.coding.files import (
    USUAL_CODER,
    CodingFiles,
    Verdict,
    codings_in,
    verdicts_in,
)
from wordaxes.analysis.coding.queries import codes_in
from wordaxes.analysis.coding.sheets import sheet_of
from wordaxes.analysis.coding.state import CodingState, begun
from wordaxes.analysis.queries.addresses import is_address
from wordaxes.analysis.questions.earliest import doubtful_firsts
from wordaxes.analysis.questions.value_types import whole_number
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.analysis.views.groups import group_columns
from wordaxes.arrays import Array
from wordaxes.axes import id_in
from wordaxes.errors import InputError
from wordaxes.presentation.file_names import file_name
from wordaxes.presentation.tables import table_file
from wordaxes.server import choices
from wordaxes.server.changing.holding import hold_themes
from wordaxes.server.context import served, shown
from wordaxes.server.jobs import SECONDS_TO_PROGRESS
from wordaxes.server.page_request import PageRequest

# The machine learns from each batch of doubtful lines before it offers the next.
DOUBTFUL_AT_ONCE, LINES_AT_ONCE, CONTEXT = 20, 200, 40
STEPS = {
    "groups": "1. Name the groups",
    "doubtful": "2. Correct doubtful lines",
    "random": "3. Read random lines",
    "shared": "Another coder's lines",
    "disputed": "Disagreements",
    "earlier": "Earlier lines",
    "own": "Your codes",
}
pages = Blueprint("coding", __name__)


@pages.get("/coding")
def show() -> Response | tuple[str, int]:
    page, name = _page(), request.args.get("name", "")
    if not name:
        return _list(page), 200
    # Its lines may take minutes to read for the first time.
    job = served().answers.prepare((page.subject, name), partial(_prepare, page, name))
    if "Wordaxes-Progress" in request.headers:
        return jsonify(ended=job.wait(0.5), task=job.task, done=job.done)
    if request.headers.get("Accept", "").startswith("text/html") and not job.wait(
        SECONDS_TO_PROGRESS
    ):
        return shown("coding", page, job=job, coding=None, title=name), 202
    job.outcome()
    return _step(page, name), 200


@pages.get("/coding.csv")
def download() -> Response:
    coding = _state(_page(), request.args.get("name", ""))
    content = io.BytesIO(table_file(sheet_of(coding, _coder()), {}))
    return send_file(
        content, as_attachment=True, download_name=file_name(coding.name, _coder(), "csv")
    )


@pages.post("/coding/code")
def code_line() -> Response:
    """Store one line's code. This opens no corpus, so that it is quick."""
    files, address = (
        CodingFiles(served().project.folder, request.form["name"]),
        request.form["address"],
    )
    if not files.exists or not is_address(address):
        abort(400, "That is no line of a coding.")
    code = request.form.get("code", "").strip() or request.form.get("new", "")
    try:
        files.add_verdicts([Verdict(address, code, _coder())])
    except InputError as error:
        if "Wordaxes-Coding" not in request.headers:
            raise
        return Response(str(error), 400, mimetype="text/plain")
    return Response(status=204) if "Wordaxes-Coding" in request.headers else _back(files.name)


@pages.post("/coding")
def change() -> Response | tuple[str, int]:
    page, form = _page(), request.form
    if form.get("action") == "begin":
        try:
            with needing_corpus():
                files = begun(page.subject.collection, form["name"], form["query"])
        except InputError as error:
            return _list(page, error), 400
        if any(map(id_in, files.about().query.split("|"))) and not page.project.why_fixed():
            hold_themes(page.project, page.subject.model)
        return _back(files.name)
    coding = _state(page, form["name"])
    actions: dict[str, Callable[[], object]] = {
        "name": lambda: coding.name_groups(_names_changed()),
        "draw": lambda: coding.draw(
            whole_number("The number", form["size"]), form.get("by") or None
        ),
        "upload": lambda: coding.add(_uploaded()),
    }
    try:
        (actions.get(form.get("action", "")) or abort(400))()
    except InputError as error:
        return _step(page, coding.name, error), 400
    return _back(coding.name)


def _page() -> PageRequest:
    return PageRequest(served().project, request.values)


def _coder() -> str:
    return " ".join(request.values.get("coder", "").split()) or USUAL_CODER


def _kept() -> dict[str, str | None]:
    """Give what each form and link of the page passes on."""
    passed = {key: request.values.get(key) or None for key in ("step", "word", "by")}
    return passed | {"coder": None if _coder() == USUAL_CODER else _coder()}


def _back(name: str) -> Response:
    return redirect(_page().to("coding", name=name, **_kept()), 303)


def _state(page: PageRequest, name: str) -> CodingState:
    with needing_corpus():
        return CodingState(page.subject.collection, name)


def _prepare(page: PageRequest, name: str) -> None:
    _state(page, name)


def _list(page: PageRequest, error: InputError | None = None) -> str:
    query, folder = request.values.get("query", ""), page.project.folder
    codings = {name: CodingFiles(folder, name).about().query for name in codings_in(folder)}
    typed = request.form.get("name") or (query[:-2] if query[-2:-1] == "-" else query)
    return shown("codings", page, codings=codings, query=query, typed=typed, error=error)


def _step(page: PageRequest, name: str, error: InputError | None = None) -> str:
    cautions: list[Caution]
    with cautions_kept() as cautions:
        (coding := _state(page, name)).warn_of_lost()
    step = request.values.get("step", "groups")
    step = step if step in STEPS and (coding.codes or step == "random") else "groups"
    values: dict[str, Any] = {"step": step, "steps": STEPS, "kept": _kept(), "coder": _coder()}
    values |= {"periods": choices.periods_offered(page.subject), "prefix": PREFIX}
    if step == "groups":
        values |= {"groups": coding.groups().to_dict("records"), "columns": group_columns()}
    else:
        values["waiting"], values["lines"] = _lines(page, coding, step)
    return shown(
        "coding",
        page,
        coding=coding,
        title=coding.name,
        cautions=cautions,
        error=error,
        job=None,
        **values,
    )


def _lines(page: PageRequest, coding: CodingState, step: str) -> tuple[int, list[dict[str, Any]]]:
    """Give how many lines a step has, and the first of them, with whatever may be said of each."""
    own = coding.verdicts_of(_coder())
    codes, said = dict(zip(own["line"], own["code"], strict=True)), disputed(coding.verdicts)

    def unread(places: Array) -> Array:
        return places[~np.isin(places, list(codes))]

    def earlier() -> Array:
        collection = page.subject.collection
        asked = codes_in(collection, request.values.get("word", "")) or abort(400)
        return doubtful_firsts(asked, collection.inside, request.values.get("by") or None)

    queues: dict[str, Callable[[], Array]] = {
        "doubtful": coding.doubtful,
        "random": lambda: unread(coding.drawn()),
        "shared": lambda: unread(coding.verdicts["line"].unique()),
        "disputed": lambda: np.array(list(said), int),
        "earlier": earlier,
        "own": lambda: own["line"].to_numpy()[::-1],
    }
    queue = queues[step]()
    places = queue[: DOUBTFUL_AT_ONCE if step == "doubtful" else LINES_AT_ONCE].tolist()
    lines = coding.table(places, CONTEXT).to_dict("records")
    for place, line in zip(places, lines, strict=True):
        line |= {"code": codes.get(place, ""), "remark": said[place] if step == "disputed" else ""}
        if step in ("doubtful", "earlier"):
            chances = coding.chances[place]
            line["remark"] = (
                f"The machine guesses {coding.codes[chances.argmax()]} ({chances.max():.0%})."
            )
    return len(queue), lines


def _names_changed() -> dict[int, str]:
    """Leave out each name that is as the form showed it, since another page may have changed it."""
    fields = (request.form.getlist(field) for field in ("group", "code", "was"))
    typed = zip(*fields, strict=False)
    return {int(group): code for group, code, was in typed if group.isdecimal() and code != was}


def _uploaded() -> list[Verdict]:
    if not (upload := request.files.get("sheet")) or not upload.filename:
        raise InputError("No file was chosen.\nChoose the spreadsheet that has your codes.")
    with tempfile.TemporaryDirectory() as scratch:
        is_excel = upload.filename.lower().endswith(".xlsx")
        upload.save(file := Path(scratch, "sheet.xlsx" if is_excel else "sheet.csv"))
        return verdicts_in(file, _coder(), upload.filename)
