import json

import pytest

from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.tokens import lines, shards
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.corpus.tokens.shards import list_shards, read_manifest
from wordaxes.errors import InputError

import runs
from corpora import INPUTS, made_up_sentences, shared, write_vertical


def read_text(folder, text, **settings):
    (folder / "corpus").write_text(text, encoding="utf-8")
    return runs.read(folder, folder / "corpus", **settings)


@pytest.mark.parametrize(
    ("name", "documents", "sentences", "tokens"),
    [
        ("ukwac_dep_parsed_sample.gz", None, 340, 9_239),
        ("en_ewt-ud-dev.conllu", 318, 2_001, 25_147),
    ],
)
def test_real_corpora(tmp_path, name, documents, sentences, tokens):
    (source,) = read_manifest(runs.read(tmp_path, shared(f"corpora/{name}")))["sources"]
    assert (source["sentences"], source["tokens"]) == (sentences, tokens)
    assert documents in (None, source["documents"])
    assert source["skipped_sentences"] == source["stray_lines"] == 0


def test_shards_keep_forms_and_documents(tmp_path):
    tokens = runs.tokens(runs.read(tmp_path, INPUTS / "quirks.vert"))
    assert tokens["form"][:3] == ["Insulin", "lowers", "blood"]
    assert tokens["form"][16:22] == ['"', "null", "values", "<", "nan", "#"]
    # The second sentence ends after its </text>, and still belongs to that text.
    assert tokens["document_id"] == ["demo:a&b"] * 16 + ["demo:c"] * 11
    assert tokens["sentence"] == [0] * 6 + [1] * 10 + [2] * 8 + [3] * 3


@pytest.mark.parametrize(
    "text",
    [
        '<text id="d 1" year="1999" title="A "B" & C">\n<s>\nCats\tcat\tNNS\t1\t0\tROOT\n</s>\n',
        '# newdoc id = d 1\n# year = 1999\n# meta::title = A "B" & C\n# sent_id = 7\n'
        "1\tCats\tcat\tNOUN\t_\t_\t0\troot\t_\t_\n",
    ],
    ids=["vertical", "conllu"],
)
def test_shards_keep_metadata(tmp_path, text):
    tokens = runs.tokens(read_text(tmp_path, text))
    assert tokens["document_id"] == ["d 1"]
    assert json.loads(tokens["metadata"][0]) == {"year": "1999", "title": 'A "B" & C'}


@pytest.mark.parametrize("name", ["quirks.vert", "quirks.conllu", "quirks-3-columns.vert"])
@pytest.mark.parametrize("block", [1, 7, 64, 200])
def test_where_blocks_end_makes_no_difference(tmp_path, monkeypatch, name, block):
    whole = runs.tokens(runs.read(tmp_path / "whole", INPUTS / name))
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", block)
    assert runs.tokens(runs.read(tmp_path, INPUTS / name)) == whole


def test_a_fault_in_a_later_block_has_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 100)
    text = (INPUTS / "quirks.vert").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="line 37: the head is '9', but must be a number from 0"):
        read_text(tmp_path, text.replace("sweet\tJJ\t3\t0", "sweet\tJJ\t3\t9"))


def test_one_file_becomes_many_shards_of_whole_sentences(tmp_path):
    sentences = made_up_sentences(300)
    shards = runs.read(tmp_path, write_vertical(tmp_path / "a", sentences), shard_tokens=500)
    sizes = [shard["tokens"] for shard in read_manifest(shards)["shards"]]
    assert sum(sizes) == sum(map(len, sentences))
    assert all(500 <= size < 520 for size in sizes[:-1])


def test_many_files_become_one_shard(tmp_path):
    files = [write_vertical(tmp_path / f"{n}.vert", made_up_sentences(2, n)) for n in range(30)]
    (tmp_path / "empty").touch()
    shards = runs.read(tmp_path, *files, tmp_path / "empty", INPUTS / "quirks.conllu")
    assert len(list_shards(shards)) == 1
    assert len(set(runs.tokens(shards)["document"])) == 31


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Insulin lowers blood sugar.\nIt does so quickly.\n", "line 1: .* has no tabs"),
        ("Cats,cat,NNS,1,0,ROOT\n", "line 1: .* has no tabs"),
        ("<s>\nCats\tNNS\n</s>\n", "line 2: .* has 2 columns"),
    ],
)
def test_other_files_are_refused_even_when_skipping(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_text(tmp_path, text, on_error="skip")


def test_a_format_that_disagrees_with_the_file(tmp_path):
    with pytest.raises(InputError, match=r"corpus\.format is conllu"):
        runs.read(tmp_path, INPUTS / "quirks.vert", format="conllu")


def test_a_sentence_without_end_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 100)
    monkeypatch.setattr(lines, "MAX_SENTENCE_BYTES", 500)
    with pytest.raises(InputError, match="no sentence ends within 500 bytes"):
        read_text(tmp_path, "cats\tNNS\tcat\n" * 1000)


def test_threads_give_the_same_shards_and_the_same_faults(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 3000)
    monkeypatch.setattr(shards, "ROW_GROUP_TOKENS", 300)
    file = write_vertical(tmp_path / "a.vert", made_up_sentences(300))

    def read(threads):
        folder = tmp_path / str(threads)
        read_batch([str(file)], str(folder), "auto", "utf-8", "stop", 1000, threads=threads)
        return {each.name: each.read_bytes() for each in folder.iterdir()}

    assert read(2) == read(1)
    assert len(runs.tokens(str(tmp_path / "2"))["form"]) == file.read_text().count("DEP")
    line = file.read_text().count("\n") + 1
    file.write_bytes(file.read_bytes() + b"\xff\n")
    with pytest.raises(InputError, match=f"line {line:,}: the text is not utf-8"):
        read(2)


def test_ranking_a_dictionary_changes_no_token(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 3000)
    file = write_vertical(tmp_path / "a.vert", made_up_sentences(100))
    before = runs.tokens(runs.read(tmp_path, file, shard_tokens=400))
    monkeypatch.setattr(shards, "_WORTH_RANKING", 0)
    assert runs.tokens(runs.read(tmp_path, file, shard_tokens=400)) == before


def test_the_escapes_in_a_documents_attributes(tmp_path):
    path = tmp_path / "a.vert"
    tag = '<text id="a" press="Smith &amp; Sons" url="?a&copy=1">'
    path.write_text(f"{tag}\n<s>\nCats\tNNS\tcat\nsleep\tVVP\tsleep\n</s>\n</text>\n")
    read_batch([str(path)], str(tmp_path / "shards"), "auto", "utf-8", "stop", 1000)
    (fields,) = list_documents([str(tmp_path / "shards")])["metadata"].to_pylist()
    assert json.loads(fields) == {"press": "Smith & Sons", "url": "?a&copy=1"}
