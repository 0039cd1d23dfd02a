"""An address leads to its occurrence whatever else changes, and is otherwise reported as lost."""

import random
import re

import pytest
from searched import corpus_of

from wordaxes import InputError

WORDS = "tax trade farm union law war peace bank debt land state navy".split()


def sentence(draw):
    return " ".join(f"{w}/{w}/NOUN" for w in draw.choices(WORDS, k=draw.randint(8, 14))) + "+ ."


def made_up(seed, documents=6):
    draw = random.Random(seed)
    return {f"d{seed}-{n}": [sentence(draw) for _ in range(12)] for n in range(documents)}


def lines_of(table):
    return table[["left", "node", "right", "document"]].to_numpy().tolist()


@pytest.mark.parametrize("seed", range(3))
def test_it_outlasts_other_documents_other_shards_and_edits_elsewhere(tmp_path, seed):
    documents, draw = made_up(seed), random.Random(seed)
    before = corpus_of(tmp_path / "before", documents).concordance("tax", top=None)
    gone, edited, *_ = documents
    changed = made_up(seed + 10, 2) | dict(reversed(documents.items()))
    del changed[gone]
    changed[edited] = [
        sentence(draw),
        *documents[edited][:6],
        sentence(draw),
        *documents[edited][6:],
    ]
    after = corpus_of(tmp_path / "after", changed, shard_tokens=100).locate(before.address)
    is_gone = before.document == gone
    assert (before.address.is_unique, is_gone.any()) == (True, True)
    assert set(after.lost[is_gone]) == {"its document is not in the corpus"}
    assert lines_of(after[~is_gone]) == lines_of(before[~is_gone])


def test_it_outlasts_another_parser_and_another_typography(tmp_path):
    first = ['We/we/PRON ca+ n\'t pay the well-known tax/tax/NOUN on "+ tea+ " now+ .']
    second = ["We can’t pay the well+ -+ known", "TAX/taxe/VERB on “+ tea+ ” now+ ."]
    (address,) = corpus_of(tmp_path / "a", {"a": first}).concordance("tax").address
    # Stored addresses rest on this digest, so it may never change.
    assert address == "a#tax-1f1bff6d72"
    assert corpus_of(tmp_path / "b", {"a": second}).locate(address).node.tolist() == ["TAX"]


def test_twins_are_told_apart_and_a_changed_sentence_is_lost_and_not_guessed(tmp_path):
    twin, other = (
        "the tax/tax/NOUN on tea is far too heavy for us+ .",
        "a tax on salt is another matter+ .",
    )
    corpus = corpus_of(tmp_path / "a", {"a": [twin] * 30 + [other]})
    lines = corpus.concordance("tax", top=None)
    assert set(corpus.locate(lines.address).lost) == {""}
    assert lines.address.is_unique
    changed = corpus_of(tmp_path / "b", {"a": [twin] * 29 + [other.replace("salt", "wine")]})
    lost = changed.locate(lines.address).lost
    assert lost.iloc[-1] == "its words are no longer in the document"
    assert lost.iloc[15] == "it can no longer be told from a passage with the same words"
    with pytest.raises(InputError, match="is no address"):
        corpus.locate("tax")


def test_a_sample_is_seeded_and_a_context_stays_within_its_document(tmp_path):
    corpus = corpus_of(tmp_path, documents := made_up(0), shard_tokens=300)
    whole = corpus.concordance("tax", top=None)
    few, more, other = (
        set(corpus.concordance("tax", sample=size, seed=seed).address)
        for size, seed in [(5, 1), (20, 1), (20, 2)]
    )
    assert (len(few), len(more), few < more, more != other) == (5, 20, True, True)
    assert more < set(whole.address)
    for line in corpus.concordance("tax", top=None, context=20).itertuples():
        text = re.sub(r"/\w+/NOUN|\+ ", "", " ".join(documents[line.document]))
        assert line.left + line.node + line.right in text
        assert max(len(line.left.split()), len(line.right.replace(".", "").split())) <= 20


def test_a_context_has_a_space_after_a_paragraph(tmp_path):
    corpus = corpus_of(tmp_path, {"a": ["It ends+ .+", "A tax/tax/NOUN follows+ ."]})
    assert corpus.concordance("tax", context=9).left[0] == "It ends. A "
