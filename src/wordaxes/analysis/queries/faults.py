"""Refuse a query, and say where it goes wrong."""

import re

from wordaxes.errors import InputError, excerpt

# What other tools take for syntax. Sought as text, it would give a count that looks like an answer.
_WRONG_ANYWHERE = {
    r"\.[*+]|\\[wdsbWDSB]|\w\{\d+(,\d*)?\}|\(\?": (
        "this is a regular expression",
        'Use * for any letters, or put it in CQL, as in [word="tax.*"].',
    ),
    r"[(\[][^()\[\]]*(?<!\\)\|[^()\[\]]*[)\]]": (
        "brackets can't group alternatives",
        "Write each out in full, as in tax cut|tax break.",
    ),
}
# These may be ordinary text, so they are refused only if no document has them.
_WRONG_IF_ABSENT = {
    r"""^['‘].*['’]$|["“”]""": (
        "no document has these quotation marks",
        'A phrase needs none. For CQL, write [word="…"].',
    ),
    r"\b(AND|OR|NOT|NEAR|[NW]/\d+)\b|&|<<|>>|~": (
        "this operator is not supported",
        'Use | for alternatives, or CQL for words apart: [lemma="a"] []{0,5} [lemma="b"].',
    ),
    r"[\[\]{}<>^+]|\w\$|\w_[A-Z]|/\w+/|\b\w+[:=]\S|\w\(\w": (
        "no document has this, and it is no syntax that is supported",
        'Use the wildcards * and ?, | for alternatives, theme:, case:, or CQL: [lemma="tax"].',
    ),
}


def fault_at(typed: str, place: int, cause: str, remedy: str) -> InputError:
    there = f"character {place + 1} ({excerpt(typed[place : place + 12])})"
    where = "its end" if place >= len(typed) else there
    return InputError(f"The query {excerpt(typed)} fails at {where}: {cause}.\n{remedy}")


def refuse_foreign_syntax(typed: str, is_absent: bool) -> None:
    for regex, (cause, remedy) in (_WRONG_IF_ABSENT if is_absent else _WRONG_ANYWHERE).items():
        if match := re.search(regex, typed):
            raise fault_at(typed, match.start(), cause, remedy)
