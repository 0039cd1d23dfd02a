"""What spaCy and Stanza have in common."""

import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import Protocol

from wordaxes.errors import InputError
from wordaxes.portable import command_of, slashed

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
    """Spell the command that adds libraries to this Python. One that uv made has no pip."""
    python = slashed(sys.executable)
    if find_spec("pip"):
        return command_of([python, "-m", "pip", "install", *requirements])
    return command_of(["uv", "pip", "install", "--python", python, *requirements])


def require_stanza() -> None:
    if find_spec("stanza") is None:
        cause = "This corpus is parsed by Stanza, which is not installed."
        raise InputError(f"{cause} Install it with:\n{install_command(STANZA)}")
