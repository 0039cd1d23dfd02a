"""The demo corpus: the Wikipedia articles in gensim's wheel, as plain text."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from gensim.corpora.wikicorpus import extract_pages, filter_wiki
from gensim.test.utils import datapath
from xopen import xopen

DUMP = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
_BACK_MATTER = re.compile(
    r"^==\s*(See also|Notes|References|Further reading|External links)\s*==", re.MULTILINE
)


def write_excerpt(texts: Sequence[str]) -> None:
    """Deal the articles out to files of about equal length, with a JSON object on each line."""
    parts = ["" for _ in texts]
    for article in _articles():
        shortest = min(range(len(parts)), key=lambda part: len(parts[part]))
        parts[shortest] += json.dumps(article) + "\n"
    for path, part in zip(texts, parts, strict=True):
        Path(path).write_text(part, encoding="utf-8")


def _articles() -> Iterator[dict[str, str]]:
    with xopen(datapath(DUMP), "rb", threads=0) as dump:
        for title, markup, page_id in extract_pages(dump, filter_namespaces=("0",)):
            if text := prose_of(markup):
                yield {"id": page_id, "title": title, "text": text}


def prose_of(markup: str) -> str:
    """An article's paragraphs, one to a line, without its headings, lists and tables."""
    text = html.unescape(filter_wiki(_BACK_MATTER.split(markup)[0]))
    lines = (" ".join(re.sub("''+", "", line).split()) for line in text.splitlines())
    return "\n".join(line for line in lines if re.fullmatch(r"""[\w"].*[.!?]["')]?""", line))
