"""Files that are not what they seem, or are broken."""

import json
import os
from pathlib import Path

import pytest
from xopen import xopen

from wordaxes.corpus.text import records
from wordaxes.errors import InputError

from corpora import INPUTS, shared
from planning import left_out, plan, read, save, texts

pytestmark = pytest.mark.usefixtures("here")

PARSED = sorted(file.name for file in INPUTS.iterdir() if file.suffix in (".vert", ".conllu"))
TOKENS = [("The", "DT"), ("old", "JJ"), ("text", "NN"), ("reads", "VBZ"), ("well", "RB")] * 3


@pytest.mark.parametrize("name", PARSED)
@pytest.mark.parametrize("suffix", [".txt", ".csv", ".tsv", ".xml", ""])
def test_a_parsed_file_is_parsed_whatever_its_name(name, suffix):
    file = save("corpus" + suffix, b"A title\n\n" + (INPUTS / name).read_bytes())
    found = plan(file)
    assert (found.corpus.survey.parsed, found.chunks) == ([file], {})
    assert found.corpus.survey.lacks_heads == ("3-columns" in name)


@pytest.mark.parametrize("name", ["ukwac_dep_parsed_sample.gz", "en_ewt-ud-test.conllu"])
def test_real_parsed_files(name):
    found = plan(str(shared(f"corpora/{name}")))
    assert (found.chunks, found.corpus.survey.lacks_heads) == ({}, False)


@pytest.mark.parametrize("format", ["text", "csv", "jsonl", "mediawiki"])
def test_no_setting_makes_a_parsed_file_raw(format):
    with pytest.raises(InputError, match="is parsed already"):
        plan(str(INPUTS / "quirks.conllu"), format=format)


@pytest.mark.parametrize("separator", " ,;")
@pytest.mark.parametrize("name", ["quirks.vert", "quirks.conllu"])
def test_a_parsed_file_that_lost_its_tabs_is_not_raw(name, separator):
    assert plan(save("a.txt", (INPUTS / name).read_text().replace("\t", separator))).chunks == {}


@pytest.mark.parametrize(
    ("content", "sign"),
    [
        ("".join(f"{word} {tag} O\n" for word, tag in TOKENS), "tagged tokens"),
        ("".join(f"{word}s,{tag}\n" for word, tag in TOKENS), "tagged tokens"),
        (" ".join(f"{word}/{tag.lower()}" for word, tag in TOKENS), "words with tags"),
        (" ".join(f"{word}_{tag}" for word, tag in TOKENS), "words with tags"),
        (" ".join(f"({tag} {word})" for word, tag in TOKENS), "parse trees"),
        ("\n".join(word for word, _ in TOKENS), "a token on each line"),
        ("id\tbody\n1\tCats sleep all day long.\n2\tDogs bark at night.\n3\tSo do we.", "a table"),
    ],
)
def test_a_doubtful_file_is_raw_only_on_request_and_with_a_warning(content, sign):
    with pytest.raises(InputError, match=rf"(?s)a.txt, line 1: .*{sign}.*corpus.format: text"):
        plan(save("a.txt", content))
    (warning,) = plan("a.txt", format="text").warnings
    assert sign in warning


@pytest.mark.parametrize(
    "content",
    [
        "Read the title, text, and notes\nbefore you start on anything else.\nThen stop.",
        "\tA paragraph that a tab indents.\n\tAnd another one.\n\tAnd a third.",
        "# A heading\n\nThe WHO and the UN met in the USA.",
        "ALL OF THIS\nIS IN CAPITALS\nAS TELEGRAMS WERE\nLONG AGO",
        "床前明月光\n" * 20,
        "<s> is the tag that opens a sentence in a vertical file, as this one explains.",
        "{sic} A brace opens this.",
    ],
)
def test_prose_that_only_resembles_a_format(content):
    found = read(save("a.txt", content))
    assert (len(found.texts), found.warnings) == (1, [])


@pytest.mark.parametrize("mark", ",;")
def test_short_prose_with_commas_is_prose_and_the_user_is_told(mark):
    lines = ["Read the title, text, and notes", "and then, if you can, stop.", "Well, yes, do."]
    found = read(save("a.txt", "\n".join(lines).replace(",", mark)))
    assert found.texts == [[" ".join(lines).replace(",", mark)]]
    assert "If it heads a table, name the file .csv" in found.survey.warnings[0]


@pytest.mark.parametrize(
    ("header", "row", "rows"),
    [
        ("id, text, year of the speech", "{n}, Cats sleep., 1990", 2),
        ("who, text, was it read out?", "Ann, Cats sleep., no", 6),
        ("who; text; place of the speech", 'Ann; "Cats sleep."; Rome', 1),
        ("who\ttext\tplace, or else the land", "Ann\tCats sleep.\tRome", 1),
    ],
)
def test_a_table_saved_as_text_with_long_headings(header, row, rows):
    found = read(save("a.txt", "\n".join([header, *(row.format(n=n) for n in range(rows))])))
    assert (found.texts, found.survey.warnings) == ([["Cats sleep."]] * rows, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text\n1,Cats, dogs, mice.\n2,Yes, they do.", "line 2: 4 cells, but the header has 2"),
        ("id,body\n1,Cats sleep.\n2,Dogs bark.", "a table with no column that"),
    ],
)
def test_a_faulty_table_saved_as_text_is_no_prose(content, message):
    with pytest.raises(InputError, match=message):
        read(save("a.txt", content))


def test_other_files_in_a_folder():
    save("c/a.txt", "Cats sleep.")
    others = {"b.pdf": b"%PDF-1.4 \xff", "c.bin": b"\0\1\2", "d.xml": "<?xml?><a>Hi.</a>"}
    for name, content in (others | {"e.txt": "", "f.txt": "\ufeff \r\n", "Thumbs.db": "x"}).items():
        save(f"c/{name}", content)
    found = plan("c")
    assert texts(found) == [["Cats sleep."]]
    assert [kind for *_, kind in left_out(found)] == ["file"] * 3 + ["empty"] * 2
    damaged, unknown = found.warnings
    assert ("unreadable as pdf" in damaged, "c/c.bin and 1 other" in unknown) == (True, True)
    with pytest.raises(InputError, match=r"has no text. Left out .* c/b.pdf"):
        plan("c/b.pdf")


def test_a_pipe_is_left_out_and_never_opened():
    save("c/a.txt", "Cats sleep.")
    os.mkfifo("c/pipe.txt")
    found = plan("c")
    assert (texts(found), left_out(found)) == ([["Cats sleep."]], [("c/pipe.txt", "", "file")])


def test_parsed_and_raw_files_together_get_a_warning():
    (warning,) = plan(str(INPUTS / "quirks.vert"), save("README", "About this corpus.")).warnings
    assert "with raw text (README)" in warning


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.7z", b"7z", "archive of a kind that is not read"),
        ("a.json", '{\n "items": [{"text": "Cats."}]}', "neither a list of objects nor"),
        ("a.json", '[\n {"text": "Cats."}', "damaged or cut short"),
        ("a.json", '// Exported\n[{"text": "Cats."}]', "damaged or cut short"),
        ("a.jsonl", '{"body": "Cats."}', "no field 'text'. The fields are 'body'"),
        ("a.csv", "Export\nid;body\n1;Cats, dogs.\n", "line 2: .* The fields are 'id', 'body'"),
        ("a.csv", "text,Text\nCats.,Dogs.\n", "two columns are called 'text'"),
        ("a.csv", "id,text\n", "has no text"),
        ("a.csv", "text,lemma,pos\n" + "Cats,cat,NOUN\n" * 20, "a list of tokens"),
        ("a.txt", "".join(f"{word},{tag}\n" for word, tag in TOKENS * 2), "a list of tokens"),
        ("a.jsonl", '{"text": "Cats", "pos": "NOUN"}\n' * 20, "a list of tokens"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_skipped(name, content, message):
    with pytest.raises(InputError, match=message):
        plan(save(name, content), on_error="skip")


@pytest.mark.parametrize(
    ("name", "broken", "reason"),
    [
        ("a.csv", "2,Mice, they say, hide.", "4 cells, but the header has 2"),
        ("a.csv", "Mice hide.", "1 cell, but the header has 2"),
        ("a.csv", '2,"Mice hide.', "a quote opens"),
        ("a.jsonl", '{"text": "Mice hi', "not one whole JSON object"),
        ("a.jsonl", '["Mice hide."]', "not an object"),
        ("a.jsonl", '{"text": {"en": "Mice hide."}}', "neither text nor a list"),
    ],
)
def test_a_broken_record(name, broken, reason):
    lines = ["id,text", "1,Cats sleep.", broken, "3,Dogs bark."]
    if name == "a.jsonl":
        lines = ["", '{"text": "Cats sleep."}', broken, '{"text": "Dogs bark."}']
    with pytest.raises(InputError, match=rf"(?s){name}, line 3: .*{reason}.*on_error: skip"):
        plan(save(name, "\n".join(lines)))
    found = plan(name, on_error="skip")
    assert texts(found) == [["Cats sleep."], ["Dogs bark."]]
    assert left_out(found) == [(name, 3, "record")]
    assert "1 broken record" in found.warnings[0]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
@pytest.mark.parametrize("kept", [0, 1, 20, 5_000, -1])
def test_a_truncated_archive_is_never_a_shorter_corpus(suffix, kept):
    name = f"a.jsonl.{suffix}"
    with xopen(name, "wt", threads=0) as file:
        file.writelines(json.dumps({"text": f"Row {n**3}."}) + "\n" for n in range(5_000))
    save(name, Path(name).read_bytes()[:kept])
    with pytest.raises(InputError, match="damaged or cut short"):
        plan(name, on_error="skip")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '\n{"text": "' + "word " * 100),
        ("a.csv", 'id,text\n1,"' + "word\n" * 100),
        ("a.xml", "<mediawiki>\n<page><revision><text>" + "word\n" * 100),
    ],
)
def test_a_record_past_the_limit(monkeypatch, name, content):
    monkeypatch.setattr(records, "MAX_RECORD_CHARACTERS", 200)
    monkeypatch.setattr(records, "BLOCK_CHARACTERS", 50)
    with pytest.raises(InputError, match=r"line 2: .* past the limit of 200 characters"):
        plan(save(name, content), on_error="skip")


def test_a_stray_nul_is_a_space():
    assert (
        texts(plan(save("a.txt", "Cats\0sleep. " + "Dogs bark. " * 9)))[0][0][:11] == "Cats sleep."
    )


def test_a_table_with_few_words_is_not_taken_for_tokens():
    save("c/empty.tsv", "id\ttext\tyear\n")
    save("c/sparse.tsv", "id\tyear\ttext\n1\t1990\t\n2\t1991\t\n3\t1992\tCats sleep.\n")
    assert (texts(plan("c")), plan("c").corpus.parsed) == ([["Cats sleep."]], {})
    assert plan(save("a.tsv", "Text\tNN\ttext\nreads\tVVZ\tread\n")).chunks == {}


def test_a_name_that_is_not_utf_8():
    with pytest.raises(InputError, match="Rename the file"):
        plan(save("caf\udce9.txt", "Cats sleep."))
