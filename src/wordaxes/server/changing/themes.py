"""Rename, define or drop a theme, merge entries, and add or prune terms."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Blueprint, abort, request

from wordaxes.analysis.search.lookup import UnknownWord
from wordaxes.errors import InputError
from wordaxes.server.addresses import words_in
from wordaxes.server.context import served, shown, site_if_any
from wordaxes.server.site import Site
from wordaxes.textfiles import from_cell, read_tsv
from wordaxes.workflow.jobs.paths import TERMS
from wordaxes.workflow.settings import amendments
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.editing import editing

TERMS_SHOWN = 300
pages = Blueprint("themes", __name__)


@pages.get("/change")
def offer() -> str:
    return _page(site_if_any())


@pages.post("/change")
def change() -> tuple[str, int]:
    project, site = served().project, site_if_any()
    try:
        with editing(project.config_file) as config:
            said = _amend(config, site)
    except UnknownWord as error:
        typed = words_in([request.form.get("words", "")])
        known = [word for word in typed if word not in error.words]
        return _page(site, error=error, known=known), 400
    except InputError as error:
        return _page(site, error=error), 400
    project.run.note_change()
    return _page(site, said=said), 200


def _amend(config: Config, site: Site | None) -> str:
    """Returns a sentence on what will come of it."""
    form, action = request.form, request.form.get("action", "")
    if action == "take back":
        return amendments.take_back(config, form["setting"], form.get("entry", ""))
    if site is None or site.subject.stored is None:
        raise InputError("There is no model to change yet.\nWait for the run, or start it.")
    model = site.subject.model
    typed = [term.strip() for term in form.get("terms", "").split(",") if term.strip()]
    amend: dict[str, Callable[[], str]] = {
        "rename": lambda: amendments.rename_theme(config, model, form["theme"], form["label"]),
        "define": lambda: amendments.define_theme(
            config, model, form["label"], words_in([form["words"]])
        ),
        "drop": lambda: amendments.drop_theme(config, model, form["theme"]),
        "merge": lambda: amendments.merge_entries(config, model, form["word"], form["into"]),
        "add terms": lambda: amendments.add_terms(config, typed + form.getlist("auto")),
        "prune": lambda: amendments.prune_terms(config, [*filter(None, form.getlist("term"))]),
        "keep": lambda: amendments.keep_themes(config, model.folder.name),
        "free": lambda: amendments.free_themes(config),
    }
    return (amend.get(action) or abort(400))()


def _page(site: Site | None, **values: Any) -> str:
    project, terms = served().project, []
    config = with_defaults(project.read_settings())
    with suppress(OSError):
        if amendments.AUTO in config["vocabulary"]["phrases"]:
            terms = [from_cell(row["term"]) for row in read_tsv(project.folder / TERMS)]
    own = [term for term in config["vocabulary"]["phrases"] if term != amendments.AUTO]
    usual = with_defaults({})["vocabulary"]["exclude"]
    excluded = [word for word in config["vocabulary"]["exclude"] if word not in usual]
    terms = [term for term in dict.fromkeys(own + terms) if term not in excluded]
    absent = {"said": "", "known": [], "typed": request.form if "error" in values else {}}
    lists = {"phrases": terms[:TERMS_SHOWN], "all_phrases": len(terms), "excluded": excluded}
    return shown("change", site, config=config, **lists, **absent | values)
