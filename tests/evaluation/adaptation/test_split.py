from pathlib import Path

import numpy as np
import pytest

from wordaxes.errors import InputError
from wordaxes.evaluation.adaptation.gather import with_vectors
from wordaxes.evaluation.adaptation.split import MAX_PAIRS, PairSplit
from wordaxes.evaluation.pairs import Pair

import raters

SPELLINGS = {"grey": "gray"}
WHOLE = PairSplit(None, "utf-8", SPELLINGS)


def test_one_file_is_split_by_the_seed_whatever_its_order(here):
    raters.write_files(here)
    lines = Path("all.txt").read_text().splitlines()
    Path("reversed.txt").write_text("\n".join(lines[::-1]))
    split, other = (PairSplit(None, "utf-8", {}, 0.25, seed) for seed in (1, 2))
    training, test = split.training("all.txt"), split.testing("all.txt", None)
    assert (len(training), len(test), len({*training, *test})) == (225, 75, 300)
    assert set(split.testing("reversed.txt", None)) == set(test)
    assert set(other.testing("all.txt", None)) != set(test)


@pytest.mark.parametrize("seed", range(5))
def test_a_pair_that_is_rated_twice_stays_on_one_side(here, seed):
    Path("p").write_text("grey sky 1\nSky-n gray-j 2\nsun moon 3\nmoon sun 4\n")
    test = PairSplit(None, "utf-8", SPELLINGS, 0.5, seed).testing("p", None)
    assert [pair.rating for pair in test] in ([1, 2], [3, 4])


@pytest.mark.parametrize("again", ["sun moon", "moon sun", "Sun MOON", "sun-n moon-n"])
def test_an_overlap_is_refused_with_both_lines(here, again):
    Path("a").write_text("cat dog 1\n\nsun moon 2\n")
    Path("b").write_text(f"cup mug 1\n{again} 5\n")
    with pytest.raises(InputError, match=r"b, line 2: .* in a, line 3. The files share 1 pair"):
        WHOLE.testing("a", "b")


def test_an_overlap_in_another_spelling_is_reported(here, monkeypatch):
    Path("a").write_text("grey sky 1\n")
    Path("b").write_text("gray sky 1\n")
    warnings = []
    monkeypatch.setattr("wordaxes.progress.log.warning", lambda *parts: warnings.append(parts))
    assert WHOLE.testing("a", "b") == [Pair("gray", "sky", 1)]
    assert [each[-1] for each in warnings] == ["gray and sky"]


def test_too_many_pairs(here):
    Path("a").write_text("a b 1\n" * (MAX_PAIRS + 1))
    with pytest.raises(InputError, match="the limit for adapting is 100,000"):
        WHOLE.training("a")


@pytest.mark.parametrize(
    ("entries", "used"),
    [
        ("gray 1 0\n", [1, 0]),
        ("Grey 0 1\ngray 1 0\n", [1, 0]),
        ("grey 0 1\ngray 1 0\n", [0, 1]),
        ("gray-j 1 0\n", [1, 0]),
    ],
)
def test_another_spelling_serves_where_the_word_is_lacking(here, entries, used):
    Path("glove.txt").write_text(f"unneeded 2 2\n{entries}sky 3 4\n")
    rated = [Pair("grey-j", "sky-n", 1), Pair("sky", "unheard", 2)]
    (pairs,) = with_vectors("glove.txt", [rated], WHOLE)
    assert len(pairs.vectors) == 2
    assert pairs.vectors[pairs.rows] == pytest.approx(np.array([[used, [0.6, 0.8]]]))
