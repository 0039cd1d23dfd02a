import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array, save_npz

import wordaxes
from wordaxes.axes import Axis
from wordaxes.textfiles import read_json, write_json
from wordaxes.vectors.counting.sums import TOP_MEMBERS
from wordaxes.vectors.models.storage import Counting, ModelContents, Totals, write_model

from corpora import TESTS

WORDS = {
    "sugar-n": 9,
    "insulin-n": 7,
    "sugar-v": 3,
    "null-j": 2,
    "blood-n": 2,
    "sweet-j": 2,
    "tasty-j": 1,
}
AXES = [Axis.of_words(["blood-n"]), Axis("sweet-j", {"sweet-j": 1, "tasty-j": 1}, 2.0)]
VALUES = csr_array([[3.0, 2], [1, 0], [0, 5], *[[0, 0]] * 4])
FORMS = {"sugars": [0, 2], "sugared": [2], "the": [-1]}
TOTALS = Totals(np.array([12.0, 3, 11, 1, 1, 1, 1]), np.array([9.0, 16, 2]))
COUNTING = Counting("SD", 10, 0.1, 1.0, None, "0123456789abcdef", "results")
PROVENANCE = {
    "name": "tiny",
    "corpus": {"tokens": 50},
    "settings": {"vocabulary": {"include": [], "phrases": []}},
}


@pytest.fixture
def folder(tmp_path):
    parts = (WORDS, FORMS, AXES, VALUES, 2 * VALUES, TOTALS, COUNTING, PROVENANCE)
    write_model(str(tmp_path / "model"), ModelContents(*parts))
    return tmp_path / "model"


@pytest.fixture(params=["fresh", "format 1"])
def model(request, folder):
    return wordaxes.load(folder if request.param == "fresh" else TESTS / "stored/model-1")


def test_words_axes_and_vectors(model):
    assert model.words == list(WORDS)
    assert model.provenance == PROVENANCE
    assert model.axes.to_dict("list") == {
        "axis": ["blood-n", "sweet-j"],
        "weight": [1, 2],
        "members": [["blood-n"], ["sweet-j", "tasty-j"]],
        "label": ["blood-n", "sweet-j"],
    }
    assert model.vector("Sugar").tolist() == [3, 4]
    assert model.vector("sugar-v").tolist() == [0, 10]


def test_a_pooled_model_of_format_1_keeps_its_members():
    found = wordaxes.load(TESTS / "stored/model-1-pooled").explain("sugar")
    assert found.value.tolist() == [4, 3]
    assert found.members.tolist() == [{"tasty-j": 0.75, "sweet-j": 0.25}, {"blood-n": 1}]


def test_a_pooled_model_that_was_stored_with_no_labels_gets_them():
    model = wordaxes.load(TESTS / "stored/model-1-pooled")
    assert model.axes.label.tolist() == ["blood", "sweet · tasty"]


@pytest.fixture(params=["fresh", "2", "3"])
def themes(request, tmp_path):
    if request.param != "fresh":
        return wordaxes.load(TESTS / f"stored/model-{request.param}")
    write_model(tmp_path, with_themes())
    return wordaxes.load(tmp_path)


def with_themes():
    axes = [
        Axis("blood · insulin", {"blood-n": 1, "insulin-n": 1, "sweet-j": 0.25}, 2, "", {1: 0.5}),
        Axis("sweet · tasty", {"sweet-j": 0.75, "tasty-j": 1}),
    ]
    counts = csr_array([[8.0, 0], [1, 7], *[[0, 0]] * 5])
    values = csr_array([[np.log(16 / 9), 0], [0, np.log(2)], *[[0, 0]] * 5])
    members = np.array([([0, 2, 0], [0.75, 0.25, 0]), ([1, 0, 0], [1, 0, 0])], TOP_MEMBERS)
    parts = WORDS, FORMS, axes, values, counts, Totals(counts.sum(axis=1), np.zeros(0))
    return ModelContents(*parts, COUNTING, PROVENANCE, members, np.ones((7, 2), np.float16))


def test_themes_keep_their_members_and_overlaps(themes):
    ((axis, value, members, own, overlaps),) = themes.explain("sugar").to_numpy()
    assert (axis, members, overlaps) == ("blood · insulin", {"blood-n": 0.75, "sweet-j": 0.25}, {})
    assert [value, own] == pytest.approx([2 * np.log(16 / 9)] * 2)
    assert themes.axis("sweet").attrs["axis"] == "sweet · tasty"
    assert themes.evidence("insulin", "blood").value == 0
    assert themes._stored.axes == with_themes().axes


def test_explain(model):
    assert model.explain("sugar").to_dict("list") == {
        "axis": ["sweet-j", "blood-n"],
        "value": [4, 3],
    }
    assert len(model.explain("sugar", top=1)) == 1
    shared = model.explain("sugar", "insulin", top=None)
    assert shared.to_dict("list") == {"axis": ["blood-n"], "contribution": [0.6]}
    assert model.similarity("sugar", "insulin") == 0.6


def test_forms_counts_and_totals(model, tmp_path):
    assert [model.entry(form) for form in ("Sugars", "sugars-v")] == ["sugar-n", "sugar-v"]
    found = model.evidence("sugar", "tasty")
    assert (found.axis, found.value, found.count, found.total) == ("sweet-j", 4, 4, None)
    assert model.axis("blood")["count"].tolist() == [6, 2]
    assert model.compare("sugar", model).empty
    assert model.export(tmp_path / "a.html") == [str(tmp_path / "a.html")]


def test_a_word_with_no_values(model):
    assert model.similarity("null", "sugar") == 0
    assert model.explain("null").empty


def test_an_unknown_word_is_never_a_zero_vector(model):
    with pytest.raises(wordaxes.InputError, match=r"no word 'insulim'\. Did you mean insulin-n"):
        model.vector("insulim")


def test_what_is_no_model(folder):
    with pytest.raises(wordaxes.InputError, match=r"has no model\.json"):
        wordaxes.load(folder.parent)
    with pytest.raises(wordaxes.InputError, match="is no folder"):
        wordaxes.load(folder / "absent")


def test_a_newer_format(folder):
    write_json(folder / "model.json", read_json(folder / "model.json") | {"format_version": 99})
    with pytest.raises(wordaxes.InputError, match="Upgrade wordaxes"):
        wordaxes.load(folder)


@pytest.mark.parametrize("name", sorted(file.name for file in (TESTS / "stored/model-1").iterdir()))
def test_a_file_cut_short(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:40])
    with pytest.raises(wordaxes.InputError, match=f"{name} is missing or damaged"):
        wordaxes.load(folder)


def test_a_changed_byte(folder):
    data = bytearray((folder / "vectors.npz").read_bytes())
    data[data.index(np.float64(5).tobytes())] ^= 1
    (folder / "vectors.npz").write_bytes(data)
    with pytest.raises(wordaxes.InputError, match=r"vectors\.npz is missing or damaged"):
        wordaxes.load(folder)


def accept_sizes(folder):
    manifest = read_json(folder / "model.json")
    sizes = {name: (folder / name).stat().st_size for name in manifest["bytes"]}
    write_json(folder / "model.json", manifest | {"bytes": sizes})


def test_vectors_of_another_model(folder):
    save_npz(folder / "vectors.npz", VALUES[:2])
    accept_sizes(folder)
    with pytest.raises(wordaxes.InputError, match="for 7 words and 2 axes"):
        wordaxes.load(folder)


def test_pickled_arrays_are_refused(folder):
    arrays = dict(np.load(folder / "vectors.npz"))
    np.savez(folder / "vectors.npz", **arrays | {"data": arrays["data"].astype(object)})
    accept_sizes(folder)
    with pytest.raises(wordaxes.InputError, match="allow_pickle=False"):
        wordaxes.load(folder)


def test_a_moved_model_opens_with_no_heavy_import(folder):
    moved = shutil.move(folder, folder.with_name("elsewhere"))
    code = "import sys, wordaxes; wordaxes.load(sys.argv[1]).explain('sugar'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, moved], text=True).split()
    assert not {"numba", "snakemake", "spacy", "gensim", "matplotlib"} & set(modules)
