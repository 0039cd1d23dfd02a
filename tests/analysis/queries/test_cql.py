"""Patterns in CQL, against a plain matcher."""

import random
import re

import pytest
from searched import corpus_of, nodes, total

import wordaxes
from wordaxes.analysis.queries import patterns

READINGS = """the the DET other, The the DET other, tax tax NOUN noun, taxes tax NOUN noun,
    tax tax VERB verb, cut cut VERB verb, cuts cut NOUN noun, big big ADJ adjective,
    Élan élan NOUN noun, . . PUNCT other"""
LEXICON = [
    dict(zip(("word", "lemma", "tag", "class"), own.split(), strict=True))
    for own in READINGS.split(",")
]
VALUES = {
    "word": ["the", "The", "tax", "tax.*", "cuts?", "tax|big", r"\w+", "élan", r"\.", "[a-c].*"],
    "lemma": ["the", "tax", "cut", "t.+", "élan"],
    "tag": ["NOUN", "VE.*", "det", "ADJ|DET"],
    "class": ["noun", "verb|adjective", "other"],
    "relation": ["obj", "nsubj|amod"],
}
DRAW = random.Random(1)
SENTENCES = [
    [
        DRAW.choice(LEXICON) | {"relation": DRAW.choice(["obj", "nsubj", "amod"])}
        for _ in range(DRAW.randint(1, 12))
    ]
    for _ in range(120)
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    lines = [
        " ".join("{word}/{lemma}/{tag}/0/{relation}".format(**t) for t in own) for own in SENTENCES
    ]
    folder = tmp_path_factory.mktemp("cql")
    return corpus_of(folder, {"a": lines}, phrases=["tax cut"], shard_tokens=400)


def condition(draw, depth=0):
    """Its text, and a function of a token."""
    if depth < 2 and draw.random() < 0.35:
        (a, first), (b, second) = condition(draw, depth + 1), condition(draw, depth + 1)
        return draw.choice(
            [
                (f"({a} & {b})", lambda token: first(token) and second(token)),
                (f"({a} | {b})", lambda token: first(token) or second(token)),
                (f"!{a}", lambda token: not first(token)),
            ]
        )
    name, sign, flag = (
        draw.choice([*VALUES]),
        draw.choice(["=", "=", "!="]),
        draw.choice(["", "%c"]),
    )
    regex = re.compile(draw.choice(VALUES[name]), re.IGNORECASE if flag else 0)
    text = f'{name}{sign}"{regex.pattern}"{flag}'
    return text, lambda token: bool(regex.fullmatch(token[name])) == (sign == "=")


def sequence(draw, depth=0):
    """Its text, and a function from the places reached in a sentence to those that follow."""
    texts, steps = zip(*(repeated(draw, depth) for _ in range(draw.randint(1, 3))), strict=True)

    def follow(sentence, places):
        for step in steps:
            places = step(sentence, places)
        return places

    return " ".join(texts), follow


def repeated(draw, depth):
    if depth < 1 and draw.random() < 0.2:
        (a, first), (b, second) = sequence(draw, depth + 1), sequence(draw, depth + 1)
        text, once = f"({a} | {b})", lambda own, places: first(own, places) | second(own, places)
    else:
        inner, meets = condition(draw) if draw.random() < 0.8 else ("", bool)
        text, once = (
            f"[{inner}]",
            lambda own, places: {at + 1 for at in places if at < len(own) and meets(own[at])},
        )
    times = {
        "": (1, 1),
        "?": (0, 1),
        "*": (0, 12),
        "+": (1, 12),
        "{2}": (2, 2),
        "{0,2}": (0, 2),
        "{2,}": (2, 14),
    }
    mark = draw.choice([*times, *[""] * 6])

    def follow(sentence, places):
        reached = set()
        for turn in range(times[mark][1] + 1):
            reached |= places if turn >= times[mark][0] else set()
            places = once(sentence, places)
        return reached

    return text + mark, follow


def plain_matches(follow):
    for sentence in SENTENCES:
        furthest = 0
        for start in range(len(sentence)):
            if (stop := min(follow(sentence, {start}), default=0)) > furthest:
                furthest = stop
                yield " ".join(token["word"] for token in sentence[start:stop])


def test_two_hundred_generated_patterns(corpus, monkeypatch):
    monkeypatch.setattr(patterns, "STARTS_AT_ONCE", 150)
    draw, compared, matching = random.Random(2), 0, 0
    while compared < 200:
        text, follow = sequence(draw)
        if follow([], {0}) or '"det"' in text.replace('"det"%c', ""):
            continue
        expected = sorted(plain_matches(follow))
        counts = corpus.concordance(text, top=0).attrs["by_form"]
        assert sorted(form for form, times in counts.items() for _ in range(times)) == expected, (
            text
        )
        compared, matching = compared + 1, matching + bool(expected)
    assert matching > 150


@pytest.mark.parametrize(
    ("query", "fits"),
    [
        ('<s> "tax"', lambda words: words[0] == "tax"),
        ('"big" </s>', lambda words: words[-1] == "big"),
        ("<s> [] [] </s>", lambda words: len(words) == 2),
        ('<s/> containing "tax" "cuts?"', lambda words: re.search(r"\btax cut", " ".join(words))),
        ('<s> containing "elan"%cd', lambda words: "Élan" in words),
        ('<s/> !containing "big"', lambda words: "big" not in words),
        ('<s> [] within <s/> containing "big"', lambda words: words[0] == "big"),
        ('<s> [] within (<s/> containing "big")', lambda words: "big" in words),
        ('<s> [] !within (<s/> containing "."%l)', lambda words: "." not in words),
        ('<s> [word="[[:upper:]][[:alpha:]]+"]', lambda words: words[0] in ("The", "Élan")),
    ],
)
def test_sentences_and_what_they_contain(corpus, query, fits):
    expected = sum(bool(fits([token["word"] for token in own])) for own in SENTENCES)
    assert total(corpus, query) == expected > 0


def test_words_in_quotation_marks_are_tokens_side_by_side(corpus):
    expected = nodes(corpus, '[word="tax"] [word="cuts?"]')
    assert nodes(corpus, '"tax" "cuts?"') == nodes(corpus, "“tax” “cuts?”") == expected != []
    assert total(corpus, '"elan"%d') == 0 < total(corpus, '"Elan"%d') == total(corpus, "élan")


def test_other_spellings_of_one_pattern(corpus):
    expected = nodes(corpus, '[word="the"] [tag="NOUN"]')
    spellings = [
        '"the" [pos="NOUN"] within s',
        "[ WORD = 'the' ][tag=“NOUN”]",
        '([word="the"]) [tag="noun"%c]{1}',
    ]
    assert [nodes(corpus, own) for own in spellings] == [expected] * 3


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ('[wrd="a"]', "character 2 .* no attribute wrd"),
        ("[word=a]", "character 7 .* can't stand here"),
        ('[word="a"', "its end: it ends too soon"),
        ('1:[word="a"]', "character 1 "),
        ('[word="a"] within <doc/>', "character 19 "),
        ('(meet [word="a"] [word="b"] -1 1)', "character 2 "),
        ('[word=="a"]', "character 7 "),
        ('[word="a"%x]', "character 10 .* %x is not supported"),
        (r'[word="\bélan"]', r"\\b can't be used so"),
        ('[word="[:alpha:]+"]', r"as in \[\[:alpha:\]\]"),
        ('("tax" containing "tax") "cut"', "can't be part of a longer pattern"),
        ('[tag="N.*"]', r'would take NOUN, NUM.\nWrite \[tag="NOUN\|PROPN"\]'),
        ('[tag!="V.*"]', r'Write \[tag="VERB\|AUX"\]'),
        ('[tag="JJ"]', r'takes none.\nWrite \[tag="ADJ"\]'),
        (r'[word="(a)\1"]', "character 7 .* regular expression can't be used"),
        ('[word="a)|(b"]', "regular expression can't be used"),
        ('[class="nouns"]', "that is no class"),
        ('[tag="ZZ"]', "No token has the tag 'ZZ'.\nThe corpus has ADJ, DET"),
        ("[]{3,1}", "character 3 .* repeated"),
        ("[]{101}", "repeated"),
        ('[word="a"]*', "no token at all"),
        ("(" * 200 + "[]" + ")" * 200, "nests over"),
        ("((([]?){100}){100}){100} []", "its search was stopped"),
    ],
)
def test_refusals(corpus, query, message):
    with pytest.raises(wordaxes.InputError, match=message):
        corpus.concordance(query)


def test_a_regular_expression_cannot_run_away(tmp_path):
    corpus = corpus_of(tmp_path, {"a": ["a" * 200 + "/a/NOUN"]})
    assert total(corpus, '[word="(a+)+b"]') == 0
