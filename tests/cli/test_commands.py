import os
from pathlib import Path

import pytest

from wordaxes.cli.main import main
from wordaxes.cli.run import snakemake_command
from wordaxes.pipeline.config import Settings

from corpora import ROOT
from planning import save

pytestmark = pytest.mark.usefixtures("here")


def config_in(folder):
    os.chdir(folder)
    return Settings(str(ROOT), {}, []).config


def test_init_writes_a_config_that_loads_with_every_hint_in_use(here):
    outside, inside = save("it's: #é/a.txt", "Katter sover."), save("mine/b.csv", "text\nHunder.")
    assert (
        main(["init", "mine", "--corpus", os.path.dirname(outside), inside, "--language", "NO"])
        == 0
    )
    config = config_in("mine")
    assert config["corpus"]["files"] == [str(here / "it's: #é"), "b.csv"]
    assert config["parser"]["language"] == "no"

    text = Path("config.yaml").read_text()
    assert len(text.splitlines()) < 30
    for name in ("encoding", "text_fields", "id_field", "newline", "model"):
        text = text.replace(f"# {name}:", f"{name}:")
    save("config.yaml", text)
    assert config_in(".")["models"] == ["SD-pooled300"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("init new --corpus gone", "gone matches no file"),
        ("init old --corpus text", "exists already"),
        ("init text/new --corpus text", "within the corpus"),
        ("init new --corpus text --language ../x", "no language code"),
        ("run", "has no config.yaml"),
        ("run --directory=text", "has no config.yaml"),
    ],
)
def test_refusals_change_nothing(here, capsys, arguments, message):
    save("text/a.txt", "Cats sleep.")
    save("old/config.yaml", "# Mine")
    assert main(arguments.split()) == 1
    assert message in capsys.readouterr().err
    assert sorted(file.name for file in here.rglob("*")) == ["a.txt", "config.yaml", "old", "text"]
    assert Path("old/config.yaml").read_text() == "# Mine"


def test_run_fits_the_machine_unless_told_otherwise():
    save("config.yaml", "")
    assert {"--cores", "--resources"} <= set(snakemake_command([]))
    assert "--cores" not in snakemake_command(["-c4"])
    submitting = snakemake_command(["--profile", "profiles/slurm"])
    assert not {"--cores", "--resources"} & set(submitting)
    assert submitting[-1] == str(ROOT / "profiles/slurm")
    save("profiles/slurm/config.yaml", "")
    assert snakemake_command(["--profile", "profiles/slurm"])[-1] == "profiles/slurm"
