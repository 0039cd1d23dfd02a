"""`code:economy/thrift` as a query, which finds the lines that have that code."""

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.coding import PREFIX, names_codes
from wordaxes.analysis.queries import query as plain
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.reading.collection import Collection
from wordaxes.arrays import Flags
from wordaxes.errors import InputError, counted, excerpt

if TYPE_CHECKING:
    from wordaxes.analysis.coding.state import CodingState

_CODE = re.compile(rf"(?is)\s*{PREFIX}\s*([^/]+)/(.+)")


class SomeCodes(NamedTuple):
    coding: "CodingState"
    # Those of the codes that are asked for.
    columns: list[int]

    @property
    def has_them(self) -> Flags:
        """For each line, whether its code, or else its likeliest, is one of these."""
        return np.isin(self.coding.chances.argmax(axis=1), self.columns)


def codes_in(collection: Collection, typed: str) -> SomeCodes | None:
    """Find the codes that a query names, or None if it is another kind of query."""
    alternatives = [_CODE.fullmatch(one) for one in typed.split("|")] if names_codes(typed) else []
    if not (named := [one for one in alternatives if one]):
        return None
    if len(named) < len(alternatives) or len({one[1].strip().casefold() for one in named}) > 1:
        remedy = "Join only codes of one coding, as in code:economy/thrift|code:economy/saving."
        raise InputError(f"{excerpt(typed)} mixes a code with something else.\n{remedy}")
    # Only this should wait for all that reads uses to load.
    from wordaxes.analysis.coding.state import CodingState

    (coding := CodingState(collection, named[0][1])).warn_of_lost()
    return SomeCodes(coding, sorted({coding.column_of(one[2]) for one in named}))


def read_query(collection: Collection, typed: str) -> Query:
    """Read any query, a code among them."""
    if not isinstance(typed, str) or (codes := codes_in(collection, typed)) is None:
        return plain.read_query(collection, typed)
    coding, chosen = codes.coding, codes.has_them
    if guessed := int((chosen & ~coding.is_read).sum()):
        text = (
            f"Of the {counted(int(chosen.sum()), 'line')} of {typed.strip()}, {guessed:,} have "
            f"only the machine's guess, and this answer does not correct for it. {coding.account()}"
        )
        Caution("unchecked", text, Remedy("The coding's own shares are corrected")).warn()
    matches = coding.matches.taken(chosen)
    return Query(typed.strip(), typed.strip(), spans=(matches.starts, matches.stops))
