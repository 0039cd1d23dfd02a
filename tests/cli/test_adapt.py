import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

import wordaxes
from wordaxes.cli.main import main

import plain
import raters
from corpora import shared

FILES = "--model vectors.bin --train train.txt --test test.txt"


@pytest.fixture
def adapt(here, capsys):
    raters.write_files(here)

    def adapt(arguments, status=0):
        assert main(["adapt", "--json", *arguments.split()]) == status
        said = capsys.readouterr()[status]
        return said if status else json.loads(said)

    return adapt


@pytest.fixture
def model(here, results):
    shutil.copy(results.parent / "pairs.txt", here)
    return wordaxes.load(shutil.copytree(results / "models/SD-frequent60", here / "model"))


@pytest.mark.parametrize("out", ["new/out.bin", "out.TXT"])
def test_the_saved_vectors_are_the_scaled_ones_and_score_as_reported(adapt, out):
    answer = adapt(f"{FILES} --method hill-climbing --set evaluations=900 --out {out}")
    saved = KeyedVectors.load_word2vec_format(out, binary=out.endswith("bin"))
    pairs = raters.rated()
    assert saved.vectors == pytest.approx(pairs.vectors * answer["scales"], rel=1e-6)
    assert answer["evaluations"] == 900
    test = pairs.where(np.arange(300) >= 200)
    assert answer["test"]["before"] == pytest.approx(100 * plain.fitness(test, 1))
    assert answer["test"]["after"] == pytest.approx(
        wordaxes.evaluate(out, "test.txt").scores.spearman[0]
    )
    assert answer["test"]["low"] > 0


def test_a_compressed_glove_file_keeps_every_word(adapt):
    rows = [f"w{n} {' '.join(map(str, row))}\n" for n, row in enumerate(raters.rated().vectors)]
    with gzip.open("glove.txt.gz", "wt") as file:
        file.writelines([*rows, ". . ." + " 1" * raters.DIMENSIONS])
    answer = adapt("--model glove.txt.gz --train all.txt --out out.bin")
    saved = KeyedVectors.load_word2vec_format("out.bin", binary=True)
    assert len(saved) == raters.WORDS + 1
    assert saved["._._."] == pytest.approx(answer["scales"])
    assert (answer["training"]["pairs"], answer["test"]["pairs"]) == (200, 100)


@pytest.mark.parametrize("method", ["gradient", "Tabu", "genetic_algorithm"])
def test_the_test_ratings_have_no_say_in_the_scales(adapt, method):
    command = f"{FILES} --method {method} --out out.bin"
    before = adapt(command)
    Path("test.txt").write_text(Path("test.txt").read_text().replace(" -", " "))
    after = adapt(command)
    assert after["scales"] == before["scales"]
    assert after["test"] != before["test"]


def test_a_model_stays_a_model_with_its_evidence(adapt, model, results):
    answer = adapt("--model model --train pairs.txt --method hill --top 2 --out adapted")
    adapted, scales = wordaxes.load("adapted"), np.array(answer["scales"])
    assert adapted.axes.weight.tolist() == answer["scales"]
    assert adapted.vector("a0") == pytest.approx(model.vector("a0") * scales)
    moved = model.axes.axis[scales.argsort()[[-1, -2, 0, 1]]]
    assert [each["axis"] for each in answer["axes"]] == moved.tolist()
    found = adapted.evidence("c1", "c2", None, results)
    assert found.sentences.weight.sum() == pytest.approx(found.count)
    assert adapted.provenance["adaptations"][0]["test"] == answer["test"]

    again = adapt("--model adapted --train pairs.txt --out twice")
    assert wordaxes.load("twice").axes.weight.tolist() == pytest.approx(scales * again["scales"])


def test_an_adapted_model_is_replaced_and_the_users_files_stay(adapt, model):
    adapt("--model model --train pairs.txt --out adapted")
    Path("adapted/notes.txt").write_text("mine")
    answer = adapt("--model model --train pairs.txt --method random --out adapted")
    assert wordaxes.load("adapted").axes.weight.tolist() == answer["scales"]
    assert Path("adapted/notes.txt").read_text() == "mine"


def test_a_model_is_exported_by_its_suffix(adapt, model):
    answer = adapt("--model model --train pairs.txt --out out.bin")
    saved = KeyedVectors.load_word2vec_format("out.bin", binary=True)
    assert saved["a0-n"] == pytest.approx(model.vector("a0") * answer["scales"], rel=1e-6)


def test_the_answer_as_text(model, capsys):
    assert main(["adapt", "--model", "model", "--train", "pairs.txt", "--out", "adapted"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("gradient, seed 1, with a pull of ")
    assert {"Rose", "Fell", "Wrote adapted."} <= set(lines)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--out vectors.bin", "is one of the inputs"),
        ("--out train.txt", "is one of the inputs"),
        ("--out out.csv", "Name a file that ends in .bin, .txt, .vec"),
        ("--model model --out kept", "kept exists, and is no adapted model"),
        ("--model model --out .", ". exists, and is no adapted model"),
        ("--test all.txt", "all.txt, line 1: "),
        ("--train absent.txt", "absent.txt does not exist"),
        ("--train pairs.txt", "knows both words of 0 distinct ones. It takes at least 10"),
        ("--test level.txt", "level.txt: every test pair has the rating 3"),
        ("--model train.txt", "train.txt gives 200 training pairs"),
        ("--set tabu_size=5", "is no setting of gradient"),
        ("--set folds=1", "adapt.folds is 1, but that must be at least 2"),
        ("--set folds=[", "has no value that can be read"),
        ("--encoding utf-16", "train.txt: the text is not utf-16"),
    ],
)
def test_refusals_leave_everything_as_it_was(adapt, model, here, arguments, message):
    shutil.copytree("model", "kept")
    lines = Path("test.txt").read_text().splitlines()
    Path("level.txt").write_text("".join(line.rpartition(" ")[0] + " 3\n" for line in lines))
    before = {path: path.stat().st_mtime_ns for path in here.rglob("*")}
    assert message in adapt(f"{FILES} --out out.bin {arguments}", status=1)
    assert {path: path.stat().st_mtime_ns for path in here.rglob("*")} == before


def test_googlenews_on_men(adapt):
    vectors = shared("vectors/googlenews-benchmark-words.bin")
    men = shared("benchmarks/MEN_dataset_lemma_form.dev").with_suffix("")
    answer = adapt(f"--model {vectors} --train {men}.dev --test {men}.test --out out.bin")
    found = [(answer[s]["covered"], round(answer[s]["before"], 1)) for s in ("training", "test")]
    assert found == [(1702, 77.6), (853, 78.2)]
    assert answer["test"]["low"] > 0
