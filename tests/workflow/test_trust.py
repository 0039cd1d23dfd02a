"""Results that are stale, lost or damaged are made again, and nobody else's file is touched."""

import os
import shutil

import pytest

import wordaxes

import raw_projects
import runs
from planning import save
from projects import FILES, PAIRS, edit_unseen

ANOTHER_MODEL = {"models": ["DD-frequent10"], "paper": False, "corpus.shard_tokens": 10**6}


@pytest.mark.parametrize(
    ("flag", "said"),
    [("--dry-run", "choose_vocabulary"), ("--dag", "choose_vocabulary"), ("--lint", "Lints for")],
)
def test_looking_changes_nothing(copied, tmp_path, flag, said):
    raw = raw_projects.make(
        tmp_path / "raw", {"studies.lines": {"query": "concordance", "word": "a"}}
    )
    save(raw / "results/text/mine.txt", "The user's")
    (copied.folder / FILES[1]).unlink()
    for folder, config in [(raw, None), (copied.folder, copied.config({}))]:
        before = runs.state_of(folder)
        run = runs.snakemake(folder, config, flag)
        assert said in run.stdout
        assert "Error" not in run.stdout
        assert runs.state_of(folder) == before


def test_a_run_keeps_the_users_files_and_removes_its_own_old_shards(copied):
    results = copied.folder / "results"
    shutil.move(copied.folder / "text", results / "text")
    old_shards, other_shards = sorted(results.glob("shards/*"))
    places = [old_shards, *results.glob("index/*/"), results / "models/DD-frequent10"]
    places += [results / "work/text", results / "work/temp/counts/DD", results / "work/tallies"]
    mine = [save(place / "notes.txt", "The user's") for place in places]
    mine += list(results.glob("text/*"))

    changes = ANOTHER_MODEL | {"corpus.files": ["results/text"]}
    copied.finish(changes, "results/models/DD-frequent10")
    assert [file for file in mine if not file.exists()] == []
    assert (os.listdir(old_shards), other_shards.exists()) == (["notes.txt"], False)
    assert wordaxes.load(results / "models/DD-frequent10").evidence("a0", "a1").total > 0


@pytest.mark.parametrize("lost", [".snakemake", ".snakemake/metadata", ".snakemake/wordaxes"])
def test_a_copy_that_lacks_its_records_is_not_taken_for_fresh(copied, lost):
    shutil.rmtree(copied.folder / lost)
    assert copied.would_run({"counting.decay": 0.3})["merge_counts"] == 2
    (copied.folder / FILES[1]).unlink()
    assert copied.would_run({})["choose_vocabulary"] == 1


def test_a_file_counts_by_its_content_and_not_its_date(copied):
    for name in (*FILES, PAIRS):
        (copied.folder / name).touch()
    assert copied.would_run({}) == {}
    edit_unseen(copied.folder / PAIRS, "unheard 5", "unheard 6")
    os.utime(copied.folder / PAIRS, (1e9, 1e9))
    assert {"score_models", "read_corpus"} & copied.would_run({}).keys() == {"score_models"}
    edit_unseen(copied.folder / FILES[1], "\ta0\t", "\tb0\t")
    assert copied.would_run({})["read_corpus"] == 1


@pytest.mark.parametrize(
    ("pattern", "rule"),
    [
        ("index/*", "index_shards"),
        ("shards/*/00000.parquet", "read_corpus"),
        ("corpus/documents.parquet", "list_documents"),
        ("bpso/SD/*/OF1/seed1.json", "select_contexts"),
        ("models/DD-frequent10/counts.npz", "build_model"),
    ],
)
def test_a_lost_file_is_made_again(copied, pattern, rule):
    for path in (copied.folder / "results").glob(pattern):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert rule in copied.would_run({})


def test_a_run_mends_a_damaged_index(copied):
    def evidence():
        return wordaxes.load(copied.folder / "results/models/DD-frequent10").evidence("a0", "a1")

    before, file = evidence(), min(copied.folder.glob("results/index/*/*.positions.parquet"))
    stamp = file.stat()
    file.write_bytes(file.read_bytes()[:-40] + bytes(40))
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert "index is damaged" in evidence().note
    copied.finish({}, "results/models/DD-frequent10")
    assert evidence().sentences.sentence.tolist() == before.sentences.sentence.tolist() != []


def test_a_result_of_earlier_counts_is_stale_whatever_the_dates_say(copied):
    changes = {"counting.window": 2}
    copied.finish(changes, "results/matrices/SD.counts.npz")
    for file in copied.folder.glob("results/**/*"):
        os.utime(file, (1e9, 1e9))
    assert copied.would_run(changes, "results/matrices/SD.ppmi.npz") == {"weight_counts": 1}
