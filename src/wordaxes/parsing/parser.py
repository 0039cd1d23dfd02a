"""What spaCy and Stanza have in common."""

import shlex
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Protocol

from wordaxes.errors import InputError

# As the extra `stanza` in pyproject.toml has it.
STANZA = "stanza>=1.11,<2"
# The form, lemma, UPOS tag, head and relation.
Token = tuple[str, str, str, int, str]
Sentence = list[Token]


class Parser(Protocol):
    # The library's and the model's names and versions.
    origin: dict[str, str]

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each paragraph."""


def require_stanza() -> None:
    if find_spec("stanza") is None:
        command = shlex.join([sys.executable, "-m", "pip", "install", STANZA])
        raise InputError(
            f"This corpus is parsed by Stanza, which is not installed. Install it with:\n{command}"
        )
