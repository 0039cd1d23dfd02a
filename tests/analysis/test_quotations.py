import pytest

from wordaxes.analysis.reading.quotations import quoted, read_sentences, spaced
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.tokens.written import align

import runs
from corpora import shared


def sentences_of(folder, file):
    (shard,) = list_shards(shards := runs.read(folder, file))
    numbers = runs.tokens(shards)["sentence"]
    starts = [at for at, n in enumerate(numbers) if not at or n != numbers[at - 1]]
    spans = list(zip(starts, [*starts[1:], len(numbers)], strict=True))
    return [quoted(each["written"], []) for each in read_sentences(shard, spans)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't , really--no.", "I do n't , really -- no ."),
        ("Le prix du lendemain, au vin.", "Le prix de le lendemain , à le vin ."),
        ("Zum Haus im Wald.", "Zu dem Haus in dem Wald ."),
        ("猫が好き。", "猫 が 好き 。"),
    ],
)
def test_tokens_are_aligned_with_their_text(text, tokens):
    forms = tokens.split()
    found = align(f"{text}\n{text}", [forms, forms])
    pieces = [
        form + " " if each is None else each for form, each in zip(forms * 2, found, strict=True)
    ]
    assert ["".join(pieces[: len(forms)]), "".join(pieces[len(forms) :])] == [text + " "] * 2


def test_tokens_that_are_not_the_texts_are_not_known():
    assert align("One two three.", [["One"]]) == [None]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ('He said , " I do n\'t know " ( twice ) .', 'He said, "I don\'t know" (twice).'),
        ("The boys ' well - known $ 5 is 3 % -- Ann 's", "The boys' well-known $5 is 3% -- Ann's"),
        ("`` We can not , '' -LRB- l' an -RRB-", "“We cannot,” (l'an)"),
    ],
)
def test_spaces_where_a_corpus_gives_none(tokens, text):
    assert quoted(spaced(tokens.split()), []) == text


def test_conllu_and_glue_say_where_the_spaces_were(tmp_path):
    rows = [
        "1-2 du SpaceAfter=No",
        "1 de _",
        "2 le _",
        "3 , _",
        "4 a SpaceAfter=No",
        "5 b _",
        "6 . _",
    ]
    lines = ("{0}\t{1}\t{1}\tX\t_\t_\t_\t_\t_\t{2}\n".format(*row.split()) for row in rows)
    (tmp_path / "a.conllu").write_text("".join(lines))
    assert sentences_of(tmp_path / "a", tmp_path / "a.conllu") == ["du, ab ."]
    (tmp_path / "b.vert").write_text("<s>\na\tNN\ta\n<g/>\nb\tNN\tb\n,\t,\t,\n</s>\n")
    assert sentences_of(tmp_path / "b", tmp_path / "b.vert") == ["ab ,"]


def test_a_treebanks_sentences_are_its_texts(tmp_path):
    file = shared("corpora/en_ewt-ud-dev.conllu")
    lines = file.read_text(encoding="utf-8").splitlines()
    texts = [" ".join(line[9:].split()) for line in lines if line.startswith("# text = ")]
    assert sentences_of(tmp_path, file) == texts
