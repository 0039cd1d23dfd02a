"""Which column of a parsed file holds what: as it declares, as the user says, or as they look."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

Cells = Sequence[Sequence[str]]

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


class Columns(NamedTuple):
    format: str
    names: tuple[str, ...]
    # By role. One that the file lacks is left out, but for the lemma, which is then the form.
    places: dict[str, int]
    is_lempos: bool


class Unclear(Exception):
    """The message says why the columns can't be told."""


def find_columns(above: Iterable[str], rows: Cells, named: Sequence[str]) -> Columns:
    """`above` are the lines before the tokens, `rows` some tokens of the usual width, and `named`
    the user's names, which are for vertical files."""
    width, declared = len(rows[0]), next(filter(None, map(_DECLARATION.match, above)), None)
    is_conllu = width == len(USUAL[10]) and _share(rows, 0, _is_number) > 0.5
    if declared:
        format = str(declared.lastgroup)
        names, source = tuple(declared[format].split()), "the file declares"
    elif named and not is_conllu:
        format, names, source = "vertical", tuple(named), "corpus.columns names"
    else:
        format, source = "conllu" if is_conllu else "vertical", ""
        names = USUAL[10] if is_conllu else _by_look(rows)
    if len(names) != width:
        raise Unclear(f"has {width} columns, but {source} {len(names)}")
    keys = [name.casefold().rstrip("/") for name in names]
    places = {
        role: keys.index(known[0])
        for role, spellings in _ROLES.items()
        if (known := [name for name in spellings if name in keys])
    }
    if lacking := {"form", "tag"} - places.keys():
        raise Unclear(f"has no column called {_ROLES[min(lacking)][0]} among those that {source}")
    if _likeness(rows, places["form"], places["tag"]) > 0.5 and len(rows) > 4:
        raise Unclear(f"has words in column {places['tag'] + 1}, where tags should be")
    places.setdefault("lemma", places["form"])
    return Columns(format, names, places, _share(rows, places["lemma"], _LEMPOS.fullmatch) > 0.9)


def _by_look(rows: Cells) -> tuple[str, ...]:
    """The word comes first. A lemma starts as its word does, and a tag doesn't."""
    width = len(rows[0])
    wordlike = [at for at in range(1, width) if _likeness(rows, 0, at) > 0.5]
    if width == 3 and not wordlike and len(rows) > 4:
        raise Unclear("has 3 columns, of which none holds lemmas")
    if width == 3 or (width == 6 and _share(rows, 3, _is_number) > 0.5):
        word, second, third, *rest = USUAL[width]
        is_swapped = {1, 2} & {*wordlike} == {USUAL[width].index("tag")}
        return (word, third, second, *rest) if is_swapped else USUAL[width]
    others = (at for at in range(1, width) if at not in wordlike)
    tags = [at for at in others if _share(rows, at, _CLASS_TAG.fullmatch) > 0.15]
    if not (tags and wordlike):
        raise Unclear(
            f"has {width} columns, of which none holds {'lemmas' if tags else 'known tags'}"
        )
    # Others repeat the word, perhaps in lower case.
    lemma = min(wordlike, key=lambda at: sum(r[at].casefold() == r[0].casefold() for r in rows))
    roles = {0: "word", lemma: "lemma", tags[0]: "tag"}
    return tuple(roles.get(at, "_") for at in range(width))


def _share(rows: Cells, column: int, holds: Callable[[str], object]) -> float:
    return sum(bool(holds(row[column].strip())) for row in rows) / len(rows)


def _is_number(cell: str) -> bool:
    return cell[:1].isdecimal()


def _likeness(rows: Cells, form: int, column: int) -> float:
    """Of the words, the share whose cell starts as they do."""
    starts = [[row[at].strip().casefold() for at in (form, column)] for row in rows]
    alike = [cell.startswith(word[:2]) for word, cell in starts if word[:1].isalpha()]
    return sum(alike) / max(len(alike), 1)
