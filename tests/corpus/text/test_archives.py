"""The files of a zip or tar archive are read as those of a folder are."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

import docx
import pandas as pd
import pytest

from wordaxes.corpus.metadata.names import dates_in_names, fields_in_names
from wordaxes.corpus.metadata.table import join_table, table_of
from wordaxes.corpus.text import archives
from wordaxes.errors import InputError

from corpora import INPUTS
from planning import documents, plan, read, save

pytestmark = pytest.mark.usefixtures("here")
SPEECHES = {"talks/1990-Ann.txt": "A café.", "talks/1991-Bo.txt": "A crêpe."}


def pack(name, files, encoding="utf-8"):
    files = {n: c if isinstance(c, bytes) else c.encode(encoding) for n, c in files.items()}
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for inner, content in files.items():
                archive.writestr(inner, content)
        return name
    with tarfile.open(name, "w:" + {"tgz": "gz", ".xz": "xz"}.get(name[-3:], "")) as archive:
        for inner, content in files.items():
            header = tarfile.TarInfo(inner)
            header.size = len(content)
            archive.addfile(header, io.BytesIO(content))
    return name


@pytest.mark.parametrize("name", ["a.ZIP", "a.tar", "a.tgz", "a.tar.xz"])
def test_every_format_is_read_as_it_is_from_a_folder(name):
    names = ("array.json", "gutenberg.txt", "medline.txt", "posts.csv", "wiki_00", "wikitext.xml")
    files = {each: (INPUTS / "exports" / each).read_bytes() for each in names}
    letter, word = docx.Document(), io.BytesIO()
    letter.add_paragraph("Dogs bark.")
    letter.save(word)
    files |= {
        "x.docx": word.getvalue(),
        "y.parquet": pd.DataFrame({"text": ["Mice hide."]}).to_parquet(),
        "z/a.txt.gz": gzip.compress(b"Cats sleep.", mtime=0),
    }
    unpacked = read(*(save(f"c/{inner}", content) for inner, content in files.items()))
    stray = {"__MACOSX/._a.txt": "Mac.", "z/.notes": "Hidden.", ".git/HEAD": "A branch."}
    found = read(pack(name, files | stray | {"zz.png": b"\x89PNG"}))
    assert len(found.documents) == 13
    assert str(found.documents) == str(unpacked.documents).replace("'c/", f"'{name}/")
    assert [each[0] for each in found.survey.left_out] == [f"{name}/zz.png"]


def test_patterns_tables_and_dates_go_by_the_members_names():
    files = {"./talks/1990-Ann.txt": "A café.", "talks\\1991-Bo.txt": "A crêpe."}
    names = read(pack("2024.zip", files)).sources
    assert names == [f"2024.zip/{inner}" for inner in SPEECHES]
    assert list(dates_in_names(names).values()) == ["1990", "1991"]
    assert fields_in_names(names, ["{year}-{who}"])[names[1]] == {"year": "1991", "who": "Bo"}
    table = table_of(save("about.csv", "file,party\n1991-Bo.txt,Green\n"), "utf-8")
    assert join_table(table, names, names, {}).fields == {1: {"party": "Green"}}


def test_an_archives_entry_gives_its_files_their_encoding():
    pack("a.zip", SPEECHES, "latin-1")
    with pytest.raises(InputError, match=r'(?s)a.zip/talks/1990-Ann.txt, line 1.*{path: "a.zip",'):
        read("a.zip", encoding="utf-8")
    found = documents(plan({"path": "a.zip", "encoding": "latin-1"}))
    assert found == [(f"a.zip/{name}", {}, [text]) for name, text in SPEECHES.items()]


def test_names_are_utf_8_though_a_mac_does_not_say_so_or_else_of_dos():
    packed = Path(pack("a.zip", {"cafXX.txt": "Cats sleep."})).read_bytes()
    assert read(save("a.zip", packed.replace(b"XX", "é".encode()))).sources == ["a.zip/café.txt"]
    assert read(save("a.zip", packed.replace(b"XX", b"\x82s"))).sources == ["a.zip/cafés.txt"]


@pytest.mark.parametrize("name", ["a.zip", "a.tgz"])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"b.txt": (INPUTS / "quirks.conllu").read_bytes()}, "b.txt is parsed text"),
        ({"b.vert": (INPUTS / "quirks.vert").read_bytes()}, "b.vert is parsed text"),
        ({"b.zip": "PK"}, "b.zip is an archive within an archive"),
        ({"b.txt": "Cats.", "./b.txt": "Dogs."}, "two files called"),
        (dict.fromkeys("abcd", "Cats."), "limit of 3 files"),
        ({"b.txt": "Cats. " * 2000}, "limit of 10,000 bytes"),
    ],
)
def test_what_must_be_unpacked(monkeypatch, name, files, message):
    monkeypatch.setattr(archives, "MAX_FILES", 3)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match=rf"(?s){message}.*Unpack it"):
        read(pack(name, files), on_error="skip")


@pytest.mark.parametrize(("at", "byte", "message"), [(8, 1, "encrypted"), (10, 9, "packed in a")])
def test_a_zip_with_a_password_or_an_unusual_compression(at, byte, message):
    packed = bytearray(Path(pack("a.zip", SPEECHES)).read_bytes())
    packed[packed.index(b"PK\1\2") + at] = byte
    with pytest.raises(InputError, match=message):
        read(save("a.zip", bytes(packed)))


@pytest.mark.parametrize(
    ("name", "kept"),
    [("a.zip", -30), ("a.tar", 515), ("a.tar", 1024), ("a.tar", 1100), ("a.tgz", -4)],
)
def test_a_truncated_archive_is_never_a_shorter_corpus(name, kept):
    with pytest.raises(InputError, match="damaged or cut short"):
        read(save(name, Path(pack(name, SPEECHES)).read_bytes()[:kept]), on_error="skip")


@pytest.mark.parametrize("folder", ["c", "c/all"])
def test_an_archive_beside_its_unpacked_files_would_count_twice(folder):
    copy = save(f"{folder}/talks/1991-Bo.txt", "A crêpe.")
    with pytest.raises(InputError, match="would count twice"):
        read(copy, pack("c/all.zip", SPEECHES))


def test_an_empty_archive_is_listed():
    found = read(pack("a.zip", {}), save("b.txt", "Cats sleep."))
    assert found.survey.left_out == [["a.zip", "", "empty", "the file is empty"]]
