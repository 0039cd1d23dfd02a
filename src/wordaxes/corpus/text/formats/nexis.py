"""Downloads from Nexis, in the older layout and in Nexis Uni's. Each article is a document.

Word files and web pages may hold them too, so the articles are found among paragraphs.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from wordaxes.corpus.text import records
from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records, lines_of
from wordaxes.corpus.tokens.opening import TextFile

Paragraph = tuple[int, str]
# What opens an article in the older layout, and what parts and closes one in the newer.
_OPENING = r"(?:\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:of|von|de|van) \d+)"
_BODY, _CLOSING = "Body", r"(?:End of Document|Ende des Dokuments|Fin du document)"
_DATE = re.compile(
    r"(?:[^\W\d]+,? )?([^\W\d]{3,}\.? \d\d?, ?\d{4}"
    r"|\d\d?\.? (?:de )?[^\W\d]{3,}\.? (?:de )?\d{4}|[^\W\d]{3,},? \d{4})\b"
)
_FIELD = re.compile(r"([A-ZÀ-Ý][\w-]+(?: [\w-]+)?):\s(.*)", re.DOTALL)
_KEPT = {"byline": "author", "autor": "author", "auteur": "author", "section": "section"}
_KEPT |= {"rubrik": "section", "rubrique": "section", "language": "language", "sprache": "language"}
_LENGTHS = ("length", "länge", "longueur", "lengte")
_ABOVE = {*_KEPT, *_LENGTHS, "dateline", "highlight", "source", "series", "distribution"}
_BELOW = set(
    """
    load-date language publication-type document-type journal-code graphic subject organization
    geographic person company industry ticker country state city url correction correction-date
    notes type pub-subject update sprache grafik publikationstyp zeitungs-code date-chargement
    langue type-publication
    """.split()
)
_HEADINGS_BELOW = ("Classification", "Graphic", "Notes", "Correction")
_HEADINGS_WITHIN = ("ABSTRACT", "FULL TEXT", "Body")
_CORRECTED, PARAGRAPHS_TO_DATE = "Correction Appended", 6


def read_nexis(file: TextFile, fields: Fields) -> Records:
    paragraphs, size = [], 0
    for is_filled, run in groupby(lines_of(file), lambda line: bool(line[1].strip())):
        if is_filled:
            numbers, lines = zip(*run, strict=True)
            paragraphs.append((numbers[0], "".join(lines)))
            if (size := size + len(paragraphs[-1][1])) > records.MAX_RECORD_CHARACTERS:
                raise records.too_long(file.path, 1)
    return articles_in(paragraphs, file.path)


def is_download(paragraphs: Sequence[str]) -> bool:
    lines = {_flat(text) for text in paragraphs if len(text) < 200}
    is_newer = _BODY in lines and any(re.fullmatch(_CLOSING, line) for line in lines)
    return is_newer or any(re.fullmatch(_OPENING, line) for line in lines)


def articles_in(paragraphs: Sequence[Paragraph], path: str) -> Iterator[Record | BrokenRecord]:
    """Each paragraph comes with its line, or else its number."""
    paragraphs = [(line, text.strip()) for line, text in paragraphs if text.strip()]
    flat = [_flat(text) for _, text in paragraphs]
    openings = [at for at, text in enumerate(flat) if re.fullmatch(_OPENING, text)]
    closings = [at for at, text in enumerate(flat) if re.fullmatch(_CLOSING, text)]
    if openings:
        for start, stop in pairwise([*openings, len(flat)]):
            yield _older(paragraphs[start:stop], path)
        return
    for start, stop in pairwise([-1, *closings, len(flat)]):
        if start + 1 < stop and (stop < len(flat) or _BODY in flat[start + 1 :]):
            yield _newer(paragraphs[start + 1 : stop], path)


def _older(paragraphs: Sequence[Paragraph], path: str) -> Record | BrokenRecord:
    """The paper, the date, the headline, some fields, the text, more fields, and the copyright."""
    (line, _), *rest = paragraphs
    texts = [text for _, text in rest if not _is_copyright(text)]
    dates = (at for at, text in enumerate(texts[:PARAGRAPHS_TO_DATE]) if at and _date_in(text))
    if (dated := next(dates, None)) is None:
        return BrokenRecord(line, "this article has no paper and date at its head")
    labels = [_label_of(text, in_capitals=True) for text in texts]
    fields = [at for at in range(dated + 1, min(dated + 12, len(texts))) if labels[at] in _ABOVE]
    first = fields[0] if fields else dated + 2
    start = next((at + 1 for at in fields if labels[at] in _LENGTHS), first)
    while start < len(texts) and labels[start] in _ABOVE:
        start += 1
    stop = next((at for at in range(start, len(texts)) if labels[at] in _BELOW), len(texts))
    head = texts[0], texts[dated], texts[dated + 1 : first]
    return _article(line, path, *head, texts[start:stop], texts[first:start] + texts[stop:])


def _newer(paragraphs: Sequence[Paragraph], path: str) -> Record | BrokenRecord:
    """The headline, the paper, the date, some fields, `Body`, the text, and more fields.

    Before the first article there may be a list of all.
    """
    texts = [text for _, text in paragraphs]
    body = texts.index(_BODY) if _BODY in texts else 0
    # An article that was corrected may have lost its date to a note of that.
    dates = [at for at in range(2, body) if _date_in(texts[at])]
    dated = max(dates or [at for at in range(2, body) if texts[at] == _CORRECTED], default=None)
    if dated is None:
        return BrokenRecord(
            paragraphs[0][0], "this article has no paper, date and Body at its head"
        )
    ends = (
        at
        for at in range(body, len(texts))
        if texts[at] in _HEADINGS_BELOW or _label_of(texts[at]) == "load-date"
    )
    stop, head = next(ends, len(texts)), (texts[dated - 1], texts[dated], [texts[dated - 2]])
    fields = texts[dated + 1 : body] + texts[stop:]
    return _article(paragraphs[dated - 2][0], path, *head, texts[body + 1 : stop], fields)


def _article(
    line: int,
    path: str,
    paper: str,
    date: str,
    title: list[str],
    body: list[str],
    fields: list[str],
) -> Record:
    about = {"date": _date_in(date), "paper": _flat(paper), "title": _flat(" ".join(title))}
    for text in fields:
        if name := _KEPT.get(_label_of(text)):
            about.setdefault(name, _flat(text).partition(":")[2].strip())
    blocks = [f"{text}\n\n" for text in [*title, *body] if text not in _HEADINGS_WITHIN]
    return Record(line, f"{path}:{line}", blocks, {name: own for name, own in about.items() if own})


def _flat(text: str) -> str:
    return " ".join(text.split())


def _date_in(text: str) -> str:
    match = None if _is_copyright(text) else _DATE.match(_flat(text))
    return match[1] if match else ""


def _label_of(text: str, in_capitals: bool = False) -> str:
    match = _FIELD.match(_flat(text[:100]) + " ")
    return match[1].lower() if match and (match[1].isupper() or not in_capitals) else ""


def _is_copyright(text: str) -> bool:
    return len(text) < 500 and bool(re.match(r"(?i)copyright\b|all rights reserved", text))


FORMAT = Format(
    "nexis",
    read_nexis,
    start=f"(?ms).*?^[ \\t\\f]*{_OPENING}[ \\t]*$|.*?^{_BODY}[ \\t]*$.*?^{_CLOSING}[ \\t]*$",
)
