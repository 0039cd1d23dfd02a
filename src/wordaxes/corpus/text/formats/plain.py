"""A text file, which is one document. It is the format of whatever has no other."""

from wordaxes.corpus.text import records
from wordaxes.corpus.text.records import Fields, Format, Record, Records
from wordaxes.corpus.tokens.opening import TextFile


def read_plain(file: TextFile, fields: Fields) -> Records:
    yield Record(1, file.path, iter(lambda: file.read(records.BLOCK_CHARACTERS), ""))


FORMAT = Format("text", read_plain, is_prose=True)
