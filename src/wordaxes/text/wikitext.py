"""The running text of a wiki page. No rule here depends on the wiki's language."""

import html
import re

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_NOT_PROSE = "ref|references|math|chem|gallery|imagemap|timeline|score|syntaxhighlight|source|table"
_ELEMENT = re.compile(
    rf"<({_NOT_PROSE})\b[^<>]*?(?:/>|>(?:[^<]++|<(?!/?\1\b))*+</\1\s*>)", re.IGNORECASE
)
_TAG = re.compile(r"</?([a-z][a-z0-9]*)\b[^<>]*>", re.IGNORECASE)
_BRACE = re.compile(r"\{\{|\}\}|^[: ]*\{\||^ *\|\}(?!\})", re.MULTILINE)
_INNER_LINK = re.compile(r"\[\[((?:[^\[\]]++|\[(?!\[)|\](?!\]))*+)\]\]")
_WEB_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+ ?([^\[\]\n]*)\]")
_FILE = re.compile(r"[^:]+:.*\.(jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|djvu|mid|wav|mp3)")
# What is left of brackets that held only templates, such as a word's pronunciation.
_EMPTIED = re.compile(r" ?\([ ,;]*\)|(?<=\()[ ,;]+")
_STYLE = re.compile(r"''+|__[A-Z]+__")
_SENTENCE_END = re.compile(r"[.!?:。！？।۔։።؟]\W{0,3}$")
# A longer paragraph is prose whatever it ends in. Thai, for one, has no full stop.
_LONGEST_CAPTION = 150


def prose_of(markup: str) -> str:
    """Paragraphs with an empty line between them: no headings, lists, tables, notes or captions."""
    text = _without_braces(_ELEMENT.sub("", _COMMENT.sub("", markup)))
    # A caption may hold links, so they are resolved from the inside out.
    for _ in range(3):
        text = _INNER_LINK.sub(_label, text)
    text = _TAG.sub(lambda tag: " " * (tag[1].lower() == "br"), _WEB_LINK.sub(r"\1", text))
    lines = (line.strip() for line in text.split("\n"))
    text = "\n".join("" if line.startswith(tuple("=*#:;|!-")) else line for line in lines)
    blocks = html.unescape(_STYLE.sub("", text)).split("\n\n")
    paragraphs = (_EMPTIED.sub("", " ".join(block.split())) for block in blocks)
    return "\n\n".join(
        each for each in paragraphs if len(each) > _LONGEST_CAPTION or _SENTENCE_END.search(each)
    )


def _without_braces(text: str) -> str:
    """Drop templates and tables, which nest. One that never closes is left as it stands."""
    opened: list[int] = []
    dropped: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(text):
        if "{" in brace[0]:
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while dropped and dropped[-1][0] > start:
                dropped.pop()
            dropped.append((start, brace.end()))
    edges = [0, *(edge for span in dropped for edge in span), len(text)]
    return "".join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))


def _label(link: re.Match[str]) -> str:
    target, _, label = link[1].partition("|")
    if ":" not in target:
        return label or target
    if _FILE.fullmatch(target.strip().lower()):
        return ""
    # Categories and links to other languages are written `Prefix:Name`, on lines of their own.
    alone = link.string[link.start() - 1 : link.start()] in ("", "\n")
    return "" if ": " not in target and (alone or not label) else label or target
