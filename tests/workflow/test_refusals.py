"""Runs that can't go as asked, and what their users see."""

import re

import numpy as np
import pandas as pd
import yaml

import wordaxes

import runs
from corpora import INPUTS
from planning import save
from projects import edit_unseen

ONE_JOB = {"counting.matrices": ["SD"], "bpso.objectives": ["OF1"], "bpso.seeds": [1]}


def message_of(run):
    assert run.returncode != 0
    assert "Traceback" not in run.stdout
    (message,) = re.findall(r"^Error: (.*?)(?:\n\n|\Z)", run.stdout, re.MULTILINE | re.DOTALL)
    return message


def test_a_typo_stops_the_run_before_any_job(project):
    run = project.run({"bpso.particels": 3})
    assert "Did you mean bpso.particles?" in message_of(run)
    assert not (project.folder / "results").exists()


def test_a_broken_sentence(project):
    run = project.run({"corpus.files": [str(INPUTS / "broken-short-line.vert")]})
    assert re.search(r"broken-short-line.vert, line \d+: .*\n.*on_error: skip", message_of(run))


def test_dd_of_a_corpus_with_no_parses(project):
    changes = {"corpus.files": [str(INPUTS / "quirks-3-columns.vert")], "vocabulary.min_count": 1}
    assert "quirks-3-columns.vert has no parses" in message_of(project.run(changes))


def test_a_small_corpus_is_refused_early_with_sizes_that_work(project):
    config = {"corpus": {"files": [str(INPUTS / "quirks.vert")]}, "vocabulary": {"min_count": 1}}
    message = message_of(runs.snakemake(project.folder, config))
    assert "The corpus is too small" in message
    assert not (project.folder / "results/teachers/cbow.bin").exists()

    offered = yaml.safe_load("\n".join(re.findall(r"^  (.*) \(", message, re.MULTILINE)))
    run = runs.snakemake(project.folder, runs.changed(config, offered | ONE_JOB | {"models": []}))
    assert run.returncode == 0, run.stdout
    assert "Warning: SimLex-999 has no score" in run.stdout


def test_a_threshold_that_no_word_reaches_and_no_benchmark(project):
    changes = {"vote.thresholds": [2], "models": ["SD-vote2"], "evaluation.benchmarks": []}
    assert "Warning: No word has 2 votes" in project.finish(ONE_JOB | changes)
    assert "No word has 2 votes" in project.read("tables/paper.md")
    assert "No benchmark is set" in project.read("tables/paper.md")
    assert wordaxes.load(project.folder / "results/models/SD-vote2").similarity("a0", "a1") == 0


def test_a_teacher_file_that_lacks_some_words(project):
    lemmas = [f"{topic}{rank}" for topic in "abcde" for rank in range(20)]
    vectors = np.random.default_rng(0).normal(size=(len(lemmas), 4))
    pd.DataFrame(vectors, lemmas).to_csv(project.folder / "{glove}.txt", sep=" ", header=False)
    changes = {"teachers.own.file": "{glove}.txt", "bpso.teacher": "own", "models": []}
    assert "{glove}.txt covers 100 of 120 targets" in project.finish(ONE_JOB | changes)
    assert [file.name for file in project.folder.glob("results/teachers/*.*")] == ["own.bin"]
    training_words = yaml.safe_load(project.read("bpso/SD/20/OF1/seed1.json"))["training_words"]
    assert {word[0] for word in training_words} == set("abcde")
    # The 15 pairs with a word of topic f are left out of every row.
    assert set(pd.read_csv(project.folder / "results/tables/scores.tsv", sep="\t").covered) == {45}

    edit_unseen(project.folder / "{glove}.txt", "a1 ", "f1 ")
    assert project.would_run(ONE_JOB | changes)["adopt_teacher"] == 1


def test_a_forgotten_flag_does_not_replace_results_with_the_demos(copied):
    before = runs.state_of(copied.folder)
    assert "Add the --configfile" in message_of(runs.snakemake(copied.folder, None))
    assert runs.state_of(copied.folder) == before


def test_a_bare_run_plans_the_papers_search_on_the_demo_corpus(tmp_path):
    assert runs.snakemake(tmp_path, None, "split_text").returncode == 0
    jobs = runs.would_run(tmp_path, None)
    assert (jobs["fetch_parser"], jobs["parse_text"], jobs["select_contexts"]) == (1, 5, 24)

    # The demo's own shards don't pass for a user's.
    planned = runs.snakemake(tmp_path, None, "--dry-run").stdout
    (batch,) = set(re.findall(r"batch=(\S+)", planned))
    save(tmp_path / f"results/shards/{batch}/manifest.json", "{}")
    assert runs.would_run(tmp_path, None)["select_contexts"] == 24


def test_a_subset_that_matches_nothing(project):
    run = project.run({"corpus.subsets": {"late": {"metadata": {"year": 2004}}}})
    assert re.search(
        r"subsets.late matches no document.*\n.*has the field year. The fields are id",
        message_of(run),
    )
    assert not (project.folder / "results/bpso").exists()
