"""Markdown: a file is one document, whose front matter gives its fields."""

import re
from collections import Counter

import yaml

from wordaxes.corpus.text.formats import html
from wordaxes.corpus.text.markup import filled
from wordaxes.corpus.text.records import (
    BrokenRecord,
    Fields,
    Format,
    Omitted,
    Record,
    Records,
    as_list,
    whole_of,
)
from wordaxes.corpus.text.typeset import WRAP
from wordaxes.corpus.tokens.opening import TextFile

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\s*[\w -]+:.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
# The note itself, and then its mark. And Obsidian's link to another file, which may have a text.
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]+\]:.*(?:\n[ \t]+.*)*", re.MULTILINE)
_MARK, _WIKI_LINK = (
    re.compile(r"\[\^[^\]\n]+\]"),
    re.compile(r"!?\[\[(?:[^\]|\n]*\|)?([^\]\n]*)\]\]"),
)


def read_markdown(file: TextFile, fields: Fields) -> Records:
    from markdown_it import MarkdownIt

    text, about = whole_of(file), dict[str, str]()
    if front := _FRONT_MATTER.match(text):
        try:
            about, text = _fields_in(front[1]), text[front.end() :]
        except (yaml.YAMLError, RecursionError) as error:
            line = getattr(getattr(error, "problem_mark", None), "line", 0) + 2
            yield BrokenRecord(
                line, "the front matter is no YAML. A value that has a colon needs quotes"
            )
            return
    text, notes = _FOOTNOTE.subn("", text)
    # Typed notes indent their paragraphs, which Markdown would take for code.
    parser = MarkdownIt("commonmark").enable("table").disable("code")
    page = html.page_of(parser.render(_WIKI_LINK.sub(r"\1", _MARK.sub("", text))) + "<p>")
    for code in (listings := page.findall(".//pre")):
        code.clear(keep_tail=True)
    prose = html.text_of(page, Counter()).replace(WRAP, "\n")
    yield Record(1, file.path, [prose], about, headings=html.headings_of(page))
    yield from (Omitted(1, "footnote", notes), Omitted(1, "listing", len(listings)))


def _fields_in(front: str) -> dict[str, str]:
    """Every value is taken as text, so that `no` and `1.10` stay as they are."""
    values = yaml.load(front, yaml.BaseLoader)
    fields: dict[str, str | None] = {}
    for name, value in values.items() if isinstance(values, dict) else ():
        items = value if isinstance(value, list) else [value]
        fields[str(name)] = as_list([item for item in items if isinstance(item, str)])
    return filled(fields)


FORMAT = Format("markdown", read_markdown, (".md", ".markdown", ".qmd", ".rmd"), is_prose=True)
