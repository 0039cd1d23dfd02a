"""What WikiExtractor writes: each `<doc>` is a document."""

import html
import re

from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records, lines_of
from wordaxes.corpus.tokens.opening import TextFile, cut_short
from wordaxes.errors import at_line

_DOC = re.compile(r"<doc( [^\n]*)?>\s*")
_ATTRIBUTE = re.compile(r'([\w:.-]+)="([^"]*)"')


def read_wikiextractor(file: TextFile, fields: Fields) -> Records:
    """Each line is a paragraph, and the first repeats the title."""
    lines = lines_of(file)
    for number, line in lines:
        if not _DOC.fullmatch(line):
            if line.strip():
                yield BrokenRecord(number, "this line is outside any <doc>")
            continue
        about = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(line)}
        paragraphs = []
        for _, text in lines:
            if text.strip() == "</doc>":
                break
            paragraphs.append(text.strip())
        else:
            raise cut_short(at_line(file.path, number), "this <doc> has no end")
        has_title = [html.unescape(text) for text in paragraphs[:1]] == [about.get("title")]
        name = about.pop("id", "") or f"{file.path}:{number}"
        body = paragraphs[1:] if has_title else paragraphs
        yield Record(number, name, [f"{text}\n\n" for text in body], about)


FORMAT = Format("wikiextractor", read_wikiextractor, start=r"<doc( [^\n]*)?>")
