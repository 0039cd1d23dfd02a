"""Every question with arguments drawn at random, for the project in `stored/project-2`.

That has no relations and no codes, so those questions are asked where they are tested.
"""

import random

WORDS = ["c0", *(f"{topic}{number}" for topic in "abcef" for number in (2, 3, 4, 6))]
PAIRS_OF_PARTS = [
    ({"year": ["1950..1979"]}, {"year": ["1980..2009"]}),
    ({"party": ["Whig"]}, {"party": ["Tory"]}),
    ({"speaker": ["=Cole", "Ames"], "year": ["1985.."]}, {"decade": ["1950", "1970"]}),
    ({"year": ["1950..1953"]}, {"year": ["1980.."]}),
]
SEEDS = range(len(PAIRS_OF_PARTS))


def arguments_of(seed):
    """For each question, some sets of arguments, spelled as an address would give them."""
    draw, (a, b) = random.Random(seed), PAIRS_OF_PARTS[seed]
    word, other, third, *words = draw.sample(WORDS, len(WORDS))
    by, size = draw.choice(["decade", "5", "1965,1980"]), seed + 2
    design = [{}, {"cluster": "document"}, {"control": ["party"]}, {}][seed]
    part = [{}, {"where": a}, {"without": {"speaker": ["Bell"]}}, {"where": {"year": ["1960.."]}}][
        seed
    ]
    lists = {"x": words[:size], "y": words[size : 2 * size], "a": [word], "b": [other]}
    topics = {"x": WORDS[1 : size + 1], "y": WORDS[-size:], "a": ["a5"], "b": ["e5"]}
    narrowed = {"form": word.upper(), "entry": word, "near": other, "window": 3}
    return {
        "overview": [{}],
        "words": [{}],
        "axes": [{}, {"containing": word}],
        "themes": [part, {"by": by, **part, **design}],
        "documents": [part],
        "duplicates": [{}],
        "word": [{"word": word}, {"word": word, "other": other}],
        "explain": [{"word": word}, {"word": word, "other": other}],
        "neighbours": [{"word": word}],
        "axis": [{"axis": word}],
        "evidence": [{"word": word, "axis": other, **part}],
        "senses": [{"word": "c0", **part}, {"word": "c0", "by": by, **part, **design}],
        "concordance": [
            {"word": word, "sort": "left", **part},
            {"word": word, **narrowed},
            {"word": word, "sample": size, "seed": 2, "context": 3},
            {"word": "c0", "sense": 1, "axis": other},
        ],
        "prevalence": [
            {"queries": ["c0", f"the {word}", f"theme:{other}"], "by": by, **part, **design},
            {"queries": ["c0"], "by": "speaker"},
            {"queries": [word], "by": "document"},
        ],
        "code_shares": [],
        "turning_point": [{"word": "c0", **part, **design}, {"word": f"the {word}"}],
        "earliest": [{"word": word, **part}, {"word": word, "by": "speaker"}],
        "collocates": [{"word": word, "window": size, **part}],
        "locate": [{"addresses": ["text/1950-Ames.vert#a0-0123456789"]}],
        "sketch": [],
        "ngrams": [{"n": 2, **part}],
        "map": [{"word": word}],
        "contrast": [{"a": a, "b": b, **design}, {"a": a, "b": b, "word": "c0", **design}],
        "trend": [{"by": by, **design}, {"word": "c0", "by": by, **design}],
        "keyness": [
            {"a": a, "b": b, **design},
            {"a": a, "b": b, "of": "themes", **design},
            {"a": a, "b": b, "word_class": "noun", "names": False, "min_documents": size},
        ],
        "against": [{"frequencies": "the 500\nc0 90\nd0 2\ne1 40", **part}],
        "scale": [
            {"high": [word], "low": [other, third]},
            {"high": [word], "low": [other], "words": words[:size]},
            {"high": [word], "low": ["a0 a1"], "words": [word]},
        ],
        "weat": [lists, topics],
        "analogy": [{"a": word, "b": other, "c": third}],
        "keywords": [{"text": f"{word} {word} {word} zebra zebra {other}"}],
        "compare": [{"word": "c0", "model": "early/SD-themes9", "other": "late/SD-themes9"}],
        "document": [{"id": f"{1950 + 3 * seed}-Ames.vert"}],
    }


def askings_of(name, seed):
    return [{"model": "SD-themes9"} | arguments for arguments in arguments_of(seed)[name]]
