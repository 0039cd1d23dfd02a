import numpy as np
import pytest
from scipy.sparse import csr_array

from wordaxes import InputError
from wordaxes.axes import Axis
from wordaxes.corpus.vocabulary.contexts import KeepAndDrop, find_keep_and_drop
from wordaxes.corpus.vocabulary.lexicon import Vocabulary
from wordaxes.vectors.kinds.kind import KindSettings
from wordaxes.vectors.kinds.materials import Materials
from wordaxes.vectors.kinds.steps import choose_axes, pool_words
from wordaxes.vectors.kinds.table import parse_model
from wordaxes.vectors.learning.labels import covering
from wordaxes.vectors.learning.themes import make_themes, memberships, size_for
from wordaxes.vectors.models.edits import renamed
from wordaxes.vectors.ranks import unit_rows

SETTINGS = KindSettings(smoothing=0.75, prior=1, discount=0.35, min_similarity=0.3)


def planted(groups=5, each=12):
    """A teacher whose words lie around one direction for each letter, and one between a and b."""
    random = np.random.default_rng(1)
    words = [f"{'abcdefgh'[group]}{rank}-n" for rank in range(each) for group in range(groups)]
    vectors = np.tile(np.eye(groups, 20), (each, 1)) + random.normal(0, 0.08, (len(words), 20))
    vectors = np.vstack([vectors, np.eye(2, 20).sum(axis=0)])
    words.append("both-n")
    teacher = dict(zip(words, unit_rows(vectors).astype(np.float32), strict=True))
    return teacher, {word: 1000 // rank + 5 for rank, word in enumerate(words, start=1)}


def test_planted_groups_are_found_and_a_word_between_two_is_in_both():
    teacher, targets = planted()
    themes = make_themes(teacher, targets, KeepAndDrop(), 5)
    letters = [{word[0] for word in theme.members.keys() - {"both-n"}} for theme in themes]
    assert sorted(map("".join, letters)) == list("abcde")
    shares = [theme.members["both-n"] for theme in themes if "both-n" in theme.members]
    assert shares == pytest.approx([0.5, 0.5], abs=0.15)
    for theme in themes:
        assert theme.name.split(" · ") == [word[:-2] for word in list(theme.members)[:3]]
    assert make_themes(teacher, targets, KeepAndDrop(), 5) == themes


@pytest.mark.parametrize("seed", range(5))
def test_memberships_follow_their_formula(seed):
    cosines = np.random.default_rng(seed).uniform(-0.2, 0.6, (40, 12))
    for row, found in zip(cosines, memberships(cosines, []), strict=True):
        shares = np.where(row >= np.sort(row)[-8], np.exp(10 * row), 0)
        shares[shares < 0.04 * shares.sum()] = 0
        assert found == pytest.approx(shares / shares.sum(), abs=5e-4)


@pytest.mark.parametrize("words", [1, 2, 3, 7, 30])
@pytest.mark.parametrize("name", ["SD-themes300", "SD-themes"])
def test_no_corpus_is_too_small(words, name, caplog):
    targets = {f"same{'s' * place}-n": 5 for place in range(words)}
    teacher = dict.fromkeys(targets, np.zeros(4, np.float32))
    values = {"teacher": teacher, "targets": targets, "keep_and_drop": KeepAndDrop()}
    pools = pool_words(Materials(parse_model(name), SETTINGS, **values))
    counts = csr_array((words, len(pools)))
    axes = choose_axes(Materials(parse_model(name), SETTINGS, pools=pools, counts=counts, **values))
    assert len(set(axes.names)) == len(axes) == 1
    assert np.isfinite(axes.weights).all()
    assert ("Ask for SD-themes, and" in caplog.text) == (name == "SD-themes300")


def test_no_two_themes_are_twins():
    teacher, targets = planted()
    themes = make_themes(teacher, targets, KeepAndDrop(), 18)
    weights = np.array([[theme.members.get(word, 0) for word in targets] for theme in themes])
    cosines = unit_rows(weights) @ unit_rows(weights).T
    assert 5 <= len(themes) < 18
    assert np.triu(cosines, 1).max() <= 0.6
    assert len({frozenset(name.split(" · ")) for name in themes.names}) == len(themes)


def test_a_corpus_gets_no_more_themes_than_it_can_fill():
    vectors = unit_rows(np.random.default_rng(1).normal(size=(900, 60))).astype(np.float32)
    teacher = {f"{number:x}q{number}-n": vector for number, vector in enumerate(vectors)}
    themes = make_themes(teacher, dict.fromkeys(teacher, 9), KeepAndDrop(), 300)
    weights = np.array([[theme.members.get(word, 0) for word in teacher] for theme in themes])
    assert 50 < len(themes) < 900 / 8
    assert np.bincount(weights.argmax(axis=0)).min() >= 7


def test_a_theme_that_only_the_background_knows_gives_way():
    teacher, targets = planted(groups=6)
    random = np.random.default_rng(2)
    own = {
        w: unit_rows(random.normal(size=(1, 20)))[0] if w[0] == "b" else v
        for w, v in teacher.items()
    }
    themes = make_themes(teacher, targets, KeepAndDrop(), 5, own)
    assert sorted(name[0] for name in themes.names) == list("acdef")


def test_the_size_follows_the_corpus():
    assert list(map(size_for, (100, 3_707, 7_016, 40_000))) == [10, 90, 180, 300]


@pytest.mark.parametrize("seed", range(20))
def test_a_label_has_the_heaviest_word_and_no_slight_one(seed):
    random, words = np.random.default_rng(seed), [f"{n}word-n" for n in range(10, 70)]
    vectors = unit_rows(random.normal(1, 1, (60, 8)))
    frequencies, weights = random.lognormal(4, 1.5, 60), random.uniform(0.04, 1, 60)
    counts = Axis("theme", dict(zip(words, weights, strict=True))).counted
    shares = frequencies * [*counts.values()] / (frequencies @ [*counts.values()])
    label = covering(words, vectors, frequencies, weights)
    assert (len(label), shares.argmax() in label, shares[label].min() >= 0.01) == (3, True, True)


def test_a_label_covers_each_side_of_its_axis_and_repeats_no_stem():
    words = ["china-n", "chinese-j", "beijing-n", "vietnam-n", "hanoi-n", "korea-n", "seoul-n"]
    vectors = unit_rows(np.eye(3)[[0, 0, 0, 1, 1, 2, 2]] + 0.3)
    assert covering(words, vectors, np.arange(70, 0, -10), np.ones(7)) == [0, 3, 5]
    assert covering(["africa-n", "african-j", "africa-j"], np.eye(3), np.ones(3), np.ones(3)) == [0]


@pytest.mark.parametrize("name", ["SD-themes6", "SD-pooled6"])
def test_a_defined_axis_has_its_members_to_itself(name):
    teacher, targets = planted()
    own = find_keep_and_drop(targets, ["c7"], [], {"Mine": ["A1", "b1-n", "a1"]})
    given = {"teacher": teacher, "targets": targets, "keep_and_drop": own}
    *others, mine = pool_words(Materials(parse_model(name), SETTINGS, **given))
    assert mine == Axis.of_user("Mine", {"a1-n": 1, "b1-n": 1})
    assert len(others) == 5
    assert not any(mine.members.keys() & axis.members.keys() for axis in others)
    assert sum(axis.label.startswith("c7 · ") for axis in others) == 1
    with pytest.raises(InputError, match="no room for axes of its own"):
        pool_words(Materials(parse_model(name.replace("6", "1")), SETTINGS, **given))


@pytest.mark.parametrize(
    ("define", "message"),
    [
        ({"Mine": ["zebra"]}, "axes.define has 'zebra', which is not among"),
        ({"Mine": ["a1"]}, "axes.drop and axes.define both have a1-n"),
        ({"b1-n": ["b2"]}, "the label b1-n, which is a word"),
    ],
)
def test_a_definition_that_cannot_be(define, message):
    with pytest.raises(InputError, match=message):
        find_keep_and_drop(planted()[1], [], ["a1"], define)


AXES = [
    Axis("china · korea", {"china-n": 0.6, "korea-n": 1, "rice-n": 0.2}),
    Axis("rice-n", {"rice-n": 0.8, "china-n": 0.4}, label="rice · china"),
]
WORDS = Vocabulary({"china-n": 9, "korea-n": 8, "rice-n": 7}, {})


@pytest.mark.parametrize("typed", ["China", "korea-n", "china, korea", "china · korea"])
def test_a_renamed_theme_changes_its_name_and_a_pool_only_its_label(typed):
    found = renamed(AXES, {typed: "East Asia", "rice": "Food"}, WORDS, {}, "SD-x").axes
    assert [(axis.name, axis.label) for axis in found] == [("East Asia",) * 2, ("rice-n", "Food")]


@pytest.mark.parametrize(
    ("rename", "message"),
    [
        ({"china": "A", "korea": "B"}, "are both the axis"),
        ({"china": "A", "rice": "a"}, "two axes"),
    ],
)
def test_labels_that_clash(rename, message):
    with pytest.raises(InputError, match=message):
        renamed(AXES, rename, WORDS, {}, "SD-x")
