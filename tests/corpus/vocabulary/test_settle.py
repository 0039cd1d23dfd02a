"""Mended lemmas, the user's own corrections, and terms that are found."""

import random

import pytest
from searched import indexed, total, write_conllu

from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.vocabulary.corrections import EarlierWords
from wordaxes.corpus.vocabulary.mending import RULES_VERSION
from wordaxes.corpus.vocabulary.settle import settle_words

import runs

# On each subject: nouns with the lemmas that a parser gave them.
SUBJECTS = [
    "tax/tax taxes/taxis box/box boxes/box index/index indexes/index",
    "leaf/leaf leaves/leave calf/calf calves/calf half/half halves/half",
    "leave/leave wave/wave waves/wave cave/cave caves/cave",
    "axis/axis axes/axis basis/basis crisis/crisis crises/crisis",
    "axe/axe fix/fix fixes/fix specie/specie species/species species/species",
    "pie/pie pies/pie tie/tie ties/tie",
    "Roman/Roman Romans/Romans plan/plan plans/plan fan/fan fans/fan",
    "William/William dam/dam dams/dam ram/ram rams/ram",
]


def document(number):
    draw, nouns = random.Random(number), SUBJECTS[number % len(SUBJECTS)].split()
    filler = " ".join(f"w{draw.randrange(300)}/w{draw.randrange(300)}/NOUN x" for _ in range(40))
    sentences = [filler]
    for noun in draw.choices(nouns, k=12):
        is_plural = noun.partition("/")[0].endswith("s") and "is/" not in noun
        sentences.append(f"the {noun}/NOUN {'are' if is_plural else 'is'} .")
    sentences += [f"Ms {name}/{name}/PROPN said ." for name in ("Williams", "Clark")]
    sentences.append("in Hong/Hong/PROPN Kong/Kong/PROPN")
    if nouns[0] == "tax/tax":
        sentences.append("the fuel/fuel/NOUN taxes/taxis/NOUN are")
    return [*sentences, filler, filler]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    documents = {str(number): document(number) for number in range(160)}
    return write_conllu(tmp_path_factory.mktemp("settled") / "corpus.conllu", documents)


def settled(folder, file, unmended=(), lemmas=(), pruned=None, language="en", earlier=None):
    shards = list_shards(runs.read(folder, file))
    return settle_words(shards, runs.TAGS, unmended, dict(lemmas), pruned, language, earlier)


def test_mended_lemmas_are_counted(tmp_path, file):
    result = settled(tmp_path, file)
    mends = {mend.form: mend.now for mend in result.mends}
    assert mends.items() >= {"taxes": "tax-n", "leaves": "leaf-n", "Romans": "roman-n"}.items()
    corpus = indexed(tmp_path, file, corrections=result.corrections)
    assert "taxis-n" not in corpus.words
    forms = total(corpus, '[word="tax(es)?"]')
    assert [total(corpus, query) for query in ("tax", "tax-n", '[lemma="tax"]')] == [forms] * 3


@pytest.mark.parametrize(
    ("language", "tokens", "expected"),
    [
        ("en", "taxes/taxis/NOUN masses/masse/NOUN wives/wife/NOUN", "tax mass wife"),
        ("en", "Taxes/Taxes/PROPN Senators/Senators/PROPN SKIES/skies/NOUN", "tax senator sky"),
        (
            "en",
            "species/specie/NOUN specimen/speciman/NOUN news/news/NOUN",
            "species specimen news",
        ),
        ("en", "Adams/Adams/PROPN Wales/Wales/PROPN AIDS/AIDS/PROPN", "adams wales aids"),
        ("en", "Mr./Mr./PROPN Brooks/Brooks/PROPN brook/brook/NOUN", "mr. brooks brook"),
        ("en", "Zorbs/Zorbs/PROPN Zorb/Zorb/PROPN Women/Women/PROPN", "zorb zorb woman"),
        ("de", "Lehrer/Lehrer/NOUN Lehre/Lehre/NOUN Lehrern/Lehrer/NOUN", "lehrer lehre lehrer"),
        ("de", "gingst/gingsen/VERB", "gehen"),
        ("de", "lieben/lieben/VERB meinen/meinen/VERB eilen/eilen/VERB", "lieben meinen eilen"),
        ("es", "honrado/honrado/ADJ caballeros/caballeros/NOUN", "honrado caballero"),
        ("fr", "grise/gris/ADJ gris/gris/ADJ", "gris gris"),
        ("es", "levantarse/levantar_él/VERB", "levantar"),
        ("pl", "młynarzami/młynarzami/NOUN", "młynarz"),
        ("tr", "taxes/taxis/NOUN", "taxis"),
    ],
)
def test_a_lemma_is_mended_by_its_languages_dictionary(tmp_path, language, tokens, expected):
    file = write_conllu(tmp_path / "a.conllu", {"a": [tokens]})
    mended = settled(tmp_path, file, language=language).corrections
    readings = (token.split("/") for token in tokens.split())
    entries = [
        mended.entry_of(form, f"{lemma.lower()}-{tag[0].lower().replace('p', 'n')}")
        for form, lemma, tag in readings
    ]
    assert " ".join(entry[:-2] for entry in entries) == expected


def test_kept_themes_hold_on_to_mends_of_the_same_rules_and_to_their_labels(tmp_path, file):
    def mends(**changes):
        earlier = EarlierWords([], ["taxes", "leaves"], {"pies": {"pie-n": "py-n"}}, [], **changes)
        return {mend.form for mend in settled(tmp_path, file, earlier=earlier).mends}

    forms = {"taxes", "leaves", "pies", "Romans"}
    assert mends(rules=RULES_VERSION) & forms == {"pies", "Romans"}
    assert mends(in_labels=["leave-n"]) & forms == {"taxes", "Romans"}


@pytest.mark.parametrize("unmended", [None, ["shards"]])
def test_the_lemmas_of_a_users_files_stay(tmp_path, file, unmended):
    result = settled(tmp_path, file, unmended)
    assert "taxis-n" in indexed(tmp_path, file, corrections=result.corrections).words


def test_the_user_has_the_last_word(tmp_path, file, caplog):
    lemmas = {"Taxes-n": "taxis", "leaf": "frond", "waves-n": "wave-v", "boxes": "crate"}
    result = settled(tmp_path, file, lemmas=lemmas)
    assert "taxes" not in [mend.form for mend in result.mends]
    assert "vocabulary.lemmas has boxes, which no token" in caplog.text
    corpus = indexed(tmp_path, file, corrections=result.corrections)
    forms = {
        e: set(corpus.concordance(e).attrs["by_form"]) for e in ("taxis-n", "frond-n", "wave-v")
    }
    assert forms == {"taxis-n": {"taxes"}, "frond-n": {"leaf", "leaves"}, "wave-v": {"waves"}}


def test_a_plural_in_lower_case_is_not_taken_for_a_name(tmp_path):
    tokens = "state/state/NOUN " * 5 + "states/state/NOUN " + "States/States/PROPN " * 3
    corpus = indexed(tmp_path, write_conllu(tmp_path / "a.conllu", {"a": [tokens]}))
    lexicon = Subject(None, tmp_path / "results").lexicon
    entries = [
        corpus.words[find_word(lexicon, typed)] for typed in ("states", "States", "states-n")
    ]
    assert entries == ["state-n", "states-n", "states-n"]


def test_terms_are_found_and_can_be_pruned(tmp_path, file):
    result = settled(tmp_path, file, pruned=[])
    assert [term[:3] for term in result.terms] == [("hong kong", 160, 160), ("fuel tax", 20, 20)]
    corpus = indexed(tmp_path, file, corrections=result.corrections)
    assert corpus.concordance("fuel tax").attrs["by_entry"] == {"fuel_tax-n": 20}
    assert total(corpus, "kong") == 160
    assert settled(tmp_path, file, pruned=["Hong Kong"]).corrections.terms == ["fuel tax"]
