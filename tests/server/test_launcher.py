"""`wordaxes` alone lists the user's projects, and opens or starts one."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from wordaxes.server import launcher
from wordaxes.server.launcher import Launcher
from wordaxes.workflow.settings.resolving import plan_of

import served
from corpora import ROOT


@pytest.fixture
def client(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DOCUMENTS_DIR", str(tmp_path / "Documents"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    app = Launcher()
    client = app.test_client()
    assert client.get("/").status_code == 403
    client.get(f"/?token={app.access.token}")
    client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    yield client
    app.stop()


def page_at(address):
    with requests.Session() as browser:
        browser.trust_env = False
        return served.text_of(browser.get(address, timeout=60).content)


def test_a_project_is_started_and_then_listed(client, tmp_path):
    assert "You have none yet" in client.get("/").text
    assert "texts" in page_at(client.post("/begin", data={"name": "Mes écrits"}).location)
    assert (tmp_path / "Documents/wordaxes/Mes écrits").is_dir()
    assert "Mes écrits" in client.get("/").text
    assert "There is a project called" in client.post("/begin", data={"name": "mes ÉCRITS"}).text


@pytest.mark.parametrize("name", ["", "../up", "a/b", "NUL", "a:b", "end."])
def test_a_name_must_suit_any_disk(client, tmp_path, name):
    assert client.post("/begin", data={"name": name}).status_code == 400
    assert not (tmp_path / "Documents").exists()


def test_a_project_elsewhere_is_remembered_and_another_page_can_open_none(client, tmp_path):
    sent = {"folder": str(tmp_path)}
    assert client.post("/open", data=sent).status_code == 400
    (tmp_path / "config.yaml").write_text("paper: false\n")
    assert (
        client.post("/open", data=sent, headers={"Origin": "http://localhost:1"}).status_code == 403
    )
    assert client.post("/open", data=sent).status_code == 303
    assert f'value="{tmp_path}"' in client.get("/").text


def test_the_example_needs_no_files_of_the_user_s(client, monkeypatch):
    started = []
    monkeypatch.setattr(
        "wordaxes.workflow.running.background.BackgroundRun.start", lambda run: started.append(run)
    )
    client.post("/begin_example")
    project = launcher.ServedProject(launcher.projects_folder() / launcher.EXAMPLE)
    assert (len(started), project.is_new()) == (1, False)
    assert plan_of(project.read_settings(), str(project.folder)).parser.quick


@pytest.mark.slow
def test_the_readme_s_line_installs_a_command_that_opens_the_projects(tmp_path):
    (line,) = re.findall(r"(?m)^uv tool install .*", (ROOT / "README.md").read_text())
    own = {
        name: str(tmp_path / name) for name in ("UV_TOOL_DIR", "UV_TOOL_BIN_DIR", "XDG_DATA_HOME")
    }
    own |= {"UV_CONSTRAINT": "constraints.txt", "UV_PYTHON": sys.executable, "UV_SYSTEM_CERTS": "1"}
    command = [Path(sys.executable).with_name("uv"), *shlex.split(line)[1:]]
    subprocess.run(command, cwd=ROOT, env=os.environ | own, check=True)
    with served.started([tmp_path / "UV_TOOL_BIN_DIR/wordaxes"], env=os.environ | own) as (
        _,
        address,
    ):
        assert "Start a project" in page_at(address)
