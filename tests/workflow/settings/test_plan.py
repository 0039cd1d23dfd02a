"""The server and the run follow one plan, whoever wrote the config."""

import dataclasses
import gzip
import shutil
from pathlib import Path

import pytest
import yaml

from wordaxes.cli.main import main
from wordaxes.server.project import ServedProject
from wordaxes.workflow.jobs.planning import PlannedRun
from wordaxes.workflow.running import train
from wordaxes.workflow.settings.config import SCHEMA, Settings

from corpora import INPUTS, ROOT
from planning import save
from served import correct, owner_of, send

pytestmark = pytest.mark.usefixtures("here")
PARSED, TAGGED = INPUTS / "quirks.vert", INPUTS / "quirks-3-columns.vert"


def agreed_plan():
    """As `wordaxes run` gives the config to Snakemake, and as Snakemake finds it by itself."""
    of_server = ServedProject(".").plan()
    as_passed = Settings(yaml.safe_load(Path("config.yaml").read_bytes()), ["config.yaml"])
    assert PlannedRun(as_passed).plan == PlannedRun(Settings({}, [])).plan == of_server
    return of_server


def paths_in(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [path for one in inner for path in paths_in(one)]
    return (
        [value] if isinstance(value, str) and value.startswith("data/") and " " not in value else []
    )


@pytest.mark.parametrize("preset", sorted((ROOT / "presets").iterdir()), ids=lambda p: p.stem)
def test_of_a_preset(preset):
    settings = yaml.safe_load(preset.read_bytes())
    for path in paths_in(settings):
        is_corpus = path in settings.get("corpus", {}).get("files", [])
        content = gzip.compress(PARSED.read_bytes()) if is_corpus else f"cat\tdog{len(path)}\t1\n"
        save(path.replace("*", "1"), content)
    shutil.copy(preset, "config.yaml")
    assert agreed_plan().workdir == settings.get("workdir")


@pytest.mark.parametrize(
    ("file", "settings", "models"),
    [
        (PARSED, {"paper": False}, ("SD-themes",)),
        (PARSED, {}, ("SD-vote5", "DD-vote5")),
        (TAGGED, {}, ("SD-voted1500",)),
        ("a.txt", {"parser": {"quick": True}}, ("SD-voted1500",)),
    ],
)
def test_of_a_config_whose_models_follow_the_corpus(file, settings, models):
    save("a.txt", "Cats sleep.")
    save("config.yaml", yaml.safe_dump({"corpus": {"files": [str(file)]}} | settings))
    assert agreed_plan().models == models


@pytest.mark.parametrize("language", ["en", "de", "tr"])
def test_of_init(language):
    save("text/1900-a.txt", "Cats sleep.")
    assert main(["init", ".", "--corpus", "text", "--language", language]) == 0
    assert agreed_plan().parser.language == language


def test_of_train(monkeypatch):
    monkeypatch.setattr(train, "_run", lambda arguments: None)
    train.train_model(TAGGED, ".", "SD-themes", None, {"background": False})
    assert agreed_plan().models == ("SD-themes",)


def test_of_the_pages(here):
    client = owner_of(here)
    send(client, {"a.txt": "Katzen schlafen."}, {"about.csv": "file,year\na.txt,1850\n"})
    correct(client, {"parser.language": "de", "boxes": "parser.quick", "parser.quick": "on"})
    plan = agreed_plan()
    assert (plan.parser.language, plan.parser.quick) == ("de", True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        plan.parser.language = "fr"


def test_the_schema_has_no_default_of_its_own():
    assert "default:" not in (ROOT / SCHEMA).read_text()
