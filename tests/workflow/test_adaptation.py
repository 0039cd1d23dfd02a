"""Hort and Sarro's protocol, through Snakemake."""

import pandas as pd
import pytest
import yaml

from wordaxes.cli.main import main

import raters
import runs
from corpora import ROOT
from projects import PAIRS

CONFIG = {
    "adapt": {
        "vectors": ["vectors.bin"],
        "train": "train.txt",
        "test": "test.txt",
        "runs": 12,
        "evaluations": 300,
        "sweeps": {"repeats": 1, "step_noise": [0.001, 0.3]},
    },
    "evaluation": {"benchmarks": [{"name": "all", "file": "all.txt"}]},
}
JUDGED = {"judge_scales": 1, "write_adaptation": 1, "write_report": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("adapt é")
    raters.write_files(folder)
    run = runs.snakemake(folder, CONFIG)
    assert run.returncode == 0, run.stdout
    return folder


def read(folder, name):
    return pd.read_csv(folder / f"results/adapt/vectors/{name}.tsv", sep="\t")


def test_outside_vectors_need_no_corpus(folder):
    assert {path.name for path in (folder / "results").iterdir()} == {
        "adapt",
        "report.html",
        "work",
    }


def test_the_runs_have_their_budgets_and_their_means(folder):
    done, means = read(folder, "runs").groupby("method"), read(folder, "means")
    searches = ["random-search", "hill-climbing", "tabu-search", "genetic-algorithm"]
    assert done.size().to_dict() == dict.fromkeys([*searches, "gradient"], 12) | {
        "single-draws": 300
    }
    assert all(set(done.get_group(method).evaluations) == {300} for method in searches)
    test = means[means.benchmark == "test pairs"].set_index("method")
    assert test["mean"][1:].to_dict() == pytest.approx(done.test.mean().to_dict(), abs=1e-3)
    assert test.low["hill-climbing"] > 0 > test.low["single-draws"]


def test_another_benchmark_loses_its_training_pairs(folder):
    means = read(folder, "means").set_index(["benchmark", "method"])
    pd.testing.assert_frame_equal(means.loc["all"], means.loc["test pairs"])


def test_every_two_methods_are_tested(folder):
    tests = read(folder, "tests").set_index(["method", "baseline"])
    assert len(tests) == 21
    assert tests.p["hill-climbing", "original"] == pytest.approx(2 / 2**12, rel=1e-3)


def test_the_sweep_prefers_the_step_that_gets_somewhere(folder):
    small, large = read(folder, "sweeps").held_out
    assert large > small + 10


def test_the_command_repeats_a_run(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    files = "--model vectors.bin --train train.txt --test test.txt --out out.bin"
    main(f"adapt {files} --method tabu --seed 7 --set evaluations=300 --json".split())
    run = read(folder, "runs").set_index(["method", "seed"]).loc["tabu-search", 7]
    assert yaml.safe_load(capsys.readouterr().out)["test"]["after"] == pytest.approx(run.test, 1e-5)


def test_the_report_fits_a_phone(folder, open_page):
    page = open_page(folder / "results/report.html")
    assert page.locator("h3").all_text_contents() == [
        *("Means", "The paper's claims", "Wilcoxon signed-rank tests"),
        *("Other benchmarks", "Sweeps"),
    ]
    labels = page.locator("svg text").all_text_contents()
    assert {"single-draws", "gradient", "original vectors"} <= set(labels)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    ("setting", "value", "jobs"),
    [
        ("adapt.split_seed", 2, {}),
        ("adapt.tabu_size", 5, JUDGED | {"adapt_scales": 1}),
        ("adapt.step_noise", 0.2, JUDGED | {"adapt_scales": 2}),
        ("adapt.sweeps.tabu", ["tried", "changed"], JUDGED | {"sweep_setting": 1}),
        ("adapt.runs", 60, JUDGED | {"adapt_scales": 15}),
        ("evaluation.benchmarks", [], JUDGED),
    ],
)
def test_a_changed_setting(folder, setting, value, jobs):
    assert runs.would_run(folder, runs.changed(CONFIG, {setting: value})) == jobs


def test_adapting_a_model_of_a_finished_run_repeats_no_search(finished):
    adapt = {"vectors": ["SD-vote2"], "train": PAIRS, "runs": 2}
    assert finished.would_run({"adapt": adapt}) == JUDGED | {
        "gather_training": 1,
        "adapt_scales": 5,
    }


def test_no_forgotten_flag_replaces_a_report(folder, finished):
    assert "holds the results of an adaptation" in runs.snakemake(folder, None, "-n").stdout
    files = {"vectors": [str(folder / "vectors.bin")], "train": str(folder / "all.txt")}
    run = runs.snakemake(finished.folder, {"adapt": files}, "-n")
    assert "holds the results of your own corpus" in run.stdout


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"adapt.test": "all.txt"}, "all.txt, line 1: "),
        ({"adapt.train": None}, "adapt.vectors is set, but adapt.train is not"),
        ({"adapt.vectors": ["vectors.bin", "./vectors.bin"]}, "two entries named vectors"),
        ({"adapt.vectors": ["SD-vot5"]}, "adapt.vectors has SD-vot5, which names no model"),
    ],
)
def test_refusals_come_before_any_job(folder, changes, message):
    run = runs.snakemake(folder, runs.changed(CONFIG, changes), "-n")
    assert run.returncode
    assert message in run.stdout


def test_the_preset_says_where_to_get_its_files(tmp_path):
    run = runs.snakemake(tmp_path, None, "--configfile", ROOT / "presets/hort-sarro.yaml")
    assert "GoogleNews-vectors-negative300.bin.gz does not exist.\nThe GoogleNews" in run.stdout
