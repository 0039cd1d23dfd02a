"""The real Stanza, on a pipeline trained for a made-up language."""

import shutil
import socket
from types import SimpleNamespace

import pytest

from wordaxes.corpus.metadata.describe import describe
from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.parsing.identity import parser_identity
from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.parsing.parse import parse_chunk
from wordaxes.corpus.parsing.parses import read_parse, write_parse
from wordaxes.corpus.text.store import read_stored
from wordaxes.corpus.tokens.shards import read_manifest
from wordaxes.errors import InputError

import planning
import runs
from planning import plan, save
from tiny_stanza import LANGUAGE, sentences, text_of

with_stanza = pytest.importorskip("wordaxes.corpus.parsing.with_stanza")


@pytest.fixture
def parser(stanza_folder, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    return with_stanza.StanzaParser(str(stanza_folder), LANGUAGE)


def test_unseen_sentences_get_their_words_lemmas_tags_and_trees(parser):
    expected = [sentences(count, seed=count) for count in (3, 1, 8)]
    paragraphs = [" ".join(map(text_of, each)) for each in expected]
    assert " nel " in paragraphs[2]
    assert parser.parse(paragraphs) == expected


def test_an_overlong_sentence_is_cut_and_loses_no_word(parser):
    text = "La gata vedarat " + "canes belik " * 500 + "solos."
    (parts,) = parser.parse([text])
    assert 130 < max(map(len, parts)) <= 150
    assert "".join(form for part in parts for form, *_ in part) == text.replace(" ", "")
    assert all(0 <= head <= len(part) for part in parts for *_, head, _ in part)


def test_odd_paragraphs_keep_their_places(parser):
    paragraphs = ["\u200b", "=", "x" * 3000, "😀 <b> \ufffd", "La gata vedarat canes."]
    parsed = parser.parse(paragraphs)
    assert len(parsed) == len(paragraphs)
    assert [lemma for _, lemma, *_ in parsed[-1][0]] == ["la", "gata", "vedar", "cane", "."]


def test_shards_keep_documents_whole_across_chunks_and_batches(stanza_folder, here):
    long = sentences(4000, seed=1)
    save("c/long.txt", "\n\n".join(map(text_of, long)))
    save("c/rows.csv", "id,text,year\nx,La gata vedarat canes.,1999\ny,La gata vedarat canes.,\n")
    settings = {"language": LANGUAGE, "model": str(stanza_folder), "shard_characters": 1}
    found = plan("c", shard_tokens=1, **{f"parser__{k}": v for k, v in settings.items()})
    for chunk in found.unparsed():
        parse = parse_chunk(planning.text_of(chunk), "stanza", LANGUAGE, str(stanza_folder))
        write_parse(f"{found.parses}/{chunk}.parquet", parse)
    assert found.unparsed() == []

    def label(name, labels):
        parses = (read_parse(f"{found.parses}/{found.chunks[each]}.parquet") for each in labels)
        label_parses(parses, (read_stored(planning.TEXT / each) for each in labels), name, 10_000)
        return sum(source["documents"] for source in read_manifest(name)["sources"])

    assert len(found.batches) > 3
    assert sum(label(name, batch.files) for name, batch in found.batches.items()) == 3
    assert label("all", list(found.chunks)) == 3
    for folders in (["all"], list(found.batches)):
        documents = describe(list_documents(folders)).to_pydict()
        assert (documents["id"], documents["date"]) == (
            ["c/long.txt", "x", "y"],
            [None, "1999", None],
        )
        assert documents["tokens"] == [sum(map(len, long)), 5, 5]
    tokens = runs.tokens("all")
    assert tokens["form"][:-10] == [form for sentence in long for form, *_ in sentence]
    assert tokens["document_id"][-11:] == ["c/long.txt"] + ["x"] * 5 + ["y"] * 5
    assert tokens["metadata"][-6:-4] == ['{"year": "1999"}', "{}"]
    assert (tokens["document"][-1], tokens["sentence"][-1]) == (2, 4001)


def test_another_language_or_tool_in_the_folder_reparses_nothing(stanza_folder, here):
    model = str(shutil.copytree(stanza_folder, "m"))
    parser = SimpleNamespace(name="stanza", language="italian", model=model)
    before = parser_identity(parser)
    save("m/de/pos/gsd.pt", "weights")
    save(f"m/{LANGUAGE}/ner/fbk.pt", "weights")
    assert parser_identity(parser) == before
    save(f"m/{LANGUAGE}/pos/tiny.pt", "retrained")
    assert parser_identity(parser) != before
    with pytest.raises(InputError, match=r"(?s)can't load .*stanza\.download"):
        with_stanza.StanzaParser("m", LANGUAGE)
