"""Which column of a parsed file holds what: as it declares, as the user says, or as they look."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Column = Sequence[str]

ROWS_LOOKED_AT = 500

# Each role's names in CoNLL-U, CWB and Sketch Engine, the preferred first.
_ROLES = {
    "form": ("word", "form", "token"),
    "lemma": ("lemma", "lempos", "hw"),
    "tag": ("upos", "tag", "pos", "xpos"),
    "index": ("index", "id", "ref"),
    "head": ("head", "dephead"),
    "relation": ("relation", "deprel"),
}
USUAL = {
    3: ("word", "tag", "lemma"),
    6: ("word", "lemma", "tag", "index", "head", "relation"),
    10: ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"),
}
_DECLARATION = re.compile(
    r"#\s*global\.columns\s*=(?P<conllu>.*)|<!--\s*#vrt positional-attributes:(?P<vertical>.*?)-->"
)
_CLASS_TAG = re.compile(
    r"N[NP].*|V[BHV].*|JJ.*|RB.*|NOUN|PROPN|VERB|ADJ.*|ADV|AJ.|SUBST", re.IGNORECASE
)
_LEMPOS = re.compile(r".+-[a-z]")
_NUMBER = re.compile(r"\d.*")


class Columns(NamedTuple):
    format: str
    names: tuple[str, ...]
    # By role. One that the file lacks is left out, but for the lemma, which is then the form.
    places: dict[str, int]
    is_lempos: bool
    # A vertical file's structures below its texts, down to the one that is a document.
    structures: tuple[str, ...] = ()


class Unclear(Exception):
    """The message says why the columns can't be told."""


def find_columns(above: Iterable[str], cells: Sequence[Column], named: Sequence[str]) -> Columns:
    """`above` are the lines before the tokens, `cells` the columns of some tokens of the commonest
    width, and `named` the user's names, which are for vertical files."""
    width = len(cells)
    # A spreadsheet pads with empty columns, but the last of a known layout may be empty too.
    while width > 1 and 2 * cells[width - 1].count("") > len(cells[0]):
        width -= 1
    if width not in USUAL and len(cells) in (*USUAL, len(named)):
        width = len(cells)
    declared = next(filter(None, map(_DECLARATION.match, above)), None)
    is_conllu = width == len(USUAL[10]) and share(cells[0], _NUMBER) > 0.5
    if declared:
        format = str(declared.lastgroup)
        names, source = tuple(declared[format].split()), "the file declares"
    elif named and not is_conllu:
        format, names, source = "vertical", tuple(named), "corpus.columns names"
    else:
        format, source = "conllu" if is_conllu else "vertical", ""
        names = USUAL[10] if is_conllu else _by_look(cells[:width])
    if len(names) != width:
        raise Unclear(f"has {width} columns, but {source} {len(names)}")
    keys = [name.casefold().rstrip("/") for name in names]
    known = {role: [name for name in _ROLES[role] if name in keys] for role in _ROLES}
    places = {role: keys.index(spellings[0]) for role, spellings in known.items() if spellings}
    if lacking := {"form", "tag"} - places.keys():
        raise Unclear(f"has no column called {_ROLES[min(lacking)][0]} among those that {source}")
    if not any(cells[places["form"]]):
        raise Unclear(f"has nothing in column {places['form'] + 1}, where words should be")
    if _is_wordlike(cells[places["tag"]], cells[places["form"]]) and len(cells[0]) > 4:
        raise Unclear(f"has words in column {places['tag'] + 1}, where tags should be")
    places.setdefault("lemma", places["form"])
    return Columns(format, names, places, share(cells[places["lemma"]], _LEMPOS) > 0.9)


def _by_look(cells: Sequence[Column]) -> tuple[str, ...]:
    """The word comes first."""
    width, words = len(cells), cells[0]
    is_usual = width == 3 or (width == 6 and share(cells[3], _NUMBER) > 0.5)
    others = range(1, 3 if is_usual else width)
    wordlike = [at for at in others if _is_wordlike(cells[at], words)]
    if width == 3 and not wordlike and len(words) > 4 and not share(cells[1], _CLASS_TAG):
        raise Unclear("has 3 columns, of which none holds lemmas or known tags")
    if is_usual:
        word, second, third, *rest = names = USUAL[width]
        return (word, third, second, *rest) if wordlike == [names.index("tag")] else names
    tags = [at for at in others if at not in wordlike and share(cells[at], _CLASS_TAG) > 0.15]
    if not (tags and wordlike):
        lacking = "lemmas" if tags else "known tags"
        raise Unclear(f"has {width} columns, of which none holds {lacking}")
    # Others repeat the word, perhaps in lower case.
    folded = {at: list(map(str.casefold, cells[at])) for at in (0, *wordlike)}
    lemma = min(wordlike, key=lambda at: sum(map(str.__eq__, folded[at], folded[0])))
    roles = {0: "word", lemma: "lemma", tags[0]: "tag"}
    return tuple(roles.get(at, "_") for at in range(width))


def share(texts: Sequence[str], pattern: re.Pattern[str]) -> float:
    """The share of the texts that match."""
    matching = set(filter(pattern.fullmatch, set(texts)))
    return sum(text in matching for text in texts) / max(len(texts), 1)


def _is_wordlike(column: Column, words: Column) -> bool:
    """A lemma mostly starts as its word does, and a tag doesn't."""
    pairs = (pair for pair in zip(column, words, strict=True) if pair[1][:1].isalpha())
    alike = [cell.casefold().startswith(word.casefold()[:2]) for cell, word in pairs]
    return 2 * sum(alike) > len(alike)
