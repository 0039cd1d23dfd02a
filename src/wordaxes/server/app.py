"""The application: its routes, its guards, and its refusals."""

import io
from collections.abc import Callable, Mapping
from typing import IO, Any

from flask import Flask, Request, Response, abort, redirect, request
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as Answer

from wordaxes.errors import DISK_ADVICE, InputError
from wordaxes.presentation.pages.render import render
from wordaxes.server import asking, coding, keeping
from wordaxes.server.access import NO_TOKEN, Access
from wordaxes.server.changing import changes, corpus, runs, studies, themes
from wordaxes.server.changing.uploads import MOST_BYTES, MOST_FILES, TOO_LARGE
from wordaxes.server.context import Served
from wordaxes.server.jobs import Answers
from wordaxes.server.pasted import MOST_PASTED_BYTES, TOO_LONG
from wordaxes.server.project import ServedProject

_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With none at all, a browser would not say that a form came from our own page.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSALS: Mapping[int, str] = {
    404: "There is nothing at this address.",
    405: "This page can't be used in that way.",
    413: TOO_LARGE,
    500: "This is a fault in wordaxes itself. The terminal that runs it has the details.",
}
_GUARDED = [changes.pages, corpus.pages, runs.pages, studies.pages, themes.pages]


class _Request(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """A temporary file for each would pass the system's limit on open files."""
        return io.BytesIO()


class App(Flask):
    request_class = _Request

    def __init__(
        self,
        project: ServedProject,
        is_own_host: Callable[[str], bool],
        access: Access | None = None,
    ) -> None:
        """`is_own_host` says whether a request's Host is one to answer. With no `access`, anything
        may be read and nothing changed, which suits only a client within this process."""
        super().__init__(__name__, static_folder=None)
        self._is_own_host = is_own_host
        self._served = Served(project, access or Access(False), Answers(project.folder))
        self._needs_token = access is not None
        self.extensions["wordaxes"] = self._served
        self.config |= {"MAX_CONTENT_LENGTH": MOST_BYTES, "MAX_FORM_PARTS": MOST_FILES + 10}
        self.config["MAX_FORM_MEMORY_SIZE"] = MOST_PASTED_BYTES
        for pages in [asking.pages, keeping.pages, runs.progress, coding.pages, *_GUARDED]:
            self.register_blueprint(pages)
        self.before_request(self._guard)
        self.after_request(with_headers)
        for kind in (InputError, OSError, HTTPException):
            self.register_error_handler(kind, _refusal)

    def stop(self) -> None:
        self._served.answers.stop()

    def dispatch_request(self) -> Any:
        if request.method != "POST":
            return super().dispatch_request()
        with self._served.turn:
            try:
                return super().dispatch_request()
            finally:
                self._served.project.forget_changes()

    def _guard(self) -> Answer | None:
        # A page elsewhere can give its own name this machine's address, and then read from it.
        if not self._is_own_host(request.headers.get("Host", "")):
            text = "wordaxes does not answer to this name.\nUse the address that it printed.\n"
            return Response(text, 403, mimetype="text/plain")
        access, project = self._served.access, self._served.project
        is_entering = request.path == "/" and "token" in request.args
        if is_entering and access.admit(request, answer := redirect("/")):
            return answer
        if self._needs_token and not access.may_read(request):
            return Response(f"{NO_TOKEN}\n", 403, mimetype="text/plain")
        is_guarded = request.blueprint in [pages.name for pages in _GUARDED]
        if is_guarded and (reason := access.refusal(request) or project.why_fixed()):
            abort(403, reason)
        # Codes are no part of the config, so any project can have them.
        is_coding = request.blueprint == coding.pages.name and request.method == "POST"
        if is_coding and (reason := access.refusal(request)):
            abort(403, reason)
        return None


def _refusal(error: Exception) -> tuple[str, int]:
    code, text = 400, str(error)
    if isinstance(error, HTTPException):
        code = error.code or 500
        text = _REFUSALS.get(code, str(error.description))
        text = TOO_LONG if code == 413 and request.blueprint == asking.pages.name else text
    elif isinstance(error, OSError):
        code, text = 500, f"{error}\n{DISK_ADVICE}"
    return render("server/templates/refusal.html", error=text, terms=None), code


def with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
