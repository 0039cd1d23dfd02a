"""Word: a file is one document, of the paragraphs in its body, its tables and its text boxes."""

import re
from collections.abc import Iterator
from typing import IO, Any

from wordaxes.corpus.text.formats import nexis
from wordaxes.corpus.text.opened import binary_format, require_zipped
from wordaxes.corpus.text.records import Fields, Omitted, Record, Records
from wordaxes.corpus.text.typeset import WRAP

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# A text box is stored twice, the second time for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNREAD = {_FALLBACK, f"{_W}del", f"{_W}moveFrom", f"{_W}rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "cr": "\n", "br": "\n", "noBreakHyphen": "-"}
_APART = {
    "footnoteReference": "footnote",
    "endnoteReference": "endnote",
    "commentReference": "comment",
}


def read_word(content: IO[bytes], path: str, fields: Fields) -> Records:
    import docx

    require_zipped(content, path)
    document, hidden = docx.Document(content), 0
    body, hiding = document.element.body, _hiding_styles(document.styles.element)
    texts: dict[Any, str] = {}
    for run in body.iter(f"{_W}r"):
        above = list(run.iterancestors())
        paragraph = next((element for element in above if element.tag == f"{_W}p"), None)
        if paragraph is None or not _UNREAD.isdisjoint(element.tag for element in above):
            continue
        text = "".join(_pieces(run))
        if _is_hidden(run, paragraph, hiding):
            hidden += bool(text.strip())
        else:
            texts[paragraph] = texts.get(paragraph, "") + text
    paragraphs = list(texts.values())
    headings = {" ".join(text.split()) for own, text in texts.items() if _is_heading(own)}
    if nexis.is_download(paragraphs):
        yield from nexis.articles_in(list(enumerate(paragraphs, start=1)), path)
        return
    yield Record(1, path, [f"{text}\n\n" for text in paragraphs], headings=headings)
    yield Omitted(1, "hidden passage", hidden)
    for tag, name in _APART.items():
        yield Omitted(1, name, sum(1 for _ in body.iter(_W + tag)))


def _pieces(run: Any) -> Iterator[str]:
    for element in run:
        name = str(element.tag).removeprefix(_W)
        if name == "t":
            yield element.text or ""
        elif element.get(f"{_W}type") in ("page", "column"):
            yield WRAP
        else:
            yield _CHARACTERS.get(name, "")


def _is_heading(paragraph: Any) -> bool:
    """Word names its styles in the user's language."""
    style = paragraph.find(f"{_W}pPr/{_W}pStyle")
    name = "" if style is None else style.get(f"{_W}val", "")
    return bool(re.fullmatch(r"(Heading|berschrift|Titre|Titolo|Ttulo|Kop|Rubrik)[12]", name))


def _hiding_styles(styles: Any) -> set[str]:
    return {style.get(f"{_W}styleId") for style in styles.iter(f"{_W}style") if _vanishes(style)}


def _vanishes(element: Any) -> bool | None:
    """It is None if the element's own properties don't say."""
    mark = element.find(f"{_W}rPr/{_W}vanish")
    return None if mark is None else mark.get(f"{_W}val") not in ("0", "false", "off")


def _is_hidden(run: Any, paragraph: Any, hiding: set[str]) -> bool:
    if (said := _vanishes(run)) is not None:
        return said
    styles = run.find(f"{_W}rPr/{_W}rStyle"), paragraph.find(f"{_W}pPr/{_W}pStyle")
    return any(style is not None and style.get(f"{_W}val") in hiding for style in styles)


FORMAT = binary_format(
    "docx", read_word, lambda content, path, _: require_zipped(content, path), is_prose=True
)
