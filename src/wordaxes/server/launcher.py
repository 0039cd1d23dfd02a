"""The page that `wordaxes` opens: the user's projects, each of which gets a server when opened."""

import os
import re
import shutil
import threading
from pathlib import Path

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as Answer

from wordaxes.errors import InputError
from wordaxes.portable import for_windows
from wordaxes.presentation.pages.render import render
from wordaxes.server.access import NO_TOKEN, Access
from wordaxes.server.app import with_headers
from wordaxes.server.project import ServedProject
from wordaxes.server.recent import projects_folder, recent_projects
from wordaxes.server.server import LOOPBACK, Serving, announce, answering, server_of
from wordaxes.server.server import listening as listening_at
from wordaxes.workflow.jobs.corpus import DEMO_DUMP
from wordaxes.workflow.jobs.paths import CONFIG, TEXTS
from wordaxes.workflow.settings.resolving import gensim_file

EXAMPLE = "Example from Wikipedia"
_EXAMPLE_CONFIG = f"""\
# The first articles of the English Wikipedia (CC BY-SA), as they come with the library gensim.
corpus: {{files: [{TEXTS}]}}
parser: {{quick: true, sample_tokens: 200000}}
paper: false
"""


class Launcher(Flask):
    def __init__(self) -> None:
        super().__init__(__name__, static_folder=None)
        self.access, self._turn = Access(is_on=True), threading.Lock()
        self._serving: dict[Path, Serving] = {}
        self.before_request(self._guard)
        self.after_request(_leading_on)
        self.get("/")(self._page)
        for action in (self._open, self._begin, self._begin_example):
            self.post(f"/{action.__name__.lstrip('_')}")(action)
        self.register_error_handler(InputError, lambda error: (self._page(str(error)), 400))
        self.register_error_handler(OSError, lambda error: (self._page(str(error)), 500))

    def stop(self) -> None:
        for serving in self._serving.values():
            serving.stop()

    def _guard(self) -> Answer | None:
        if not answering([], is_open=False)(request.headers.get("Host", "")):
            abort(403)
        if "token" in request.args and self.access.admit(request, answer := redirect("/")):
            return answer
        reason = self.access.refusal(request) if request.method == "POST" else ""
        reason = reason if self.access.may_read(request) else NO_TOKEN
        return Response(f"{reason}\n", 403, mimetype="text/plain") if reason else None

    def _page(self, error: str = "") -> str:
        projects, home = recent_projects(), projects_folder()
        return render(
            "server/templates/projects.html", terms=None, projects=projects, home=home, error=error
        )

    def _open(self) -> Answer:
        folder = Path(os.path.expanduser(request.form.get("folder", "").strip().strip('"')))
        if not folder.is_absolute() or not (
            folder in recent_projects() or (folder / CONFIG).is_file()
        ):
            raise InputError(
                f"{folder} is no project.\nGive the whole path of a folder with a {CONFIG}."
            )
        return self._enter(folder)

    def _begin(self) -> Answer:
        name = " ".join(request.form.get("name", "").split())
        if not re.fullmatch(r"\w[^/\\]{0,59}", name) or for_windows(name) != name:
            raise InputError(
                "That can't be a folder's name.\nUse up to 60 letters, digits and spaces."
            )
        if name.casefold() in (own.name.casefold() for own in projects_folder().glob("*")):
            raise InputError(f"There is a project called {name}.\nOpen it, or give another name.")
        (projects_folder() / name).mkdir(parents=True)
        return self._enter(projects_folder() / name)

    def _begin_example(self) -> Answer:
        if not ((folder := projects_folder() / EXAMPLE) / CONFIG).exists():
            (folder / TEXTS).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(gensim_file(DEMO_DUMP), folder / TEXTS / "wikipedia.xml.bz2")
            (folder / CONFIG).write_text(_EXAMPLE_CONFIG, encoding="utf-8")
            ServedProject(folder).run.start()
        return self._enter(folder)

    def _enter(self, folder: Path) -> Answer:
        with self._turn:
            if folder not in self._serving:
                serving = Serving(ServedProject(folder), listening_at(LOOPBACK, 0))
                threading.Thread(target=serving.run, daemon=True).start()
                self._serving[folder] = serving
        serving = self._serving[folder]
        return redirect(f"{serving.url}?token={serving.access.new_ticket()}", 303)


def launch() -> None:
    with listening_at(LOOPBACK, 0) as ear:
        launcher = Launcher()
        server = server_of(launcher, ear, is_on=False)
        announce(
            "your projects", f"http://{LOOPBACK}:{ear.getsockname()[1]}/", launcher.access, True
        )
        try:
            server.run()
        finally:
            launcher.stop()


def _leading_on(response: Response) -> Response:
    """Its forms lead on to a project, which is at another port."""
    response = with_headers(response)
    response.headers["Content-Security-Policy"] += f" http://{LOOPBACK}:*"
    return response
