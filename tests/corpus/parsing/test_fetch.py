"""Downloads from a channel on this machine that fails in the usual ways."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from wordaxes.corpus.parsing import fetch
from wordaxes.corpus.parsing.spacy_models import VERSION, SpacyModel
from wordaxes.errors import InputError

NAME = "xx_tiny_sm"
FILE = f"spacy-model-{NAME}-{VERSION}-0.tar.bz2"
with tarfile.open(fileobj=(_packed := io.BytesIO()), mode="w:bz2") as _archive:
    _archive.addfile(tarfile.TarInfo(f"site-packages/{NAME}/{NAME}-{VERSION}/meta.json"))
PACKAGE = _packed.getvalue()
MODEL = SpacyModel(NAME, 1, "MIT", hashlib.sha256(PACKAGE).hexdigest())
RECORD = {"name": f"spacy-model-{NAME}", "version": VERSION, "build": "0", "build_number": 0}
RECORD |= {"sha256": MODEL.sha256, "subdir": "noarch", "depends": []}
INDEX = json.dumps({"info": {"subdir": "noarch"}, "packages": {FILE: RECORD}}).encode()


class Channel(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = urlsplit(self.path).path.rpartition("/")[2]
        fault = self.server.faults.pop(0) if name == FILE and self.server.faults else ""
        content = {FILE: PACKAGE, "repodata.json": INDEX}.get(name, b"")
        self.send_response(503 if fault == "busy" else 200 if content else 404)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[:10] if fault in ("cut", "stall") else content)
        if fault == "stall":
            self.server.is_over.wait(30)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.asked, server.faults, server.is_over = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr(fetch, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield server
        server.is_over.set()
        server.shutdown()


def test_a_busy_server_and_a_broken_line_are_tried_again(channel):
    channel.faults += ["busy", "cut"]
    assert (fetch.fetched(MODEL, "") / "meta.json").exists()


def test_a_stall_is_given_up_and_frees_the_lock(channel, monkeypatch):
    monkeypatch.setattr(fetch, "PATIENCE", 1)
    monkeypatch.setattr(fetch, "ATTEMPTS", 1)
    channel.faults.append("stall")
    with pytest.raises(InputError, match=r"(?s)nothing came for 1 seconds.*do without"):
        fetch.fetched(MODEL, "do without")
    assert fetch.fetched(MODEL, "").is_dir()


def test_a_proxy_is_heeded(channel, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{channel.server_port}")
    assert fetch.fetched(MODEL, "").is_dir()
    # A proxy is asked for a whole address.
    assert {path[:7] for path in channel.asked} == {"http://"}
