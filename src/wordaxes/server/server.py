"""Listen on a port, and answer only to this machine's own names."""

import errno
import ipaddress
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from waitress.server import create_server

from wordaxes.corpus.tokens.files import is_stray
from wordaxes.errors import InputError
from wordaxes.server.access import Access
from wordaxes.server.app import App
from wordaxes.server.changing.uploads import MOST_BYTES
from wordaxes.server.pasted import MOST_PASTED_BYTES
from wordaxes.server.project import ServedProject
from wordaxes.server.recent import note_opened
from wordaxes.workflow.jobs.paths import CONFIG
from wordaxes.workflow.settings.config import ROOT

THREADS, LONGEST_ADDRESS = 16, 1 << 20
NEW_PROJECT, LOOPBACK = "wordaxes-project", "127.0.0.1"


class Serving:
    """One project's server, on a socket that listens."""

    def __init__(
        self, project: ServedProject, ear: socket.socket, names: Sequence[str] = ()
    ) -> None:
        bound, port = ear.getsockname()[:2]
        own = ipaddress.ip_address(bound)
        self.access = Access(is_on=own.is_loopback)
        self._app = App(project, answering(names, is_open=not own.is_loopback), self.access)
        self._server = server_of(self._app, ear, self.access.is_on)
        name = "localhost" if own.is_unspecified else f"[{bound}]" if own.version == 6 else bound
        self.url = f"http://{name}:{port}/"
        note_opened(project.folder)

    def run(self) -> None:
        self._server.run()

    def stop(self) -> None:
        self._app.stop()


def serve(directory: str | None, host: str, port: int, names: Sequence[str], opens: bool) -> None:
    project = project_in(directory)
    with listening(host, port) as ear:
        has_results, is_open = (
            project.has_results(),
            not ipaddress.ip_address(ear.getsockname()[0]).is_loopback,
        )
        if has_results or is_open:
            project.subject(next(iter(project.models()), ""))
        serving = Serving(project, ear, [host, *names])
        if is_open:
            unsafe = "The pages cross the network unencrypted, and so does the token."
            print(f"Warning: {unsafe}", file=sys.stderr)
        if has_results and (state := project.state()):
            print(f"Warning: {state}", file=sys.stderr)
        announce(str(project.folder), serving.url, serving.access, opens)
        try:
            serving.run()
        finally:
            serving.stop()


def server_of(app: Any, ear: socket.socket, is_on: bool) -> Any:
    """Make a server for an application. It takes uploads only if changes are on."""
    sizes: Any = {"max_request_header_size": LONGEST_ADDRESS, "threads": THREADS}
    sizes["max_request_body_size"] = MOST_BYTES if is_on else MOST_PASTED_BYTES
    # No answer spills into a temporary file.
    sizes["outbuf_overflow"] = sys.maxsize
    logging.getLogger("waitress.queue").disabled = True
    return create_server(app, sockets=[ear], ident="wordaxes", **sizes)


def announce(what: str, url: str, access: Access, opens: bool) -> None:
    """Print the address, and open it in a browser."""
    print(f"Serving {what} at {url}?token={access.token}")
    print("Press Ctrl-C to stop.", flush=True)
    # With no screen, a browser for the terminal would take it over.
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if opens and has_screen and sys.stdout.isatty():
        opened = f"{url}?token={access.new_ticket()}"
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()


def project_in(directory: str | None) -> ServedProject:
    """A new project doesn't scatter its files among others, unless that folder was named."""
    project = ServedProject(directory)
    if project.folder.is_file():
        raise InputError(f"{directory} is a file.\nName a folder for the settings and results.")
    has_own_config = project.config_file.exists() and project.config_file != ROOT / CONFIG
    if directory is not None or has_own_config or not project.is_new():
        return project
    is_empty = all(is_stray(path.name) for path in project.folder.iterdir())
    return project if is_empty else ServedProject(NEW_PROJECT)


def listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is taken, perhaps by another `wordaxes serve`.\n"
                "Stop that, or give another --port. With --port 0, any free one is used."
            ) from None
        remedy = "Give an address of this machine as --host, and a --port from 1024 to 65535."
        raise InputError(f"Can't listen on {host}, port {port}: {error}.\n{remedy}") from None


def answering(names: Sequence[str], is_open: bool) -> Callable[[str], bool]:
    """A test of Host headers. Off loopback, any number will do too, since only a name can be made
    to point here from outside."""
    known = {"localhost", *map(str.lower, names)}
    if is_open:
        known.add(socket.gethostname().lower())

    def is_own_host(header: str) -> bool:
        with suppress(ValueError):
            name = "" if "@" in header else urlsplit(f"//{header}").hostname or ""
            return name in known or ipaddress.ip_address(name).is_loopback or is_open
        return False

    return is_own_host
