"""Read a pattern in CQL, the query language of CQPweb and Sketch Engine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import pyarrow as pa
import pyarrow.compute as pc
from lark import Lark, Token, Tree, UnexpectedInput

from wordaxes.analysis.queries.columns import fitting
from wordaxes.analysis.queries.expressions import Unsupported, for_re2, without_accents
from wordaxes.analysis.queries.faults import fault_at
from wordaxes.corpus.vocabulary.words import CLASS_NAMES

# Each attribute's column.
ATTRIBUTES = {"word": "form", "lemma": "lemma", "tag": "tag", "class": "class"}
ATTRIBUTES |= {"relation": "relation", "pos": "tag"}
MOST_REPEATS, DEEPEST = 100, 30
_GRAMMAR = r"""
start: filtered
filtered: either (FILTER (either | SENTENCES))*
either: sequence ("|" sequence)*
sequence: (repeated | edge)+
repeated: (token | word | "(" filtered ")") TIMES?
edge: EDGE
token: "[" any? "]"
word: STRING FLAGS?
any: all ("|" all)*
all: _condition ("&" _condition)*
_condition: comparison | negation | "(" any ")"
negation: "!" _condition
comparison: NAME OPERATOR STRING FLAGS?
FILTER: /(!|not\s+)?\s*(within|containing)/
EDGE: /<\s*(s\s*\/?|\/\s*s)\s*>/
SENTENCES: "s"
NAME: /[A-Za-z_]\w*/
OPERATOR: "=" | "!="
FLAGS: /%[a-z]+/
TIMES: /[?*+]|\{\s*\d{1,9}\s*(,\s*\d{0,9}\s*)?\}|\{\s*,\s*\d{1,9}\s*\}/
STRING: /["“”]([^"“”\\]|\\.)*["“”]|'([^'\\]|\\.)*'/
%ignore /\s+/
"""
_EXAMPLE = (
    'CQL is written as in [lemma="tax" & class="noun"] []{0,2} [word="cuts?"%c]. Labels, `meet` '
    "and structures other than <s> are not supported."
)


@dataclass(frozen=True)
class Comparison:
    column: str
    regex: str
    any_case: bool
    any_accents: bool


@dataclass(frozen=True)
class Condition:
    """A condition on one token. `all` of no parts is any token."""

    kind: Literal["all", "any", "not"]
    parts: tuple["Condition | Comparison", ...]


@dataclass(frozen=True)
class Group:
    kind: Literal["sequence", "either"]
    parts: tuple["Pattern", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Pattern"
    least: int
    most: int | None


@dataclass(frozen=True)
class Edge:
    """A sentence's start or its end, which is no token, or else a whole sentence."""

    kind: Literal["start", "end", "whole"]


@dataclass(frozen=True)
class Filtered:
    """The matches of `part` that lie within a match of `other`, or that contain one."""

    part: "Pattern"
    other: "Pattern"
    kind: Literal["within", "containing"]
    is_negated: bool


Pattern = Condition | Group | Repeat | Edge | Filtered
_EDGES = {"<s>": Edge("start"), "</s>": Edge("end"), "<s/>": Edge("whole")}


def read_pattern(typed: str) -> Pattern:
    try:
        tree = _parser().parse(typed)
    except UnexpectedInput as error:
        is_cut = getattr(getattr(error, "token", None), "type", "") == "$END"
        cause = "it ends too soon" if is_cut else "this can't stand here"
        place = len(typed) if is_cut else error.pos_in_stream or 0
        raise fault_at(typed, place, cause, _EXAMPLE) from None
    pattern = _Reader(typed).read(tree, 0)
    return _with_tokens(typed, pattern)


def _with_tokens(typed: str, pattern: Pattern) -> Pattern:
    if length_of(pattern)[0] == 0:
        raise fault_at(typed, 0, "it may match no token at all", "Ask for at least one.")
    return pattern


def comparisons_in(pattern: Pattern | Comparison) -> Iterator[Comparison]:
    if isinstance(pattern, Comparison):
        yield pattern
    elif isinstance(pattern, Condition | Group):
        for part in pattern.parts:
            yield from comparisons_in(part)
    elif not isinstance(pattern, Edge):
        yield from comparisons_in(pattern.part)
        yield from comparisons_in(pattern.other) if isinstance(pattern, Filtered) else ()


def length_of(pattern: Pattern) -> tuple[int, float]:
    """The fewest and the most tokens that it may match."""
    if isinstance(pattern, Condition):
        return 1, 1
    if isinstance(pattern, Edge):
        return (1, float("inf")) if pattern.kind == "whole" else (0, 0)
    if isinstance(pattern, Filtered):
        return length_of(pattern.part)
    if isinstance(pattern, Repeat):
        least, most = length_of(pattern.part)
        return least * pattern.least, float("inf") if pattern.most is None else most * pattern.most
    fewest, longest = zip(*map(length_of, pattern.parts), strict=True)
    if pattern.kind == "either":
        return min(fewest), max(longest)
    return sum(fewest), sum(longest)


def literal(text: str) -> str:
    """A string of CQL that matches just this text."""
    return '"' + re.sub(r'([\\.^$*+?{}\[\]|()"“”])', r"\\\1", text) + '"'


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


class _Reader:
    def __init__(self, typed: str) -> None:
        self._typed = typed

    def read(self, tree: Tree[Token], depth: int) -> Any:
        kind, children = str(tree.data), list[Any](tree.children)
        if depth > 3 * DEEPEST:
            raise fault_at(self._typed, 0, f"it nests over {DEEPEST} brackets", "Simplify it.")
        if kind == "comparison":
            return self._comparison(*children)
        if kind == "word":
            return Condition("all", (self._comparison(Token("NAME", "word"), "=", *children),))
        if kind == "edge":
            return _EDGES["".join(children[0].split())]
        if kind == "filtered":
            return self._filtered(children, depth)
        parts = tuple(self.read(child, depth + 1) for child in children if isinstance(child, Tree))
        if len(children) > 1 and any(isinstance(part, Filtered) for part in parts):
            cause = "`within` and `containing` can't be part of a longer pattern"
            raise fault_at(self._typed, 0, cause, "Put them after the whole of it.")
        if kind == "repeated" and len(children) > 1:
            return Repeat(parts[0], *self._times(children[1]))
        if kind in ("token", "negation"):
            return Condition("all" if kind == "token" else "not", parts)
        if len(parts) == 1:
            return parts[0]
        if kind in ("any", "all"):
            return Condition("any" if kind == "any" else "all", parts)
        return Group("either" if kind == "either" else "sequence", parts)

    def _filtered(self, children: list[Any], depth: int) -> Pattern:
        pattern = self.read(children[0], depth)
        for operator, operand in zip(children[1::2], children[2::2], strict=True):
            other = self.read(operand, depth) if isinstance(operand, Tree) else _EDGES["<s/>"]
            is_negated, is_within = operator[0] in "!n", operator.endswith("within")
            # Alone, <s> is a sentence too. Every match lies within one.
            pattern, other = (_EDGES["<s/>"] if p == _EDGES["<s>"] else p for p in (pattern, other))
            if is_negated or not is_within or other != _EDGES["<s/>"]:
                parts = (_with_tokens(self._typed, part) for part in (pattern, other))
                pattern = Filtered(
                    next(parts), next(parts), "within" if is_within else "containing", is_negated
                )
        return pattern

    def _comparison(
        self, name: Token, operator: str, string: Token, flags: Token | None = None
    ) -> Comparison | Condition:
        if name.lower() not in ATTRIBUTES:
            remedy = "Use word, lemma, tag, class or relation."
            raise self._fault(name, f"there is no attribute {name}", remedy)
        letters = set(flags or "%") - {"%"}
        if flags and not letters <= set("cdl"):
            remedy = "Use %c for any letter case, %d for any accents, or %l for no expression."
            raise self._fault(flags, f"{flags} is not supported", remedy)
        text = literal(string[1:-1])[1:-1] if "l" in letters else string[1:-1]
        try:
            regex = for_re2(
                without_accents(pa.array([text]))[0].as_py() if "d" in letters else text
            )
        except Unsupported as part:
            remedy = r"Write a class as in [[:alpha:]] or [^\w]. A value must fit a whole token."
            raise self._fault(string, f"{part} can't be used so", remedy) from None
        comparison = Comparison(ATTRIBUTES[name.lower()], regex, "c" in letters, "d" in letters)
        try:
            # Alone first, since a stray bracket could pair with one that is put around it.
            pc.match_substring_regex(pa.array(CLASS_NAMES), regex)
            classes = fitting(pa.array(CLASS_NAMES), regex, any_case=comparison.any_case)
        except pa.ArrowInvalid as error:
            cause = f"this regular expression can't be used ({str(error).partition(': ')[2]})"
            remedy = r"Put \ before a mark that means itself. Nothing can look back or ahead."
            raise self._fault(string, cause, remedy) from None
        if comparison.column == "class" and not classes.any():
            raise self._fault(string, "that is no class", f"They are {', '.join(CLASS_NAMES)}.")
        return comparison if operator == "=" else Condition("not", (comparison,))

    def _times(self, times: Token) -> tuple[int, int | None]:
        if times in "?*+":
            return {"?": (0, 1), "*": (0, None), "+": (1, None)}[times]
        first, comma, last = (part.strip() for part in times[1:-1].partition(","))
        least = int(first or 0)
        most = (int(last) if last else None) if comma else least
        if max(least, most or 0) > MOST_REPEATS or (most is not None and most < max(least, 1)):
            remedy = f"Give the fewest and then the most, which is from 1 to {MOST_REPEATS}."
            raise self._fault(times, "nothing can be repeated so", remedy)
        return least, most

    def _fault(self, token: Token, cause: str, remedy: str) -> Exception:
        return fault_at(self._typed, token.start_pos or 0, cause, remedy)
