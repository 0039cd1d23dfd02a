"""Mended lemmas, the user's own corrections, and terms that are found."""

import random

import pytest
from searched import indexed, total, write_conllu

from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.lookup import find_word
from wordaxes.corpus.tokens.shards import list_shards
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


def settled(folder, file, unmended=(), lemmas=(), pruned=None):
    return settle_words(
        list_shards(runs.read(folder, file)), runs.TAGS, unmended, dict(lemmas), pruned
    )


def test_the_corpus_shows_which_lemmas_are_wrong(tmp_path, file):
    result = settled(tmp_path, file)
    mends = {mend.form: mend.now for mend in result.mends}
    assert mends == {"taxes": "tax-n", "leaves": "leaf-n", "Romans": "roman-n"}
    corpus = indexed(tmp_path, file, corrections=result.corrections)
    assert "taxis-n" not in corpus.words
    forms = total(corpus, '[word="tax(es)?"]')
    assert [total(corpus, query) for query in ("tax", "tax-n", '[lemma="tax"]')] == [forms] * 3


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
