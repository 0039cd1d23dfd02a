"""One spelling for what a language writes in several ways. The explorer's script does the same."""

import re
import unicodedata

# The languages in which the capital of ı is I, and that of i is İ.
DOTLESS = ("az", "crh", "gag", "tr")
OPTIONAL = re.compile(
    # Hebrew's points and accents.
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    # Arabic's vowel marks and the stroke that stretches a word, and Syriac's points.
    "\u064b-\u0652\u0670\u0640\u0730-\u074a]"
    # A Cyrillic vowel's stress.
    "|(?<=[аеёиоуыэюяіїє])\u0301"
)
# The long s and round r of old print, ligatures, and the small e that German set over a vowel.
OLD_LETTERS = {"ſ": "s", "ꝛ": "r", "ẛ": "ṡ", "\u0364": "\u0308"}
OLD_LETTERS |= {letter: unicodedata.normalize("NFKC", letter) for letter in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"}
_OLD_LETTER = re.compile(f"[{''.join(OLD_LETTERS)}]")
# Apostrophes and hyphens, as a keyboard has them.
PLAIN_MARKS = dict(zip("’‘‐‑", "''--", strict=True))
_AS_PLAIN_MARKS = str.maketrans(PLAIN_MARKS)
_JOINT = re.compile("[+](?=[\u1100-\u11ff\u3131-\u318e\uac00-\ud7a3])")
# What follows a Korean noun and is no part of it, and what makes a verb or an adjective of one.
_PARTICLE = re.compile(
    "[은는ㄴ을를ㄹ의에이가께과와도만요야아나뿐들]|에(서|게|게서)|께서|한테서?|으?로[서써]?"
    "|까지|부터|보다|처럼|마다|조차|마저|밖에|같이|만큼|대로|하고"
    "|이?(나|나마|든|든지|라도|랑|란|고|라고|라는|며|다|었)"
)
_VERBAL = ("하", "되", "시키", "스럽", "롭", "답")


def lowered(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower())


def plain_letters(text: str) -> str:
    return _OLD_LETTER.sub(lambda letter: OLD_LETTERS[letter[0]], text)


def folded(text: str) -> str:
    """The text in lower case and plain letters, and without the marks that may be left out."""
    if text.isascii():
        return text.lower()
    return lowered(OPTIONAL.sub("", lowered(plain_letters(text)))).translate(_AS_PLAIN_MARKS)


def as_in(language: str, text: str) -> str:
    """Put in lower case the capitals that `folded` would get wrong in this language."""
    if language not in DOTLESS:
        return text
    return unicodedata.normalize("NFC", text).replace("I", "ı").replace("İ", "i")


def stem_of(lemma: str, inflects: bool) -> str:
    """A Korean lemma lists all of a token's morphemes, as `학생+이` and `읽+었+다` do."""
    stem, *rest = _JOINT.split(lemma)
    for morpheme in rest:
        if morpheme not in _VERBAL and (inflects or _PARTICLE.fullmatch(morpheme)):
            break
        stem += morpheme
    return stem
