import math
import shutil

import numpy as np
import pytest

import wordaxes
from wordaxes.analysis.measures.significance import log_likelihood


def test_keywords_and_topic_axes(sd):
    found = sd.keywords("The C1s, c1s and c19;\r\nthe c19's a0\na1 isn't known. C19!", top=None)
    words = found.words.query("in_model").set_index("word")
    assert words["count"].to_dict() == {"c19-j": 3, "c1-n": 2, "a0_a1-n": 1}
    assert (words.index[0], words.is_axis["c19-j"], words.is_axis["c1-n"]) == ("c19-j", False, True)

    vectors = sd.to_pandas().loc[words.index]
    units = vectors.div(np.linalg.norm(vectors, axis=1), axis=0)
    topic = words.keyness @ units / words.keyness.sum()
    assert dict(zip(found.axes.axis, found.axes.weight, strict=True)) == pytest.approx(
        topic[topic > 0].to_dict()
    )
    assert found.axes.axis[0].startswith("c")
    assert found.axes.words[0][0] in ("c19-j", "c1-n")


def test_a_word_that_the_model_lacks_is_a_keyword(themes, stored, tmp_path):
    shutil.copytree(stored / "models/SD-themes9", tmp_path / "alone")
    for model in (themes, wordaxes.load(tmp_path / "alone")):
        words = model.keywords("Zebras, zebras and zebras! We've c2 and the c3.").words
        assert words.loc[0, ["word", "count", "in_model"]].tolist() == ["zebras", 3, False]
        assert "ve" not in set(words.word)


def test_keyness_is_dunnings_log_likelihood():
    keyness = log_likelihood(np.array([8, 1, 0]), np.array([12, 99, 99]), 10, 990)
    overused = 2 * (8 * math.log(8 / 0.2) + 12 * math.log(12 / 19.8))
    assert keyness == pytest.approx([overused, 0, 2 * 99 * math.log(1 / 0.99)], abs=1e-9)


@pytest.mark.parametrize(("times", "message"), [(1, "no word"), (3_000_000, "limit")])
def test_a_text_that_will_not_do(sd, times, message):
    with pytest.raises(wordaxes.InputError, match=message):
        sd.keywords("The end." * times)
