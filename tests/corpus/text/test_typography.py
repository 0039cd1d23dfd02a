"""The parser sees one typography, and the reader sees the original."""

import random
import re
from pathlib import Path

import pytest
from gensim.test.utils import datapath
from searched import searchable, total

from wordaxes.corpus.parsing import parse
from wordaxes.corpus.parsing.fetch import fetched
from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.parsing.spacy_models import parser_for
from wordaxes.corpus.text import store
from wordaxes.corpus.text.split import split_text
from wordaxes.corpus.text.survey import survey_files
from wordaxes.corpus.text.typography import in_plain_typography
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.workflow.settings.resolving import plan_of

from corpora import INPUTS
from planning import read, save

pytestmark = pytest.mark.usefixtures("here")

# For each mark of a keyboard, what printers and programs put in its place.
MARKS = {
    r"(?<=\w)'(?=\w)": "’‘ʼ´`",
    r'(?<!\S)"': ["“", "„", "«", "``"],
    r'(?<=\S)"': ["”", "“", "»", "''"],
    r"(?<=\w)-(?=\w)": "‐‑–",
    r" -- ": ["--", "—", " — ", " – ", "―", " - ", "---"],
    r"\.\.\.": "…",
    r"(?<=[a-z]{3})(?=[a-z]{3})": ["\u200b", "\xad", "\u2060", "\u200d", *[""] * 30],
    r"(?<= )[a-z]{4,}(?=[ ,.])": [r"_\g<0>_", *[r"\g<0>"] * 12],
}


def retyped(text, draw, encoding):
    for mark, others in MARKS.items():
        possible = [other for other in others if other.encode(encoding, "ignore") or not other]
        text = re.sub(mark, lambda match, own=possible: match.expand(draw.choice(own)), text)
    return text


@pytest.fixture(scope="module")
def news():
    lines = Path(datapath("lee_background.cor")).read_text().splitlines()[:20]
    text = "\n\n".join(" ".join(line.split()) for line in lines).replace(" - ", " -- ")
    return f"{text} It was a naïve -- and well-meant -- café... wasn't it?"


@pytest.fixture(scope="module")
def parser():
    return parse.load_parser("spacy", "en", str(fetched(parser_for("en"), "")))


@pytest.fixture
def corpus_of(parser, monkeypatch):
    monkeypatch.setattr(parse, "load_parser", lambda *_: parser)

    def make(file):
        (text := Path(f"{Path(file).name}-work/text")).mkdir(parents=True)
        reading = plan_of({}).reading
        split_text(survey_files([str(file)], reading, {}), str(text), reading, None, [])
        ((labels, name),) = store.SplitText.open(text).chunks.items()
        chunk, shards = (
            store.read_stored(text / store.TEXT.format(name)),
            text.parent / "results/shards",
        )
        parses = [parse.parse_chunk(chunk, "spacy", "en", "")]
        label_parses(parses, [store.read_stored(text / labels)], str(shards), 10**6, [chunk])
        return searchable(text.parent, list_shards(str(shards)))

    return make


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("seed", range(3))
def test_the_parser_gets_the_same_text_in_any_typography_and_encoding(news, seed, encoding):
    text = retyped(news, random.Random(seed), encoding)
    assert text != news
    assert read(save("a.txt", text, encoding)).texts == read(save("b.txt", news)).texts


@pytest.mark.lengthy
def test_counts_are_the_same_and_lines_are_as_they_were_typed(news, corpus_of):
    text = retyped(news, random.Random(4), "cp1252")
    plain, other = corpus_of(save("a.txt", news)), corpus_of(save("b.txt", text, "cp1252"))
    assert (
        len({Path(f"{name}.txt-work/results/vocabulary/targets.tsv").read_text() for name in "ab"})
        == 1
    )
    draw, words = random.Random(5), news.split()
    phrases = [" ".join(words[at : at + 2]) for at in draw.sample(range(len(words) - 2), 60)]
    for phrase in ["wasn't it", "well-meant", *(p for p in phrases if "--" not in p)]:
        typed = phrase.replace('"', r"\"")
        assert total(plain, typed) == total(other, typed) > 0, phrase
    lines = other.concordance("the", top=None)
    typed = " ".join(text.replace("\xad", "").split())
    assert all(left.strip("… ")[-20:] in typed for left in lines["left"])
    assert "_" in "".join(lines["left"])


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("italics.txt", {"never": 1, "wicked": 2, "turnpike trust": 1}),
        ("dashes.txt", {"wheat-n": 2}),
        ("web-copy.txt", {"co-operative": 3, "shareholder": 3, "naïve": 2}),
        ("notepad-unicode.txt", {"café": 1, "miller's": 1}),
    ],
)
def test_the_small_files(corpus_of, name, counts):
    corpus = corpus_of(INPUTS / "typography" / name)
    assert {query: total(corpus, query) for query in counts} == counts
    assert [word for word in corpus.words if not word[:-2].replace("-", "").isalpha()] == []


@pytest.mark.parametrize(
    ("language", "original", "plain"),
    [
        (
            "en",
            "_Oh!_ _some_thing any_body_ snake_case B____",
            "Oh! something anybody snake_case B____",
        ),
        ("en", "harvest!--and\n—so—\n_", "harvest! -- and\n-- so --\n_"),
        ("en", "1914–18, -5, pre- and", "1914-18, -5, pre- and"),
        ("fr", "dit : « l’été », « oui »", 'dit : "l\'été", "oui"'),
        ("de", "sagte »ja« und „nein“ – so", 'sagte "ja" und "nein" - so'),
        ("es", "—Sí—dijo. -No", "- Sí - dijo. - No"),
        ("es", "-¿Y qué? -dijo Ana-. ¡No!-gritó", "- ¿Y qué? - dijo Ana - . ¡No! - gritó"),
        ("zh", "他——“好”", '他——"好"'),
    ],
)
def test_plain_typography(language, original, plain):
    assert in_plain_typography(original, language).text == plain


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_the_original_can_always_be_put_back(language):
    draw = random.Random(1)
    for _ in range(2000):
        original = " ".join("".join(draw.choices("ab__--–—’`'«»…!  ", k=12)).split())
        text, originals = in_plain_typography(original, language)
        assert "".join(originals.get(*pair) for pair in enumerate(text)) == original
        assert text == " ".join(text.split())
