"""Themes, from the corpus to the queries."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import wordaxes
from wordaxes.cli.main import main
from wordaxes.vectors.models.storage import StoredModel

import asked
import plain
import runs
from corpora import write_made_up_pairs
from themes_run import CONFIG, DROPPED, KEPT, OWN, RENAMED

MODEL = "models/SD-themes9"


@pytest.fixture
def model(themed):
    return wordaxes.load(themed / MODEL)


@pytest.mark.parametrize(
    ("scope", "sentences"),
    [("", asked.EARLY + asked.LATE), ("subsets/late", asked.LATE)],
    ids=["whole", "late"],
)
def test_every_value_follows_from_plain_counts(themed, scope, sentences):
    stored = StoredModel(str(themed / scope / MODEL))
    words, axes = stored.words, stored.axes
    cells = plain.counts(sentences, set(words), set(words), "SD", 10, 0.1)
    met = np.array([[cells.get((word, member), 0) for member in words] for word in words])
    memberships = np.array([[axis.members.get(word, 0) for axis in axes] for word in words])
    counts = plain.shared_counts(met, memberships, stored.liking.astype(float)).sum(axis=1)
    is_apart = np.array([axis.stands_apart for axis in axes])
    counts[:, is_apart] = met @ memberships[:, is_apart]
    assert stored.counts.toarray() == pytest.approx(counts)
    assert ((memberships > 0).sum(axis=1) > 1).any()
    # No co-occurrence is lost, or counted twice.
    assert counts.sum(axis=1) == pytest.approx(met[:, memberships.any(axis=1)].sum(axis=1))

    ppmi, shared = np.zeros_like(counts), counts[:, ~is_apart]
    ppmi[:, ~is_apart] = plain.ppmi(shared, 0.75, prior=1)
    chances = counts[:, is_apart].sum(axis=0) ** 0.75 / (shared.sum(axis=0) ** 0.75).sum()
    by_chance = np.outer(shared.sum(axis=1), chances)
    ppmi[:, is_apart] = np.maximum(np.log((counts[:, is_apart] + 1) / (by_chance + 1)), 0)
    assert any(axis.overlaps for axis in axes)
    for column, axis in enumerate(axes):
        taken = sum(rate * ppmi[:, other] for other, rate in axis.overlaps.items())
        expected = axis.weight * np.maximum(ppmi[:, column] - taken, 0)
        assert stored.values[:, [column]].toarray()[:, 0] == pytest.approx(expected, abs=1e-9)


def test_the_counts_of_the_parts_sum_to_the_whole(themed):
    whole, *parts = (
        StoredModel(str(themed / s / MODEL)) for s in ("", "subsets/early", "subsets/late")
    )
    assert sum(part.counts.toarray() for part in parts) == pytest.approx(whole.counts.toarray())
    assert parts[0].axes == whole.axes


@pytest.mark.parametrize("scope", ["", "subsets/late"])
def test_sentences_sum_to_the_count_and_parts_to_the_value(themed, scope):
    model, random = wordaxes.load(themed / scope / MODEL), np.random.default_rng(1)
    values = model.to_pandas()
    words = [word for word in model.words if values.loc[word].any()]
    for word, axis in zip(random.choice(words, 50), random.choice(values.columns, 50), strict=True):
        found = model.evidence(word, axis, top=None)
        assert found.sentences.weight.sum() == pytest.approx(found.count)
        assert found.parts.part.sum() == pytest.approx(values.loc[word, axis], abs=1e-9)
        assert (found.parts.axis[0], found.note) == (axis, "")
        assert (found.parts.part[1:] < 0).all()


def test_explain_accounts_for_each_value(model):
    found = pd.concat(model.explain(word, top=None) for word in model.words[:30])
    taken = found.overlaps.map(lambda overlaps: sum(overlaps.values()))
    assert (found.own - taken).tolist() == pytest.approx(found.value.tolist())
    assert taken.max() > 0
    assert set().union(*found.overlaps) <= set(model.axes.axis)


def test_the_users_own_axes_and_labels(model, themed):
    axes = model.axes.set_index("label")
    assert len(axes) == 8
    assert "has only 8 of its axes" in (themed.parent / "said.txt").read_text()
    assert list(axes.index) == list(axes.axis)
    assert axes.members[OWN] == ["a5-j", "b5-j"]
    assert sum("a5-j" in members for members in axes.members) == 1
    assert "e2-n" in axes.members[RENAMED]
    assert [members[0] for members in axes.members if KEPT in members] == [KEPT]
    assert not any(DROPPED in members for members in axes.members)
    assert "axes.rename has 'absent', which is no axis" in (themed.parent / "said.txt").read_text()


def test_a_label_is_found_however_it_is_typed(model):
    label = next(each for each in model.axes.label if each.count(" · ") == 2)
    for typed in (label.upper(), label.replace(" · ", ", "), label.replace(" · ", " ")):
        assert model.axis(typed).attrs["axis"] == label
    assert model.axis(label.partition(" ")[0]).attrs["axis"] == label


def test_a_word_with_two_senses_and_words_with_one(model):
    found = model.senses("c0")
    assert found.sense.tolist() == [1, 2]
    assert found.share.sum() == pytest.approx(1)
    # In half of the corpus c0 also stands for d0, which is as frequent.
    assert found.share.tolist() == pytest.approx([2 / 3, 1 / 3], abs=0.1)
    assert [{word[0] for word in words} for words in found.words] == [{"c"}, {"d"}]
    assert [axes[0][0] for axes in found["axes"]] == ["c", "d"]
    assert all("[[C0]]" in example for example in found.example)
    assert [len(model.senses(f"{topic}{rank}")) for topic in "def" for rank in (2, 3)] == [1] * 6
    assert len(model.senses("c0", top=1)) == 1


def test_a_part_has_only_its_own_senses(themed):
    early, late = (wordaxes.load(themed / "subsets" / part / MODEL) for part in ("early", "late"))
    assert (len(early.senses("c0")), len(late.senses("c0"))) == (1, 2)


def test_senses_need_the_corpus(themed, here):
    moved = wordaxes.load(shutil.copytree(themed / MODEL, here / "model"))
    with pytest.raises(wordaxes.InputError, match="no longer at hand, so there is no answer"):
        moved.senses("c0")
    assert len(moved.senses("c0", results=themed)) == 2
    assert moved.evidence("c0", "c2").parts.part.sum() == pytest.approx(
        moved.evidence("c0", "c2").value
    )


def test_the_commands_show_labels_senses_and_parts(model, themed, here, capsys):
    def said(*arguments):
        assert main([*arguments, "--model", str(themed / MODEL)]) == 0
        return capsys.readouterr().out

    senses = model.senses("c0")
    assert json.loads(said("senses", "c0", "--json"))["senses"] == senses.to_dict("records")
    assert senses["axes"][1][0] in said("senses", "c0", "--out", "senses.csv")
    assert pd.read_csv("senses.csv").share.tolist() == pytest.approx(senses.share.tolist())
    assert f"Its sentences give {model.explain('e3').own[0]:.2f}." in said("explain", "e3")
    assert RENAMED in said("neighbours", "e3")
    assert f"with {RENAMED}\n“e3” stands near" in said("evidence", "e3", "topic e")


def test_exports_and_pages_show_labels_as_text(model, themed, here, open_page):
    model.export("model.csv")
    assert list(pd.read_csv("model.csv"))[-2:] == [model.axes.label[6], f"'{OWN}"]
    assert RENAMED in pd.read_table("model.csv.axes.tsv").label.tolist()
    page = open_page(themed / "explorers/SD-themes9.html")
    page.get_by_label("Word").fill("a5")
    page.keyboard.press("Enter")
    page.get_by_role("link", name=OWN).first.click()
    page.get_by_role("heading", name=f"The axis {OWN}").wait_for()
    assert page.locator("b").count() == 0


def test_an_adapted_model_still_accounts_for_its_values(themed, here):

    write_made_up_pairs(here / "pairs.txt")
    command = ["adapt", "--model", str(themed / MODEL), "--train", "pairs.txt", "--out", "adapted"]
    assert main(command) == 0
    found = wordaxes.load("adapted").evidence("c2", "c3", top=None, results=themed)
    assert found.parts.part.sum() == pytest.approx(found.value)
    assert found.sentences.weight.sum() == pytest.approx(found.count)


def test_no_word2vec_is_trained_and_a_new_label_counts_nothing_again(themed):
    assert [file.name for file in (themed / "teachers").iterdir()] == ["svd.bin"]
    jobs = runs.would_run(themed.parent, runs.changed(CONFIG, {"axes.rename": {"e2": "Other"}}))
    assert jobs == {"build_model": 3, "write_explorer": 3, "write_summary": 1, "write_report": 1}
