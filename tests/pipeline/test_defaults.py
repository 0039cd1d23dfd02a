"""The defaults that follow the language and the corpus, and the resources that follow its size."""

from types import SimpleNamespace

import pytest

from wordaxes.corpus.batches import Batch
from wordaxes.errors import InputError
from wordaxes.pipeline import parser_checks
from wordaxes.pipeline.config import Settings
from wordaxes.pipeline.needs import Needs, growing

from corpora import INPUTS, ROOT
from planning import experiment, save

pytestmark = pytest.mark.usefixtures("here")
PARSED, TAGGED = str(INPUTS / "quirks.vert"), str(INPUTS / "quirks-3-columns.vert")


@pytest.mark.parametrize(
    ("typed", "name", "language"),
    [
        ("en-GB", "spacy", "en"),
        ("English", "spacy", "en"),
        ("DE", "stanza", "de"),
        ("pt_BR", "stanza", "pt"),
        ("zh-Hant", "stanza", "zh-hant"),
    ],
)
def test_the_parser_follows_the_language(typed, name, language):
    assert experiment(PARSED, parser__language=typed).parsing() == {
        "name": name,
        "language": language,
    }


def test_a_missing_stanza_gets_the_command_but_only_where_it_is_needed(monkeypatch):
    monkeypatch.setattr(parser_checks, "find_spec", lambda name: None)
    assert experiment(PARSED, parser__name="stanza").plan.unparsed() == []
    with pytest.raises(InputError, match=r"python\S* -m pip install 'stanza>="):
        experiment(save("a.txt", "Katzen schlafen."), parser__language="de")
    assert f'"{parser_checks.STANZA}"' in (ROOT / "pyproject.toml").read_text()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "spacy", "language": "de"}, "for en alone"),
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
    found = experiment(TAGGED)
    assert (found.matrices, found.models, found.thresholds) == (["SD"], ["SD-voted1500"], [])
    assert experiment(PARSED, counting__matrices=["SD"]).models == ["SD-voted1500"]
    assert experiment(TAGGED, vocabulary__contexts=1200).models == ["SD-voted360"]
    assert experiment(TAGGED, counting__matrices=["SD", "DD"]).matrices == ["SD", "DD"]
    assert experiment(PARSED).models == ["SD-vote5", "DD-vote5"]


def test_resources_follow_the_corpus_and_grow_on_a_retry():
    def needs(tokens):
        plan = SimpleNamespace(batches=[Batch("a", [], tokens)])
        return Needs(Settings(str(ROOT), {}, []).config, plan)

    job = SimpleNamespace(teacher="cbow")
    small, large = needs(10**6), needs(10**8)
    for resource in ("mem_mb", "runtime"):
        first, second = (growing(each.merging)[resource] for each in (small, large))
        assert first(job, 1) < second(job, 1)
        assert [second(job, attempt) / second(job, 1) for attempt in (2, 3)] == [2, 4]
    threads = [small.teacher_threads(job, 1), small.teacher_threads(job, 2)]
    assert threads[0] < threads[1] < large.teacher_threads(job, 1)
