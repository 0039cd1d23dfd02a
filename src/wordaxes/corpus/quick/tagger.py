"""The tagger that a parsed sample teaches, and how well it agrees with the parser."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Flags, Singles
from wordaxes.corpus.parsing.parses import Parse
from wordaxes.corpus.quick import perceptron
from wordaxes.corpus.quick.agreement import told
from wordaxes.corpus.quick.lemmas import Lemmas, learn_lemmas
from wordaxes.corpus.quick.perceptron import TokenFeatures
from wordaxes.corpus.quick.sample import ParsedSample, joined
from wordaxes.progress import NOTICE, log

# One passage in so many is kept from the tagger, to judge it by.
HELD_OUT = 10
LEAST_AGREEMENT = 0.9
_CONTENT = ["NOUN", "PROPN", "VERB", "ADJ", "ADV"]


class Tagged(NamedTuple):
    lemmas: pa.Array
    tags: pa.Array
    opens_sentence: Flags


class Tagger(NamedTuple):
    of_tags: Singles
    of_sentences: Singles
    tags: list[str]
    lemmas: Lemmas
    # A tokeniser that is a network cuts a piece better in its sentence than alone.
    cuts: dict[str, list[str]]
    # What parsed the sample, and under `quick` how well the tagger agrees with it.
    origin: dict[str, Any]

    def tag(self, forms: Sequence[str], tokens: TokenFeatures) -> Tagged:
        """`forms` are the distinct ones."""
        tags, width = perceptron.label(tokens, self.of_tags), len(self.tags)
        opens = perceptron.label(tokens, self.of_sentences) > 0
        opens[tokens.edges[:-1]] = True
        pairs = pa.array(tokens.forms.astype(np.int64) * width + tags).dictionary_encode()
        distinct = (divmod(pair, width) for pair in pairs.dictionary.to_pylist())
        lemmas = [self.lemmas.of(forms[form], self.tags[tag]) for form, tag in distinct]
        lemma_of_tokens = pa.array(lemmas, pa.string()).take(pairs.indices)
        return Tagged(lemma_of_tokens, pa.array(self.tags).take(tags), opens)


def learn_tagger(parses: Sequence[Parse], chunks: Sequence[str]) -> Tagger:
    """`chunks` are the text of the sample's `parses`."""
    sample = joined(parses, chunks)
    table, edges = sample.tokens.combine_chunks(), sample.paragraph_edges()
    forms, tags = (table[name].chunk(0).dictionary_encode() for name in ("form", "tag"))
    distinct = forms.dictionary.to_pylist()
    tokens = TokenFeatures(perceptron.traits_of(distinct), forms.indices.to_numpy(), edges)
    every = max(min(HELD_OUT, len(sample.passages)), 2)
    is_held_out = table["passage"].to_numpy() % every == every - 1
    taught = np.flatnonzero(~is_held_out[edges[:-1]])
    opens = sample.opens_sentence()
    counted = (
        table.filter(~is_held_out).group_by(["form", "tag", "lemma"]).aggregate([([], "count_all")])
    )
    tagger = Tagger(
        perceptron.learn(tokens, tags.indices.to_numpy(), len(tags.dictionary), taught),
        perceptron.learn(tokens, opens.astype(np.int32), 2, taught),
        tags.dictionary.to_pylist(),
        learn_lemmas(zip(*counted.to_pydict().values(), strict=True)),
        sample.cuts(),
        {},
    )
    agreement = {"sample_tokens": len(table), "held_out_tokens": int(is_held_out.sum())}
    if is_held_out.any():
        agreement |= _agreement(sample, tagger.tag(distinct, tokens), is_held_out)
    is_poor = agreement.get("classes", 1) < LEAST_AGREEMENT
    log.log(NOTICE, "%s", told(agreement))
    if is_poor:
        log.warning("The quick tagger agrees poorly with the parser. Raise parser.sample_tokens.")
    return tagger._replace(origin=parses[0].origin | {"quick": agreement})


def _agreement(sample: ParsedSample, tagged: Tagged, is_held_out: Flags) -> dict[str, Any]:
    def same(first: Any, second: Any) -> Flags:
        return pc.equal(pc.utf8_lower(first), pc.utf8_lower(second)).to_numpy()

    def share(flags: Flags, among: Flags) -> float:
        return round(float(flags[among].sum() / max(among.sum(), 1)), 4)

    table, opens = sample.tokens, sample.opens_sentence()
    same_class, same_lemma = same(table["tag"], tagged.tags), same(table["lemma"], tagged.lemmas)
    is_content = is_held_out & pc.is_in(table["tag"], pa.array(_CONTENT)).to_numpy()
    return {
        "classes": share(same_class, is_held_out),
        "entries": share(same_class & same_lemma, is_content),
        "sentences": share(
            opens & tagged.opens_sentence, is_held_out & (opens | tagged.opens_sentence)
        ),
    }


def write_tagger(path: str, tagger: Tagger) -> None:
    about = np.frombuffer(json.dumps(tagger[2:]).encode(), np.uint8)
    np.savez(path, of_tags=tagger.of_tags, of_sentences=tagger.of_sentences, about=about)


def read_tagger(path: str) -> Tagger:
    with np.load(path) as stored:
        tags, lemmas, *rest = json.loads(stored["about"].tobytes())
        return Tagger(stored["of_tags"], stored["of_sentences"], tags, Lemmas(*lemmas), *rest)
