"""What a language writes in several ways is one word, in the corpus and in look-ups."""

import shutil

import pytest

from wordaxes.analysis.reading.lookup import find_word
from wordaxes.corpus.vocabulary.words import WordIndex, atoms_of, lemma_of
from wordaxes.textfiles import read_json, write_json
from wordaxes.vectors.models.storage import StoredModel

import runs
from corpora import INPUTS, TESTS


def targets_of(folder, name, **settings):
    return runs.vocabulary(runs.read(folder, INPUTS / "exports" / name), **settings)[0]


def test_turkish(tmp_path):
    targets = targets_of(tmp_path, "turkish.conllu", language="tr")
    assert targets == {"ışık-n": 2, "izmir-n": 2, "yan-v": 1, "sön-v": 1, "güzel-j": 1}
    assert [list(targets)[WordIndex(targets).find(w)] for w in ("İzmir", "Işık")] == [
        "izmir-n",
        "ışık-n",
    ]


def test_korean(tmp_path):
    assert targets_of(tmp_path, "korean.conllu") == {"학생-n": 2, "책-n": 2, "읽-v": 2}


@pytest.mark.parametrize(
    ("written", "letter", "lemma"),
    [
        ("국립+대학+들+에서+는", "n", "국립대학"),
        ("공부+하+었+다", "v", "공부하"),
        ("C+++를", "n", "c++"),
        ("Na+", "n", "na+"),
        ("كِتَابٌ", "n", "كتاب"),
        ("كتـــاب", "n", "كتاب"),
        ("أَمَل", "n", "أمل"),
        ("שָׁלוֹם", "n", "שלום"),
        ("молоко́", "n", "молоко"),
        ("Ѓавол", "n", "ѓавол"),
        ("Cafe\u0301", "n", "café"),
        ("किताब", "n", "किताब"),
    ],
)
def test_only_what_is_optional_is_dropped(written, letter, lemma):
    assert lemma_of(written, letter) == lemma


def test_a_term_is_matched_with_or_without_marks():
    assert atoms_of("בֵּית סֵפֶר") == atoms_of("בית ספר")


@pytest.mark.parametrize("tags", ["AJ0 NN2 VVD AV0 VDD", "JJ NN2 VVD RR VDD"])
def test_claws_tags(tmp_path, tags):
    rows = zip(["old", "house", "lean", "badly", "do"], tags.split(), strict=True)
    (tmp_path / "bnc").write_text("".join(f"{word}\t{tag}\t{word}\n" for word, tag in rows))
    targets, _ = runs.vocabulary(runs.read(tmp_path, tmp_path / "bnc"), exclude=[])
    assert set(targets) == {"old-j", "house-n", "lean-v", "badly-r", "do-v"}


def respelled_model(folder, words, **settings):
    """A stored model whose last words are these."""
    shutil.copytree(TESTS / "stored/model-1", folder)
    stored, provenance, manifest = (
        read_json(folder / f"{name}.json") for name in ("words", "provenance", "model")
    )
    stored["words"][-len(words) :] = words
    write_json(folder / "words.json", stored)
    write_json(folder / "provenance.json", provenance | {"settings": settings})
    manifest["bytes"] = {name: (folder / name).stat().st_size for name in manifest["bytes"]}
    write_json(folder / "model.json", manifest)
    return StoredModel(str(folder))


@pytest.mark.parametrize(
    ("words", "language", "typed"),
    [
        (["kir-n", "kır-n"], "tr", ["KİR", "KIR"]),
        (["kir-n", "كتاب-n"], "", ["KIR", "كِتَاب"]),
        (["كَتَبَ-n", "كُتُب-n"], "", ["كَتَبَ", "كُتُب-n"]),
    ],
)
def test_a_word_is_looked_up_as_the_model_spells_it(tmp_path, words, language, typed):
    model = respelled_model(tmp_path / "model", words, parser={"language": language})
    assert [model.words[find_word(model, each)] for each in typed] == words
