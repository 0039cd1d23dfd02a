"""A book from Project Gutenberg, less the licence around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from wordaxes.corpus.text.records import Fields, Format, Record, Records, lines_of
from wordaxes.corpus.tokens.opening import TextFile

_MARK = r"\*\*\* ?{} OF (THE|THIS) PROJECT GUTENBERG"
_START = re.compile(_MARK.format("START"), re.IGNORECASE)
_END = re.compile(_MARK.format("END") + "|End of (the |this )?Project Gutenberg", re.IGNORECASE)


def read_gutenberg(file: TextFile, fields: Fields) -> Records:
    """What stands between the marks. Books that were joined are a document each."""
    lines, about, name = lines_of(file), {}, file.path
    for number, line in lines:
        if match := re.match(r"(Title|Author|Language): (.+)", line):
            about[match[1].lower()] = match[2].strip()
        elif _START.match(line):
            book = _up_to_end(text for _, text in lines)
            yield Record(number, name or f"{file.path}:{number}", book, about)
            about, name = {}, ""


def without_licence(lines: Sequence[str]) -> Iterable[str]:
    """The lines of a book that may come from there, in another format."""
    start = next((at for at, line in enumerate(lines) if _START.match(line.strip())), None)
    return lines if start is None else _up_to_end(lines[start + 1 :])


def _up_to_end(lines: Iterable[str]) -> Iterator[str]:
    return takewhile(lambda line: not _END.match(line.lstrip()), lines)


FORMAT = Format("gutenberg", read_gutenberg, start=f"(?ims).*?^{_START.pattern}", is_prose=True)
