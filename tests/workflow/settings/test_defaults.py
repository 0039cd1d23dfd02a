"""The defaults that follow the language and the corpus, and the resources that follow its size."""

from types import SimpleNamespace

import pytest

from wordaxes.corpus.parsing import parser
from wordaxes.corpus.parsing.parse import fetch_parser, parse_chunk
from wordaxes.errors import InputError
from wordaxes.workflow.jobs.resources import Estimates, growing
from wordaxes.workflow.settings.resolving import plan_of

from corpora import INPUTS, ROOT
from planning import experiment, save

pytestmark = pytest.mark.usefixtures("here")
PARSED, TAGGED = str(INPUTS / "quirks.vert"), str(INPUTS / "quirks-3-columns.vert")


@pytest.mark.parametrize(
    ("typed", "name", "language"),
    [
        ("en-GB", "spacy", "en"),
        ("English", "spacy", "en"),
        ("DE", "spacy", "de"),
        ("pt_BR", "spacy", "pt"),
        ("zh-Hant", "stanza", "zh-hant"),
    ],
)
def test_the_parser_follows_the_language(typed, name, language):
    chosen = plan_of({"parser": {"language": typed}}).parser
    assert (chosen.name, chosen.language) == (name, language)


@pytest.mark.parametrize(
    ("installed", "command"),
    [("pip", r"python\S* -m pip install"), ("", r"uv pip install --python \S+")],
)
def test_a_missing_stanza_gets_the_command(monkeypatch, installed, command):
    monkeypatch.setattr(parser, "find_spec", lambda name: name == installed or None)
    for stage, given in [
        (fetch_parser, ["model", "stanza", "de"]),
        (parse_chunk, ["A", "stanza", "de", "."]),
    ]:
        with pytest.raises(InputError, match=f"{command} 'stanza>="):
            stage(*given)
    assert f'"{parser.STANZA}"' in (ROOT / "pyproject.toml").read_text()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "spacy", "language": "tr"}, "no model to fetch for tr"),
        ({"model": "models/gone"}, "no folder with config.cfg"),
        ({"model": "stanza"}, "set parser.name: stanza"),
        ({"model": "stanza", "language": "fr"}, "lists no language fr"),
    ],
)
def test_a_model_that_will_not_do(changes, message):
    save("stanza/resources.json", '{"de": {}}')
    with pytest.raises(InputError, match=message):
        experiment(save("a.txt", "Cats."), **{f"parser__{k}": v for k, v in changes.items()})


def test_a_corpus_with_no_parses_runs_on_sd_alone():
    def models(file, **changes):
        return list(map(str, experiment(file, **changes).models))

    found = experiment(TAGGED)
    assert (found.plan.counting.matrices, found.thresholds) == (("SD",), [])
    assert models(TAGGED) == ["SD-voted1500"]
    assert models(PARSED, counting__matrices=["SD"]) == ["SD-voted1500"]
    assert models(TAGGED, vocabulary__contexts=1200) == ["SD-voted360"]
    assert experiment(TAGGED, counting__matrices=["SD", "DD"]).plan.counting.matrices == (
        "SD",
        "DD",
    )
    assert models(PARSED) == ["SD-vote5", "DD-vote5"]


def test_resources_follow_the_corpus_and_grow_on_a_retry():
    def estimates(tokens):
        return Estimates(plan_of({}), SimpleNamespace(tokens=tokens))

    job = SimpleNamespace(teacher="cbow")
    small, large = estimates(10**6), estimates(10**8)
    for resource in ("mem_mb", "runtime"):
        first, second = (growing(each.merging)[resource] for each in (small, large))
        assert first(job, 1) < second(job, 1)
        assert [second(job, attempt) / second(job, 1) for attempt in (2, 3)] == [2, 4]
    threads = [small.teacher_threads(job, 1), small.teacher_threads(job, 2)]
    assert threads[0] < threads[1] < large.teacher_threads(job, 1)
