"""An encoder's conversion and reading, against the transformer's plain formula."""

import numpy as np
import pytest

from wordaxes import InputError
from wordaxes.vectors.encoders.conversion import convert
from wordaxes.vectors.encoders.encoder import Encoder, UseInText
from wordaxes.vectors.ranks import unit_rows

import tiny_bert

PASSAGES = [UseInText("The a1 ", "B2", " the c3"), UseInText("The d4 ", "e5", " the f6")]
PIECES = ["[CLS]", "the", "a", "##1", "b", "##2", "the", "c", "##3", "[SEP]"]


def encoder_in(folder, is_exact):
    convert(tiny_bert.write(folder / "source"), folder, "tiny", is_exact)
    return Encoder(folder)


def test_an_exact_network_gives_the_plain_formulas_vector(tmp_path):
    vectors = dict(encoder_in(tmp_path, is_exact=True).encode(PASSAGES))
    assert vectors[0] == pytest.approx(tiny_bert.states(PIECES, 5)[4:6].mean(axis=0), abs=2e-3)


def test_a_rounded_one_is_close_and_no_passage_sways_another(tmp_path):
    encoder = encoder_in(tmp_path, is_exact=False)
    together, alone = (dict(encoder.encode(some))[0] for some in (PASSAGES, PASSAGES[:1]))
    ours, plain = unit_rows(np.array([together, tiny_bert.states(PIECES, 5)[4:6].mean(axis=0)]))
    assert ours @ plain > 0.999
    assert together == pytest.approx(alone, abs=1e-5)


def test_a_users_text_is_never_one_of_the_models_marks(tmp_path):
    pieces = encoder_in(tmp_path, is_exact=False).pieces_of("[MASK]")
    assert [tiny_bert.PIECES[piece] for piece in pieces] == ["[", "mask", "]"]


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [("config.json", '{"model_type": "gpt2"}', "type gpt2"), ("model.safetensors", "no", "header")],
)
def test_a_model_that_cannot_be_read_is_refused(tmp_path, file, content, cause):
    (tiny_bert.write(tmp_path / "source") / file).write_text(content)
    with pytest.raises(InputError, match=f"(?s)tiny can't be read.*{cause}.*Name a BERT"):
        convert(tmp_path / "source", tmp_path, "tiny")
