import pytest

from wordaxes.corpus.metadata.dates import read_dates
from wordaxes.corpus.metadata.names import dates_in_names, fields_in_names

MARCH_THE_FIRST = """1995-03-01|1995/3/1|1995.03.01|19950301|1995-03-01T23:30:00-08:00|1.3.1995
March 1, 1995|1 Mar 1995|1st March 1995|01-MAR-1995|1995 Mar 1|Wed, 01 Mar 1995 12:00:00 GMT
Wed Mar 01 20:19:24 +0000 1995|794059200|794059200000| 1995-03-01
199503011230|1995030112|19950301123000|1. März 1995|1er mars 1995|1 de marzo de 1995"""


@pytest.mark.parametrize(
    ("text", "date"),
    [
        *((text, "1995-03-01") for text in MARCH_THE_FIRST.replace("\n", "|").split("|")),
        *((text, "1995-03") for text in ("1995-03", "March 1995", "03/1995", "1995 Mar")),
        ("Tuesday, March 1862", "1862-03"),
        ("Tuesday, 1862", "1862"),
        ("Dienstag, den 4. März 1862", "1862-03-04"),
        ("mardi 4 mars 1862", "1862-03-04"),
        ("4 de março de 1862", "1862-03-04"),
        ("4 марта 1862 г.", "1862-03-04"),
        ("1995.0", "1995"),
        ("850", "0850"),
        ("AD 79", "0079"),
        ("3/3/1995", "1995-03-03"),
        ("25/12/1995 10:30", "1995-12-25"),
        ("12/25/1995", "1995-12-25"),
    ],
)
def test_the_usual_spellings(text, date):
    assert read_dates([text], None) == ({text: date}, [])


@pytest.mark.parametrize(
    ("text", "date", "format", "formatted"),
    [
        ("01/03/1995", "1995", "%m/%d/%Y", "1995-01-03"),
        ("1/3/95", None, "%d/%m/%y", "1995-03-01"),
        ("Mar-95", None, "%b-%y", "1995-03"),
        ("1995-31-12", "1995", "%Y-%d-%m", "1995-12-31"),
        ("34759", None, "%Y", None),
        ("1990s", None, "%Ys", "1990"),
        ("1 maaliskuuta 1995", "1995", "%Y", "1995"),
        ("1/3/45", None, "%d/%m/19%y", "1945-03-01"),
        ("1/3/12", None, "%d/%m/18%y", "1812-03-01"),
        ("1810-11", "1810", "%Y-%m", "1810-11"),
        ("1812-13", "1812", "%Y", "1812"),
        ("1700 to 1799", None, "%Y", None),
        ("1501010112", None, "%Y%m%d%H", "1501-01-01"),
        ("1501010112", None, "%s", "2017-07-25"),
        ("3995030112", None, "%Y", None),
    ],
)
def test_a_doubtful_date_is_named_and_never_guessed(text, date, format, formatted):
    found, (doubt,) = read_dates([text], None)
    assert found == {text: date}
    assert all(part in doubt for part in (text, "ambiguous", "date_format"))
    assert read_dates([text], format).by_spelling == {text: formatted}


@pytest.mark.parametrize(
    ("others", "date"),
    [
        (["25/12/1995"], "1995-03-01"),
        (["12/25/1995"], "1995-01-03"),
        (["25/1/1995", "1/25/1995"], "1995"),
    ],
)
def test_a_fields_dates_tell_one_another_their_order(others, date):
    assert read_dates(["01/03/1995", *others], None).by_spelling["01/03/1995"] == date


def test_a_year_of_two_digits_is_never_in_the_future_and_is_remarked_on():
    dates, (doubt,) = read_dates(["1/3/65"], "%d/%m/%y")
    assert dates == {"1/3/65": "1965-03-01"}
    assert "no century" in doubt
    assert read_dates(["1/3/65"], "%d/%m/19%y") == (dates, [])


@pytest.mark.parametrize(
    ("texts", "date"),
    [
        ("1810-11 1810-03", "1810-11"),
        ("1810-11 1812-13", "1810"),
        ("1501010112 1602020212 1703030312", "1501-01-01"),
        ("1501010112 1501019999 1501929999", "2017-07-25"),
    ],
)
def test_a_fields_dates_tell_one_another_their_kind(texts, date):
    assert next(iter(read_dates(texts.split(), None).by_spelling.values())) == date


@pytest.mark.parametrize("text", ["350 BC", "1200 B.C.E.", "-350", "44 v. Chr.", "1200 AH"])
def test_a_year_of_another_era_is_no_date(text):
    dates, (doubt,) = read_dates([text], None)
    assert dates == {text: None}
    assert "common era" in doubt


@pytest.mark.parametrize(
    ("paths", "dates"),
    [
        ("/2020/1945-Truman.txt /2020/1965-Johnson-1.txt", "1945 1965"),
        ("c/1995/03/a.txt c/1996/11/b.txt", "1995-03 1996-11"),
        ("a_19950301.txt b_1995-03-02.txt", "1995-03-01 1995-03-02"),
        ("c/1995-31-12.txt c/1996-01-13.txt", "1995 1996-01-13"),
        ("cv1_1999.txt cv2_2004.txt cv3_29416.txt cv4_877.txt", ""),
        ("dump2018-a.xml dump2018-b.xml", ""),
    ],
)
def test_dates_in_names(paths, dates):
    assert list(dates_in_names(paths.split()).values()) == dates.split()


@pytest.mark.parametrize(
    ("patterns", "fields"),
    [
        (["{year}-{who}.TXT"], {"year": "1965", "who": "L. B. Johnson-1"}),
        (["{year}-{who}-*", "{year}-{who}"], {"year": "1965", "who": "L. B. Johnson"}),
        (["{kind} (old)/*"], {"kind": "union"}),
        ([r"(?P<century>\d\d)\d\d-"], {"century": "19"}),
        (["{year}_{who}"], None),
    ],
)
def test_patterns(patterns, fields):
    path = "/c/union (old)/1965-L. B. Johnson-1.txt"
    assert fields_in_names([path], patterns).get(path) == fields


@pytest.mark.parametrize("text", ["1782 to 1783", "1782–1783", "1782/1785", "[1782 or 1783]"])
def test_a_short_range_gives_its_first_year(text):
    dates, (doubt,) = read_dates([text], None)
    assert (dates, "is a range" in doubt) == ({text: "1782"}, True)


def test_a_name_in_decomposed_unicode_fits_its_pattern():
    name = "Re\u0301union-Mu\u0308ller.txt"
    assert fields_in_names([name], ["Réunion-{speaker}"]) == {name: {"speaker": "Müller"}}
