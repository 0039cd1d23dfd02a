import re

import pytest
import yaml

from wordaxes.corpus.vocabulary.words import WordIndex, class_of, lemma_of
from wordaxes.errors import InputError
from wordaxes.workflow.settings.config import Settings

import runs
from corpora import ROOT


def choose(folder, tokens, **settings):
    """`tokens` are `lemma/TAG`, with spaces between."""
    lines = ("{0}\t{1}\t{0}\n".format(*token.split("/")) for token in tokens.split())
    (folder / "corpus").write_text("".join(lines), encoding="utf-8")
    lists = runs.vocabulary(runs.read(folder, folder / "corpus"), **settings)
    return [list(each.items()) for each in lists]


@pytest.mark.parametrize(
    ("lemma", "spelled"),
    [
        ("New  York", "new_york"),
        ("Cafe\u0301", "café"),
        ("5-FU", "5-fu"),
        ("1999", None),
        ("@card@", None),
        ("@ord@", None),
        ("--", None),
    ],
)
def test_lemmas(lemma, spelled):
    assert lemma_of(lemma) == spelled


def test_tags():
    tags = "NNS NPS PROPN VBZ VHD VVG VERB JJR ADJ RBS ADV AUX ADP WRB NUM"
    found = [class_of(tag, runs.TAGS) for tag in tags.split()]
    assert found == ["noun"] * 3 + ["verb"] * 4 + ["adjective"] * 2 + ["adverb"] * 2 + [None] * 4
    assert class_of("ADJD", {"AD*": "adverb", "ADJ*": "adjective"}) == "adjective"


def test_order_is_by_frequency_and_then_code_point(tmp_path):
    targets, contexts = choose(tmp_path, "é/NN z/NN a/VV a-b/NN a/NN Y/NN y/NP", contexts=2)
    assert targets == [("y-n", 2), ("a-b-n", 1), ("a-n", 1), ("a-v", 1), ("z-n", 1), ("é-n", 1)]
    assert contexts == targets[:2]


def test_excluded_words_use_no_quota(tmp_path):
    tokens = "be/VB be/VB be/NN go/VV run/VV run/NN run/NN x/JJ y/RB"
    quotas = {"noun": 1, "verb": 2, "adjective": 0, "adverb": 1}
    targets, _ = choose(tmp_path, tokens, targets=quotas, exclude=["Be-V", "run"])
    assert targets == [("be-n", 1), ("go-v", 1), ("y-r", 1)]


def test_min_count(tmp_path):
    assert choose(tmp_path, "a/NN a/NN b/NN", min_count=2)[0] == [("a-n", 2)]
    with pytest.raises(InputError, match=r"lower vocabulary\.min_count"):
        choose(tmp_path, "a/NN a/NN b/NN", min_count=3)


def test_another_tag_set(tmp_path):
    with pytest.raises(InputError, match=r"corpus\.tags"):
        choose(tmp_path, "kuća/Ncfsn")
    assert choose(tmp_path, "kuća/Ncfsn", tags={"N*": "noun"})[0] == [("kuća-n", 1)]


def test_an_untagged_word_is_the_most_frequent_with_its_lemma():
    index = WordIndex(["run-v", "run-n", "new_york-n", "vitamin-n-n"])
    words = ["Run", "run-n", "New York", "vitamin-n", "run-j"]
    assert [index.find(word) for word in words] == [0, 1, 2, 3, None]


def test_german_treetagger_tags_as_the_docs_give_them(tmp_path):
    page = (ROOT / "docs/corpora.md").read_text()
    example = yaml.safe_load(re.search(r"```yaml\n(corpus:\n  tags:.*?)```", page, re.DOTALL)[1])
    tags = Settings(example, []).config["corpus"]["tags"]
    tokens = "Anna/NE hat/VAFIN oft/ADV alt/ADJA Haus/NN sehen/VVPP ./$. es/PPER schnell/ADJD"
    words = [word for word, _ in choose(tmp_path, tokens, tags=tags)[0]]
    assert words == ["alt-j", "anna-n", "haus-n", "oft-r", "schnell-j", "sehen-v"]
    assert runs.tokens(str(tmp_path / "shards"))["sentence"] == [0] * 7 + [1] * 2
