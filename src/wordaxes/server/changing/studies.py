"""Save a page's question as a study, or remove one."""

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from wordaxes.errors import InputError
from wordaxes.server.addresses import address
from wordaxes.server.context import served
from wordaxes.server.saved import forget_study, save_study
from wordaxes.server.site import Site

pages = Blueprint("studies", __name__)


@pages.post("/studies/save")
def save() -> Response:
    site = Site.at(served().project, request.form["address"])
    if not site.is_asked:
        raise InputError("That page has no answer to save.\nAsk its question first.")
    # A study with no answer would stop the next run.
    served().answers.start(site.question(), site.subject).outcome()
    title = request.form.get("name", "").strip() or site.name
    name = save_study(site, title, request.form.get("note", ""))
    return redirect(address("studies", {"saved": name}), 303)


@pages.post("/studies/remove")
def remove() -> Response:
    forget_study(served().project, request.form["name"])
    return redirect("/studies", 303)
