import os
from pathlib import Path

import pytest

from wordaxes.cli.main import main
from wordaxes.workflow.running.run import read_arguments
from wordaxes.workflow.settings.config import Settings

from planning import save

pytestmark = pytest.mark.usefixtures("here")


def config_in(folder):
    os.chdir(folder)
    return Settings({}, []).config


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
    assert config_in(".")["models"] == ["SD-themes"]


def test_init_names_the_full_size_for_a_corpus_that_can_fill_it(here):
    save("large.txt", "Some words. " * 100_000)
    assert main(["init", "mine", "--corpus", "large.txt"]) == 0
    assert config_in("mine")["models"] == ["SD-themes300"]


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


def limits(*arguments):
    _, given = read_arguments(arguments)
    return given.cores, {name: given.resources[name].value for name in given.resources}


def test_run_fits_the_machine_unless_told_otherwise():
    save("config.yaml", "")
    cores, (memory,) = limits()[0], limits()[1].values()
    assert cores == len(os.sched_getaffinity(0))
    assert 0 < memory < os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e6
    assert limits("-c7", "--resources", "parsers=1") == (7, {"parsers": 1, "mem_mb": memory})
    assert limits("--resources", "mem_mb=900") == (cores, {"mem_mb": 900})
    assert limits("--resources", "mem=2GB")[1] == {"mem_mb": 2000}


def test_a_cluster_gets_no_limit_of_this_machine_and_the_users_profile_comes_first():
    save("config.yaml", "")
    assert limits("--profile", "profiles/slurm") == (16, {})
    save("profiles/slurm/config.yaml", "executor: slurm\ncores: 5")
    assert limits("--profile", "profiles/slurm") == (5, {})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("paper: false\n# café".encode("latin-1"), "my.yaml, line 2: this is not UTF-8"),
        ("paper: false".encode("utf-16"), "my.yaml, line 1: this is not UTF-8"),
        (b"models: [a\npaper: 3", "my.yaml, line 2: this is not YAML"),
        (b"- a", "my.yaml holds no settings"),
    ],
)
def test_a_configfile_that_snakemake_would_choke_on(capsys, content, message):
    assert main(["run", "--configfile", save("my.yaml", content)]) == 1
    assert capsys.readouterr().err.startswith(f"Error: {message}")
