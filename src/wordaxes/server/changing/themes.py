"""Rename, define, merge or drop a theme, merge entries, and add or prune terms."""

import copy
from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, abort, request

from wordaxes.analysis.questions.value_types import split_words
from wordaxes.analysis.reading.lookup import UnknownWord
from wordaxes.errors import InputError
from wordaxes.server.changing import amendments
from wordaxes.server.changing.amendments import ThemeEditor
from wordaxes.server.changing.history import change_that_made, changing, turn
from wordaxes.server.changing.holding import hold_themes, keep_on_request, state_of_themes
from wordaxes.server.changing.standing import standing_edits
from wordaxes.server.context import page_if_any, served, shown
from wordaxes.server.page_request import PageRequest
from wordaxes.server.project import ServedProject
from wordaxes.textfiles import from_cell, read_tsv
from wordaxes.workflow.jobs.paths import TERMS
from wordaxes.workflow.settings.config import Config
from wordaxes.workflow.settings.plan import AUTO

TERMS_SHOWN = 300
# The actions that name no theme, and so may wait for new ones.
_OF_NO_THEME = ("merge", "add terms", "prune", "free")
pages = Blueprint("themes", __name__)


@pages.get("/change")
def offer() -> str:
    return _page(page_if_any())


@pages.post("/change")
def change() -> tuple[str, int]:
    page = page_if_any()
    try:
        said = _make_change(served().project, page)
    except UnknownWord as error:
        typed = split_words([request.form.get("words", "")])
        known = [word for word in typed if word not in error.words]
        return _page(page, error=error, known=known), 400
    except InputError as error:
        return _page(page, error=error), 400
    return _page(page, said=said), 200


def _make_change(project: ServedProject, page: PageRequest | None) -> str:
    """Do what the form asks, and say in a sentence what will come of it."""
    action = request.form.get("action", "")
    if action == "take back":
        return _take_back(project, request.form["setting"], request.form.getlist("entry"))
    if page is None or page.subject.stored is None:
        raise InputError("There is no model to change yet.\nWait for the run, or start it.")
    if action == "keep":
        return keep_on_request(project)
    with changing(project) as draft:
        draft.said = _amend(draft.config, page, action)
        hold_themes(project, page.subject.model, may_be_waiting=action in _OF_NO_THEME)
    return draft.said


def _amend(config: Config, page: PageRequest, action: str) -> str:
    form, model = request.form, page.subject.model
    editor = ThemeEditor(config, model, page.project.pins(page.model, "axes"))
    terms = [term.strip() for term in form.get("terms", "").split(",") if term.strip()]
    amend: dict[str, Callable[[], str]] = {
        "rename": lambda: editor.rename(form["theme"], form["label"]),
        "define": lambda: editor.define(form["label"], split_words([form["words"]])),
        "drop": lambda: editor.drop(form["theme"]),
        "merge themes": lambda: editor.merge(form.getlist("theme"), form["label"]),
        "free": lambda: amendments.find_afresh(config, model.edition),
        "merge": lambda: amendments.merge_entries(config, page.subject, form["word"], form["into"]),
        "add terms": lambda: amendments.add_terms(config, terms + form.getlist("auto")),
        "prune": lambda: amendments.prune_terms(config, [*filter(None, form.getlist("term"))]),
    }
    return (amend.get(action) or abort(400))()


def _take_back(project: ServedProject, setting: str, entries: list[str]) -> str:
    """Take back the change that made these entries, or remove them if they were written by hand."""
    present = project.read_settings()
    amendments.remove_entries(wanted := copy.deepcopy(present), setting, entries)
    if made := change_that_made(project, present, wanted):
        turn(project, made.number, takes_back=True)
    else:
        with changing(project) as draft:
            draft.said = amendments.remove_entries(draft.config, setting, entries)
    return "It is taken back."


def _page(page: PageRequest | None, **values: object) -> str:
    project = served().project
    plan, model = project.plan(), page.subject.stored if page else None
    terms = [term for term in plan.vocabulary.phrases if term != AUTO]
    with suppress(OSError):
        if AUTO in plan.vocabulary.phrases:
            terms += [from_cell(row["term"]) for row in read_tsv(project.folder / TERMS)]
    terms = [term for term in dict.fromkeys(terms) if term not in plan.vocabulary.exclude]
    pins = project.pins(page.model, "axes") if page else {}
    absent = {"said": "", "known": [], "typed": request.form if "error" in values else {}}
    return shown(
        "change",
        page,
        plan=plan,
        phrases=terms[:TERMS_SHOWN],
        all_phrases=len(terms),
        edits=list(standing_edits(plan, model, pins)),
        themes=state_of_themes(project, model),
        **absent | values,
    )
