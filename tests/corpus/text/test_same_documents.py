"""However the same documents are saved, the parser gets the same text."""

import csv
import io
import json
import textwrap
import unicodedata

import pytest
from xopen import xopen

from planning import documents, plan, save, texts

pytestmark = pytest.mark.usefixtures("here")

PARAGRAPHS = [
    ["Insulin lowers blood sugar, and quickly; a well-known café owner says so.", "It is a drug."],
    ['"Null," she said, "is a word | like NA."'],
    ["NA"],
    ['The 12" record costs 1,50 € -- or so.'],
]
TEXTS = ["\n\n".join(each) for each in PARAGRAPHS]
ROWS = [[f"d{number}", text, f"199{number}"] for number, text in enumerate(TEXTS)]
EXPECTED = [
    (name, {"year": year}, paragraphs)
    for (name, _, year), paragraphs in zip(ROWS, PARAGRAPHS, strict=True)
]
HEADER = ["id", "text", "year"]


def table(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def wrapped(text):
    return "\n\n".join(textwrap.fill(each, 14) for each in text.split("\n\n"))


def windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


CSV = table([HEADER, *ROWS], lineterminator="\n")
TSV = table([HEADER, *ROWS], delimiter="\t")
JSONL = "".join(json.dumps(dict(zip(HEADER, row, strict=True))) + "\n" for row in ROWS)
TABLES = {
    "clean.csv": CSV,
    "windows.CSV": windows(CSV),
    "old-mac.csv": CSV.replace("\n", "\r"),
    "no-last-newline.csv": CSV.rstrip(),
    "semicolons.csv": table([HEADER, *ROWS], delimiter=";"),
    "bars.csv": table([HEADER, *ROWS], delimiter="|"),
    "sep-line.csv": "sep=;\r\n" + table([HEADER, *ROWS], delimiter=";"),
    "all-quoted.csv": table([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "title.csv": table([["My corpus, 2024", "", ""], [], HEADER, *ROWS]),
    "title-called-text.csv": "Text\n" + CSV,
    "empty-rows.csv": table([HEADER, [], ROWS[0], ["", "", ""], *ROWS[1:], [], ["", "", ""]]),
    "header-case.csv": table([[" ID", "Text ", "year"], *ROWS]),
    "other-order.csv": table([row[::-1] for row in [HEADER, *ROWS]]),
    "empty-columns.csv": table([[*row, "", ""] for row in [HEADER, *ROWS]]),
    "pandas-index.csv": table([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "joined.csv": windows(table([HEADER, *ROWS[:2]])) + windows(table([HEADER, *ROWS[2:]])),
    "tabs.tsv": TSV,
    "excel-tabs.txt": TSV,
    "clean.jsonl": JSONL,
    "windows.ndjson": windows(JSONL.replace("\n", "\n\n")),
    "key-case.json": JSONL.replace('"text"', '"Text"').replace('"id"', '"ID"'),
    "numbers": JSONL.replace('"1990"', "1990"),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_and_json_lines(name):
    assert documents(plan(save(name, TABLES[name]))) == EXPECTED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_other_encodings(encoding):
    assert documents(plan(save("a.txt", TSV, encoding))) == EXPECTED


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed(suffix):
    with xopen(f"a.csv.{suffix}", "wb", threads=0) as file:
        file.write(CSV.encode())
    assert documents(plan(f"a.csv.{suffix}")) == EXPECTED


@pytest.mark.parametrize(
    "change",
    [
        str,
        wrapped,
        lambda text: windows(wrapped(text)) + "\r\n\x1a",
        lambda text: "\n\n  " + wrapped(text).replace("\n", " \n\t"),
        lambda text: unicodedata.normalize("NFD", text).replace(" ", "\xa0"),
    ],
)
def test_text_files_make_the_very_same_chunks(change):
    for number, text in enumerate(TEXTS):
        save(f"texts/{number}.txt", change(text))
    save("texts/.DS_Store", b"\0\0\0\1Bud1")
    files = plan("texts")
    assert documents(files) == [(f"texts/{n}.txt", {}, each) for n, each in enumerate(PARAGRAPHS)]
    assert files.unparsed() == plan(save("a.csv", CSV)).unparsed()


@pytest.mark.parametrize("delimiter", ",;")
def test_a_table_of_one_column(delimiter):
    content = table([["text"], *([text] for text in TEXTS)], delimiter=delimiter)
    assert texts(plan(save("a.csv", content))) == PARAGRAPHS


def test_tabs_with_no_quoting_keep_every_row():
    lines = ['"Stop," he said.', '"An open quote runs on.', "A plain row.", 'It ends here."']
    content = "id\ttext\n" + "".join(f"{n}\t{line}\n" for n, line in enumerate(lines))
    assert texts(plan(save("a.tsv", content))) == [[line] for line in lines]


def test_several_text_fields_and_an_id_field():
    save("a.csv", "pmid,Title,Abstract,id\n7,On cats,They sleep.,x\n8,,They hunt.,y\n")
    records = [
        {"pmid": 7, "title": "On cats", "abstract": ["They sleep."], "id": "x"},
        {"pmid": 8, "abstract": "They hunt.", "id": "y", "doi": None},
    ]
    save("a.jsonl", "\n".join(map(json.dumps, records)))
    for name in ("a.csv", "a.jsonl"):
        assert documents(plan(name, text_fields=["title", "abstract"], id_field="pmid")) == [
            ("7", {"id": "x"}, ["On cats", "They sleep."]),
            ("8", {"id": "y"}, ["They hunt."]),
        ]


def test_json_with_no_id_half_an_emoji_and_nested_metadata():
    save("a.jsonl", '\n{"text": "Cut \\ud83d\\u0000off", "by": {"age": 3}}\n{"text": NaN}\n')
    assert documents(plan("a.jsonl")) == [("a.jsonl:2", {"by": '{"age": 3}'}, ["Cut \ufffd off"])]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl"])
def test_a_document_of_many_megabytes_on_one_line(name):
    text = " ".join(f"Sentence {number} is here, and ends." for number in range(100_000))
    content = {"txt": text, "csv": table([["id", "text"], [1, text]])}
    (paragraphs,) = texts(plan(save(name, content.get(name[2:], json.dumps({"text": text})))))
    assert " ".join(paragraphs) == text
    assert all(len(each) <= 10_000 and each.endswith("ends.") for each in paragraphs)
