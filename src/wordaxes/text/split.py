"""Split raw files into pieces of text, and write each with its passages' labels."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from xopen import xopen

from wordaxes.corpus.batches import digest, unpacked_size
from wordaxes.corpus.opening import TextFile, open_text
from wordaxes.errors import InputError, at_line
from wordaxes.progress import Progress
from wordaxes.text.formats import refuse_tokens
from wordaxes.text.jsonl import read_jsonl
from wordaxes.text.left_out import LeftOut
from wordaxes.text.mediawiki import read_mediawiki
from wordaxes.text.paragraphs import paragraphs_of, passages_of
from wordaxes.text.pieces import Passage, name_of, pack
from wordaxes.text.records import Broken, Fields, Reader, read_plain
from wordaxes.text.store import LABELS, TEXT
from wordaxes.text.table import read_table
from wordaxes.textfiles import written_whole

READERS: dict[str, Reader] = {
    "text": read_plain,
    "jsonl": read_jsonl,
    "csv": read_table,
    "mediawiki": read_mediawiki,
}
# With no size set, there are about this many pieces, if that keeps them within these sizes. A
# smaller one would spend its time loading the parser, and a larger one would lose much to a kill.
PIECES, SMALLEST, LARGEST = 200, 500_000, 10_000_000
PASSAGES_CHECKED = 200


@dataclass(frozen=True)
class Piece:
    name: str
    # The path of its labels, which is named for them and for the piece.
    labels: str


def split_files(
    formats: Mapping[str, str],
    corpus: Mapping[str, Any],
    size: int | None,
    parsed: Sequence[str],
    left_out: LeftOut,
) -> list[Piece]:
    """`formats` are by file, `corpus` is that group of settings, and `parsed` are pieces' names."""
    size = size or min(max(sum(map(unpacked_size, formats)) // PIECES, SMALLEST), LARGEST)
    pieces = []
    for passages in pack(_passages(formats, corpus, left_out), parsed, size):
        name, labels = name_of(passages), "".join(each.label for each in passages)
        pieces.append(Piece(name, LABELS.format(digest([name, labels]))))
        _write_once(TEXT.format(piece=name), "\n\n".join(each.text for each in passages))
        _write_once(pieces[-1].labels, labels)
    return pieces


def _passages(
    formats: Mapping[str, str], corpus: Mapping[str, Any], left_out: LeftOut
) -> Iterator[Passage]:
    progress = Progress("Splitting the text", sum(map(os.path.getsize, formats)))
    bytes_done = 0
    for path, format in formats.items():
        with open_text(path, corpus["encoding"]) as file:
            passages = _passages_in(file, format, corpus, left_out)
            first = list(islice(passages, PASSAGES_CHECKED))
            refuse_tokens(path, [each.text for each in first])
            for passage in chain(first, passages):
                yield passage
                progress.update(bytes_done + file.bytes_read())
        bytes_done += os.path.getsize(path)


def _passages_in(
    file: TextFile, format: str, corpus: Mapping[str, Any], left_out: LeftOut
) -> Iterator[Passage]:
    for record in READERS[format](file, Fields(corpus["text_fields"], corpus["id_field"])):
        if isinstance(record, Broken):
            if corpus["on_error"] == "stop":
                raise InputError(
                    f"{at_line(file.path, record.line)}: {record.reason}.\n"
                    "Fix it, or set corpus.on_error: skip to leave such records out."
                )
            left_out.note_broken(file.path, record.line, record.reason)
            continue
        continues = False
        for text in passages_of(paragraphs_of(record.blocks, corpus["newline"])):
            label = json.dumps([file.path, format, record.id, record.metadata, continues])
            yield Passage(text, digest([text]), label + "\n")
            continues = True
        if not continues:
            left_out.note(file.path, record.line, "empty", "the document has no text")


def _write_once(path: str, text: str) -> None:
    if not Path(path).exists():
        with (
            written_whole(path) as draft,
            xopen(draft, "wb", compresslevel=1, threads=0, format="gz") as file,
        ):
            file.write(text.encode())
