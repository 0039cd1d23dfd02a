"""What spaCy and Stanza have in common."""

import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import Protocol

from wordaxes.errors import InputError
from wordaxes.portable import command_of

# As the extra `stanza` in pyproject.toml has it.
STANZA = "stanza>=1.11,<2"
# The form, lemma, UPOS tag, head and relation. A language with no parser has no head.
Token = tuple[str, str, str, int | None, str | None]
Sentence = list[Token]


class Parser(Protocol):
    # The library's and the model's names and versions.
    origin: dict[str, str]

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each paragraph."""

    def tokenise(self, pieces: Sequence[str]) -> Iterable[list[str]]:
        """The tokens of each stretch of text that has no space in it."""


def install_command(*requirements: str) -> str:
    return command_of([sys.executable, "-m", "pip", "install", *requirements])


def require_stanza() -> None:
    if find_spec("stanza") is None:
        cause = "This corpus is parsed by Stanza, which is not installed."
        raise InputError(f"{cause} Install it with:\n{install_command(STANZA)}")
