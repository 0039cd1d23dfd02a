"""The rules at the end of spaCy's English pipelines, run once for each kind of token.

They would otherwise take nearly half of the time.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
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

# What is read of one token. A unit is one such, or several where a rule may take them together.
Kind = tuple[int, ...]
Unit = tuple[Kind, ...]


def are_rules(pipeline: Language) -> bool:
    if pipeline.lang != "en" or pipeline.pipe_names[-2:] != STEPS:
        return False
    is_plain = all(token.keys() <= _OF_ONE_TOKEN for token in chain(*_patterns(pipeline)))
    return is_plain and getattr(pipeline.get_pipe("lemmatizer"), "mode", "") == "rule"


def _patterns(pipeline: Language) -> list[list[dict[str, Any]]]:
    ruler: Any = pipeline.get_pipe("attribute_ruler")
    return [pattern for rule in ruler.patterns for pattern in rule["patterns"]]


class CachedRules:
    def __init__(self, pipeline: Language) -> None:
        self._vocab = pipeline.vocab
        self._steps: list[Any] = [pipeline.get_pipe(name) for name in STEPS]
        # The lemmatiser looks its words up in these lists, from end to end.
        lists = self._steps[1].lookups.get_table("lemma_index", {})
        for word_class in list(lists):
            lists[word_class] = set(lists[word_class])
        phrases = [pattern for pattern in _patterns(pipeline) if len(pattern) > 1]
        self._longest = max(map(len, phrases), default=1)
        self._openers = Matcher(pipeline.vocab)
        self._openers.add("opener", [pattern[:1] for pattern in phrases])
        self._opens_phrase: dict[Kind, bool] = {}
        self._known: dict[Unit, list[list[int]]] = {}

    def apply(self, paragraphs: list[Doc]) -> list[list[list[int]]]:
        """Each token's lemma, class and relation, as spaCy numbers them."""
        if len(self._known) > MOST_KEPT:
            self._known, self._opens_phrase = {}, {}
        kinds = [list(map(tuple, paragraph.to_array(_READ).tolist())) for paragraph in paragraphs]
        if unseen := list(set(chain(*kinds)).difference(self._opens_phrase)):
            openers = {start for _, start, _ in self._openers(self._tokens(unseen))}
            self._opens_phrase |= {kind: place in openers for place, kind in enumerate(unseen)}
        units = [list(self._units(own)) for own in kinds]
        self._learn(list(set(chain(*units)).difference(self._known)))
        return [[token for unit in own for token in self._known[unit]] for own in units]

    def _units(self, kinds: list[Kind]) -> Iterator[Unit]:
        start = stop = 0
        for at, kind in enumerate(kinds):
            stop = max(stop, at + (self._longest if self._opens_phrase[kind] else 1))
            if at + 1 == min(stop, len(kinds)):
                yield tuple(kinds[start : at + 1])
                start = at + 1

    def _learn(self, units: list[Unit]) -> None:
        """A phrase that its paragraph's end cut short goes alone, so that it meets no other."""
        cut_short = {unit for unit in units if self._is_cut_short(unit)}
        whole = [unit for unit in units if unit not in cut_short]
        for together in filter(None, [whole, *([unit] for unit in cut_short)]):
            tokens = self._tokens(list(chain(*together)))
            for step in self._steps:
                tokens = step(tokens)
            rows = iter(tokens.to_array(_SET).tolist())
            self._known |= {unit: [next(rows) for _ in unit] for unit in together}

    def _is_cut_short(self, unit: Unit) -> bool:
        return any(self._opens_phrase[kind] for kind in unit[1 - self._longest :])

    def _tokens(self, kinds: Sequence[Kind]) -> Any:
        tokens: Any = Doc(self._vocab, [self._vocab.strings[kind[0]] for kind in kinds])
        return tokens.from_array(_READ[1:], np.array(kinds, np.uint64)[:, 1:].copy())
