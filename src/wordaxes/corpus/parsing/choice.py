"""Which parser a new project gets, and whether it is worth parsing only a sample."""

import os
from typing import NamedTuple

from wordaxes.corpus.parsing.spacy_models import parser_for

# Tokens a second on one core. docs/performance.md has spaCy's, and Stanza's are a guess.
PARSING, TAGGING = {"spacy": 16_000, "stanza": 1_000}, {"spacy": 280_000, "stanza": 30_000}
# A wait of so many seconds is long.
PATIENCE = 300


class ParserChoice(NamedTuple):
    name: str
    quick: bool
    # What to tell the user: how long it takes, and how to choose otherwise.
    estimate: str = ""
    advice: str = ""

    @property
    def reason(self) -> str:
        return f"{self.estimate} {self.advice}".strip()


def choose_parser(
    language: str, tokens: int, sample_tokens: int, cores: int | None = None
) -> ParserChoice:
    """Choose how to parse raw text of about so many `tokens`, wholly or by a sample."""
    model, cores = parser_for(language), cores or os.cpu_count() or 1
    name = "spacy" if model else "stanza"
    if not tokens:
        return ParserChoice(name, False)
    full = tokens / PARSING[name] / cores
    quick = (min(tokens, sample_tokens) / PARSING[name] + tokens / TAGGING[name]) / cores
    said = f"The parser is {model or 'Stanza'}. Parsing all of the text takes {_about(full)} here"
    if tokens <= 2 * sample_tokens:
        return ParserChoice(name, False, f"{said}.")
    said += f", and parsing a sample and tagging the rest takes {_about(quick)}."
    if full <= PATIENCE:
        return ParserChoice(name, False, said, "For the second, set quick: true.")
    why = "For the grammatical relations of all of it, which sketch needs, set quick: false."
    return ParserChoice(name, True, said, f"The config asks for the second. {why}")


def _about(seconds: float) -> str:
    if seconds < 90:
        return "about a minute" if seconds > 30 else "under a minute"
    return (
        f"about {seconds / 60:.0f} minutes"
        if seconds < 5400
        else f"about {seconds / 3600:.0f} hours"
    )
