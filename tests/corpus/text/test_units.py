"""Speeches, turns, messages, letters and chapters are documents, and each knows its work."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import docx
import pytest

from wordaxes.corpus.metadata.dating import find_dates
from wordaxes.errors import InputError
from wordaxes.workflow.starting.preview import described, sample_for

from planning import read, save

pytestmark = pytest.mark.usefixtures("here")
INPUTS = Path(__file__).parents[2] / "inputs"


def shared(name, **changes):
    return read(shutil.copy(next(INPUTS.glob(f"*/{name}")), name), **changes)


def turns(corpus):
    return [(fields.get("speaker"), " ".join(text)) for _, fields, text in corpus.documents]


def field(corpus, name):
    return [fields.get(name) for _, fields, _ in corpus.documents]


def dates(corpus, format=None):
    return find_dates([fields for _, fields, _ in corpus.documents], corpus.sources, None, format)


def words(corpus):
    return " ".join(re.findall(r"\w+", " ".join(text for _, text in turns(corpus)).lower()))


def tei(body, header="", name="a.xml"):
    return save(name, f"<TEI><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>")


@pytest.mark.parametrize(
    ("name", "speakers", "times"),
    [
        ("debate.xml", ["Iris Ash", "Jon Birch", "Iris Ash"], {"bridge": 3}),
        ("play.xml", ["Maud", "Percy"], {"enter": 1, "dine on the stairs": 1, "landlady": 0}),
        (
            "interview.txt",
            ["Interviewer", "Respondent"] * 3,
            {"interviewer": 0, r"\d+": 0, "laughs": 0},
        ),
        (
            "zoom-interview.vtt",
            ["Hazel Mill", "Otto Field"] * 2 + ["Hazel Mill"],
            {"mill": 2, "took on forty": 1},
        ),
        (
            "whisperx-interview.srt",
            ["SPEAKER_00", "SPEAKER_01", "SPEAKER_00"],
            {"behind the chapel": 1},
        ),
        ("youtube-music.en.vtt", [None], {"lighthouse": 1, "music": 0}),
        (
            "whatsapp-chat.txt",
            ["Ada Stone", "Ben Reed", "Ada Stone", "Ada Stone"],
            {"stone": 1, "media": 0},
        ),
        ("telegram-result.json", ["Lea", "Max"], {"meet tonight in": 1}),
        (
            "letter.eml",
            ["Cora Vale"],
            {"parliamentary": 1, "café": 1, "reading room": 1, "example": 0},
        ),
        (
            "list-archive.mbox",
            [f"{n}@example.org" for n in ("cora", "dev", "eli")],
            {"timetable": 1, "condemned": 1, "ferry": 2},
        ),
        ("field-note.md", [None], {"fishmongers": 1, "inspector": 1, "notes": 0, "gil": 0}),
    ],
)
def test_each_sample_has_its_speakers_and_only_their_words(name, speakers, times):
    corpus = shared(name)
    assert field(corpus, "speaker") == speakers
    assert {word: len(re.findall(rf"\b{word}\b", words(corpus))) for word in times} == times
    whole = shared(name, unit="file")
    assert [name for name, _, _ in whole.documents] == [name]
    assert words(whole) == words(corpus)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("debate.xml", ["1921-02-08"] * 3),
        ("sessions-paper.xml", ["1762-02-24"] * 3),
        ("whatsapp-chat.txt", ["2021-03-14", "2021-03-14", "2022-06-02", "2023-01-20"]),
        ("telegram-result.json", ["2022-02-01", "2022-02-02"]),
        ("letter.eml", ["2003-03-04"]),
        ("list-archive.mbox", ["2003-03-04", "2003-03-05", "2004-01-12"]),
        ("field-note.md", ["1998-05-14"]),
    ],
)
def test_each_sample_has_its_dates(name, expected):
    assert dates(shared(name)).dates == expected


def test_the_samples_have_their_other_fields():
    assert field(shared("debate.xml"), "sex") == ["F", "M", "F"]
    assert field(shared("debate.xml"), "@work") == ["debate.xml"] * 3
    assert field(shared("play.xml"), "author") == ["Rex Tansy"] * 2
    assert field(shared("sessions-paper.xml"), "offenceCategory") == ["theft", "deception", "theft"]
    ((_, fields, _),) = shared("field-note.md").documents
    assert (fields["author"], json.loads(fields["tags"])) == ("Gil Marsh", ["fieldwork", "traders"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "transkribus-page.xml",
            ["Agreed that the workhouse be whitewashed.", "The vestry then adjourned."],
        ),
        ("scan-letters.hocr", ["The granary burned down."]),
        ("minutes.rtf", ["The guild met in the café."]),
    ],
)
def test_scans_and_office_files_give_their_text(name, text):
    assert shared(name).texts == [text]


def test_odt_is_read_without_its_notes_and_deletions():
    assert len(shared("minutes.odt").texts[0]) == 1
    with zipfile.ZipFile("a.odt", "w") as file:
        file.writestr(
            "content.xml",
            "<d><body><text><tracked-changes><deletion><p>Gone.</p></deletion></tracked-changes>"
            "<p>The<s/>guild<note><p>A note.</p></note> <span>met</span>.</p><p>It rose.</p>"
            "</text></body></d>",
        )
    assert read("a.odt").texts == [["The guild met.", "It rose."]]


PEOPLE = """<listPerson><person xml:id="A"><persName><surname>Ash</surname><forename>Iris</forename>
</persName><sex value="F"/><affiliation ref="#red" to="1920"/>
<affiliation ref="#blue" from="1921-03"/>
</person><person xml:id="B" sex="M"><persName>Jon Birch</persName><affiliation ref="#red"/></person>
</listPerson>"""
PARTIES = """<listOrg><org xml:id="red" role="politicalParty"><orgName>The Reds</orgName></org>
<org xml:id="blue" role="politicalParty"><orgName>Blue Party</orgName>
<orgName full="abb">BP</orgName>
</org><listRelation><relation name="coalition" mutual="#red" to="1921"/>
<relation name="opposition" active="#red" passive="#blue" from="1922"/></listRelation></listOrg>"""


@pytest.mark.parametrize("packed", [False, True])
def test_a_speaker_has_the_party_and_the_side_of_that_day_from_the_corpus_s_lists(packed):
    talk = '<u who="#A" ana="#chair">Order.</u><u who="#B">No.</u><u who="#A #B">Aye.</u>'
    files = [
        tei(
            talk,
            f'<settingDesc><setting><date when="{day}"/></setting></settingDesc>',
            f"{day}.xml",
        )
        for day in ("1920-12-31", "1922-05-01")
    ]
    files += [save("people.xml", PEOPLE), save("z.xml", PARTIES)]
    with zipfile.ZipFile("all.zip", "w") as archive:
        for file in files:
            archive.write(file)
    files = ["all.zip"] if packed else files
    corpus = read(*files)
    assert field(corpus, "speaker") == ["Iris Ash", "Jon Birch", "Iris Ash & Jon Birch"] * 2
    assert field(corpus, "party") == ["The Reds"] * 3 + ["BP", "The Reds", None]
    assert field(corpus, "party_status") == ["coalition"] * 4 + ["opposition", None]
    assert field(corpus, "sex") == ["F", "M", None] * 2
    assert field(corpus, "role") == ["chair", None, None] * 2
    assert not corpus.warnings
    assert "party ('The Reds')" in described(sample_for(files)[0], len(files))


def test_a_novel_with_a_scene_in_it_keeps_its_text_and_gives_chapters_on_request():
    prose = "<p>It rained all through that long and dreary week of March.</p>" * 3
    scene = "<sp><speaker>Ann.</speaker><p>Come in.</p></sp>"
    tei(f'<head>Rain</head><div type="chapter">{prose}</div><div type="chapter">{scene}</div>')
    whole, chapters = read("a.xml"), read("a.xml", unit="Chapter")
    assert len(whole.documents) == 1
    assert [name for name, _, _ in chapters.documents] == ["a.xml:1", "a.xml:2"]
    assert words(chapters) == words(whole)
    assert turns(read("a.xml", unit="speech")) == [("Ann", "Come in.")]


def test_a_letter_with_no_date_does_not_get_that_of_the_edition():
    letter = '<div type="letter"><opener>{}</opener><p>The harvest has failed again.</p></div>'
    openers = [
        '<dateline><date when="1790-05-03"/></dateline>',
        "",
        '<date when="1791"/>',
        "<date>1792</date>",
    ]
    tei("".join(map(letter.format, openers)), '<sourceDesc><date when="1905"/></sourceDesc>')
    assert dates(read("a.xml")).dates == ["1790-05-03", None, "1791", "1792"]


def test_a_unit_that_no_file_has_is_refused_and_others_keep_their_own():
    with pytest.raises(InputError, match=r"No file has the unit 'act'.\n.* auto or speech"):
        shared("debate.xml", unit="act")
    chapters = save("b.txt", f"Chapter 1\n\n{'Rain. ' * 50}\n\nChapter 2\n\nSun.")
    mixed = read("debate.xml", chapters, save("c.txt", "No heading."), unit="chapter")
    assert field(mixed, "@unit") == ["speech"] * 3 + ["chapter"] * 2 + [None]


TALK = [
    ("Ann Lee", "Where was the dairy?"),
    ("Bo Tan", "Behind the chapel."),
    ("Ann Lee", "Who ran it?"),
    ("Bo Tan", "My aunt did."),
]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: {text}\n",
        "{name}:\t{text}\r\n\r\n",
        "{name}:\n{text}\n\n",
        "[00:00:0{n}] {name}: {text}\n",
        "00:00:0{n}\t{name}:\t{text}\n",
        "{name} [00:00:0{n}]: {text}\n",
        "{name} (00:0{n}):\n{text}\n\n",
        "{name}  0:0{n}  \n{text}\n\n",
        "0:0:{n}.0 --> 0:0:{n}.9\n{name}\n{text}\n",
        "{name}: {text} #00:00:0{n}-1#\n",
        "{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{name}: {text}\n\n",
        "id/{n}-0\n00:00:0{n}.000 --> 00:00:0{n}.900\n<v {name}>{text}</v>\n\n",
    ],
)
def test_a_talk_is_the_same_however_it_was_written_down(layout):
    text = "".join(
        layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(TALK, 1)
    )
    assert turns(read(save("a.txt", "WEBVTT\n\n" * ("<v" in text) + text))) == TALK


def test_an_interview_in_word_has_its_date_and_no_heading():
    document = docx.Document()
    for line in ["Interview 7", "Date: 3 May 1984", *(f"{name}: {text}" for name, text in TALK)]:
        document.add_paragraph(line)
    document.save("a.docx")
    corpus = read("a.docx")
    assert (turns(corpus), dates(corpus).dates) == (TALK, ["1984-05-03"] * 4)


@pytest.mark.parametrize(
    "text",
    [
        "Title: Rain\nText: It rained.\n\nTitle: Sun\nText: It shone.\n\nTitle: Fog\nText: It "
        "came.",
        "Remember: we were poor.\n\nAnd I say this: it ends now.\n\nFirst: taxes.\n\nSecond: "
        "roads.",
        "1\n00:00:01,000 --> 00:00:02,000\nMAN: Open up.\n\n2\n00:00:03,000 --> 00:00:04,000\n- "
        "Who is it?\n\n3\n00:00:05,000 --> 00:00:06,000\nLook: nobody.\n",
    ],
)
def test_colons_alone_make_no_speakers(text):
    assert field(read(save("a.txt", text)), "speaker") == [None]


@pytest.mark.parametrize(
    "opening",
    [
        "{d}/{m}/2021, 09:02 - ",
        "{m}/{d}/21, 9:02\u202fAM - ",
        "\u200e[{d}.{m}.21, 09:02:11] ",
        "[2021-{m}-{d} 09:02] ",
        "{d}/{m}/21 9:02 p.\xa0m. - ",
        "{d}/{m}/2021 à 09:02 - ",
    ],
)
def test_whatsapp_is_read_from_any_telephone(opening):
    lines = [
        "Ann made the group",
        "Ann: Gate broken.\nAgain.",
        "Bo: \u200eimage omitted",
        "Bo: Note: mended.",
    ]
    days = zip(["02", "02", "03", "14"], lines, strict=True)
    corpus = read(save("a.txt", "\n".join(opening.format(d=d, m="03") + line for d, line in days)))
    assert turns(corpus) == [("Ann", "Gate broken. Again."), ("Bo", "Note: mended.")]
    assert dates(corpus).dates == ["2021-03-02", "2021-03-14"]


def test_an_order_of_day_and_month_that_a_chat_leaves_open_is_asked_for():
    save("a.txt", "02/03/21, 09:02 - Ann: Gate.\n04/05/21, 09:02 - Bo: Mended.")
    corpus = read("a.txt", save("b.txt", "3/14/21, 09:02 - Cy: Another country's chat."))
    assert dates(corpus).dates == ["2021", "2021", "2021-03-14"]
    assert "the day or the month may come first" in dates(corpus).doubts[0]
    assert dates(corpus, "%d/%m/%Y").dates == ["2021-03-02", "2021-05-04", "2021-03-14"]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        (
            "plain",
            "Yes.\n\nOn Mon, 3 Mar 2003 at 10:00, Bo <bo@example.org>\nwrote:\n> Shall we?\n",
        ),
        (
            "plain",
            "Am 03.03.2003 um 10:00 schrieb Bo:\n> Wollen wir?\n\nYes.\n-- \nAnn, Treasurer\n",
        ),
        ("plain", "Yes.\n\n-----Original Message-----\nFrom: Bo\n\nShall we?\n"),
        ("plain", "Yes.\n\nVon: Bo\nGesendet: Montag\nAn: Ann\nBetreff: Fähre\n\nWollen wir?\n"),
        (
            "html",
            "<p>Yes.</p><div class='gmail_quote'>Bo wrote:<blockquote>Shall we?</blockquote></div>",
        ),
    ],
)
def test_a_reply_is_only_its_sender_s_words(kind, body):
    head = f"From: =?iso-8859-1?q?Zo=EB?= <z@a.test>\nSubject: Re: X\nContent-Type: text/{kind}"
    assert turns(read(save("a.eml", f"{head}\n\n{body}"))) == [("Zoë", "Yes.")]


def test_each_message_of_a_mailbox_has_its_own_encoding():
    message = (
        "From a Tue Mar  4 10:15:00 2003\nFrom: a\nContent-Type: text/plain; charset={}\n\n{}\n\n"
    )
    sent = {"koi8-r": "Мука.", "iso-8859-1": "Café.", "utf-8": "Żyto."}
    data = b"".join(message.format(name, text).encode(name) for name, text in sent.items())
    assert read(save("list", data)).texts == [[text] for text in sent.values()]


def test_telegram_s_page_gives_what_its_json_does():
    message = (
        '<div class="message default"><div class="body"><div class="date details" '
        'title="02.03.2022 10:00:00">10:00</div>{}<div class="text">{}</div></div></div>'
    )
    history = message.format('<div class="from_name"> Lea </div>', "Off.") + message.format(
        "", "<b>On</b>."
    )
    corpus = read(
        save("messages.html", f'<html><div class="page_wrap"><div class="history">{history}')
    )
    assert turns(corpus) == [("Lea", "Off."), ("Lea", "On.")]
    assert dates(corpus).dates == ["2022-03-02"] * 2


def test_chapters_are_found_by_their_headings_but_not_in_a_table_of_contents():
    headings = ["CHAPTER I. Rain", "Chapter the Second", "III.", "Viertes Kapitel"]
    body = "Chapter 3 shows that it rained.\n\n" + "It rained all week. " * 20
    book = save("a.txt", "\n\n".join([*headings, *(f"{own}\n\n{body}" for own in headings)]))
    assert field(read(book, unit="chapter"), "heading") == headings
    assert words(read(book, unit="chapter")) == words(read(book))


def test_a_pattern_of_the_user_s_cuts_a_diary_and_dates_it():
    save("a.txt", "Entry 3 May 1790\nRain.\nEntry 9 May 1791\nSun.")
    corpus = read("a.txt", chapter_pattern="Entry (?P<date>.+)")
    assert dates(corpus).dates == ["1790-05-03", "1791-05-09"]
    with pytest.raises(InputError, match="pattern '\\(' can't be read"):
        read("a.txt", chapter_pattern="(")


def test_a_volume_s_pages_are_joined_in_the_order_of_their_numbers():
    page = "<PcGts><TextRegion><TextEquiv><Unicode>{}</Unicode></TextEquiv></TextRegion></PcGts>"
    texts = {"a/page/10.xml": "house was shut.", "a/page/9.xml": "The work¬", "b/1.xml": "Amen."}
    files = [save(name, page.format(text)) for name, text in texts.items()]
    assert len(read(*files).documents) == 3
    assert read(*files, unit="volume").documents == [
        ("a", {}, ["The workhouse was shut."]),
        ("b", {}, ["Amen."]),
    ]
    assert "volume (2)" in described(sample_for(files)[0], 3)


def test_the_preview_offers_a_file_s_units_with_their_numbers():
    shared("debate.xml")
    shutil.copy(INPUTS / "speakers/speeches.vert", ".")
    for name in ("debate.xml", "speeches.vert"):
        preview = described(sample_for([name])[0], 1)
        assert "Each speech is a document. They have 2 speakers." in preview
        assert "speech (3)" in preview
