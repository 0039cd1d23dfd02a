"""A run that parses only a sample, and the full parse after it."""

import json

import pytest

import wordaxes

import raw_projects
from raw_projects import kill_during


def test_it_resumes_after_a_kill_and_a_full_parse_keeps_the_sample(
    tmp_path, stanza_folder, local_run, caplog
):
    changes = raw_projects.QUICK | {"parser.model": str(stanza_folder), "corpus.shard_tokens": 1500}
    folder = raw_projects.make(tmp_path, changes)
    kept = kill_during("tag_text", folder)
    raw_projects.finish(folder)
    assert {file: (folder / file).stat().st_mtime_ns for file in kept} == kept
    assert len(raw_projects.parses(folder)) == 1
    assert "of the classes" in (folder / "results/report.html").read_text()
    assert not (folder / "results/matrices").exists()

    ours, full = (
        json.loads((own / "results/corpus/summary.json").read_text()) for own in (folder, local_run)
    )
    assert ours["tokens"] == pytest.approx(full["tokens"], rel=0.02)
    sampled = sum(bool(source["parsed_tokens"]) for source in ours["sources"])
    assert 0 < sampled < 8
    corpus = wordaxes.load_corpus(folder)
    whole = wordaxes.load_corpus(local_run)
    assert len(corpus.concordance("gata", top=None)) == len(whole.concordance("gata", top=None))
    corpus.concordance('[relation="nsubj"]')
    assert "of that sample alone" in caplog.text

    raw_projects.configure(folder, changes | {"parser.quick": False})
    said = raw_projects.finish(folder, *raw_projects.MATRICES, "results/vocabulary/targets.tsv")
    assert f"The text of {8 - sampled} documents" in said
    assert raw_projects.counts(folder) == pytest.approx(raw_projects.counts(local_run), 1e-12)
