"""Web pages, TEI, and the files of office programs."""

from datetime import datetime
from unittest.mock import Mock

import docx
import matplotlib
import openpyxl
import pandas as pd
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from matplotlib.figure import Figure

from wordaxes.corpus.text import opened
from wordaxes.errors import InputError

from planning import documents, left_out, plan, read, save, texts

pytestmark = pytest.mark.usefixtures("here")
BAKER, MASON = "The baker sells crêpes.", "The mason mends a wall."
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="{}"><teiHeader><fileDesc>
<titleStmt><title>Trades</title></titleStmt><publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><date when="1851-05">May 1851</date></sourceDesc></fileDesc></teiHeader>
<text><body><p>The <hi>bak</hi>er<note>A note.</note> sells
<choice><sic>creps</sic><corr>crêpes</corr></choice>.</p><p>The ma<lb break="no"/>son mends
a<lb/>wall.</p></body></text></TEI>"""


@pytest.mark.parametrize("name", ["a.HTML", "a"])
def test_a_web_page_is_its_text(name):
    page = """<!DOCTYPE html><html><head><title>Trades</title><style>p {}</style></head><body>
    <header>Our site</header><nav><a>Home</a></nav><p>The <b>bak</b>er <!-- Who? -->sells
    cr&ecirc;pes.<script>go()</script><p>The mason<br>mends a wall.<footer>Terms</footer>"""
    found = plan(save(name, page), newline="paragraph")
    assert documents(found) == [(name, {"title": "Trades"}, [BAKER, MASON])]


@pytest.mark.parametrize(
    "body",
    [
        "<form><header>Our site</header><select><option>Go</select><p>{}<p>{}<button>Send</form>",
        "<noscript><p>{}<p>{}</noscript><script>go()</script>",
        "<nav><p>{}<p>{}",
        "<main></main><p>{}<p>{}",
        "<main>{}</main>Terms<main>{}</main>",
        "<p>{}</p></body></html><p>{}",
    ],
)
def test_no_wrapper_empties_a_web_page(body):
    assert read(save("a.html", "<html><body>" + body.format(BAKER, MASON))).texts == [
        [BAKER, MASON]
    ]


def test_each_tei_is_a_document_with_its_sources_date():
    whole = f'<?xml version="1.0"?>\n<teiCorpus>{TEI.format("a")}{TEI.format("b")}</teiCorpus>'
    about = {"title": "Trades", "date": "1851-05", "dated_by": "the printed source"}
    assert documents(plan(save("a.xml", whole))) == [(n, about, [BAKER, MASON]) for n in "ab"]
    with pytest.raises(InputError, match=r"b.xml, line \d+: this is not sound XML"):
        plan(save("b.xml", whole[:-40]))


def test_word_and_pdf(monkeypatch):
    letter = docx.Document()
    letter.add_paragraph("The bak").add_run("er sells crêpes.").bold = True
    letter.add_table(1, 1).cell(0, 0).text = MASON
    letter.save("a.docx")
    figure = Figure()
    figure.text(0.1, 0.5, MASON)
    with matplotlib.rc_context({"pdf.use14corefonts": True}):
        figure.savefig("scan", format="pdf")
    assert texts(plan("a.docx", "scan")) == [[BAKER, MASON], [MASON]]
    monkeypatch.setattr(opened, "MAX_UNPACKED_BYTES", 100)
    assert "more than the limit" in read("a.docx", "scan").survey.warnings[0]


def test_a_word_file_is_parsed_once_and_keeps_the_words_of_its_fields(monkeypatch):
    letter = docx.Document()
    field = "<w:sdt {}><w:sdtContent><w:r><w:t>wall.</w:t></w:r></w:sdtContent></w:sdt>"
    letter.add_paragraph("The mason mends a ")._p.append(parse_xml(field.format(nsdecls("w"))))
    letter.save("a.docx")
    opening = Mock(wraps=docx.Document)
    monkeypatch.setattr(docx, "Document", opening)
    found = read("a.docx", save("b.docx", "No Word file."))
    assert (found.texts, opening.call_count) == ([[MASON]], 1)
    assert "unreadable as docx" in found.survey.warnings[0]


def test_a_row_of_excel_or_parquet_is_a_document():
    rows = [[7, BAKER, datetime(2019, 4, 2)], [9, MASON, None]]
    book = openpyxl.Workbook()
    for row in [["Export"], [], ["ID", "Text", "date"], rows[0], [], rows[1]]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Read me"])
    book.save("a.xlsx")
    pd.DataFrame(rows, columns=["id", "text", "date"]).to_parquet("a.parquet")
    for name in ("a.xlsx", "a.parquet"):
        assert documents(plan(name)) == [("7", {"date": "2019-04-02"}, [BAKER]), ("9", {}, [MASON])]
    found = plan("a.xlsx", save("a.csv", f"body\n{BAKER}"), text_fields=["body"])
    assert left_out(found) == [("a.xlsx", "", "file")]
    assert "no field 'body'" in found.warnings[0]
