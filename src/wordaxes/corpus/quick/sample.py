"""The parsed sample, as one table whose passages are numbered throughout."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordaxes.arrays import Array, Flags
from wordaxes.corpus.parsing.label import texts_of
from wordaxes.corpus.parsing.parses import Parse, sentence_openings, with_passages

LONGEST = 30


class ParsedSample(NamedTuple):
    passages: list[str]
    # A parse's columns, and how each token was `written`.
    tokens: pa.Table

    def opens_sentence(self) -> Flags:
        return sentence_openings(self.tokens)

    def cuts(self) -> dict[str, list[str]]:
        """How the parser mostly cut each piece between two spaces, if into several tokens."""
        forms, texts = (self.tokens[name].to_pylist() for name in ("form", "written"))
        pieces, piece, own = Counter[tuple[str, ...]](), "", list[str]()
        for form, text in zip([*forms, ""], [*texts, None], strict=True):
            # The further words of a contraction have no text.
            if piece.endswith(" ") and text != "":
                pieces[piece[:-1], *own] += 1
                piece, own = "", []
            piece += form + " " if text is None else text
            own.append(form)
        usual = {piece: cut for (piece, *cut), _ in reversed(pieces.most_common())}
        return {text: cut for text, cut in usual.items() if len(cut) > 1 and len(text) <= LONGEST}

    def paragraph_edges(self) -> Array:
        """The row at which each starts, and the end. A parse knows only of its passages."""
        written, forms = self.tokens["written"], self.tokens["form"]
        lengths = pc.coalesce(pc.utf8_length(written), pc.add(pc.utf8_length(forms), 1)).to_numpy()
        offsets, opens = lengths.cumsum() - lengths, self.opens_sentence()
        firsts = self.tokens["passage"].to_numpy().searchsorted(range(len(self.passages) + 1))
        edges = set(firsts.tolist())
        for passage, first, stop in zip(self.passages, firsts, firsts[1:], strict=False):
            starts = np.cumsum([len(paragraph) + 1 for paragraph in passage.split("\n")])
            own = offsets[first:stop] - offsets[first : first + 1]
            edges.update(first + np.flatnonzero(np.isin(own, starts) & opens[first:stop]))
        return np.array(sorted(edges))


def joined(parses: Sequence[Parse], chunks: Sequence[str]) -> ParsedSample:
    """`chunks` are the text of the `parses`."""
    passages, tables = list[str](), []
    for parse, chunk in zip(parses, chunks, strict=True):
        tokens = parse.tokens.replace_schema_metadata()
        tokens = tokens.append_column("written", texts_of(tokens, chunk))
        tables.append(with_passages(tokens, tokens["passage"].to_numpy() + len(passages)))
        passages += chunk.split("\n\n")
    return ParsedSample(passages, pa.concat_tables(tables))
