import json

import pytest
from wordaxes.parsing.excerpt import prose_of

from wordaxes.errors import InputError
from wordaxes.parsing import fetch
from wordaxes.parsing.parse import parse_documents

import runs


def test_markup_becomes_paragraphs():
    markup = (
        "{{Infobox|a=b}}\n'''Insulin''' is a [[peptide hormone|hormone]].<ref>A book.</ref>\n"
        "== Uses ==\n* A list item.\nIt lowers&nbsp;sugar.\n== References ==\nA last line."
    )
    assert prose_of(markup) == "Insulin is a hormone.\nIt lowers sugar."


def test_the_fetched_model_parses_into_shards(tmp_path):
    model, text, shards = (str(tmp_path / name) for name in ("model", "text", "shards"))
    try:
        fetch.fetch_model(model)
    except InputError as error:
        pytest.skip(f"The model needs a network: {error}")
    document = {"id": "7", "title": "Pets", "text": "The cats chased a mouse. It hid.\nDogs bark."}
    (tmp_path / "text").write_text(json.dumps(document) + "\n")
    parse_documents(text, shards, model)

    tokens = runs.tokens(shards)
    assert tokens["lemma"][:6] == ["the", "cat", "chase", "a", "mouse", "."]
    assert tokens["tag"][:3] == ["DET", "NOUN", "VERB"]
    assert tokens["head"][:9] == [2, 3, 0, 5, 3, 3, 2, 0, 2]
    assert tokens["sentence"] == [0] * 6 + [1] * 3 + [2] * 3
    assert set(tokens["document_id"]) == {"7"}
    assert set(tokens["metadata"]) == {'{"title": "Pets"}'}


def test_a_failed_fetch_names_the_way_out(tmp_path, monkeypatch):
    async def offline(folder):
        raise OSError("no route")

    monkeypatch.setattr(fetch, "_download", offline)
    with pytest.raises(InputError, match=r"(?s)no route.*parser\.model"):
        fetch.fetch_model(str(tmp_path / "model"))
    assert not list(tmp_path.iterdir())


def test_a_missing_model(tmp_path):
    with pytest.raises(InputError, match="finds no model"):
        parse_documents("text", str(tmp_path), str(tmp_path / "nothing"))
