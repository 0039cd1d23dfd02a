"""The folder that holds the split text. It can be made again from the corpus in one pass."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from xopen import xopen

from wordaxes.corpus.tokens.batches import Batch
from wordaxes.textfiles import read_json, write_json

# A chunk as the parser sees it: a paragraph on each line, and an empty line between passages.
TEXT = "{}.txt.gz"
# A line of JSON for each passage: file, format, id, metadata, whether it continues a document, and
# if its typography was not the parser's, the places that differ, with the original's characters.
LABELS = "{}.labels.gz"
# For a new chunk's passages that were parsed before: the earlier chunk, and their places in it.
REUSED = "{}.reused.json"
LEFT_OUT, CONTENTS = "left-out.jsonl", "split.json"


@dataclass(frozen=True)
class SplitText:
    # A batch's files are files of labels, and `chunks` has the name of the chunk for each.
    batches: list[Batch]
    chunks: dict[str, str]
    warnings: list[str]
    # For a quick run, the chunks that hold its sample. No other is parsed.
    sample: list[str] = field(default_factory=list)
    # The parser's language, and the file, id and language of each document that has another.
    language: str = ""
    foreign: list[list[str]] = field(default_factory=list)

    @classmethod
    def open(cls, folder: str | Path) -> "SplitText":
        stored = read_json(Path(folder, CONTENTS))
        return cls(**stored | {"batches": [Batch(**batch) for batch in stored["batches"]]})

    def save(self, folder: str) -> None:
        write_json(Path(folder, CONTENTS), asdict(self))


def read_stored(path: str | Path) -> str:
    with xopen(path, "rb", threads=0) as file:
        return file.read().decode()


def write_stored(path: Path, text: str) -> None:
    with xopen(path, "wb", compresslevel=1, threads=0) as file:
        file.write(text.encode())
