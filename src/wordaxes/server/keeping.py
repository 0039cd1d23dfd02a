"""The page of saved studies, and all of them as one file."""

import io
from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, request, send_file

from wordaxes import __version__
from wordaxes.analysis.cautions import Caution, Refusal
from wordaxes.errors import InputError
from wordaxes.presentation.file_names import stem_of
from wordaxes.presentation.images import FORMATS, image_of
from wordaxes.presentation.pages.answers import about_subject, method_of, rests_on_model
from wordaxes.presentation.pages.mailing import Mailed, mailed, mailed_table, study_page
from wordaxes.presentation.pages.render import render
from wordaxes.server.context import page_if_any, served, shown
from wordaxes.server.saved import Saved, saved_studies

pages = Blueprint("keeping", __name__)


@pages.get("/studies")
def studies() -> str:
    saved = saved_studies(served().project)
    told = {name: request.args.get(name) for name in ("saved", "removed", "change")}
    return shown("studies", page_if_any(), saved=saved, told=told)


@pages.get("/studies.zip")
def bundle() -> Response:
    """Each is asked afresh, so that it needs no run. The index names any that has no answer."""
    project, content, listed = served().project, io.BytesIO(), list[dict[str, object]]()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for study in saved_studies(project) or abort(404):
            try:
                answer, cautions = _answer(study)
            except InputError as error:
                fault = error.cause if isinstance(error, Refusal) else str(error)
                listed.append({"study": study, "fault": fault})
                continue
            files = dict(_files(study, answer, cautions))
            for name, data in files.items():
                archive.writestr(f"{study.name}/{name}", data)
            listed.append({"study": study, "fault": "", "view": answer.view, "files": list(files)})
        title = project.folder.name
        index = render("server/templates/bundle.html", title=title, listed=listed, terms=None)
        archive.writestr("index.html", index)
    content.seek(0)
    return send_file(content, as_attachment=True, download_name=f"{stem_of(title)}-studies.zip")


def _answer(study: Saved) -> tuple[Mailed, list[Caution]]:
    if study.question is None or study.subject is None:
        raise InputError(study.fault)
    whole = replace(study.question, top=None)
    result, cautions = served().answers.start(whole, study.subject, is_kept=False).outcome()
    return mailed(study.question, result, study.subject), cautions


def _files(study: Saved, answer: Mailed, cautions: list[Caution]) -> Iterator[tuple[str, bytes]]:
    question, subject, view = study.question, study.subject, answer.view
    assert question
    assert subject
    yield "study.html", study_page(question, answer, subject, cautions, study.note).encode()
    for table, plot in view.plots.items():
        for format in FORMATS:
            yield f"figure{'-' + table if table else ''}.{format}", image_of(plot, format)
    for rows in view.tables:
        name = rows.name if rows.name == "quotations" else f"table-{rows.name}"
        yield f"{name}.csv", mailed_table(rows, subject)
    about = about_subject(subject, rests_on_model(question, subject))["about"]
    asked = f"The query was {question}. It ran in wordaxes {__version__}."
    paragraphs = [view.title, view.answer, study.note, *(one.text for one in cautions), about]
    paragraphs += [method_of(question, view, subject), asked]
    yield "method.txt", ("\n\n".join(filter(None, paragraphs)) + "\n").encode()
