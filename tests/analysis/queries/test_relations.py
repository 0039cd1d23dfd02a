"""One event gives one sketch, in the scheme of any parser."""

import pytest
from searched import corpus_of

import wordaxes
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.subject import Subject

# The wall is built by the mason. Each token is form/lemma/tag/head/relation.
PASSIVES = {
    "universal": "wall//NOUN/3/nsubj:pass is//AUX/3/aux:pass built/build/VERB by//ADP/5/case "
    "mason//NOUN/3/obl:agent",
    "english": "wall//NOUN/3/nsubjpass is/be/AUX/3/auxpass built/build/VERB by//ADP/3/agent "
    "mason//NOUN/4/pobj",
    "ukwac": "wall//NN/2/SBJ is/be/VBZ built/build/VVN/2/VC by//IN/3/LGS mason//NN/4/PMOD",
    "german": "wall//NOUN/2/sb ist/sein/AUX von//ADP/5/sbp mason//NOUN/3/nk built/build/VERB/6/oc "
    "worden/werden/AUX/2/oc",
    "spanish": "wall//NOUN/3/nsubj fue/ser/AUX/3/aux built/build/VERB por//ADP/5/case "
    "mason//NOUN/3/obj",
    "japanese": "wall//NOUN/4/nsubj mason//NOUN/4/obl に//ADP/2/case build//VERB れ/れる/AUX/4/aux",
    "german future": "mason//NOUN/2/sb wird/werden/AUX wall//NOUN/4/oa build//VERB/2/oc",
    "german perfect": "mason//NOUN/2/sb hat/haben/AUX wall//NOUN/4/oa built/build/VERB/2/oc",
}
LISTS = {
    "universal": "oats//NOUN rye//NOUN/1/conj and//CCONJ/4/cc wheat//NOUN/1/conj",
    "english": "oats//NOUN rye//NOUN/1/conj and//CCONJ/2/cc wheat//NOUN/2/conj",
    "german": "oats//NOUN rye//NOUN/1/cj und//CCONJ/2/cd wheat//NOUN/3/cj",
}
COPULAS = {
    "universal": "wall//NOUN/3/nsubj is/be/AUX/3/cop high//ADJ",
    "english": "wall//NOUN/2/nsubj is/be/AUX high//ADJ/2/acomp",
    "german": "wall//NOUN/2/sb ist/sein/AUX high//ADJ/2/pd",
}


def sketched(folder, sentence, word):
    tokens = (t.replace("//", f"/{t.partition('/')[0]}/") for t in sentence.split())
    corpus = corpus_of(folder, {"a": [" ".join(tokens)]})
    return set(corpus.sketch(word)[["relation", "word"]].itertuples(False, None))


def lines_of(folder, word, near, relation):
    question = Concordance(word=word, near=near, relation=relation)
    return question.table(question.answer(Subject(None, folder / "results")))


@pytest.mark.parametrize("scheme", PASSIVES)
def test_who_does_what(tmp_path, scheme):
    pairs = sketched(tmp_path, PASSIVES[scheme], "build")
    assert pairs == {("subject", "mason-n"), ("object", "wall-n")}
    assert len(lines_of(tmp_path, "mason", "build", "subject of")) == 1


@pytest.mark.parametrize("scheme", LISTS)
def test_all_words_of_a_list_are_partners(tmp_path, scheme):
    pairs = sketched(tmp_path, LISTS[scheme], "wheat")
    assert pairs == {("and/or", "oats-n"), ("and/or", "rye-n")}


@pytest.mark.parametrize("scheme", COPULAS)
def test_a_copula_is_passed_over(tmp_path, scheme):
    assert sketched(tmp_path, COPULAS[scheme], "wall") == {("subject of", "high-j")}


def test_a_relation_that_the_parser_lacks_is_not_offered(tmp_path):
    sketched(tmp_path, COPULAS["english"], "wall")
    with pytest.raises(
        wordaxes.InputError, match=r"no such relation.\nIt has subject, subject of\."
    ):
        lines_of(tmp_path, "wall", "high", "and/or")
