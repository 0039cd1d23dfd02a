"""Parsing by spaCy."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from wordaxes.corpus.parsing.parser import Sentence
from wordaxes.corpus.parsing.spacy_models import spacy_code
from wordaxes.corpus.parsing.spacy_rules import STEPS, CachedRules, are_rules
from wordaxes.errors import InputError

PARAGRAPHS_AT_ONCE = 64
_STEPS = """tok2vec transformer tagger morphologizer parser senter attribute_ruler lemmatizer
trainable_lemmatizer ner""".split()
_PLAIN, _ANY = re.compile(r"([(\[\"“]*)([A-Za-z][a-z]{3,})((?:['’]s)?[)\]\"”.,;:!?]*)"), "wordaxes"


class SpacyParser:
    def __init__(self, model: str, language: str, only_tokens: bool = False) -> None:
        # NumPy's BLAS is faster here than the BLIS that spaCy brings.
        set_current_ops(NumpyOps(use_blis=False))
        try:
            self._pipeline = spacy.load(model, exclude=_STEPS if only_tokens else ["ner"])
        except OSError:
            remedy = "Set parser.model to an installed model or its folder, or remove the setting."
            raise InputError(f"spaCy finds no model {model}.\n{remedy}") from None
        meta = self._pipeline.meta
        if not only_tokens and not self._pipeline.has_pipe("parser"):
            remedy = "Set parser.model to a full pipeline, or remove the setting."
            raise InputError(f"spaCy's model {model} has no parser.\n{remedy}")
        if not spacy_code(language).startswith(meta["lang"]) and meta["lang"] != "xx":
            raise InputError(
                f"spaCy's model {model} is for {meta['lang']}, but parser.language is "
                f"{language}.\nChange one of the two."
            )
        name = f"{meta['lang']}_{meta['name']} {meta['version']}"
        self.origin = {"version": spacy.about.__version__, "model": name}
        self._rules = CachedRules(self._pipeline) if are_rules(self._pipeline) else None

    def parse(self, paragraphs: Sequence[str]) -> list[list[Sentence]]:
        cached = STEPS if self._rules else []
        parsed = list(
            self._pipeline.pipe(paragraphs, batch_size=PARAGRAPHS_AT_ONCE, disable=cached)
        )
        if self._rules:
            analyses = self._rules.apply(parsed)
        else:
            analyses = [own.to_array(["LEMMA", "POS", "DEP"]).tolist() for own in parsed]
        return [list(_sentences(*pair)) for pair in zip(parsed, analyses, strict=True)]

    def tokenise(self, pieces: Sequence[str]) -> Iterator[list[str]]:
        """Most are a plain word, which is cut as any other with the same marks around it is."""
        tokeniser = self._pipeline.tokenizer
        # Those of Chinese and Japanese have no rules.
        rules = getattr(tokeniser, "rules", None) or {}
        special = {word.lower() for rule in rules for word in re.findall("[A-Za-z]+", rule)}

        @cache
        def cut(text: str) -> list[str]:
            return [token.text for token in tokeniser(text)]

        for piece in pieces:
            match = _PLAIN.fullmatch(piece) if rules else None
            if match and match[2].lower() not in special:
                before, word, after = match.groups()
                yield [token.replace(_ANY, word) for token in cut(before + _ANY + after)]
            else:
                yield cut(piece)


def _sentences(paragraph: Doc, analyses: list[list[int]]) -> Iterator[Sentence]:
    """`analyses` have each token's lemma, class and relation. Chinese has no lemmas."""
    texts, forms = paragraph.vocab.strings, paragraph.to_array("ORTH").tolist()
    steps = paragraph.to_array("HEAD").view("int64").tolist()
    for sentence in paragraph.sents:
        tokens: Sentence = []
        for number, at in enumerate(range(sentence.start, sentence.end), start=1):
            lemma, tag, relation = analyses[at]
            head = number + steps[at] if steps[at] else 0
            form = texts[forms[at]]
            tokens.append((form, texts[lemma] or form, texts[tag], head, texts[relation]))
        yield tokens
