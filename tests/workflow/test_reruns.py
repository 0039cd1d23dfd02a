"""After one change, exactly which jobs run again."""

import json

import pytest

from wordaxes.workflow.jobs.code import job_definitions

import runs
from corpora import TESTS, copy_of_package, made_up_sentences, write_vertical
from projects import PAIRS

# Each stage's jobs, with all that follow from them.
PAGES = {"write_tables": 1, "write_summary": 1, "write_report": 1}
TEMPLATES = {"write_tables": 1, "write_report": 1, "write_explorer": 2}
SCORES = PAGES | {"score_models": 1}
TABLES = SCORES | {"measure_readability": 1}
MODELS = {"build_model": 2, "write_explorer": 2}
VOTE = TABLES | {"count_votes": 1, "list_chosen": 2, "build_model": 1, "write_explorer": 1}
SEARCH = VOTE | {"select_contexts": 8}
TEACHER = SEARCH | {"write_sentences": 1, "train_teacher": 1}
WEIGHTS = SEARCH | MODELS | {"weight_counts": 2}
COUNTS = WEIGHTS | {"count_shards": 2, "merge_counts": 2}
ONE_MATRIX = VOTE | {"count_shards": 1, "merge_counts": 1, "weight_counts": 1, "select_contexts": 4}
REPORT = {"report_corpus": 1, "check_corpus": 1}
INDEX = {"index_shards": 2, "join_index": 1}
CONTEXTS = COUNTS | REPORT | {"choose_contexts": 1}
KEPT = CONTEXTS | {"find_keep_and_drop": 1}
VOCABULARY = TEACHER | KEPT | INDEX | {"choose_vocabulary": 1}
TAGS = VOCABULARY | {"tally_words": 2}
REPEATS = {"sketch_documents": 2, "report_repeats": 1}
EVERYTHING = TAGS | REPEATS | {"read_corpus": 2, "list_documents": 1, "note_sharing": 1}


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in finished.finish({})


@pytest.mark.parametrize(
    ("setting", "value", "jobs"),
    [
        ("corpus.on_error", "skip", EVERYTHING),
        ("corpus.encoding", "latin-1", EVERYTHING),
        ("corpus.omit", [], {}),
        ("corpus.tags", {"DT": "adjective"}, TAGS),
        (
            "corpus.subsets",
            {"one": {"files": "it*"}},
            {"tally_subset": 1, "count_shards": 2, "merge_counts": 2, "write_report": 1} | MODELS,
        ),
        ("pages.sentences", False, {"note_sharing": 1, "write_explorer": 2, "write_report": 1}),
        ("parser.model", "another", {}),
        ("vocabulary.min_count", 6, VOCABULARY),
        ("vocabulary.exclude", ["a0-n"], VOCABULARY),
        ("vocabulary.exclude", ["not-r", "do-v", "have-v", "be-v"], {}),
        ("vocabulary.include", ["a0-n"], VOCABULARY),
        ("vocabulary.phrases", ["a0 a1"], TAGS),
        ("vocabulary.phrases", ["auto"], TAGS | {"settle_words": 1}),
        ("vocabulary.lemmas", {"a0": "a1"}, TAGS | {"settle_words": 1}),
        ("vocabulary.mend_lemmas", True, TAGS | {"settle_words": 1}),
        ("vocabulary.contexts", 90, CONTEXTS),
        ("axes.keep", ["a0"], KEPT),
        ("pooled.min_similarity", 0.4, {}),
        ("counting.decay", 0.2, COUNTS),
        ("counting.window", 5, ONE_MATRIX),
        ("counting.max_arcs", 2, ONE_MATRIX | MODELS),
        ("counting.matrices", ["DD", "SD"], {}),
        ("weighting.smoothing", 0.75, WEIGHTS),
        ("teachers.cbow.epochs", 6, TEACHER),
        ("teachers.skipgram.epochs", 6, {}),
        ("bpso.teacher", "skipgram", TEACHER),
        ("bpso.inertia", 0.9, SEARCH),
        ("bpso.seeds", [1, 2, 3], VOTE | {"select_contexts": 4}),
        ("bpso.seeds", [1], VOTE),
        ("bpso.seeds", [2, 1], {}),
        ("bpso.sizes", [20, 10], SEARCH | {"check_corpus": 1}),
        ("bpso.objectives", ["OF1", "OF2n"], VOTE | {"select_contexts": 4}),
        ("vote.thresholds", [2, 3, 4], TABLES | {"list_chosen": 1}),
        ("evaluation.benchmarks", [{"name": "MEN", "file": PAIRS, "pos": "noun"}], SCORES),
        (
            "models",
            ["SD-vote2", "DD-frequent10", "SD-voted15"],
            TABLES | {"build_model": 1, "write_explorer": 1, "check_corpus": 1},
        ),
    ],
)
def test_a_changed_setting(finished, setting, value, jobs):
    assert finished.would_run({setting: value}) == jobs


def test_an_added_file_is_the_only_one_read(copied):
    write_vertical(copied.folder / "more.vert", made_up_sentences(600, seed=1))
    jobs = copied.would_run({"corpus.files": ["text", "more.vert"]})
    assert jobs == EVERYTHING | {
        "read_corpus": 1,
        "tally_words": 3,
        "index_shards": 3,
        "sketch_documents": 3,
    }


@pytest.mark.parametrize(
    ("module", "old", "new", "jobs"),
    [
        ("vectors/selection/swarm.py", "size - 1)", "size - 2)", SEARCH),
        (
            "vectors/weighting/ppmi.py",
            "ROWS_AT_ONCE = 256",
            "ROWS_AT_ONCE = 255",
            WEIGHTS | {"check_corpus": 1},
        ),
        ("presentation/exports/explorer.js", "SHOWN = 15", "SHOWN = 16", TEMPLATES),
        ("corpus/tokens/vertical.py", '"SENT", ', "", {}),
        ("presentation/terminal.py", "WIDTH = 12", "WIDTH = 13", {}),
        ("corpus/metadata/spellings.py", "dateutil would guess", "It might guess", {}),
        ("workflow/jobs/files.py", "gensim reads the", "gensim opens the", {}),
        ("vectors/counting/count.py", "Count how often", "Tally how often", {}),
        ("vectors/counting/count.py", "\ndef rows_in", "\nUNUSED = 1\n\n\ndef rows_in", {}),
        ("corpus/versions.py", "READER_VERSION = ", "READER_VERSION = 1 + ", EVERYTHING),
    ],
)
def test_changed_code(finished, tmp_path, module, old, new, jobs):
    file = copy_of_package(tmp_path) / module
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    assert finished.would_run({}, environment={"PYTHONPATH": str(tmp_path)}) == jobs


def test_a_real_rerun_leaves_the_rest_alone(copied):
    def stamps():
        return {file.name: file.stat().st_mtime_ns for file in copied.folder.rglob("*.npz")}

    before = stamps()
    copied.finish({"weighting.smoothing": 0.75}, "results/matrices/SD.ppmi.npz")
    assert {name for name, _ in stamps().items() - before.items()} == {"SD.ppmi.npz"}


def test_a_jobs_digest_covers_every_function_that_it_calls(project, tmp_path):
    (calls := tmp_path / "calls").mkdir()
    studies = {"c0": {"query": "trend", "word": "c0", "by": "id"}}
    changes = {"models": ["SD-vote2", "SD-themes9"], "teachers.svd.dimensions": 8}
    changes |= {"corpus.subsets": {"one": {"files": "it*"}}, "studies": studies}
    changes |= {"corpus.duplicates": "drop", "corpus.omit": ["A0 A1"]}
    changes |= {"vocabulary.mend_lemmas": True, "vocabulary.phrases": ["auto"]}
    recording = {"FUNCTIONS_CALLED": str(calls), "PYTHONPATH": str(TESTS / "recording")}
    run = runs.snakemake(project.folder, project.config(changes), environment=recording)
    assert run.returncode == 0, run.stdout
    functions, missed = set(), set()
    for file in calls.iterdir():
        job, *called = map(json.loads, file.read_text().splitlines())
        functions.add(job["function"])
        covered = job_definitions(job["function"], job["outputs"])
        for module, name in called:
            own = module.removeprefix("wordaxes."), name.partition(".")[0]
            # These start a job and keep its records, and change no result.
            is_frame = own[0].startswith(("workflow.", "progress", "textfiles"))
            # An earlier job of the same worker may have left this filter on the log.
            is_frame |= own == ("analysis.cautions", "_keep")
            if own not in covered and not is_frame and not name.startswith(("<", "__create_fn__")):
                missed.add((job["function"], *own))
    assert len(functions) > 25
    assert not missed, "\n".join(map(str, sorted(missed)))
