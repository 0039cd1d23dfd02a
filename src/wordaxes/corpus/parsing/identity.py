"""Which parser made a parse, and which parses exist."""

import hashlib
import os
import re
from pathlib import Path
from typing import Protocol

from wordaxes.corpus.parsing.stanza_index import TOOLS, look_up
from wordaxes.corpus.text.chunks import NAME, characters_in
from wordaxes.corpus.tokens.batches import digest
from wordaxes.corpus.versions import PARSER_VERSION

_SAMPLE_BYTES = 65_536


class ChosenParser(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def model(self) -> str | None: ...


def parser_identity(parser: ChosenParser) -> str:
    """The name of the folder for its parses.

    A model's folder counts by what it holds, so it can be moved, but not retrained unnoticed.
    """
    name, language, model = parser.name, parser.language, parser.model
    parts = [name, language, f"v{PARSER_VERSION}"]
    if model:
        folder = Path(model).expanduser()
        files = _model_files(folder, name, language) if folder.is_dir() else []
        parts.append(digest([_sample(folder, file) for file in files] or [model])[:8])
    return "-".join(parts)


def fetched_folder(parser: ChosenParser) -> str:
    return f"resources/{parser.name}-{parser.language}"


def parsed_chunks(folder: str | Path) -> list[str]:
    """The longest first."""
    names = (file.stem for file in Path(folder).glob("*.parquet") if re.fullmatch(NAME, file.stem))
    return sorted(names, key=lambda name: (-characters_in(name), name))


def all_parsed_chunks(folder: str) -> list[str]:
    """The chunks in `folder`, and then those of the parsers beside it, to which one may go back."""
    folders = [Path(folder), *sorted(Path(folder).parent.glob("*"))]
    return list(dict.fromkeys(name for folder in folders for name in parsed_chunks(folder)))


def _model_files(folder: Path, parser: str, language: str) -> list[Path]:
    if parser == "spacy":
        files = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".pyc")
        return sorted(file for file in files if not file.name.startswith("."))
    # Stanza's folder may also gain other languages and tools, which change no parse.
    listed = look_up(folder, language)
    own = folder / (listed.code if listed else language)
    return sorted(file for name in TOOLS for file in (own / name).glob("*.pt"))


def _sample(folder: Path, path: Path) -> str:
    """Training changes weights all through a file, so its ends stand for the whole."""
    size = os.path.getsize(path)
    with open(path, "rb") as file:
        ends = file.read(_SAMPLE_BYTES)
        file.seek(max(size - _SAMPLE_BYTES, 0))
        ends += file.read()
    return f"{path.relative_to(folder)} {size} {hashlib.sha256(ends).hexdigest()}"
