"""Corpora for the tests: the small files in inputs/, made-up ones, and the shared data."""

import shutil
from pathlib import Path

import numpy as np
import pytest

TESTS = Path(__file__).parent
ROOT = TESTS.parent
INPUTS = TESTS / "inputs"
TAGS = {"n": "NN", "v": "VV", "j": "JJ", "r": "RB"}
TOPICS, WORDS_PER_TOPIC = 6, 20


def shared(name):
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"{name} is too large for the repository, and is not in ../shared")
    return path


def copy_of_package(folder):
    """The product's code, to change. It is in use once `folder` is on the PYTHONPATH."""
    package = shutil.copytree(ROOT / "src/wordaxes", folder / "wordaxes")
    (package / "packaged/workflow").mkdir(parents=True)
    for name in ("config.yaml", "workflow/schemas"):
        (package / "packaged" / name).symlink_to(ROOT / name)
    return package


def made_up_word(topic, rank):
    return f"{'abcdef'[topic]}{rank}-{'nnnvvjr'[rank % 7]}"


def made_up_sentences(count, seed=0):
    """Sentences of (word, head), each mostly on one topic. None is a function word."""
    random = np.random.default_rng(seed)
    sentences = []
    for _ in range(count):
        topic, length = random.integers(TOPICS), random.integers(1, 20)
        words = [
            made_up_word(
                topic if random.random() < 0.8 else random.integers(TOPICS),
                int(WORDS_PER_TOPIC * random.random() ** 1.5),
            )
            if random.random() < 0.75
            else None
            for _ in range(length)
        ]
        sentences.append(list(zip(words, random_heads(random, length), strict=True)))
    return sentences


def random_heads(random, length):
    """A forest: most sentences have one root, and some have several."""
    order, heads = random.permutation(length), [0] * length
    for place in range(1, length):
        if random.random() < 0.95:
            heads[order[place]] = int(order[random.integers(place)]) + 1
    return heads


def write_vertical(path, sentences):
    lines = [f'<text id="{path.name}">']
    for sentence in sentences:
        lines.append("<s>")
        for index, (word, head) in enumerate(sentence, start=1):
            lemma, tag = (word[:-2], TAGS[word[-1]]) if word else ("the", "DT")
            lines.append(f"{lemma.title()}\t{lemma}\t{tag}\t{index}\t{head}\tDEP")
        lines.append("</s>")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*lines, "</text>", ""]), encoding="utf-8")
    return path


def write_made_up_pairs(path):
    """Sixty pairs of known words, rated high within a topic, and one with an unknown word."""
    random = np.random.default_rng(0)
    lines = ["a0 unheard 5"]
    for pair in range(60):
        topic, (first, second) = pair % TOPICS, random.choice(10, 2, replace=False)
        other = topic if pair < 30 else (topic + 1) % TOPICS
        rating = 5 * (other == topic) + random.integers(4)
        lines.append(f"{made_up_word(topic, first)} {made_up_word(other, second)} {rating}")
    path.write_text("\n".join(lines) + "\n")
    return path


ENGLISH = (
    "The teacher walked to the village every morning and asked the miller about the price of "
    "flour. The miller said that the harvest had been poor, that the carts were late, and that "
    "nobody could tell what bread would cost by the end of the winter."
)
GERMAN = (
    "Der Lehrer ging jeden Morgen in das Dorf und fragte den Müller nach dem Preis des Mehls. Der "
    "Müller sagte, dass die Ernte schlecht gewesen sei, dass die Wagen zu spät kämen und dass "
    "niemand wissen könne, was das Brot am Ende des Winters kosten werde."
)
