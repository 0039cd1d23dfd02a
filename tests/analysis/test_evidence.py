import math
import shutil
from contextlib import chdir

import numpy as np
import pytest
from scipy.sparse import load_npz

import wordaxes
from wordaxes.analysis.reading import meetings
from wordaxes.analysis.reading.quotations import read_sentences
from wordaxes.corpus.tokens import shards
from wordaxes.textfiles import read_json, write_json
from wordaxes.vectors.models.storage import StoredModel

import plain
import runs
from corpora import made_up_sentences, write_vertical


@pytest.mark.parametrize("matrix", ["SD", "DD"])
@pytest.mark.parametrize("scope", ["", "subsets/late"])
def test_the_weights_of_all_the_evidence_sum_to_the_count(results, matrix, scope):
    model = wordaxes.load(results / scope / f"models/{matrix}-frequent60")
    counts = load_npz(results / scope / f"matrices/{matrix}.counts.npz")
    ppmi = plain.ppmi(counts.toarray(), 0.75)
    random, phrase = np.random.default_rng(0), model.words.index("a0_a1-n")
    # Contexts from 60 on are no axes, and their figures come from the index alone.
    cells = [(0, 0), (phrase, 1), (1, phrase), *random.integers(100, size=(25, 2)).tolist()]
    for row, column in (cell for cell in cells if model.words[cell[0]] != "d0-n"):
        found = model.evidence(model.words[row], model.words[column], top=None)
        assert found.sentences.weight.sum() == pytest.approx(counts[row, column], rel=1e-9)
        assert found.count == pytest.approx(counts[row, column], rel=1e-9)
        assert found.value == pytest.approx(ppmi[row, column], abs=1e-9)
        assert (found.total, found.is_axis) == (len(found.sentences), column < 60)
        assert ("not chosen" in found.note) == (column >= 60)


def test_sentences_come_with_their_documents_and_both_words_marked(sd):
    found = sd.evidence("a0 a1", "A2", top=None)
    assert (found.word, found.axis, found.note) == ("a0_a1-n", "a2-n", "")
    assert set(found.sentences.document) == {"=early.vert", "late.vert"}
    for each in found.sentences.itertuples():
        assert "[[A0 A1]]" in each.sentence
        assert "[[A2]]" in each.sentence
        assert each.sentence.replace("[[", "").replace("]]", "") == " ".join(each.tokens)
        assert [each.tokens[at] for at in each.word_at[:2] + each.axis_at[:1]] == ["A0", "A1", "A2"]
        assert (each.source, "year" in each.metadata) == (f"text/{each.document}", True)
    first = sd.evidence("a0 a1", "a2", top=2)
    assert first.total == found.total
    assert list(first.sentences.sentence) == list(found.sentences.sentence[:2])
    assert first.sentences.weight[0] >= math.exp(-0.1)


def test_a_word_too_rare_to_be_a_context_has_a_count_and_no_value(sd):
    rare = sd.words[-1]
    found = sd.evidence("c1", rare)
    assert (found.value, "not among the contexts" in found.note) == (None, True)
    assert found.count == pytest.approx(sd.evidence(rare, "c1").count)


def test_a_moved_model_finds_its_corpus_or_says_that_it_is_gone(results, tmp_path):
    expected = wordaxes.load(results / "models/SD-frequent60").evidence("c1", "c2")
    alone = shutil.copytree(results / "models/SD-frequent60", tmp_path / "a/b/model")
    with chdir(results.parent):
        assert wordaxes.load(alone).evidence("c1", "c2").total == expected.total

    found = wordaxes.load(alone).evidence("c1", "c2")
    assert (found.value, found.count) == (expected.value, expected.count)
    assert (found.total, len(found.sentences)) == (None, 0)
    assert "no longer at hand" in found.note
    assert wordaxes.load(alone).evidence("c1", "c19").count is None

    # The source files stay behind.
    moved = shutil.copytree(results, tmp_path / "moved")
    assert wordaxes.load(alone).evidence("c1", "c2", results=moved).total == expected.total
    index = read_json(moved / "index/index.json")
    write_json(moved / "index/index.json", index | {"stamp": "another"})
    assert "has changed" in wordaxes.load(alone).evidence("c1", "c2", results=moved).note
    write_json(moved / "index/index.json", index)
    (moved / index["shards"][0]["shard"]).unlink()
    assert "incomplete" in wordaxes.load(alone).evidence("c1", "c2", results=moved).note


def change_a_byte(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [change_a_byte, lambda file: file.write_bytes(file.read_bytes()[:70])],
    ids=["byte", "cut"],
)
@pytest.mark.parametrize(
    "pattern",
    [
        "index/*/*.positions.parquet",
        "index/*/*.starts.parquet",
        "index/*/*.steps.parquet",
        "shards/*/*.parquet",
    ],
)
def test_a_damaged_index_gives_no_sentence_and_says_so(results, tmp_path, pattern, damage):
    for name in ("index", "shards", "models/DD-frequent60"):
        shutil.copytree(results / name, tmp_path / name)
    model = wordaxes.load(tmp_path / "models/DD-frequent60")
    before = model.evidence("c1", "c2")
    for file in tmp_path.glob(pattern):
        damage(file)
    found = model.evidence("c1", "c2")
    assert (len(before.sentences), len(found.sentences), found.count) == (10, 0, before.count)
    assert "index is damaged" in found.note


def test_a_fault_of_the_code_does_not_pass_for_a_missing_corpus(sd, monkeypatch):
    def faulty(*arguments):
        raise ValueError("a fault")

    monkeypatch.setattr(meetings, "find_occurrences", faulty)
    with pytest.raises(ValueError, match="a fault"):
        sd.evidence("c1", "c2")


def test_sentences_are_read_across_row_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(shards, "ROW_GROUP_TOKENS", 1)
    files = [write_vertical(tmp_path / f"{n}", made_up_sentences(3, n)) for n in range(6)]
    folder = runs.read(tmp_path, *files)
    forms = runs.tokens(folder)["form"]
    spans = [(start, start + 9) for start in range(0, len(forms) - 9, 7)]
    found = read_sentences(*shards.list_shards(folder), spans)
    assert [each["tokens"] for each in found] == [forms[start:stop] for start, stop in spans]


def test_a_count_is_set_against_chance_without_the_values_discounts(themes, stored):
    counts = StoredModel(str(stored / "models/SD-themes9")).counts.toarray()
    row, axis = themes.words.index("c2-n"), themes.explain("c2").axis[0]
    column = themes.axes.axis.tolist().index(axis)
    ratio = counts[row, column] * counts.sum() / counts[row].sum() / counts[:, column].sum()
    assert themes.evidence("c2", axis).times_chance == pytest.approx(ratio, rel=1e-4)
