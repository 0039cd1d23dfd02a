"""Give a project its texts, look at how they are read, and correct that."""

import os

from flask import Blueprint, redirect, request
from werkzeug.datastructures import FileStorage
from werkzeug.wrappers import Response

from wordaxes.corpus.text.languages import NAMES
from wordaxes.corpus.tokens.encodings import AUTO
from wordaxes.corpus.tokens.files import files_under, find_files
from wordaxes.errors import InputError, counted, listed
from wordaxes.portable import relative
from wordaxes.server.changing import uploads
from wordaxes.server.changing.history import Draft, changing
from wordaxes.server.changing.holding import keep_on_request, state_of_themes
from wordaxes.server.changing.preview import Preview
from wordaxes.server.changing.reading import ENCODINGS, apply_form, forget_encodings, in_order
from wordaxes.server.context import page_if_any, served, shown
from wordaxes.server.project import ServedProject
from wordaxes.workflow.jobs.paths import TEXTS
from wordaxes.workflow.settings.editing import listing, section
from wordaxes.workflow.starting.new_config import STARTING, entry_for, new_config
from wordaxes.workflow.starting.preview import sample_for

FILES_LISTED = 500
pages = Blueprint("corpus", __name__)


def start_page(error: InputError | None = None) -> tuple[str, int]:
    project = served().project
    page = None if project.is_new() else page_if_any()
    values = {"uploads": uploads, "typed": request.form.get("path", ""), "error": error}
    values["themes"] = state_of_themes(project, page.subject.stored) if page else "none"
    return shown("start", page, **values), 400 if error else 200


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


@pages.get("/corpus/uploaded")
def list_uploads() -> str:
    folder, containing = served().project.folder, request.args.get("containing", "").strip()
    names = (relative(file, folder) for file in files_under(str(folder / TEXTS)))
    files = [name for name in names if containing.casefold() in name[len(TEXTS) :].casefold()]
    return shown("uploaded", page_if_any(), files=files, containing=containing, most=FILES_LISTED)


@pages.post("/corpus")
def correct() -> Response | tuple[str, int]:
    project = served().project
    try:
        project.require_idle()
        with changing(project) as draft:
            plan, names = project.plan_for_reading(), request.form.getlist("set_aside")
            changed = apply_form(draft.config, request.form, plan, str(project.folder))
            uploads.set_aside(draft, names)
            forget_encodings(draft.config, names)
            changed += [f"leaving out {name}" for name in names]
            draft.said = f"The texts are read otherwise: {', '.join(listed(changed, 5))}."
    except InputError as error:
        return _preview_page(error)
    if "build" not in request.form or project.is_new() or Preview(project).faults:
        return redirect("/corpus", 303)
    project.run.start()
    return redirect("/run", 303)


def _preview_page(error: InputError | None = None) -> tuple[str, int]:
    values = {"preview": Preview(served().project), "languages": NAMES, "encodings": ENCODINGS}
    return shown("corpus", page_if_any(), **values, error=error), 400 if error else 200


def _add(project: ServedProject) -> None:
    project.require_idle()
    texts, tables, typed = _sent("files") + _sent("folder"), _sent("tables"), _typed_path()
    if not texts and not typed and (project.is_new() or not tables):
        raise InputError("No texts were chosen.\nChoose files or a folder, or type a path.")
    entries, replaces = [], "replace" in request.form
    if typed:
        entries.append(entry_for(typed, project.folder))
        find_files([typed])
    with changing(project) as draft:
        if texts:
            uploads.store_texts(draft, texts, replaces)
            entries.append(TEXTS)
        stored = [uploads.store_table(draft, table, replaces) for table in tables]
        _name_in_config(draft, entries, stored)
        _spare_new_files(draft, stored)
        added = [os.path.basename(move.place) for move in draft.moves if move.is_put_in]
        added, replaced = [*filter(None, [typed]), *added], len(draft.moves) - len(added)
        instead = f", in the place of {counted(replaced, 'earlier file')}" if replaced else ""
        draft.said = f"The corpus has {', '.join(listed(added or stored or entries, 3))}{instead}."
    if (texts or typed) and request.form.get("keep"):
        keep_on_request(project)


def _name_in_config(draft: Draft, entries: list[str], tables: list[str]) -> None:
    folder = draft.project.folder
    if not draft.project.config_file.exists():
        files = find_files([str(folder / entry) for entry in entries])
        draft.begin_with(new_config(entries, files, *sample_for(files))[0])
    named = listing(section(draft.config, "corpus"), "files")
    if not named and not {"models", "paper"} & draft.config.keys():
        draft.config["paper"] = STARTING["paper"]
    named += [entry for entry in entries if entry not in named]
    if tables:
        known = listing(section(draft.config, "corpus", "metadata"), "table")
        known += [
            table for table in in_order([*dict.fromkeys(tables)], str(folder)) if table not in known
        ]


def _spare_new_files(draft: Draft, tables: list[str]) -> None:
    """Keep an encoding that was chosen for earlier files from being applied to those just added."""
    corpus, added = section(draft.config, "corpus"), [m.place for m in draft.moves if m.is_put_in]
    forget_encodings(draft.config, added)
    if corpus.get("encoding", AUTO) != AUTO:
        texts = (place for place in added if place not in tables)
        listing(corpus, "files").extend({"path": place, "encoding": AUTO} for place in texts)
    if corpus.get("metadata", {}).get("encoding", AUTO) != AUTO:
        for table in set(tables).intersection(added):
            section(corpus, "metadata", "encodings")[table] = AUTO


def _sent(field: str) -> list[FileStorage]:
    return [file for file in request.files.getlist(field) if file.filename]


def _typed_path() -> str:
    """A file manager's `Copy as path` puts it in quotes."""
    return request.form.get("path", "").strip().strip("\"'")
