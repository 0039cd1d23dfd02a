"""Gradient and pooled axes, from the corpus to the queries."""

import shutil

import numpy as np
import pandas as pd
import pytest

import wordaxes
from wordaxes.cli.main import main
from wordaxes.counting import pool
from wordaxes.evaluation.covered import teacher_pairs
from wordaxes.selection.sizes import learned_from

import asked
import plain
import runs
from pooled_run import CONFIG, DROPPED, KEPT

TABLES = {"score_models": 1, "measure_readability": 1, "write_summary": 1, "write_report": 1}


def built(models):
    rules = ["learn_weights", "build_model", "write_explorer"]
    return TABLES | dict.fromkeys([*rules, "build_subset_model", "write_subset_explorer"], models)


@pytest.mark.parametrize(
    ("path", "sentences", "reach"),
    [
        ("models/SD-pooled8", asked.EARLY + asked.LATE, 10),
        ("subsets/late/models/DD-pooled8-seed2", asked.LATE, 3),
    ],
    ids=["SD", "DD of a part"],
)
def test_every_pooled_value_follows_from_plain_counts(learned, path, sentences, reach):
    model = wordaxes.load(learned / path)
    words = set(model.words)
    cells = plain.counts(sentences, words, words, path.split("/")[-1][:2], reach, 0.1)
    counts = np.array(
        [
            [sum(cells.get((w, m), 0) for m in pool) for pool in model.axes.members]
            for w in model.words
        ]
    )
    expected = plain.ppmi(counts, 0.75, prior=1) * model.axes.weight.to_numpy()
    assert model.to_pandas().to_numpy() == pytest.approx(expected, abs=1e-9)

    for word in ("a2-n", "a<script>-n", DROPPED, KEPT):
        for axis, _, shares in model.explain(word, top=None).to_numpy():
            found = model.evidence(word, axis, top=None)
            assert found.sentences.weight.sum() == pytest.approx(found.count, rel=1e-9)
            parts = dict(found.members.to_numpy())
            assert parts == pytest.approx({member: cells[word, member] for member in parts})
            assert sum(parts.values()) == pytest.approx(found.count)
            leading = {member: parts[member] / found.count for member in list(parts)[:3]}
            assert shares == pytest.approx(leading, abs=1e-3)


def test_pooling_in_blocks_changes_nothing(learned, tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "CELLS_AT_ONCE", 900)
    parts = sorted(learned.glob("counts/all/SD/*"))
    files = learned / "vocabulary/targets.tsv", learned / "pools/pooled8-seed1.json"
    pool.pool_counts(parts, *files, tmp_path / "counts.npz", tmp_path / "leaders.npy")
    whole = learned / "matrices/pooled8-seed1/SD.counts.npz"
    assert runs.cells(tmp_path / "counts.npz", files[0]) == pytest.approx(
        runs.cells(whole, files[0])
    )


def test_gradient_axes_are_weighted_columns_of_the_smoothed_matrix(learned):
    model, full = (
        wordaxes.load(learned / f"models/DD-{n}") for n in ("gradient20", "full-smoothed")
    )
    expected = full.to_pandas()[model.axes.axis] * model.axes.weight.to_numpy()
    pd.testing.assert_frame_equal(model.to_pandas(), expected, check_names=False)
    other = next(axis for axis in full.axes.axis if axis not in set(model.axes.axis))
    word = full.axis(other).word[0]
    assert model.evidence(word, other).value == pytest.approx(full.axis(other).value[0])


@pytest.mark.parametrize(
    ("name", "size"), [("SD-pooled8", 8), ("DD-gradient20", 20), ("SD-bpso-10-OF1", 10)]
)
def test_every_method_has_its_size_with_the_users_own_axes(learned, name, size):
    model = wordaxes.load(learned / "models" / name)
    members = [word for pool in model.axes.members for word in pool]
    assert len(model.axes) == size
    assert len(members) == len(set(members))
    assert model.words.index(KEPT) >= 80
    assert KEPT in list(model.axes.axis)
    assert DROPPED not in members


def test_a_member_finds_its_axis_and_its_sentences_come_first(pooled):
    name, member, *_ = max(pooled.axes.members, key=len)
    assert pooled.axis(member).attrs["axis"] == name
    found = pooled.evidence(name, member, top=2)
    assert (found.axis, found.note.split(",")[0]) == (
        name,
        f"{member} is a member of the axis {name}",
    )
    assert all(f"[[{member[:-2].title()}" in sentence for sentence in found.sentences.sentence)
    assert "in no pool" in pooled.evidence(name, DROPPED).note
    both = pooled.explain(name, member, top=None)
    assert both.contribution.sum() == pytest.approx(pooled.similarity(name, member))
    assert both.other_members[0] == pooled.explain(member).set_index("axis").members[both.axis[0]]


def test_the_commands_take_a_pooled_model(learned, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(learned)
    (tmp_path / "text").write_text("A0 a2 a3")
    for command, said in {
        "explain a2": "%",
        "neighbours a2": "similarity",
        "axis a2": "It pools ",
        "evidence a3 a2": "By member: ",
        f"keywords {tmp_path}/text": "Topic axes",
        "compare c0 --model subsets/late/models/SD-pooled8": "Rose",
    }.items():
        for flags in (["--json"], []):
            assert main([*command.split(), *flags, "--model", "models/SD-pooled8"]) == 0
        assert said in capsys.readouterr().out


def test_a_damaged_list_of_members(learned, tmp_path):
    folder = shutil.copytree(learned / "models/SD-pooled8", tmp_path / "model")
    (folder / "members.npy").write_bytes(bytes((folder / "members.npy").stat().st_size))
    with pytest.raises(wordaxes.InputError, match=r"members\.npy is missing or damaged"):
        wordaxes.load(folder).explain("a2")


def test_the_score_is_the_models_on_words_that_no_weight_was_learned_on(learned, pooled):
    teacher = str(learned / "teachers/skipgram.bin")
    pairs = teacher_pairs(pooled.words, teacher, learned_from(pooled.words))
    assert set(pairs.rows.ravel() % 5) == {4}
    cosines = [pooled.similarity(*(pooled.words[row] for row in pair)) for pair in pairs.rows]
    scores = pd.read_csv(learned / "tables/scores.tsv", sep="\t").set_index(["matrix", "axes"])
    expected = 100 * plain.spearmanr(np.round(cosines, 12), pairs.ratings).statistic
    assert scores.spearman["SD", "pooled8"] == pytest.approx(expected, abs=1e-3)


def test_readability(learned):
    rows = pd.read_csv(learned / "tables/readability.tsv", sep="\t").fillna({"axes": "teacher"})
    found = rows[rows.matrix != "DD"].set_index("axes")
    assert found.dist_ratio["pooled8"] > 2
    assert found.dist_ratio["teacher"] == found.dist_ratio_teacher["teacher"]
    assert found.loc["pooled8", ["name_fit", "same_names", "same_members"]].min() > 0.5
    assert found.loc["full", ["name_fit", "same_names"]].isna().all()


@pytest.mark.parametrize(
    ("setting", "value", "jobs"),
    [
        ("bpso.inertia", 0.5, {}),
        ("pooled.steps", 21, built(3)),
        ("pooled.prior", 2, built(3) | {"weight_pools": 3, "weight_subset_pools": 3}),
        ("gradient.smoothing", 1, built(1) | {"smooth_counts": 1, "smooth_subset": 1}),
        ("weighting.smoothing", 0.5, TABLES | {"weight_counts": 2}),
    ],
)
def test_a_changed_setting(learned, setting, value, jobs):
    assert runs.would_run(learned.parent, runs.changed(CONFIG, {setting: value})) == jobs
