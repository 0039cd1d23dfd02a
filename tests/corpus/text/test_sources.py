"""Documents as archives, libraries and offices give them out."""

import pytest

from wordaxes.corpus.metadata.dates import read_dates
from wordaxes.corpus.metadata.dating import find_dates
from wordaxes.corpus.text.prose import doubt_about
from wordaxes.errors import InputError
from wordaxes.workflow.starting.preview import described, sample_for

from corpora import INPUTS
from planning import read, save

pytestmark = pytest.mark.usefixtures("here")
SOURCES = INPUTS / "sources"
# Paragraphs are parted by |, and documents by ||.
TEXTS = {
    "tei-long-s.xml": "The house stood by the mill. Her sister kept the house in winter. A "
    "stranger bought the house at last.",
    "tei-break-no.xml": "The government of the country met. Die Regierung und Verwaltung. The "
    "state of Congress.",
    "tei-gap.xml": "The mer•hant came late to the harbour.|He found the boats gone.",
    "tei-glue.xml": "London|Dear Sir|Text|Yours|John|Term|Def",
    "tei-words.xml": "The cat sat.",
    "tei-nested.xml": "Inner once.",
    "tei-prefix.xml": "Hi there.",
    "tei-latin1.xml": "Café.",
    "html-meta.html": "Café",
    "html-misc.html": "Seen 1 new international|Head|Body|a|tail|Centre|After|x|a|b|漢",
    "typeset.pdf": "The field lay under the flood for a week. Each field was surveyed again, and "
    "the committee paid for the seed. The committee met twice.",
    "aes-128-nopassword.pdf": "The federal government passed the legislation on a well-known day. "
    "A Heading New paragraph starts here.",
    "word.docx": "Kept added|end of page next page next column|softhyphen non-break|(Doe 2000)|"
    "Before box.|BOX TEXT",
    "excel.xlsx": "First line. Second line.|Third.",
    "film.srt": "We should have turned back when the fog came down. It is too late for that now.",
    "book.epub": "The carrier left the village before dawn.",
    "alto.xml": "The market opened late on Friday.",
    **dict.fromkeys(
        ["export.ris", "savedrecs.ciw"],
        "Moss on north walls|Moss grew faster on shaded walls than on sunny ones.||"
        "Snails after rain|Snails travelled farther on wet nights.",
    ),
}
DATES = {
    "tei-date-first-edition.xml": "1868",
    "tei-date-when.xml": "1787-09-17",
    "nexis.txt": "1998-03-03 2004-07-19 2011-01-08",
    "export.ris": "2009 2017",
    "savedrecs.ciw": "2009 2017",
    "book.epub": "1921",
}


def source(name):
    return read(str(SOURCES / name))


def text_of(files):
    return "||".join(map("|".join, files.texts))


def dates_of(files):
    return find_dates([fields for _, fields, _ in files.documents], files.sources).dates


def tei(text, header=""):
    whole = f"<TEI><teiHeader>{header}</teiHeader><text><p>{text}</p></text></TEI>"
    return read(save("a.xml", whole))


@pytest.mark.parametrize("name", TEXTS)
def test_the_text(name):
    assert text_of(source(name)) == TEXTS[name]


@pytest.mark.parametrize("name", DATES)
def test_the_dates(name):
    assert dates_of(source(name)) == DATES[name].split()


@pytest.mark.parametrize("name", ["nexis.txt", "export.ris", "savedrecs.ciw", "film.srt"])
def test_an_export_is_known_under_any_name_and_with_any_line_ends(name):
    text = (SOURCES / name).read_text(encoding="utf-8-sig")
    for ending in ("\r\n", "\r", " \n"):
        saved = read(save("a.txt", "\ufeff\n" + text.replace("\n", ending)))
        assert (saved.texts, dates_of(saved)) == (source(name).texts, dates_of(source(name)))


def test_ris_that_has_been_through_a_word_processor():
    text = (SOURCES / "export.ris").read_text(encoding="utf-8-sig").replace("  - ", "\xa0 – ")
    assert text_of(read(save("a.txt", text))) == TEXTS["export.ris"]


def test_nexis_gives_the_paper_and_no_label():
    articles = source("nexis.txt")
    assert articles.documents[0][1]["paper"] == "Harbour Gazette"
    assert not any(label in text_of(articles) for label in ("LENGTH", "BYLINE", "LOAD-DATE"))


def test_nexis_uni_with_an_article_that_lost_its_date():
    article = "Fares rise|The Gazette|{}|Length: 4 words|Body|Fares rose.|End of Document|"
    text = article.format("May 2, 2002 Thursday") + article.format("Correction Appended")
    articles = read(save("a.txt", text.replace("|", "\n\n")))
    assert articles.texts == [["Fares rise", "Fares rose."]] * 2
    assert dates_of(articles) == ["2002-05-02", None]


def test_a_name_in_the_letters_of_dos():
    assert source("cp437.zip").sources == [f"{SOURCES}/cp437.zip/Müller.txt"]


def test_a_sheet_with_two_columns_of_text_is_refused():
    with pytest.raises(InputError, match="two columns are called 'text'"):
        source("excel-twice.xlsx")


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("tei-date-first-edition.xml", "They are the dates of first printing"),
        ("excel.xlsx", "not counted: 1 hidden sheet"),
        ("word.docx", "not counted: 1 hidden passage"),
        ("visit.cha", "does not look like running text: its lines are fields, such as '@UTF8'"),
    ],
)
def test_what_init_says(name, said):
    assert said in " ".join(described(sample_for([str(SOURCES / name)])[0], 1).split())


@pytest.mark.parametrize(
    ("header", "date"),
    [
        ("<publicationStmt><date>2019</date></publicationStmt>", None),
        ("<sourceDesc><bibl><author><date>1810</date></author></bibl></sourceDesc>", None),
        ("<sourceDesc><bibl>Project Gutenberg, <date>2000</date></bibl></sourceDesc>", None),
        ("<sourceDesc><bibl><date>[1640]</date></bibl></sourceDesc>", "1640"),
        ("<correspAction type='sent'><date when='1810-11'/></correspAction>", "1810-11"),
        ("<creation><date notBefore='1790' notAfter='1795'/></creation>", "1790"),
    ],
)
def test_which_date_of_a_tei_header_counts(header, date):
    assert dates_of(tei("Cats sleep.", header)) == [date]


@pytest.mark.parametrize(
    "word",
    [
        "<choice><sic>cts</sic><corr>cats</corr></choice>",
        "<app><rdg>rats</rdg><lem>cats</lem></app>",
        "<app><rdgGrp><rdg>cats</rdg><rdg>rats</rdg></rdgGrp><rdg>bats</rdg></app>",
        "<subst><del>rats</del> <add>cats</add></subst>",
        "ca<hi>t</hi>ſ<note>Or rats.</note>",
    ],
)
def test_of_several_readings_one_counts(word):
    assert text_of(tei(f"Two {word} sleep.")) == "Two cats sleep."


def test_a_hyphen_at_a_lines_end_goes_if_the_word_is_whole_without_it():
    typeset = read(save("a.txt", "A diﬀerent govern-\nment is well-\nknown, ſhe ſaid."))
    assert text_of(typeset) == "A different government is well-known, she said."


def test_an_export_of_many_articles_is_told_from_a_play():
    article = "{0}00 words\n{0} May 2017\nThe ferry was late again.\nDocument GAZ000{0}\n"
    assert "many articles" in doubt_about("".join(map(article.format, range(1, 5))))
    speakers = "ANN BO ANN BO ANN CY DI CY ANN ED CY ED DI BO ANN DI".split()
    assert doubt_about("\n".join(f"{name}: The ferry is late." for name in speakers)) == ""


@pytest.mark.parametrize(
    ("lines", "date"),
    [
        ("PY  - 2009\nDA  - 2009/05/01/", "2009-05-01"),
        ("PY  - 2009///\nDA  - 2009-05-01", "2009-05-01"),
        ("PY  - 2009\nDA  - MAY 1", "2009-05-01"),
        ("PY  - 2009\nDA  - 2021/11/30/", "2009"),
        ("DA  - 2009/05//", "2009-05"),
    ],
)
def test_ris_keeps_the_day(lines, date):
    ((_, fields, _),) = read(
        save("a.ris", f"TY  - JOUR\nTI  - On mills\n{lines}\nER  - \n")
    ).documents
    assert read_dates([fields["date"]], None) == ({fields["date"]: date}, [])
