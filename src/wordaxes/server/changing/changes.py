"""The page that lists all changes, and takes them back."""

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from wordaxes.analysis.questions.value_types import whole_number
from wordaxes.errors import InputError
from wordaxes.server.changing.history import changes_of, turn
from wordaxes.server.context import page_if_any, served, shown

pages = Blueprint("changes", __name__)


@pages.get("/changes")
def listed(error: InputError | None = None) -> tuple[str, int]:
    changes = changes_of(served().project)
    latest = next((one for one in changes if str(one.number) == request.args.get("turned")), None)
    values = {"changes": changes, "latest": latest, "error": error}
    return shown("changes", page_if_any(), **values), 400 if error else 200


@pages.post("/changes")
def take_back_or_repeat() -> Response | tuple[str, int]:
    project, takes_back = served().project, "take_back" in request.form
    try:
        number = whole_number("The change", request.form.get("take_back") or request.form["again"])
        if any(one.moves for one in changes_of(project) if one.number == number):
            project.require_idle()
        turn(project, number, takes_back)
    except InputError as error:
        return listed(error)
    return redirect(f"/changes?turned={number}", 303)
