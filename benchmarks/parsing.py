"""spaCy as wordaxes runs it, and as it comes, on the 300 news articles that come with gensim."""

import os
from collections.abc import Iterator
from pathlib import Path

import spacy
from gensim.test.utils import datapath
from thinc.api import use_ops

from wordaxes.corpus.parsing.parse import fetch_parser, parse_chunk
from wordaxes.corpus.parsing.parses import read_parse, write_parse
from wordaxes.corpus.parsing.with_spacy import PARAGRAPHS_AT_ONCE

import baselines
from project import Project
from timing import row, side_by_side


def parsing(project: Project) -> Iterator[str]:
    """Both sides load the model. Ours also writes the parse."""
    model, parse = (str(project.folder / name) for name in ("spacy", "parse"))
    if not os.path.exists(model):
        fetch_parser(model, "spacy", "en")
    articles = Path(datapath("lee_background.cor")).read_text("utf-8").splitlines()
    paragraphs = [" ".join(article.split()) for article in articles]
    tokens = []

    def tuned() -> None:
        write_parse(parse, parse_chunk("\n\n".join(paragraphs), "spacy", "en", model))

    def stock() -> None:
        # This puts back the default that our parser changes.
        with use_ops("numpy"):
            tokens[:] = baselines.parse(spacy.load(model), paragraphs)

    def uncached() -> None:
        baselines.parse(spacy.load(model, exclude=["ner"]), paragraphs, PARAGRAPHS_AT_ONCE)

    ours_took, *others = side_by_side(tuned, uncached, stock, repeats=3)
    ours = read_parse(parse)[0].select(["form", "lemma", "tag", "relation"]).to_pylist()
    differing = sum(tuple(a.values()) != b for a, b in zip(ours, tokens, strict=True))
    assert differing <= len(tokens) / 10_000, differing
    for peer, seconds in zip(("with its own rules", "as it comes"), others, strict=True):
        yield row(f"Parsing {len(tokens):,} tokens, against spaCy {peer}", ours_took, seconds)
