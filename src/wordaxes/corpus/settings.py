"""The settings that the stages of reading a corpus take, as typed values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypedDict


@dataclass(frozen=True)
class Reading:
    """How files become documents."""

    format: str
    encoding: str
    on_error: Literal["stop", "skip"]
    text_fields: tuple[str, ...]
    id_field: str | None
    unit: str
    chapter_pattern: str | None
    newline: Literal["space", "paragraph"]
    shard_tokens: int
    columns: tuple[str, ...]
    other_languages: Literal["keep", "drop"]
    language: str
    is_language_named: bool


@dataclass(frozen=True)
class MetadataSettings:
    """Where the documents get further fields, and how their dates are read."""

    pattern: tuple[str, ...]
    table: tuple[str, ...]
    encoding: str
    # Of the tables that have their own.
    encodings: Mapping[str, str]
    date_field: str | None
    date_format: str | None


class Conditions(TypedDict, total=False):
    """The patterns that a part's documents must match: by file, by id, and for each field."""

    files: Sequence[str]
    ids: Sequence[str]
    metadata: Mapping[str, Sequence[str]]
