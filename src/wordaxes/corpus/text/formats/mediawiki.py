"""A MediaWiki dump: each article is a document."""

from collections.abc import Iterator
from xml.parsers import expat

from wordaxes.corpus.text import records
from wordaxes.corpus.text.markup import PROLOGUE
from wordaxes.corpus.text.records import Fields, Format, Record
from wordaxes.corpus.text.wikitext import prose_of
from wordaxes.corpus.tokens.opening import TextFile, cut_short
from wordaxes.errors import at_line

# A later revision replaces an earlier one, so a dump with history gives each page's last text.
_WANTED = {"title", "ns", "id", "redirect", "revision/timestamp", "revision/text"}


def read_mediawiki(file: TextFile, fields: Fields) -> Iterator[Record]:
    pages = _Pages(file.path)
    while True:
        block = file.read(records.BLOCK_CHARACTERS)
        for line, page in pages.feed(block):
            if page.get("ns", "0") == "0" and "redirect" not in page:
                about = {"title": page.get("title"), "timestamp": page.get("revision/timestamp")}
                name, text = page.get("id") or f"{file.path}:{line}", page.get("revision/text", "")
                metadata = {field: value for field, value in about.items() if value}
                yield Record(line, name, [prose_of(text)], metadata)
        if not block:
            return


class _Pages:
    def __init__(self, path: str) -> None:
        self._path = path
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._open: list[str] = []
        self._text: list[str] = []
        self._parser.CharacterDataHandler = self._text.append
        self._page: dict[str, str] = {}
        self._line = 1
        self._since_tag = 0
        self._finished: list[tuple[int, dict[str, str]]] = []

    def feed(self, block: str) -> list[tuple[int, dict[str, str]]]:
        """The pages that end in this block, each with its first line. No block ends the file."""
        if self._since_tag > records.MAX_RECORD_CHARACTERS:
            raise records.too_long(self._path, self._line)
        self._since_tag += len(block)
        try:
            self._parser.Parse(block, not block)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code) if block else "the dump has no end"
            raise cut_short(at_line(self._path, error.lineno), cause) from None
        finished, self._finished = self._finished, []
        return finished

    def _start(self, name: str, attributes: object) -> None:
        self._open.append(name)
        self._text.clear()
        self._since_tag = 0
        if name == "page":
            self._page, self._line = {}, self._parser.CurrentLineNumber

    def _end(self, name: str) -> None:
        if name == "page":
            self._finished.append((self._line, self._page))
        elif (field := "/".join(self._open[2:])) in _WANTED:
            self._page[field] = "".join(self._text)
        self._open.pop()


FORMAT = Format("mediawiki", read_mediawiki, start=f"(?s){PROLOGUE}<mediawiki\\b")
