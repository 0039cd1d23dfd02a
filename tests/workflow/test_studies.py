"""The config's studies, and the commands."""

import copy
import html
import json
import shutil

import pandas as pd
import pytest
import yaml

import wordaxes
from wordaxes.cli.main import main
from wordaxes.server.app import App
from wordaxes.server.project import HAS_LEFT, ServedProject

import runs
import served
from studied import CONFIG, EARLY, LATE, TARGETS

ONE = {"run_study": 1, "name_study": 1}
PARTS = "--a year=1950..1979 --b decade=1980,1990,2000"


def test_a_study_is_a_table_and_its_plots(dated):
    table = pd.read_csv(dated / "studies/change/table.csv")
    found = wordaxes.load(dated / "models/SD-themes9").contrast(EARLY, LATE, top=None)
    assert list(table.effect) == pytest.approx(list(found.effect))
    assert table.axes_b[0] == ", ".join(found.axes_b[0])
    files = {
        each.name: sorted(f.name for f in each.glob("*.???")) for each in dated.glob("studies/*")
    }
    drawn = ["plot.pdf", "plot.png", "plot.svg", "table.csv"]
    assert files == {"change": drawn, "c0": drawn, "lines": drawn[3:], "bias": drawn[3:]}


def test_only_what_is_stale_is_made_again(dated, tmp_path):
    folder = shutil.copytree(dated.parent, tmp_path / "copy")
    assert runs.would_run(folder, CONFIG, *TARGETS) == {}
    assert runs.would_run(folder, runs.changed(CONFIG, {"studies.c0.by": 20}), *TARGETS) == ONE
    (folder / "results/studies/lines/table.csv").unlink()
    assert runs.would_run(folder, CONFIG, *TARGETS) == ONE
    assert "run_study" in runs.would_run(folder, CONFIG)
    (folder / "text/about.csv").write_text("file,party\n1950-Ames,Whig\n")
    jobs = runs.would_run(folder, CONFIG, *TARGETS)
    assert (jobs["list_documents"], jobs["run_study"]) == (1, 4)
    assert not {"read_corpus", "factor_counts", "index_shards"} & jobs.keys()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"studies.c0.sort": "left"}, "studies.c0.sort is not a setting"),
        ({"studies.new": {"query": "keyness"}}, "studies.new.a has no value"),
        ({"studies.change.b": "late"}, 'studies.change.b is "late", but that must be a part'),
        ({"corpus.metadata.pattern": "{a}-{a}"}, "can't be read"),
    ],
)
def test_a_faulty_study_is_refused_before_any_job(dated, changes, message):
    run = runs.snakemake(dated.parent, runs.changed(CONFIG, changes), "--dry-run")
    assert (run.returncode, message in run.stdout, "settings.yaml, line" in run.stdout) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("command", "shown", "key", "column"),
    [
        ("documents --pattern *-{first}mes", "60 documents", "documents", "first"),
        (f"contrast {PARTS}", "of 120 words have q below", "words", "axes_b"),
        (f"contrast {PARTS} c0", "Stronger in B", "axes", "example_b"),
        ("trend c0 --by 20 --where party=Whig", "c0-n by 20 years", "periods", "high"),
        ("trend", "Drift by decade", "words", "axes_late"),
        ("keyness --a speaker==Cole --a party=Tory", "=Cole and party=Tory, with 10", "words", "q"),
        ("concordance c0 --sort left", "Concordance of c0", "lines", "node"),
        ("collocates c0 --window 2", "logDice", "words", "log_dice"),
        ("prevalence c0 theme:d1 --by 20", "The theme", "groups", "dispersion"),
        ("themes --by decade", "Rose", "axes", "change"),
        ("ngrams 2", "2-grams", "ngrams", "ngram"),
        ("scale --high a2,a3 --low b2 b3", "from b2-n, b3-v to a2-n", "words", "score"),
        ("weat --x a2 a3 --y b2 b3 --a a4 --b b4", "one-sided p of 0.1667", "axes", "contribution"),
        ("analogy a2 b2 a3", "a2-n is to b2-n as a3-v", "words", "score"),
        ("transform text/1950-Ames.vert", "Wrote 1 row", "texts", "file"),
        ("neighbours a2", "Similarity", "neighbours", "axes"),
    ],
)
def test_each_command(dated, tmp_path, monkeypatch, capsys, command, shown, key, column):
    monkeypatch.chdir(dated.parent)
    given = [*command.split(), "--model", "SD-themes9"]
    assert main([*given, "--out", f"{tmp_path}/a.csv"]) == 0
    assert shown in capsys.readouterr().out
    assert main([*given, "--json"]) == 0
    rows, table = json.loads(capsys.readouterr().out)[key], pd.read_csv(tmp_path / "a.csv")
    assert (len(rows), column in rows[0], column in table) == (len(table), True, True)
    assert ",=" not in (tmp_path / "a.csv").read_text()


def test_searches_are_studies_too(dated, tmp_path):
    folder = shutil.copytree(dated.parent, tmp_path / "copy")
    (folder / "list.csv").write_text("word,count\nthe,500\nc0,9\nd0,90\n")
    studies = {
        "rates": {"query": "prevalence", "queries": ["the c0", "Mine"], "by": "decade"},
        "sizes": {"query": "themes"},
        "runs": {"query": "ngrams", "n": 2},
        "listed": {"query": "against", "frequencies": "list.csv"},
    }
    config = runs.changed(CONFIG, {"studies": studies, "axes.rename": {"d1": "Mine"}})
    run = runs.snakemake(folder, config, *(f"results/studies/{name}" for name in studies))
    assert run.returncode == 0, run.stdout
    model = wordaxes.load(folder / "results/models/SD-themes9")
    rates = pd.read_csv(folder / "results/studies/rates/table.csv").groupby("query")["count"].sum()
    assert rates["Mine"] == pytest.approx(model.prevalence("theme:d1")["count"][0])
    assert "In the list" in (folder / "results/studies/listed/study.html").read_text("utf-8")
    with pytest.raises(wordaxes.InputError, match="is a theme of yours"):
        model.explain("Mine")


def test_what_has_left_the_config_is_marked(project_served, tmp_path):
    folder = shutil.copytree(project_served, tmp_path / "copy")
    client = App(ServedProject(folder), bool).test_client()
    pages = {name: f"/results/studies/{name}/study.html" for name in ("odd", "change")}
    pages |= {name: f"/word?word=c0&model={name}/SD-themes24" for name in ("early", "late")}

    def marked():
        texts = {name: html.unescape(client.get(page).text) for name, page in pages.items()}
        return [name for name, text in texts.items() if HAS_LEFT in text]

    assert marked() == []
    config = copy.deepcopy(served.CONFIG)
    del config["studies"]["odd"], config["corpus"]["subsets"]["late"]
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    assert marked() == ["odd", "late"]
    assert runs.snakemake(folder, None).returncode == 0
    assert marked() == ["odd", "late"]
    assert html.unescape(client.get("/").text).count(HAS_LEFT) == 1
