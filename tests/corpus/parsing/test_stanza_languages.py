"""Languages that lack one of Stanza's tools, or go by several names, and PyTorch's failures."""

import json
import shutil
import socket
import sys
from pathlib import Path

import pytest

from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.parsing.parse import fetch_parser, parse_chunk
from wordaxes.corpus.tokens.shards import read_manifest
from wordaxes.errors import InputError
from wordaxes.workflow.settings.resolving import plan_of

from planning import experiment, save
from tiny_stanza import LANGUAGE

stanza = pytest.importorskip("stanza")
torch = pytest.importorskip("torch")
TEXT = "La gata vedarat canes."
# Each of these has the tiny pipeline's models, but for the tools named.
LACKING = {
    "zh-hans": [],
    "zh-hant": [],
    "grc": [],
    "vi": ["lemma"],
    "sd": ["depparse"],
    "my": ["pos", "lemma", "depparse"],
}


@pytest.fixture(autouse=True)
def published(stanza_folder, here, monkeypatch):
    """Stanza's own code downloads, from files in place of its server."""
    tiny = json.loads((stanza_folder / "resources.json").read_text())[LANGUAGE]
    index = {"url": "{lang}/{filename}", "ancient_greek": {"alias": "grc"}, "ml": {"pretrain": {}}}
    for code, lacking in LACKING.items():
        default = {tool: "tiny" for tool in tiny["packages"]["default"] if tool not in lacking}
        index[code] = {tool: tiny[tool] for tool in default} | {"packages": {"default": default}}
    index["vi"]["packages"]["default"]["lemma"] = "identity"

    def download(url, path, *_):
        if url.endswith(".json"):
            Path(path).write_text(json.dumps(index))
        else:
            shutil.copy(stanza_folder / LANGUAGE / url.partition("/")[2], path)

    monkeypatch.setattr(stanza.resources.common, "download_file", download)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))


def parsed(language):
    fetch_parser("model", "stanza", language)
    return parse_chunk(TEXT, "stanza", language, "model")


@pytest.mark.parametrize(
    ("language", "verb"),
    [
        ("vi", ["vedarat", "vedarat", "VERB", 0, "root"]),
        ("sd", ["vedarat", "vedar", "VERB", None, None]),
        ("my", ["vedarat", "vedarat", "X", None, None]),
    ],
)
def test_a_language_gets_the_tools_that_it_has(language, verb):
    parse = parsed(language)
    assert list(parse.tokens.to_pylist()[2].values())[2:] == verb
    label_parses([parse], [json.dumps(["a.txt", "text", "a", {}, False])], "shards", 100, [TEXT])
    (source,) = read_manifest("shards")["sources"]
    assert (source["tokens"], source["parsed_tokens"]) == (5, 5 if verb[-1] else 0)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("zh-CN", "zh-hans"),
        ("zh_TW", "zh-hant"),
        ("zh-Hans-HK", "zh-hans"),
        ("Chinese", "zh-hans"),
        ("Ancient-Greek", "grc"),
    ],
)
def test_other_names_of_a_language(typed, code):
    assert len(parsed(plan_of({"parser": {"language": typed}}).parser.language).tokens) == 5
    assert {each.name for each in Path("model").iterdir()} == {code, "resources.json"}


@pytest.mark.parametrize(
    ("language", "message"),
    [("sd", "no dependency parser for sd"), *((x, "no models for") for x in ("xx", "ml", "url"))],
)
def test_what_stanza_lacks_is_not_blamed_on_the_network(language, message):
    with pytest.raises(InputError, match=f"^Stanza has {message}"):
        fetch_parser("model", "stanza", language, needs_heads=True)
    assert not Path("model").exists()


@pytest.mark.parametrize("model", [None, "resources/stanza-sd"])
def test_with_no_parser_a_run_counts_sd_unless_dd_is_asked_for(model):
    def matrices(**changes):
        parser = {"parser__language": "sd", "parser__model": model}
        return experiment(save("a.txt", "Cats."), **parser, **changes).plan.counting.matrices

    Path("resources").mkdir()
    fetch_parser("resources/stanza-sd", "stanza", "sd")
    assert matrices() == ("SD",)
    with pytest.raises(InputError, match="no dependency parser for sd"):
        matrices(counting__matrices=["SD", "DD"])


def test_a_model_on_a_transformer_gets_the_command(monkeypatch):
    def load(*_, **__):
        stanza.models.common.bert_embedding.load_bert("a-transformer")

    monkeypatch.setitem(sys.modules, "transformers", None)
    monkeypatch.setattr(stanza.pipeline.pos_processor, "Trainer", load)
    with pytest.raises(InputError, match=r"-m pip install 'stanza\[transformers\]'"):
        parsed("grc")


@pytest.mark.parametrize("step", ["__init__", "process"])
@pytest.mark.parametrize(
    ("error", "message"),
    [
        (torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB"), "parsers=1"),
        (RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED"), "parsers=1"),
        (None, None),
    ],
)
def test_running_out_of_memory(step, error, message, monkeypatch):
    def fail(*_, **__):
        if error:
            raise error
        torch.empty(2**60, dtype=torch.int8)

    monkeypatch.setattr(stanza.Pipeline, step, fail)
    with pytest.raises(InputError if error else MemoryError, match=message):
        parsed("grc")
