import asyncio
from pathlib import Path

import pytest
import rattler
import spacy
from gensim.test.utils import datapath

from wordaxes.corpus.parsing import fetch
from wordaxes.corpus.parsing.parse import fetch_parser
from wordaxes.corpus.parsing.spacy_models import known_models
from wordaxes.corpus.parsing.with_spacy import SpacyParser
from wordaxes.errors import InputError
from wordaxes.vectors.backgrounds.read import fetch_background


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """It skips only if conda-forge gives no answer. A wrong name, checksum or layout fails it."""
    try:
        asyncio.run(rattler.Gateway().query(["conda-forge"], ["noarch"], ["pip"], recursive=False))
    except rattler.exceptions.GatewayError as error:
        pytest.skip(f"conda-forge can't be reached: {error}")
    fetch_parser(folder := str(tmp_path_factory.mktemp("spacy") / "model"), "spacy", "en")
    return folder


def test_the_shortcuts_give_what_spacy_does(model):
    news = Path(datapath("lee_background.cor")).read_text().splitlines()[:25]
    paragraphs = [" ".join(text.split()) for text in news]
    paragraphs += ["I ain't gonna go, let's see y'all. There is none.", "So let", "'s there", "is"]
    parser, stock = SpacyParser(model, "en"), spacy.load(model, exclude=["ner"])
    ours = [token for own in parser.parse(paragraphs) for sentence in own for token in sentence]
    tokens = [token for own in stock.pipe(paragraphs, batch_size=64) for token in own]
    assert [(*row[:3], row[4]) for row in ours] == [
        (t.text, t.lemma_, t.pos_, t.dep_) for t in tokens
    ]
    pieces = sorted({*" ".join(paragraphs).split(), "cannot,", "(Calif.)", "Mary's.", "“wait…”"})
    cut = SpacyParser(model, "en", only_tokens=True).tokenise(pieces)
    assert list(cut) == [[token.text for token in stock.tokenizer(piece)] for piece in pieces]


def test_the_fetched_model_parses(model):
    parsed = SpacyParser(model, "en").parse(["The cats chased a mouse. It hid.", "Dogs bark."])
    assert [list(map(len, paragraph)) for paragraph in parsed] == [[6, 3], [3]]
    first, second = parsed[0]
    assert first[1] == ("cats", "cat", "NOUN", 3, "nsubj")
    assert [head for *_, head, _ in first + second] == [2, 3, 0, 5, 3, 3, 2, 0, 2]
    with pytest.raises(InputError, match=r"is for en, but parser\.language is de"):
        SpacyParser(model, "de")


def test_a_failed_fetch_names_the_way_out(tmp_path, monkeypatch):
    async def offline(model, package):
        raise OSError("no route")

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(fetch, "_download", offline)
    monkeypatch.setattr(fetch, "ATTEMPTS", 1)
    with pytest.raises(InputError, match=r"(?s)no route.*parser\.model"):
        fetch_parser(str(tmp_path / "model"), "spacy", "en")
    assert [file.suffix for file in tmp_path.rglob("*") if file.is_file()] in ([], [".lock"])


def test_a_download_with_another_checksum_is_not_kept(tmp_path, monkeypatch):
    async def tampered(model, folder):
        (package := folder / "package.conda").write_bytes(b"something else")
        return package

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(fetch, "_download", tampered)
    with pytest.raises(InputError, match=r"(?s)another checksum.*background: false"):
        fetch_background("de_core_news_md")
    assert not known_models()["de_core_news_md"].folder.exists()


def test_a_missing_model(tmp_path):
    with pytest.raises(InputError, match="finds no model"):
        SpacyParser(str(tmp_path / "nothing"), "en")
