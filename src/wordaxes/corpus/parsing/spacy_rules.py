"""The rules at the end of spaCy's English pipelines, run once for each kind of token.

They would otherwise take nearly half of the time.
"""

from typing import Any

import numpy as np
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc

STEPS = ["attribute_ruler", "lemmatizer"]
# All that the rules may read of a token, and all that they set.
_READ: list[int | str] = ["ORTH", "NORM", "TAG", "POS", "MORPH", "DEP", "LEMMA"]
_SET: list[int | str] = ["LEMMA", "POS", "DEP"]
_OF_ONE_TOKEN = {*_READ, "LOWER", "TEXT", "IS_SPACE"}
MOST_KEPT = 500_000


def are_rules(pipeline: Language) -> bool:
    if pipeline.lang != "en" or pipeline.pipe_names[-2:] != STEPS:
        return False
    return getattr(pipeline.get_pipe("lemmatizer"), "mode", "") == "rule"


class CachedRules:
    def __init__(self, pipeline: Language) -> None:
        self._vocab = pipeline.vocab
        self._steps: list[Any] = [pipeline.get_pipe(name) for name in STEPS]
        self._known: dict[tuple[int, ...], list[int]] = {}
        # A paragraph in which a rule looks further than one token goes through the rules itself.
        self._wider = Matcher(pipeline.vocab)
        patterns = [pattern for rule in self._steps[0].patterns for pattern in rule["patterns"]]
        if wider := [p for p in patterns if len(p) > 1 or not p[0].keys() <= _OF_ONE_TOKEN]:
            self._wider.add("wider", wider)

    def apply(self, paragraphs: list[Doc]) -> list[list[list[int]]]:
        """Each token's lemma, class and relation, as spaCy numbers them."""
        if len(self._known) > MOST_KEPT:
            self._known.clear()
        kinds = [list(map(tuple, paragraph.to_array(_READ).tolist())) for paragraph in paragraphs]
        if new := list({kind for own in kinds for kind in own} - self._known.keys()):
            self._known.update(zip(new, self._alone(new), strict=True))
        return [
            self._run(paragraph)
            if len(self._wider) and self._wider(paragraph)
            else [self._known[kind] for kind in own]
            for paragraph, own in zip(paragraphs, kinds, strict=True)
        ]

    def _alone(self, kinds: list[tuple[int, ...]]) -> list[list[int]]:
        """A blank token stands between any two, so that no rule takes them for a phrase."""
        words = [word for kind in kinds for word in (self._vocab.strings[kind[0]], "¶")]
        tokens: Any = Doc(self._vocab, words, pos=["X"] * len(words))
        values = tokens.to_array(_READ[1:])
        values[::2] = np.array(kinds, np.uint64)[:, 1:]
        return self._run(tokens.from_array(_READ[1:], values))[::2]

    def _run(self, tokens: Doc) -> list[list[int]]:
        for step in self._steps:
            tokens = step(tokens)
        return tokens.to_array(_SET).tolist()
