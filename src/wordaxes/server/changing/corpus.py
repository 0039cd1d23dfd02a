"""Give a project its texts, look at how they are read, and correct that."""

from flask import Blueprint, redirect, request
from werkzeug.datastructures import FileStorage
from werkzeug.wrappers import Response

from wordaxes.corpus.text.languages import NAMES
from wordaxes.corpus.tokens.files import find_files
from wordaxes.errors import InputError
from wordaxes.server.changing import uploads
from wordaxes.server.changing.preview import Preview
from wordaxes.server.changing.reading import ENCODINGS, apply_form, in_order, leave_out
from wordaxes.server.context import served, shown, site_if_any
from wordaxes.server.project import ServedProject
from wordaxes.textfiles import write_whole
from wordaxes.workflow.settings.amendments import keep_themes
from wordaxes.workflow.settings.editing import editing, listing, section
from wordaxes.workflow.starting.new_config import entry_for, new_config
from wordaxes.workflow.starting.preview import sample_for

pages = Blueprint("corpus", __name__)


def start_page(error: InputError | None = None) -> tuple[str, int]:
    project = served().project
    site = None if project.is_new() else site_if_any()
    values = {"uploads": uploads, "typed": request.form.get("path", ""), "error": error}
    return shown("start", site, **values), 400 if error else 200


@pages.get("/corpus/add")
def offer_to_add() -> tuple[str, int]:
    return start_page()


@pages.post("/corpus/add")
def add() -> Response | tuple[str, int]:
    try:
        _add(served().project)
    except InputError as error:
        return start_page(error)
    return redirect("/corpus", 303)


@pages.get("/corpus")
def look() -> Response | tuple[str, int]:
    return redirect("/") if served().project.is_new() else _preview_page()


@pages.post("/corpus")
def correct() -> Response | tuple[str, int]:
    project = served().project
    try:
        _require_idle(project)
        before = project.read_settings()
        with editing(project.config_file) as config:
            apply_form(config, request.form, str(project.folder))
            for name in request.form.getlist("set_aside"):
                uploads.set_aside(project, name)
                leave_out(config, name)
    except InputError as error:
        return _preview_page(error)
    if config != before or "set_aside" in request.form:
        project.run.note_change()
    if "build" not in request.form or project.is_new() or Preview(project).faults:
        return redirect("/corpus", 303)
    project.run.start()
    return redirect("/run", 303)


def _preview_page(error: InputError | None = None) -> tuple[str, int]:
    values = {"preview": Preview(served().project), "languages": NAMES, "encodings": ENCODINGS}
    return shown("corpus", site_if_any(), **values, error=error), 400 if error else 200


def _add(project: ServedProject) -> None:
    _require_idle(project)
    texts, tables, typed = _sent("files") + _sent("folder"), _sent("tables"), _typed_path()
    if not texts and not typed and (project.is_new() or not tables):
        raise InputError("No texts were chosen.\nChoose files or a folder, or type a path.")
    entries = []
    if typed:
        entries.append(entry_for(typed, project.folder))
        find_files([typed])
    if texts:
        uploads.store_texts(project, texts)
        entries.append(uploads.TEXTS)
    stored = [uploads.store_table(project, table) for table in tables]
    if not project.config_file.exists():
        files = find_files([str(project.folder / entry) for entry in entries])
        text, _ = new_config(entries, files, sample_for(files), "en")
        write_whole(project.config_file, text.encode())
    with editing(project.config_file) as config:
        named = listing(section(config, "corpus"), "files")
        if not named and not {"models", "paper"} & config.keys():
            # The defaults are the paper's whole experiment.
            config |= {"models": ["SD-themes"], "paper": False}
        named += [entry for entry in entries if entry not in named]
        for table in in_order(stored, str(project.folder)):
            known = listing(section(config, "corpus", "metadata"), "table")
            versions = [at for at, own in enumerate(known) if uploads.is_version_of(table, own)]
            place = next(iter(versions), len(known))
            known[place : place + 1] = [table]
        if (texts or typed) and (model := request.form.get("keep")):
            keep_themes(config, project.model(model).name)
    project.run.note_change()


def _sent(field: str) -> list[FileStorage]:
    return [file for file in request.files.getlist(field) if file.filename]


def _typed_path() -> str:
    """A file manager's `Copy as path` puts it in quotes."""
    return request.form.get("path", "").strip().strip("\"'")


def _require_idle(project: ServedProject) -> None:
    if project.run.status().state == "at work":
        raise InputError("A run is reading the corpus.\nWait for it to end, or stop it.")
