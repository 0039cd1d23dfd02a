"""What all of one server's pages share, and the frame in which each is shown."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from flask import current_app, request
from werkzeug.datastructures import MultiDict

from wordaxes.analysis.views.about import name_of
from wordaxes.errors import InputError
from wordaxes.presentation.pages.answers import about_subject
from wordaxes.presentation.pages.render import render
from wordaxes.server import choices
from wordaxes.server.access import Access
from wordaxes.server.jobs import Answers
from wordaxes.server.page_request import FRONT, PAGES, PageRequest
from wordaxes.server.project import HAS_LEFT, ServedProject
from wordaxes.workflow.jobs.paths import REPORT


@dataclass
class Served:
    project: ServedProject
    access: Access
    answers: Answers
    # One change is made at a time.
    turn: threading.Lock = field(default_factory=threading.Lock)


def served() -> Served:
    return current_app.extensions["wordaxes"]


def page_if_any() -> PageRequest | None:
    """For a page that asks no question. There is none until a run has made something to ask."""
    with suppress(InputError):
        return PageRequest(served().project, MultiDict({"model": request.values.get("model", "")}))
    return None


def shown(template: str, page: PageRequest | None, **values: Any) -> str:
    project = served().project
    frame: dict[str, Any] = {"about": "", "terms": None, "name": "", "notices": [], "error": None}
    if page:
        stored = page.subject.stored
        uses_model = page.name in ("", FRONT) or "model" in PAGES[page.name].needs
        has_left = bool(page.model) and project.has_left(page.models[page.model])
        frame |= about_subject(page.subject, uses_model)
        frame["name"] = name_of(stored) if stored else "The corpus"
        frame["run_notice"] = project.state()
        frame["notices"] = [*filter(None, [frame["run_notice"], HAS_LEFT if has_left else ""])]
    return render(
        f"server/templates/{template}.html",
        ("server/templates/script.js", "server/templates/coding.js"),
        **frame | values,
        here=page,
        project=project,
        path=request.path,
        choices=choices,
        has_left=HAS_LEFT,
        has_report=(project.folder / REPORT).exists(),
        why_not=project.why_fixed() or served().access.why_not(request),
    )
