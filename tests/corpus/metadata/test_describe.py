import json

import pandas as pd
import pyarrow as pa
import pytest

from wordaxes.corpus.metadata.describe import describe
from wordaxes.corpus.metadata.documents import SCHEMA
from wordaxes.corpus.metadata.table import table_of
from wordaxes.errors import InputError

CLEAN = "file,year,party\na.txt,1990,Whig\nb.txt,1991,Tory\n"


def documents(*fields):
    paths = ["/c/one/a.txt", "/c/two/b.txt"]
    texts = list(map(json.dumps, fields or [{}, {}]))
    columns = [paths, paths, [None] * 2, [5, 5], texts, ["s"] * 2, [0, 5]]
    return pa.table(columns, schema=SCHEMA.with_metadata({"a": "b"}))


def with_table(folder, text):
    (folder / "about.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    found = describe(documents(), tables=[table_of(folder / "about.csv", "utf-8")])
    return [{k.lower(): v for k, v in json.loads(t).items()} for t in found["metadata"].to_pylist()]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").replace("\n", "\t\t\r\n"),
        "\ufeffSpeeches, all of them\n\n" + CLEAN.replace("\n", "\n,,\n"),
        "sep=;\n" + CLEAN.replace(",", " ; ").replace("\n", "\r"),
        "My speeches,,\nSpeech,Year,Party\nz.txt,1900,None\nA.TXT,1990,Whig\nb,1991,Tory",
        'year,party,\n1990,"Whig",one\\a.txt\n1991,Tory,./two/b.txt\n',
        CLEAN + CLEAN,
    ],
)
def test_a_table_as_it_is_really_saved(tmp_path, text):
    expected = [{"year": "1990", "party": "Whig"}, {"year": "1991", "party": "Tory"}]
    assert with_table(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(".txt", ".doc"), "No column of .* names the documents"),
        (CLEAN.partition("\n")[2], "line 1: this row is a document's, and no header"),
        (CLEAN + "a.txt,1992,Whig", "line 4: 'a.txt' names a document that has another row"),
        (CLEAN.replace("Tory", "Tory, old"), "line 3: this row has more cells"),
        (CLEAN.replace("Whig", '"Whig'), "line 2: a quote opens"),
        (CLEAN.replace("party", "Year"), "two columns have one name"),
        (b"\0\1\2" * 9, "Save it as text or CSV"),
        ("", "No column"),
    ],
)
def test_a_table_that_wont_do(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        with_table(tmp_path, text)


def test_a_dataframe_and_the_documents_that_it_lacks(caplog):
    frame = pd.DataFrame({"year": [1990.0, None]}, index=["a.txt", "z.txt"])
    assert describe(documents(), tables=[table_of(frame, "")])["date"].to_pylist() == ["1990", None]
    assert "has no row for 1 document, such as /c/two/b.txt" in caplog.text


@pytest.mark.parametrize(
    ("fields", "date"),
    [
        ({"Year": "1995", "month": "March", "day": "1"}, "1995-03-01"),
        ({"year": "1995.0", "Month": "3.0"}, "1995-03"),
        ({"Publication Date": "1 March 1995"}, "1995-03-01"),
        ({"date": "unknown", "year": "1995"}, "1995"),
        ({"candidate": "1995"}, None),
    ],
)
def test_which_fields_date_a_document(fields, date):
    assert describe(documents(fields, {}))["date"].to_pylist() == [date, None]


def test_a_format_is_remembered_when_fields_are_added():
    first = describe(documents({"sent": "1/3/95"}, {}), date_field="Sent", date_format="%d/%m/%y")
    assert describe(first, ["{folder}/*"])["date"].to_pylist() == ["1995-03-01", None]


def test_values_that_look_the_same_are_the_same(tmp_path):
    text = "file,who\na.txt,Zoe\u0308 Lee\nb.txt,Zoë\xa0Lee\n"
    assert with_table(tmp_path, text) == [{"who": "Zoë Lee"}] * 2


def joined_by_field(folder, *texts):
    tables = []
    for number, text in enumerate(texts):
        (folder / f"{number}.csv").write_bytes(text.encode())
        tables.append(table_of(folder / f"{number}.csv", "utf-8"))
    own = [{"speaker": "Ames", "year": "1990"}, {"speaker": "Zoë Bell", "year": "1991"}]
    described = describe(documents(*own), tables=tables)
    return [json.loads(text).get("party") for text in described["metadata"].to_pylist()]


@pytest.mark.parametrize(
    "texts",
    [
        ["speaker,party\nAmes,Whig\nZoë Bell,Tory\nCole,None\n"],
        ["Parties\r\n\r\nparty;SPEAKER\r\nTory; zoe\u0308  bell\r\n;\r\nWhig;AMES\r\n"],
        ["year,party\n1990.0,Whig\n1991,Tory\n"],
        ["speaker,year,party\nAmes,1990,Whig\nAmes,1991,-\nZoë Bell,1990,-\nZoë Bell,1991,Tory"],
        ["file,seat\na,York\nb,Bath\n", "seat,party\nBath,Tory\nYork,Whig\n"],
    ],
)
def test_a_table_may_go_by_any_field(tmp_path, texts):
    assert joined_by_field(tmp_path, *texts) == ["Whig", "Tory"]


def test_a_value_that_has_no_row_is_mentioned(tmp_path, caplog):
    assert joined_by_field(tmp_path, "speaker,party\nAmes,Whig\n") == ["Whig", None]
    assert "which goes by speaker, has no row for 1 document" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "speaker,party\nAmes,Whig\nAmes,Tory\n",
            "line 3: 'Ames' names a document that has another",
        ),
        ("speaker,date\nAmes,1920\nZoë Bell,1931\n", "would change the documents' dates"),
        ("seat,party\nBath,Tory\n", "or of one of their fields: .*speaker"),
    ],
)
def test_a_table_by_a_field_that_wont_do(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        joined_by_field(tmp_path, text)
