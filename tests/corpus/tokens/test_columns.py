"""Parsed files whose columns are other than ukWaC's and CoNLL-U's."""

import pytest

from wordaxes.corpus.text.recognise import kind_of
from wordaxes.corpus.tokens.opening import open_text
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.errors import InputError

import runs
from corpora import INPUTS

TOKENS = [
    {"word": "Dosen", "lemma": "Dose|Dosis", "tag": "NN", "index": "1", "head": "2"},
    {"word": "kosten", "lemma": "kosten", "tag": "VVFIN", "index": "2", "head": "0"},
    {"word": "R&amp;D", "lemma": "R&amp;D", "tag": "NN", "index": "3", "head": "2"},
    {"word": "&lt;", "lemma": "&lt;", "tag": "SYM", "index": "4", "head": "2"},
    {"word": "viel|mehr", "lemma": "viel|mehr", "tag": "ADV", "index": "5", "head": "2"},
]


def heads_are_seen(path, named):
    with open_text(str(path), "utf-8") as file:
        return kind_of(file, "auto", ["text"], named).has_heads


def read(folder, order, above="", named=()):
    rows = ("\t".join(token.get(name, "-") for name in order.split()) for token in TOKENS)
    (file := folder / "corpus").write_text(above + "\n".join(rows) + "\n")
    read_batch([str(file)], str(folder / "shards"), "auto", "utf-8", "stop", 100, named)
    tokens = runs.tokens(str(folder / "shards"))
    assert heads_are_seen(file, named) == any(tokens["head"])
    return tokens


@pytest.mark.parametrize("name", ["lempos.vert", "word-lemma-tag.vrt", "eleven-columns.vert"])
def test_other_tools_exports(tmp_path, name):
    targets, _ = runs.vocabulary(runs.read(tmp_path, INPUTS / "exports" / name))
    once = ["old-j", "lean-v", "badly-r", "mason-n", "mend-v"]
    assert targets == {"house-n": 2} | dict.fromkeys(once, 1)


@pytest.mark.parametrize(
    ("order", "above", "named", "has_heads"),
    [
        ("word tag lemma", "", "", False),
        ("word tag lemma index head _", "", "", True),
        ("word word _ tag lemma", "", "", False),
        ("index lemma word tag head", "", "index lemma word tag head", True),
        ("tag word lemma", "<!-- #vrt positional-attributes: pos word lemma -->\n", "a b", False),
    ],
)
def test_columns_are_seen_named_or_declared(tmp_path, order, above, named, has_heads):
    tokens = read(tmp_path, order, above, named.split())
    assert tokens["form"] == ["Dosen", "kosten", "R&D", "<", "viel|mehr"]
    assert tokens["lemma"] == ["Dose", "kosten", "R&D", "<", "viel|mehr"]
    assert tokens["tag"] == [token["tag"] for token in TOKENS]
    assert tokens["head"] == ([2, 0, 2, 2, 2] if has_heads else [None] * 5)


def test_conllu_plus_declares_its_own(tmp_path):
    above = "# global.columns = ID FORM UPOS HEAD LEMMA PARSEME:MWE\n"
    tokens = read(tmp_path, "index word tag head lemma _", above)
    assert [tokens[name][1] for name in ("lemma", "tag", "head")] == ["kosten", "VVFIN", 0]


@pytest.mark.parametrize(
    ("order", "named", "cause"),
    [
        ("word lemma lemma", "", "has words in column 2, where tags should be"),
        ("word lemma tag", "word tag lemma", "has words in column 2"),
        ("word lemma _ _", "", "none holds known tags"),
        ("word lemma tag", "word tag", "has 3 columns, but corpus.columns names 2"),
        ("word lemma tag", "lemma _ tag", "no column called word"),
    ],
)
def test_unclear_columns_stop_the_run(tmp_path, order, named, cause):
    with pytest.raises(InputError, match=rf"(?s)line 1: .*{cause}.*corpus.columns"):
        read(tmp_path, order, named=named.split())


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("{word}\t{lemma}\t{tag}\t{index}\t{head}\t", ""),
        ("{word}\t{lemma}\t{tag}\t{index}\t{head}\tdep\t\t\t\t", ""),
        ("{word}\ta b\t{tag}\t{index}\t{head}", "word _ tag index head"),
    ],
)
def test_the_survey_sees_the_heads_that_are_read(tmp_path, row, named):
    rows = "".join(row.format(**token) + "\n" for token in TOKENS)
    (file := tmp_path / "corpus").write_text(f"<s>\n{rows}</s>\n")
    read_batch([str(file)], str(tmp_path / "shards"), "auto", "utf-8", "stop", 100, named.split())
    assert runs.tokens(str(tmp_path / "shards"))["head"] == [2, 0, 2, 2, 2]
    assert heads_are_seen(file, named.split())


def test_without_words_the_lemma_and_the_tag_are_not_guessed(tmp_path):
    rows = ("\t{tag}\t{lemma}\t{index}\t{head}\tdep\n".format(**token) for token in TOKENS)
    (file := tmp_path / "corpus").write_text("".join(rows))
    with pytest.raises(InputError, match="has nothing in column 1, where words should be"):
        read_batch([str(file)], str(tmp_path / "shards"), "auto", "utf-8", "stop", 100)


def test_a_table_of_three_columns_is_not_taken_for_tokens(tmp_path):
    (tmp_path / "table").write_text("".join(f"town{n}\t{n}\tnorth\n" for n in range(9)))
    with pytest.raises(InputError, match="none holds lemmas or known tags"):
        runs.read(tmp_path, tmp_path / "table")
