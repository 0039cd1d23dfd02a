"""Start a run, follow it, and stop it."""

from flask import Blueprint, redirect
from werkzeug.wrappers import Response

from wordaxes.server.context import page_if_any, served, shown

pages = Blueprint("runs", __name__)
# Anyone may watch, so that a tab goes on doing so when the server is started again.
progress = Blueprint("progress", __name__)


@progress.get("/run")
def watch() -> str | Response:
    project = served().project
    if project.is_new():
        return redirect("/")
    status = project.run.status()
    return shown("run", None if status.state == "at work" else page_if_any(), status=status)


@pages.post("/run/start")
def start() -> Response:
    # With no corpus of its own, the workflow would run the demo.
    if not served().project.is_new():
        served().project.run.start()
    return redirect("/run", 303)


@pages.post("/run/stop")
def stop() -> Response:
    served().project.run.stop()
    return redirect("/run", 303)
