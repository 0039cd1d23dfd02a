"""A tagger that is taught by a parser whose rules are known."""

import json
import random
import re
from types import SimpleNamespace

import numpy as np
import pytest

from wordaxes.corpus.parsing import parse
from wordaxes.corpus.parsing.choice import choose_parser
from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.quick import perceptron, tag
from wordaxes.corpus.quick.lemmas import learn_lemmas
from wordaxes.corpus.quick.tagger import learn_tagger, read_tagger, write_tagger
from wordaxes.corpus.text.chunks import Passage
from wordaxes.corpus.text.sampling import Sampler
from wordaxes.corpus.tokens.batches import digest
from wordaxes.corpus.tokens.shards import list_shards, read_columns, read_manifest
from wordaxes.corpus.tokens.written import read_written


def passage(seed):
    """Nouns and verbs share their forms, and nearly all are new. `del` is two tokens."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices("bdgklmnaeiou", k=6)) + "s"

    def sentence():
        return chance.choice(["The {} {}.", "The {} {} del {}, too."]).format(
            word(), word(), word()
        )

    return "\n".join(" ".join(sentence() for _ in range(4)) for _ in range(3))


def tokenise(pieces):
    return (re.findall(r"\w+|\S", re.sub(r"^del$", "de el", piece)) for piece in pieces)


def parsed(paragraph):
    for text in re.split(r"(?<=\.) ", paragraph):
        forms = [form for own in tokenise(text.split()) for form in own]
        tags = "DET NOUN VERB " + ("ADP DET NOUN PUNCT ADV PUNCT" if len(forms) > 4 else "PUNCT")
        pairs = zip(forms, tags.split(), strict=True)
        yield [(form, form.lower().removesuffix("s"), tag, 0, "dep") for form, tag in pairs]


@pytest.fixture
def taught(monkeypatch, tmp_path):
    parser = SimpleNamespace(origin={}, tokenise=tokenise)
    parser.parse = lambda paragraphs: [list(parsed(paragraph)) for paragraph in paragraphs]
    for module in (parse, tag):
        monkeypatch.setattr(module, "load_parser", lambda *_, **__: parser)
    sample = ["\n\n".join(map(passage, range(start, start + 15))) for start in (0, 15)]
    parses = [parse.parse_chunk(chunk, "", "", "") for chunk in sample]
    write_tagger(path := str(tmp_path / "tagger.npz"), learn_tagger(parses, sample))
    return read_tagger(path), parses, sample


@pytest.mark.parametrize("seeds", [(100, 3, 101, 20), (100,), (3,)])
def test_the_shards_are_those_of_a_full_parse_but_for_the_relations(taught, tmp_path, seeds):
    chunks = list(map(passage, seeds))
    labels = [json.dumps(["a.txt", "text", str(seed), {}, False]) + "\n" for seed in seeds]
    quick, full = str(tmp_path / "quick"), str(tmp_path / "full")
    tag.tag_text(chunks, labels, *taught, quick, 1000, "", "", "")
    parses = [parse.parse_chunk(chunk, "", "", "") for chunk in chunks]
    label_parses(parses, labels, full, 1000, chunks)

    columns = ["document_id", "sentence", "form", "lemma", "tag"]
    ours, theirs = (list_shards(folder)[0] for folder in (quick, full))
    rows = read_columns(ours, columns).to_pylist()
    assert rows == read_columns(theirs, columns).to_pylist()
    assert read_written(ours, len(rows)) == read_written(theirs, len(rows))
    has_head = read_columns(ours, ["head"])["head"].is_valid().to_pylist()
    assert has_head == [int(row["document_id"]) < 30 for row in rows]
    agreement = read_manifest(quick)["origin"]["quick"]
    assert agreement["held_out_tokens"] > 100
    assert (agreement["classes"], agreement["entries"], agreement["sentences"]) == (1, 1, 1)


def test_the_agreement_is_on_text_that_taught_nothing(taught, caplog):
    _, parses, sample = taught
    tokens = parses[0].tokens
    tags = np.where(tokens["passage"].to_numpy() == 9, "X", tokens["tag"].to_pylist())
    odd = parses[0]._replace(tokens=tokens.set_column(4, "tag", [tags.tolist()]))
    assert learn_tagger([odd], sample[:1]).origin["quick"]["classes"] == 0
    assert "agrees poorly" in caplog.text


def test_the_kernels_are_a_plain_averaged_perceptron():
    chance, forms = np.random.default_rng(1), ["The", "cats", "sleep", "7", "."]
    edges, truths = np.array([0, 4, 5, 12]), chance.integers(3, size=12)
    tokens = perceptron.TokenFeatures(
        perceptron.traits_of(forms), chance.integers(5, size=12), edges
    )

    def walk(weights, paragraph):
        start, stop = edges[paragraph : paragraph + 2]
        labels, rows = np.zeros(stop - start, int), np.zeros(perceptron.FEATURES, int)
        for at in range(stop - start):
            own = tokens.forms[start:stop]
            perceptron._find_rows.py_func(tokens.traits, own, perceptron.LOOKS, at, labels, rows)
            labels[at] = weights[rows].sum(axis=0).argmax()
            yield rows, labels[at], truths[start + at]

    weights, order = np.zeros((perceptron.ROWS, 3)), np.array([2, 0, 1, 0, 2])
    total, steps = np.zeros_like(weights), 0
    for paragraph in order:
        for rows, guess, truth in walk(weights, paragraph):
            np.add.at(weights, (rows, truth), 1)
            np.add.at(weights, (rows, guess), -1)
            total, steps = total + weights, steps + 1
    learned = np.zeros(weights.shape, np.float32)
    perceptron._learn(*tokens, perceptron.LOOKS, truths, order, learned)
    assert np.allclose(learned, total / steps, atol=1e-5)
    plain = [guess for paragraph in range(3) for _, guess, _ in walk(learned, paragraph)]
    assert perceptron.label(tokens, learned).tolist() == plain


def test_a_new_form_gets_its_lemma_as_those_that_end_like_it():
    pairs = "cities city parties party dogs dog cats cat rats rat mice mouse".split()
    lemmas = learn_lemmas(
        (f, "NOUN", own, 1) for f, own in zip(pairs[::2], pairs[1::2], strict=True)
    )
    forms = ["duties", "hens", "Mice", "tea"]
    assert [lemmas.of(form, "NOUN") for form in forms] == ["duty", "hen", "mouse", "tea"]


def test_the_sample_is_from_all_over_whatever_the_order():
    def drawn(numbers):
        sampler = Sampler(1000)
        for text in (f"{number:010}" for number in numbers):
            sampler.offer(Passage(text, digest([text]), ""))
        return [int(passage.text) for passage in sampler.passages()]

    sample = drawn(range(5000))
    assert (len(sample), {number // 500 for number in sample}) == (100, set(range(10)))
    assert drawn(reversed(range(5000))) == sample
    assert len(set(drawn(range(5500))) & set(sample)) > 80


def test_a_new_project_is_quick_only_if_the_wait_is_long():
    assert choose_parser("en", 24_000_000, 10**6, cores=2)[:2] == ("spacy", True)
    assert choose_parser("de", 24_000_000, 10**6, cores=64)[:2] == ("spacy", False)
    assert choose_parser("tr", 500_000, 10**6, cores=2)[:2] == ("stanza", False)
