"""The files in inputs/, as they are and as other programs would save them."""

import bz2
import gzip
import json
import lzma
from pathlib import Path

import pytest

from wordaxes.errors import InputError
from wordaxes.textfiles import read_tsv

import runs
from corpora import INPUTS


def expected(matrix):
    rows = read_tsv(INPUTS / "quirks-expected.tsv")
    cells = {(row["target"], row["context"]): float(row[matrix]) for row in rows}
    return pytest.approx({key: value for key, value in cells.items() if value}, abs=1e-6)


def assert_quirks(folder, file, **settings):
    shards = runs.read(folder, file, **settings)
    for matrix in ("SD", "DD"):
        assert runs.count(shards, matrix) == expected(matrix)


@pytest.mark.parametrize("name", ["quirks.vert", "quirks.conllu", "quirks-windows.vert"])
def test_quirks(tmp_path, name):
    assert_quirks(tmp_path, INPUTS / name)


def test_latin1_is_read_unless_another_encoding_is_named(tmp_path):
    assert_quirks(tmp_path, INPUTS / "quirks-latin1.vert")
    assert_quirks(tmp_path, INPUTS / "quirks-latin1.vert", encoding="latin-1")
    with pytest.raises(InputError, match=r"(?s)quirks-latin1\.vert, line 32: .*corpus\.encoding"):
        runs.read(tmp_path, INPUTS / "quirks-latin1.vert", encoding="utf-8", on_error="skip")


def test_three_columns_give_sd_and_refuse_dd(tmp_path):
    shards = runs.read(tmp_path, INPUTS / "quirks-3-columns.vert")
    assert runs.count(shards, "SD") == expected("SD")
    with pytest.raises(InputError, match=r"quirks-3-columns\.vert has no parses"):
        runs.count(shards, "DD")


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        ("broken-short-line.vert", 5, "4 columns, but this file has 6"),
        ("broken-cycle.vert", 4, "the heads form a cycle"),
        ("broken-id.conllu", 4, "the index is 'x'"),
    ],
)
def test_a_broken_sentence_stops_the_run_or_is_skipped(tmp_path, caplog, name, line, cause):
    with pytest.raises(InputError, match=rf"(?s){name}, line {line}: {cause}.*on_error: skip"):
        runs.read(tmp_path, INPUTS / name)

    shards = runs.read(tmp_path, INPUTS / name, on_error="skip")
    (skipped,) = Path(shards, "skipped.jsonl").read_text().splitlines()
    assert json.loads(skipped)[:3] == [str(INPUTS / name), line, "sentence"]
    assert "left out 1 broken sentence" in caplog.text
    rest = tmp_path / "rest.vert"
    rest.write_bytes((INPUTS / "quirks.vert").read_bytes().partition(b"</s>\n")[2])
    others = runs.read(tmp_path / "rest", rest)
    assert len(set(runs.tokens(shards)["sentence"])) == 3
    for matrix in ("SD", "DD"):
        assert runs.count(shards, matrix) == runs.count(others, matrix)


@pytest.mark.parametrize(("suffix", "library"), [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_compressed_files(tmp_path, suffix, library):
    file = tmp_path / f"corpus{suffix}"
    packed = library.compress((INPUTS / "quirks.vert").read_bytes())
    file.write_bytes(packed)
    assert_quirks(tmp_path, file)
    file.write_bytes(packed[:-20])
    with pytest.raises(InputError, match="damaged or cut short"):
        runs.read(tmp_path, file, on_error="skip")


def _padded(text):
    width = max(line.count("\t") for line in text.splitlines())
    return "".join(line + "\t" * (width - line.count("\t")) + "\n" for line in text.splitlines())


SAVED_AS = {
    "with old Mac line ends": lambda text: text.replace("\n", "\r"),
    "with no last line end": str.rstrip,
    "with a title": lambda text: "My corpus, second version\n\n" + text,
    "with empty lines around": lambda text: "\n\n" + text + "\n\n\n",
    "with spaces at line ends": lambda text: text.replace("\n", " \n"),
    "with a tab at line ends": lambda text: text.replace("\n", "\t\n"),
    "padded by a spreadsheet": _padded,
    "in upper case": str.upper,
    "in lower case": str.lower,
    "with decomposed accents": lambda text: text.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("name", ["quirks.vert", "quirks.conllu"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_other_ways_to_save_a_file(tmp_path, name, way):
    text = SAVED_AS[way]((INPUTS / name).read_text(encoding="utf-8"))
    (tmp_path / name).write_bytes(text.encode())
    assert_quirks(tmp_path, tmp_path / name)


@pytest.mark.parametrize("end", ["", "\n"], ids=["by index", "by empty line"])
def test_vertical_without_sentence_tags(tmp_path, end):
    text = (INPUTS / "quirks.vert").read_text(encoding="utf-8")
    (tmp_path / "bare").write_bytes(text.replace("<s>\n", "").replace("</s>\n", end).encode())
    assert_quirks(tmp_path, tmp_path / "bare")


def test_utf16(tmp_path):
    file = tmp_path / "unicode.txt"
    file.write_text((INPUTS / "quirks.conllu").read_text(encoding="utf-8"), encoding="utf-16")
    assert_quirks(tmp_path, file)
