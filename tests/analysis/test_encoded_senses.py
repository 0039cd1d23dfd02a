"""Which encoder reads a word's uses, that they are kept, and what happens offline."""

import json
import shutil

import huggingface_hub
import pytest

import wordaxes
from wordaxes.analysis.senses import readers
from wordaxes.vectors.encoders.encoder import Encoder

import tiny_bert


@pytest.fixture
def model_with(stored, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(readers, "_NEXT_TRY", {})
    results = shutil.copytree(stored, tmp_path / "results")

    def model_with(encoder):
        (results / "corpus/encoder.json").write_text(json.dumps(encoder))
        return wordaxes.load(results / "models/SD-themes9")

    return model_with


def test_a_folders_encoder_reads_each_use_once(model_with, tmp_path, monkeypatch):
    tiny_bert.write(tmp_path / "my bert")
    first = model_with("my bert").senses("c0", count=2)
    assert first.attrs["encoder"].endswith("my bert")
    assert (len(first), first["count"].sum()) == (2, 607)
    monkeypatch.delattr(Encoder, "encode")
    assert model_with("my bert").senses("c0", count=2).equals(first)


def test_a_named_encoder_is_fetched_once(model_with, tmp_path, monkeypatch):
    source, asked = tiny_bert.write(tmp_path / "elsewhere"), []

    def download(name, file, local_dir, **_):
        asked.append(file)
        shutil.copytree(source, local_dir, dirs_exist_ok=True)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    for word in ("c0", "a2"):
        assert model_with("some/bert").senses(word).attrs["encoder"] == "some/bert"
    assert asked.count("model.safetensors") == 1


def test_offline_the_neighbours_serve_and_the_answer_says_so(model_with, themes, monkeypatch):
    def download(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    senses = model_with("auto").senses("c0")
    assert [caution["kind"] for caution in senses.attrs["cautions"]] == ["offline"]
    assert senses.attrs["encoder"] is None
    assert senses["count"].tolist() == themes.senses("c0")["count"].tolist()
