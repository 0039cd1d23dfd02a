"""Files are read as they come, and what is unusual in them is told."""

import pytest

from wordaxes.corpus.tokens import opening
from wordaxes.errors import InputError

from corpora import ENGLISH, GERMAN
from planning import plan, read, save, texts

pytestmark = pytest.mark.usefixtures("here")

SENTENCES = {
    "cp1252": "The fiancée's crêpes cost £5, and the señora paid.",
    "cp1250": "Młynarz sprzedał mąkę, a nauczyciel poszedł do wsi późnym wieczorem.",
    "iso8859-2": "Młynarz śpiewał, gdy sąsiedzi wieźli mąkę przez świeżo zaśnieżoną wieś.",
    "cp1251": "Мельник продал муку, а учитель пошёл в деревню поздно вечером.",
    "cp1253": "Ο μυλωνάς πούλησε το αλεύρι και ο δάσκαλος πήγε στο χωριό.",
    "gb18030": "磨坊主卖掉了面粉，老师晚上去了村子里，大家都很高兴。",
    "cp932": "粉屋は小麦粉を売り、先生は夜遅く村へ行きました。",
    "utf-16": "Мельник and the miller.",
    "utf-16-le": "The miller sold the flour.",
    "utf-32": "The café.",
}


def test_a_folder_of_mixed_encodings_is_read_and_listed():
    files = [save(f"c/{name}", SENTENCES[name], name) for name in sorted(SENTENCES)]
    planned = plan("c", save("d.txt", "A café."))
    assert texts(planned) == [[SENTENCES[name]] for name in sorted(SENTENCES)] + [["A café."]]
    notes = {file: reason for file, _, kind, reason in planned.left_out if kind == "encoding"}
    assert list(notes) == files
    assert notes["c/cp1251"].startswith("cp1251: Мельник продал муку")


def test_bytes_from_windows_within_utf_8_garble_nothing(monkeypatch):
    joined = "Café, crème, thé.\n\n".encode() + "Détente.".encode("cp1252")
    assert read(save("a.txt", joined)).texts == [["Café, crème, thé.", "Détente."]]
    monkeypatch.setattr(opening, "BYTES_EXAMINED", 20)
    late = f"{ENGLISH}\n\nDétente."
    assert read(save("b.txt", late, "cp1252")).texts == [[ENGLISH, "Détente."]]


def test_a_named_encoding_gives_way_to_unicode_alone():
    files = (
        save("a.txt", "Détente.", "cp1252"),
        save("b.txt", "Café."),
        save("c.txt", "Thé.", "utf-16"),
    )
    assert read(*files, encoding="cp1251").texts == [["Dйtente."], ["Café."], ["Thé."]]
    with pytest.raises(InputError, match=r"(?s)a.txt, line 1: the text is not utf-8.*auto"):
        read(*files, encoding="utf-8")


def test_what_windows_knows_of_a_download_is_no_document():
    for name in ("a.txt:Zone.Identifier", "a.txt\uf03aZone.Identifier"):
        save(f"c/{name}", "[ZoneTransfer]\nZoneId=3\n")
    save("c/a.txt", "Cats sleep.")
    assert texts(plan("c")) == [["Cats sleep."]]


def test_text_in_another_language_stops_a_run_unless_the_language_was_named():
    with pytest.raises(InputError, match=r"(?s)is in German.*for English.*parser.language: de"):
        plan(save("a.txt", GERMAN))
    (warning,) = plan("a.txt", parser__language="en").warnings
    assert "its words and counts will be wrong" in warning
    assert plan("a.txt", parser__language="de").warnings == []


def test_documents_in_another_language_are_listed_and_can_be_left_out():
    files = save("a.txt", f"{ENGLISH} " * 2), save("b.txt", GERMAN), save("c.txt", "Ja.")
    kept, dropped = plan(*files), plan(*files, other_languages="drop")
    assert kept.corpus.split.foreign == dropped.corpus.split.foreign == [["b.txt", "b.txt", "de"]]
    assert len(texts(dropped)) == 2 < len(texts(plan(*files)))
    assert "1 document is not in English, such as b.txt (1 in German)" in kept.warnings[0]
