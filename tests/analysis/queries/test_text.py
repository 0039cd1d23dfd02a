"""Text as it is typed, against a regular expression on the text itself."""

import random
import re

import pytest
from searched import corpus_of, indexed, nodes, total

import wordaxes
from wordaxes.analysis.queries import shards

from corpora import shared

DOCUMENTS = {
    "a": [
        "We/we/PRON can+ not tax/tax/VERB us/we/PRON+ , and we/we/PRON ca+ n’t/not/ADV+ .",
        "Taxes/tax/NOUN of $+ 1.5 billion/billion/NOUN are/be/VERB tax/tax/NOUN+ -+ free+ .",
        "The US/us/PROPN will/will/AUX have/have/VERB a will/will/NOUN+ ; we+ 'll/will/VERB see+ .",
        "“+ Why+ ?+ ” [+ Laughter+ ] ha ha ha ha ha",
    ],
    "b": [
        "ha woman/woman/NOUN and women/woman/NOUN can not be/be/VERB 1.1 a*b a|b",
        "我们+ 爱+ 北京+ 。",
    ],
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return corpus_of(tmp_path_factory.mktemp("text"), DOCUMENTS, phrases=["a will"])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("we cannot", ["We cannot"]),
        ("can not", ["can not"]),
        ("CAN'T", ["can’t"]),
        ("can", ["can’t", "can"]),
        ("$1.5  billion", ["$1.5 billion"]),
        ("$ 1.5", []),
        ("1", ["1.5", "1.1", "1.1"]),
        ("tax", ["tax", "Taxes", "tax"]),
        ("taxes", ["Taxes"]),
        ("tax-n", ["Taxes", "tax"]),
        ("taxes-n", ["Taxes", "tax"]),
        ("tax-free", ["tax-free"]),
        ("tax free", []),
        ("will", ["will", "will"]),
        ("a will", ["a will"]),
        ("be", ["are", "be"]),
        ("we", ["We", "we", "we"]),
        ("us", ["us", "US"]),
        ("case:US|We", ["We", "US"]),
        ("free. The", ["free. The"]),
        ('"why?"', ["“Why?”"]),
        ("[laughter]", ["[Laughter]"]),
        ("ha ha", ["ha ha", "ha ha"]),
        ("ha woman", ["ha woman"]),
        ("wom?n", ["woman", "women"]),
        ("*ion|tax *", ["tax us", "billion"]),
        ("we | we cannot|tax-v", ["We cannot", "tax", "we", "we"]),
        (r"a\*b|a\|b", ["a*b", "a|b"]),
        ("们爱北", ["我们爱北京"]),
    ],
)
def test_what_a_reader_finds(corpus, query, expected):
    assert nodes(corpus, query) == expected


def test_the_hits_divide_among_entries_and_forms(corpus):
    facts = corpus.concordance("tax|will").attrs
    assert facts["by_entry"] == {"tax-n": 2, "none": 2, "tax-v": 1}
    assert facts["by_form"] == {"tax": 2, "will": 2, "Taxes": 1}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("tax.*", "character 4 .* regular expression"),
        (r"\btax", "character 1 .* regular expression"),
        ("tax (cut|break)", "character 5 .* can't group"),
        ("tax||will", "character 5 .* a word is missing"),
        ("tax|", "its end: a word is missing"),
        ('"tax us" "us"', "no document has these quotation marks"),
        ("tax AND will", "character 5 .* operator"),
        ("tax NEAR/5 will", "operator"),
        ("tax_NN", "no syntax that is supported"),
        ("{tax}", "no syntax that is supported"),
        ("lemma:tax", "no syntax that is supported"),
        ("theme:tax", "themes are a model's"),
        ("taxx", "Did you mean tax-n"),
        ("  ", "is no word"),
        ("a " * 6000, "over 10,000 characters"),
    ],
)
def test_what_would_give_a_false_count_is_refused(corpus, query, message):
    with pytest.raises(wordaxes.InputError, match=message):
        corpus.concordance(query)


def test_a_file_that_marks_no_spaces(tmp_path):
    tokens = "We can not pay -LRB- $ 1.5 -RRB- , and do n't know tax - free"
    lines = [f"{token}\tNN\t{token}" for token in tokens.split()]
    (tmp_path / "a.vert").write_text("\n".join(["<s>", *lines, "</s>"]))
    corpus = indexed(tmp_path, tmp_path / "a.vert")
    queries = ["we cannot pay", "we can not", "pay ($1.5),", "don't know", "tax-free"]
    assert [total(corpus, query) for query in queries] == [1] * 5


def test_turkish_capitals(tmp_path):
    corpus = corpus_of(tmp_path, {"a": ["IŞIK ışık/ışık/NOUN İzmir"]}, language="tr")
    assert (total(corpus, "Işık"), total(corpus, "izmir")) == (2, 1)


def test_shards_that_are_not_held_give_the_same(themes, monkeypatch):
    held = themes.concordance("the c1*", top=None)
    monkeypatch.setattr(shards, "_HELD", {})
    monkeypatch.setattr(shards, "TOKENS_HELD", 0)
    assert themes.concordance("the c1*", top=None).equals(held)


def test_real_text_against_a_regular_expression(tmp_path):
    file = shared("corpora/en_ewt-ud-dev.conllu")
    documents = file.read_text(encoding="utf-8").split("# newdoc")[1:]
    texts = []
    for document in documents:
        sentences = re.findall(r"(?s)# text = ([^\n]*).*?(SpaceAfter=No[^\t\n]*)?\n\n", document)
        whole = "".join(text if is_joined else f"{text} " for text, is_joined in sentences)
        texts.append(" ".join(whole.split()))
    plain = "\n".join(texts).translate(str.maketrans("‘’“”", "''\"\""))
    corpus, draw, wrong = indexed(tmp_path, file), random.Random(1), []
    for _ in range(200):
        words = draw.choice(plain.split("\n")).split()
        start = draw.randrange(len(words) - 1)
        text = " ".join(words[start : start + draw.randint(2, 5)])
        edges = (
            r"(?<!\w)" if re.match(r"\w", text) else "",
            r"(?!\w)" if re.match(r"\w", text[-1]) else "",
        )
        expected = len(re.findall(re.escape(text).join(edges), plain, re.IGNORECASE))
        if total(corpus, re.sub(r"[*?|\\]", r"\\\g<0>", text)) != expected:
            wrong.append(text)
    assert wrong == []
