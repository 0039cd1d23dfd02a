import numpy as np
import pytest
import spacy
from scipy.sparse import csr_array

from wordaxes import InputError
from wordaxes.vectors.backgrounds.join import join_background
from wordaxes.vectors.backgrounds.read import read_background
from wordaxes.vectors.backgrounds.source import choice_for, source_of, usual_for
from wordaxes.vectors.principal import on_components
from wordaxes.vectors.ranks import unit_rows

TOPICS, EACH = 12, 30
WORDS = [f"t{topic}w{rank}-n" for rank in range(EACH) for topic in range(TOPICS)]
TARGETS = {word: 3000 // (place // TOPICS + 1) ** 2 + 5 for place, word in enumerate(WORDS)}
ORIGIN = {"name": "made up"}


def space(seed, noise, dimensions):
    random = np.random.default_rng(seed)
    centres = np.tile(unit_rows(random.normal(size=(TOPICS, dimensions))), (EACH, 1))
    vectors = centres + noise * unit_rows(random.normal(size=centres.shape))
    return dict(
        zip(WORDS, unit_rows(vectors - vectors.mean(axis=0)).astype(np.float32), strict=True)
    )


def nearest_topic(vectors, word):
    cosines = np.array([vectors[other] @ vectors[word] * (other != word) for other in WORDS])
    return int(cosines.reshape(EACH, TOPICS).mean(axis=0).argmax())


def test_the_background_places_what_the_corpus_cannot():
    own, general = space(1, 4, 20), space(2, 0.5, 40)
    joined = join_background(TARGETS, own, general, ORIGIN)
    right = [
        np.mean(
            [nearest_topic(vectors, word) == place % TOPICS for place, word in enumerate(WORDS)]
        )
        for vectors in (own, joined.centred)
    ]
    assert (right[0] < 0.6, right[1] > 0.9) == (True, True)
    assert len(joined.meanings) == len(WORDS)


def test_a_term_that_it_lacks_or_means_otherwise_keeps_its_place():
    own, general = space(1, 0.7, 20), space(2, 0.5, 40)
    general["t3w1-n"] = general["t7w2-n"]
    del general["t5w20-n"]
    joined = join_background(TARGETS, own, general, ORIGIN)
    assert [nearest_topic(joined.centred, word) for word in ("t3w1-n", "t5w20-n")] == [3, 5]
    reasons = {term.word: term.reason for term in joined.own_terms}
    assert reasons == {"t3w1-n": "used otherwise", "t5w20-n": "lacking"}


def test_one_of_another_language_is_told(caplog):
    own, general = space(1, 0.7, 20), space(2, 0.5, 40)
    joined = join_background(TARGETS, own, {word: general[word] for word in WORDS[:9]}, ORIGIN)
    assert "has only 9 of the corpus's 360 words" in caplog.text
    assert nearest_topic(joined.centred, "t11w9-n") == 11
    with pytest.raises(InputError, match=r"(?s)has 0 words.*background: false"):
        join_background(TARGETS, own, {}, ORIGIN)


@pytest.mark.parametrize("shape", [(50, 8), (9, 30)])
def test_components_are_those_of_the_plain_formula(shape):
    rows = np.random.default_rng(1).random(shape) * (np.arange(shape[0]) != 2)[:, None]
    centred = np.delete(unit_rows(rows), 2, axis=0)
    left, singular, _ = np.linalg.svd(centred - centred.mean(axis=0))
    plain = np.insert(unit_rows(left[:, :5] * singular[:5] ** 0.5), 2, 0, axis=0)
    for vectors in (on_components(own, 5, 0.25) for own in (rows, csr_array(rows))):
        assert vectors @ vectors.T == pytest.approx(plain @ plain.T, abs=1e-3)


def test_a_spacy_models_words_are_found_as_its_language_writes_them(tmp_path):
    pipeline = spacy.blank("de")
    for place, word in enumerate(["macht", "Macht", "gehen", "EU"]):
        pipeline.vocab.set_vector(word, np.eye(4, dtype=np.float32)[place])
    pipeline.to_disk(tmp_path)
    targets = dict.fromkeys(["macht-n", "macht-v", "gehen-v", "eu-n", "nichts-n"], 5)
    general, origin = read_background(targets, source_of(str(tmp_path), "de"))
    assert [vector.argmax() for vector in general.values()] == [1, 0, 2, 3]
    assert origin["name"].startswith("spaCy's de_")


def test_a_model_of_our_own_and_a_vector_file(stored, themes, tmp_path):
    themes.export(tmp_path / "vectors.txt")
    for place in (stored / "models/SD-themes9", tmp_path / "vectors.txt"):
        targets = dict.fromkeys(["c2-n", "c1-n", "e2-n", "unheard-n"], 5)
        same, other, third = read_background(targets, source_of(str(place), "en")).general.values()
        assert same @ other > same @ third


def test_what_a_setting_means(tmp_path):
    assert source_of("auto", "en") == ("fetched", "en_core_web_lg")
    assert source_of("de_core_news_md", "en") == ("fetched", "de_core_news_md")
    assert source_of("auto", "la") is None
    assert [usual_for(code).name[:2] for code in ("no", "zh-hans", "es")] == ["nb", "zh", "es"]
    with pytest.raises(InputError, match="is a folder that holds no model"):
        source_of(str(tmp_path), "en")


def test_it_is_chosen_where_it_helps():
    cases = [("en", 2 * 10**6), ("it", 10**5), ("en", 900), ("en", 10**10), ("la", 10**6)]
    helps, said = zip(*(choice_for(*case) for case in cases), strict=True)
    assert helps == (True, True, False, False, False)
    assert "licence: CC BY-NC-SA 3.0" in said[1]


def test_vectors_that_any_string_has_are_taken_only_for_known_words(tmp_path):
    pipeline = spacy.blank("fi")
    rows = np.random.default_rng(0).normal(size=(50, 4)).astype(np.float32)
    floret = {"mode": "floret", "minn": 2, "maxn": 3, "hash_count": 1}
    pipeline.vocab.vectors = spacy.vectors.Vectors(
        strings=pipeline.vocab.strings, data=rows, **floret
    )
    pipeline.vocab.strings.add("Zorbala")
    pipeline.to_disk(tmp_path)
    targets = dict.fromkeys(["talo-n", "zorbala-n", "xqzzyä-n"], 5)
    background = read_background(targets, source_of(str(tmp_path), "fi"))
    assert list(background.general) == ["talo-n", "zorbala-n"]
