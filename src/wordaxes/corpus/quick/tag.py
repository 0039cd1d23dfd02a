"""Tag a batch of text into token shards. The passages of the sample get their own parses."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array, Flags, ranges
from wordaxes.corpus.parsing.label import texts_of, write_labelled
from wordaxes.corpus.parsing.parse import load_parser
from wordaxes.corpus.parsing.parser import Parser
from wordaxes.corpus.parsing.parses import SCHEMA, Parse, merged, tokens_of_passages, with_passages
from wordaxes.corpus.quick.perceptron import TokenFeatures, traits_of
from wordaxes.corpus.quick.tagger import Tagger
from wordaxes.corpus.tokens.written import align

_SCHEMA = SCHEMA.append(pa.field("written", pa.string()))


class _Cut(NamedTuple):
    """Paragraphs that are cut into tokens."""

    forms: pa.DictionaryArray
    # Each token's text with any space after it, and whether that is just its form and a space.
    written: pa.Array
    is_plain: Flags
    edges: Array


def tag_text(
    chunks: Sequence[str],
    labels: Sequence[str],
    tagger: Tagger,
    parses: Sequence[Parse],
    sample: Sequence[str],
    shards: str,
    shard_tokens: int,
    name: str,
    language: str,
    parser_model: str,
) -> None:
    """`parses` are those of the chunks of the `sample`, and `shards` is the folder to fill."""
    passages = "\n\n".join(chunks).split("\n\n")
    parsed = _parsed_among(passages, parses, sample)
    rest = {place: text for place, text in enumerate(passages) if place not in parsed}
    tables = [_SCHEMA.empty_table()]
    if rest:
        parser = load_parser(name, language, parser_model, only_tokens=True)
        tokens = tag_passages(list(rest.values()), tagger, parser)
        tables.append(with_passages(tokens, np.array(list(rest))[tokens["passage"].to_numpy()]))
    labelled = [(merged(tables, parsed), "".join(labels), tagger.origin)]
    write_labelled(labelled, shards, shard_tokens)


def tag_passages(passages: Sequence[str], tagger: Tagger, parser: Parser) -> pa.Table:
    paragraphs = pc.split_pattern(pa.array(passages, pa.string()), "\n")
    cut = _cut(paragraphs.flatten(), tagger.cuts, parser)
    forms = cut.forms.dictionary.to_pylist()
    edges = np.unique(cut.edges)
    tagged = tagger.tag(forms, TokenFeatures(traits_of(forms), cut.forms.indices.to_numpy(), edges))
    sizes = np.diff(cut.edges[paragraphs.offsets.to_numpy()])
    closes = np.append(tagged.opens_sentence[1:], True)
    columns = [
        np.repeat(np.arange(len(passages), dtype=np.int32), sizes),
        tagged.opens_sentence.cumsum(dtype=np.int32) - 1,
        cut.forms.dictionary_decode(),
        tagged.lemmas,
        tagged.tags,
        pa.nulls(len(closes), pa.int32()),
        pa.nulls(len(closes), pa.string()),
        pc.if_else(cut.is_plain & ~closes, None, cut.written),
    ]
    return pa.table(columns, schema=_SCHEMA)


def _cut(paragraphs: pa.Array, cuts: Mapping[str, list[str]], parser: Parser) -> _Cut:
    """The parser's tokeniser sees each distinct piece between two spaces that `cuts` lacks."""
    by_paragraph = pc.split_pattern(paragraphs, " ")
    pieces = by_paragraph.flatten().dictionary_encode()
    forms, written, sizes = [], [], []
    distinct = pieces.dictionary.to_pylist()
    anew = iter(parser.tokenise([piece for piece in distinct if piece not in cuts]))
    for piece in distinct:
        own = cuts.get(piece) or next(anew)
        forms += own
        sizes.append(len(own))
        if "".join(own) == piece:
            written += [*own[:-1], own[-1] + " "] if own else []
        else:
            texts = zip(align(piece, [own]), own, strict=True)
            written += [form + " " if text is None else text for text, form in texts]
    starts, of_pieces = np.cumsum([0, *sizes]), pieces.indices.to_numpy()
    rows = ranges(starts[of_pieces], starts[of_pieces + 1])[1]
    before = np.append(0, np.diff(starts)[of_pieces].cumsum())
    is_plain = np.array([text == form + " " for text, form in zip(written, forms, strict=True)])
    return _Cut(
        pa.array(forms, pa.string()).dictionary_encode().take(rows),
        pa.array(written, pa.string()).take(rows),
        is_plain[rows],
        before[by_paragraph.offsets.to_numpy()],
    )


def _parsed_among(
    passages: Sequence[str], parses: Sequence[Parse], sample: Sequence[str]
) -> dict[int, pa.Table]:
    wanted, tables = set(passages), {}
    for parse, chunk in zip(parses, sample, strict=True):
        texts = {place: text for place, text in enumerate(chunk.split("\n\n")) if text in wanted}
        for text, tokens in zip(texts.values(), tokens_of_passages(parse, texts), strict=True):
            alone = with_passages(tokens, np.zeros(len(tokens)))
            tables[text] = alone.append_column("written", texts_of(alone, text))
    return {place: tables[text] for place, text in enumerate(passages) if text in tables}
