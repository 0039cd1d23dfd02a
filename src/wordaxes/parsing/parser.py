"""What spaCy and Stanza have in common."""

from collections.abc import Sequence
from typing import Protocol

# The form, lemma, UPOS tag, head and relation.
Token = tuple[str, str, str, int, str]
Sentence = list[Token]


class Parser(Protocol):
    # The library's and the model's names and versions.
    origin: dict[str, str]

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each paragraph."""
