"""Whatever is done to a file, our parsers give a result or an InputError."""

import io
import os
import random
import tarfile
import time
import zipfile
from contextlib import suppress

import pytest

from wordaxes.corpus.metadata.dates import read_dates
from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.metadata.names import date_pattern, fields_in_names
from wordaxes.corpus.metadata.table import join_table, table_of
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.errors import InputError
from wordaxes.evaluation.pairs import read_pairs
from wordaxes.vectors.teachers.adopt import vectors_for

from corpora import INPUTS
from planning import read, save

pytestmark = pytest.mark.usefixtures("here")
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 50))
PIECES = [
    *(bytes([each]) for each in b"\0\t\n\r \"',;|<>{}[]&#\\/-.0\x1f\xff"),
    *["\ufeff", "\u2028", "\x85", "²", "٣", "text", "id", "sep=", "null", "1e999", "\\ud83d"],
    *["&#0;", "&#xD800;", "{{", "}}", "[[", "]]"],
    *[
        "</doc>\n",
        "<doc>\n",
        "</page>",
        "<page>",
        "<p>",
        "<!--",
        "<![CDATA[",
        "PMID- ",
        "Ann: ",
        "-->",
        "\n\n",
    ],
    *["9" * 5000, "[" * 2000, "{{a|" * 30, "<div>" * 300, "a," * 300, " " * 3000],
]


def export(name):
    return (INPUTS / "exports" / name).read_bytes()


def packed(kind):
    file, content = io.BytesIO(), export("posts.csv")
    if kind == "zip":
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(zipfile.ZipInfo("b/c.csv"), content)
        return file.getvalue()
    header = tarfile.TarInfo("b/c.csv")
    header.size = len(content)
    return header.tobuf() + content.ljust(1536, b"\0")


def raw(name):
    return read(name, on_error="skip").documents


def chapters(name):
    return read(name, on_error="skip", unit="chapter").documents


def parsed(name):
    read_batch([name], "shards", "auto", "auto", "skip", 1000)
    return list_documents(["shards"])


def metadata(name):
    names = ["a.txt", "b.txt"]
    return join_table(table_of(name, "utf-8"), names, names, {"year": ["1990", "1991"]})


def lines_of(name):
    with open(name, encoding="utf-8", errors="replace") as file:
        return file.read().split("\n")


def dates(name):
    return list(filter(None, read_dates(lines_of(name), "%d/%m/%y").by_spelling.values()))


def names(name):
    pattern, *paths = lines_of(name)
    return fields_in_names(paths, [pattern]) and date_pattern(paths)


def vectors(name):
    return vectors_for(name, ["haus", "käse"])


EXPORTS = ("array.json", "gutenberg.txt", "medline.txt", "posts.csv", "wiki_00", "wikitext.xml")
SOURCES = """alto.xml book.epub export.ris film.srt html-misc.html nexis.txt savedrecs.ciw visit.cha
tei-break-no.xml tei-date-first-edition.xml tei-date-when.xml tei-gap.xml tei-words.xml excel.xlsx
typeset.pdf transkribus-page.xml scan-letters.hocr minutes.odt minutes.rtf field-note.md"""
SPEAKERS = (INPUTS / "speakers").iterdir()
DATES = b"1995-03-01\n1/3/1995\n13.3.1995\n1 March 1995\n794016000\n995\n1810-11\n1995030112"
SAMPLES = {
    **{name: (raw, (INPUTS / "sources" / name).read_bytes()) for name in SOURCES.split()},
    **{own.name: (raw, own.read_bytes()) for own in sorted(SPEAKERS) if own.suffix != ".vert"},
    "speeches.vert": (parsed, (INPUTS / "speakers/speeches.vert").read_bytes()),
    "book.txt": (chapters, b"Chapter 1\n\n" + b"It rained. " * 20 + b"\n\nII.\n\nIt shone."),
    **{name: (raw, export(name)) for name in EXPORTS},
    "a.txt": (raw, b"The baker sells\nbread, &amp; <b>more</b>.\n\nSee https://a.test/b, or not."),
    "a.tsv": (raw, b'Title\nid\ttext\n1\t"Cats\nsleep."\n2\t"Go," he said.\n'),
    "a.jsonl": (raw, b'{"id": 1, "text": ["Cats sleep."], "by": {"a": 1.5}}\n{"text": "Go on."}'),
    "a.html": (raw, b"<html><title>A</title><body><nav>B</nav><main><p>Cats<br>sleep.</main>"),
    "a.xml": (raw, b'<TEI xml:id="a"><teiHeader/><text><p>Cats<lb/>sleep.</p></text></TEI>'),
    "a.zip": (raw, packed("zip")),
    "a.tar": (raw, packed("tar")),
    "about.csv": (metadata, b'Talks\nfile,year,who\na.txt,1990,"Lee, Ann"\nb.txt,1991,Bo\n'),
    "dates": (
        dates,
        DATES,
    ),
    "names": (names, b"{year}-{who}*\nc/1990-Ann.txt\nc/1991-03-01/1991-Bo.txt"),
    "pairs.txt": (read_pairs, (INPUTS / "pairs.txt").read_bytes()),
    "pairs.csv": (read_pairs, (INPUTS / "pairs-spreadsheet.csv").read_bytes()),
    "vectors.txt": (vectors, export("vectors-clean.txt")),
    "vectors.bin": (vectors, b"2 2\nhaus \0\0\x80?\0\0\0\0\nbrot \0\0\0\0\0\0\x80?\n"),
}


def mangled(content, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(content))
        stop = start + chance.choice([0, 0, 1, 1, 5, 30, len(content)])
        piece = chance.choice([b"", 2 * content[start:stop], *chance.sample(PIECES, 4)])
        piece = piece if isinstance(piece, bytes) else piece.encode()
        content = content[:start] + piece + content[stop:]
    return content


def test_long_runs_of_one_character_take_no_time():
    start = time.process_time()
    book = export("gutenberg.txt").replace(b"The mason", b"\n" * 50_000 + b"The mason")
    assert read(save("a.txt", book)).texts == [["The mason mends a wall."]]
    assert len(read_pairs(save("pairs", "9" * 50_000 + "th dog 1\ncar bus 2\n"))) == 2
    assert time.process_time() - start < 5


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_is_read_or_refused(name):
    parse, content = SAMPLES[name]
    assert parse(save(name, content))
    chance, start = random.Random(name), time.process_time()
    for _ in range(ROUNDS):
        with suppress(InputError):
            parse(save(name, mangled(content, chance)))
    assert time.process_time() - start < 0.4 * ROUNDS
