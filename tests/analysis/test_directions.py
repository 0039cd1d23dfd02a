"""Scales, association tests, analogies, texts' vectors, and habits from gensim."""

from itertools import combinations
from statistics import mean, stdev

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import wordaxes
from wordaxes.analysis.questions import weat
from wordaxes.sklearn import AxesTransformer

X, Y, A, B = ["a2", "a3", "b5", "a4"], ["b2", "b3", "a5", "c4"], ["a6", "a7"], ["b6", "b7", "b8"]


def test_weat_is_the_published_formula(themes, monkeypatch):
    s = {
        w: mean(themes.similarity(w, a) for a in A) - mean(themes.similarity(w, b) for b in B)
        for w in X + Y
    }
    effect = (mean(map(s.get, X)) - mean(map(s.get, Y))) / stdev(s.values())
    p = mean(sum(map(s.get, each)) >= sum(map(s.get, X)) - 1e-12 for each in combinations(s, 4))
    found = themes.weat(X, Y, A, B)
    assert (found.effect, found.p, found.axes.contribution.sum()) == pytest.approx(
        (effect, p, effect)
    )
    assert list(found.words.association) == pytest.approx(list(s.values()))
    monkeypatch.setattr(weat, "MOST_SPLITS", 69)
    monkeypatch.setattr(weat, "DRAWS", 20_000)
    assert themes.weat(X, Y, A, B).p == pytest.approx(p, abs=0.01)


def test_a_scale(themes):
    found = themes.scale(A, B, top=None)
    assert (found.word[0][0], found.word.iloc[-1][0]) == ("a", "b")
    assert (found["axes"][0][0][0], found["axes"].iloc[-1][0][0]) == ("a", "b")
    unit = [themes[w] / np.linalg.norm(themes[w]) for w in A + B]
    direction = np.mean(unit[:2], axis=0) - np.mean(unit[2:], axis=0)
    assert themes.scale(A, B, "the").score[0] == pytest.approx(themes.similarity("the", direction))


def test_an_analogy_is_gensims(sd):
    found = sd.analogy("a2", "c2", "a3")
    words, scores = zip(*sd.to_gensim().most_similar(["c2-n", "a3-v"], ["a2-n"]), strict=True)
    assert (list(found.word), list(found.score)) == (list(words), pytest.approx(scores, abs=1e-5))


def test_habits_from_gensim(sd):
    keyed, words = sd.to_gensim(), ["c1-n", "c2-n"]
    assert ("C1s" in sd, "zebra" in sd, 3 in sd, len(sd)) == (True, False, False, len(keyed))
    assert list(sd) == sd.words
    assert sd[words] == pytest.approx(keyed[words])
    assert list(sd.neighbours(words).word) == [word for word, _ in keyed.most_similar(words)]
    assert sd.neighbours(sd["c1"]).word[0] == "c1-n"
    assert sd.explain(words, sd["d1"], None).contribution.sum() == pytest.approx(
        sd.similarity(words, "d1")
    )


def test_transform(themes, caplog):
    found = themes.transform(pd.Series(["E2, e2 and F3!", "zebra"], index=["x", "y"]))
    e, f = (themes[w] / np.linalg.norm(themes[w]) for w in ("e2", "f3"))
    assert list(found.loc["x"]) == pytest.approx(np.average([e, f], 0, [1 + np.log(2), 1]))
    assert list(found) == list(themes.axes.label)
    assert not found.loc["y"].any()
    assert "1 of 2 texts have no word" in caplog.text


def test_a_classifiers_coefficients_have_labels(themes, stored):
    texts, topics = [f"{t}{n} {t}{n + 1} c{n}" for t in "ef" for n in range(9)], [0] * 9 + [1] * 9
    for given in (themes, stored / "models/SD-themes9"):
        pipeline = make_pipeline(AxesTransformer(given), LogisticRegression())
        assert cross_val_score(pipeline, texts, topics, cv=3).mean() > 0.9
        names = pipeline.fit(texts, topics)[:-1].get_feature_names_out()
        assert names[pipeline[-1].coef_.argmax()].startswith("f")


@pytest.mark.parametrize(
    ("query", "arguments", "message"),
    [
        ("scale", [A, A], "two ends are the same"),
        ("scale", [A, []], "list of words is empty"),
        ("weat", [X, X, A, B], "X and Y both have"),
        ("neighbours", [[1.0, 2.0]], "has 2 numbers, but the model has 9 axes"),
        ("similarity", ["a2", None], "not a NoneType"),
        ("transform", [["a2", float("nan")]], "Text 1 is of the type float"),
        ("transform", [pd.DataFrame({"text": ["a2"]})], "a whole table"),
    ],
)
def test_refusals(themes, query, arguments, message):
    with pytest.raises(wordaxes.InputError, match=message):
        getattr(themes, query)(*arguments)
