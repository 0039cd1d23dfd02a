"""The documents that are asked about, and the parts that a user names among them."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.reading.index import Index
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.metadata.describe import describe, doubts_of
from wordaxes.corpus.metadata.fields import (
    PERIODS,
    RENAMED,
    WORK,
    Column,
    derived_fields,
    own_fields,
    works_of,
)
from wordaxes.corpus.metadata.numbers import as_numbers
from wordaxes.corpus.metadata.subsets import Selection, select, what_exists
from wordaxes.corpus.metadata.values import in_one_spelling
from wordaxes.corpus.repeats.copies import originals_in
from wordaxes.corpus.vocabulary.lexicon import Lexicon
from wordaxes.errors import InputError, counted, listed
from wordaxes.vectors.models.storage import StoredModel

# For each field a value, a pattern or a range, or a list of these. Or a flag for each document.
Where = Mapping[str, Any] | str | Iterable[bool]
_EXAMPLE = 'Name a field and its values, as in {"year": "1945..1975"} or year=1945..1975.'


class Part(NamedTuple):
    """One of two parts that are compared."""

    letter: str
    name: str
    chosen: Flags
    # How a question about one part names this one: by `where` or by `without`.
    arguments: Mapping[str, Any]

    @property
    def called(self) -> str:
        """Its letter, or what stands for that, within a sentence."""
        return self.letter if len(self.letter) == 1 else self.letter.lower()

    @property
    def size(self) -> int:
        return int(self.chosen.sum())


class Collection:
    """A corpus, or a model's `subset` of it. `additions` are further arguments for `describe`."""

    def __init__(
        self,
        lexicon: Lexicon,
        index: Index,
        subset: Mapping[str, Any] | None = None,
        additions: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        self.lexicon, self.index = lexicon, index
        # All of the corpus's, of which the subset has those that are `inside`.
        self.documents = index.documents()
        for addition in additions:
            self.documents = describe(self.documents, **addition)
        self.tokens, self.doubts = self.documents["tokens"].to_numpy(), doubts_of(self.documents)
        self._groupings: dict[str, pd.Categorical] = {}
        self.inside = np.ones(len(self.documents), bool)
        if selection := index.selection(subset):
            places = self.documents.select(["shard", "start"]).to_pandas()
            for shard, rows in places.groupby("shard", observed=True).indices.items():
                self.inside[rows] = selection.holds(shard, places["start"].to_numpy()[rows])

    @cached_property
    def fields(self) -> dict[str, Column]:
        """A document's own field is renamed if it has the name of a derived one, and says more."""
        derived = derived_fields(self.documents)
        fields = {n: c for n, c in derived.items() if any(c) or n in ("id", "source", "date")}
        for name, column in own_fields(self.documents).items():
            column = as_numbers(column)
            if (same := fields.get(name.casefold())) is None and name != "tokens":
                fields[name] = column
            elif not same or any(a and a != b for a, b in zip(column, same, strict=True)):
                fields[RENAMED + name] = column
        return fields

    @property
    def places(self) -> pd.Series:
        """Where each document starts, as a link to it says that."""
        starts = self.documents.select(["shard", "start"]).to_pandas()
        return starts["shard"].astype(str) + ":" + starts["start"].astype(str)

    @cached_property
    def wording(self) -> dict[str, Any]:
        """The `tags`, and any `language` and `corrections`, by which tokens became words."""
        if self.index.wording or not isinstance(self.lexicon, StoredModel):
            return self.index.wording or {}
        tags = self.lexicon.provenance["settings"]["corpus"]["tags"]
        return {"tags": tags, "language": self.lexicon.language}

    @cached_property
    def duplicates(self) -> pa.Table:
        return self.index.duplicates(self.documents)

    @cached_property
    def originals(self) -> Array:
        """For each document, the place of the one that it is a copy of, or else its own."""
        return originals_in(self.duplicates)

    def column(self, name: str) -> Column:
        """The values of a field that at least one document has, by its name in any letter case."""
        by_case = {field.casefold(): column for field, column in self.fields.items()}
        column, remedy = by_case.get(name.casefold(), []), "corpus.metadata can add others."
        if name.casefold() in ("date", *PERIODS):
            remedy = " ".join(self.doubts) or "Give dates by a pattern or table in corpus.metadata."
        else:
            # A corpus's own `source`, such as a newspaper, is likelier meant than the file.
            column = by_case.get(RENAMED + name.casefold(), column)
        if not any(column):
            raise InputError(f"{what_exists(self.documents, {'metadata': {name: []}})}\n{remedy}")
        return column

    def grouping(self, name: str) -> pd.Categorical:
        """Give a field's values, each in one spelling. If there is no such field, none has any."""
        if name not in self._groupings:
            self._groupings[name] = as_grouping(self.fields.get(name) or [None] * len(self.tokens))
        return self._groupings[name]

    @cached_property
    def has_units(self) -> bool:
        """Whether some works are cut into several documents."""
        return WORK in self.documents.column_names and any(works_of(self.documents))

    def having(self, names: Iterable[str], among: Flags) -> Flags:
        """Keep the documents that have all of these fields, and tell the user of the others."""
        for name in names:
            is_lacking = among & ~self._has(name)
            if is_lacking.any():
                lacking = counted(int(is_lacking.sum()), "document")
                doubts = self.doubts if name.casefold() in ("date", *PERIODS) else []
                text = " ".join([f"Left out for want of a {name}: {lacking}.", *doubts])
                Caution(
                    "missing", text, Remedy(f"Give them a {name} in a table of metadata")
                ).warn()
            among = among & ~is_lacking
        return among

    def part(self, where: Where | None, without: Where | None = None) -> Flags:
        """The documents of `where`, or all. With `without`, only those that are the rest to it."""
        chosen = self.inside if where is None else self._matching(where)
        if where is not None:
            self.having(fields_in(where), self.inside & ~chosen)
        return chosen if without is None else chosen & self._rest(without)

    def two_parts(self, a: Where, b: Where | None) -> tuple[Part, Part]:
        """With no `b`, the second part is all the rest."""
        first, second = (self._matching(a), self._rest(a)) if b is None else map(self.part, (a, b))
        if not second.any():
            raise InputError(f"Every document has {name_of(a)}.\nName a smaller part.")
        if len(both := np.flatnonzero(first & second)):
            raise InputError(
                f"The parts overlap: both have {counted(len(both), 'document')}, such as "
                f"{self.fields['id'][both[0]]}.\nA test needs parts that share none. A range takes "
                "both of its ends."
            )
        of_second = {"without": a} if b is None else {"where": b}
        return Part("A", name_of(a), first, {"where": a}), Part("B", name_of(b), second, of_second)

    def selection(self, chosen: Flags) -> Selection:
        return Selection.of(self.documents, chosen, [shard.path for shard in self.index.shards])

    def _has(self, name: str) -> Flags:
        return np.fromiter(map(bool, self.column(name)), bool, len(self.tokens))

    def _rest(self, where: Where) -> Flags:
        """An undated text may be of the years that a part names, so it is not among the rest."""
        others, names = self.inside & ~self._matching(where), fields_in(where)
        has_all = np.all(list(map(self._has, names)), axis=0)
        if others.any() and not (others & has_all).any():
            text = f"The rest are the documents that have no {' or no '.join(names)}."
            Caution("missing", text, Remedy("If that is not meant, name both parts")).warn()
            return others
        return self.having(names, others)

    def _matching(self, where: Where) -> Flags:
        if not isinstance(where, Mapping | str):
            return self._flagged(where)
        metadata = conditions_of(where)
        for name in metadata:
            self.column(name)
        chosen = select(self.documents, {"metadata": metadata}) & self.inside
        if not chosen.any():
            exists = what_exists(self.documents.filter(self.inside), {"metadata": metadata})
            raise InputError(f"No document has {name_of(where)}.\n{exists}")
        return chosen

    def _flagged(self, where: Any) -> Flags:
        where = where.sort_index() if isinstance(where, pd.Series) else where
        flags = list(where) if isinstance(where, Iterable) else []
        flags = [False if flag is pd.NA else flag for flag in flags]
        if len(flags) != self.inside.sum() or np.array(flags).dtype != bool:
            raise InputError(
                f"That is no part of the corpus.\n{_EXAMPLE} Or give True or False for each of the "
                f"{self.inside.sum():,} rows of model.documents."
            )
        if not any(flags):
            raise InputError("The part has no document.\nIts flags are all False.")
        chosen = self.inside.copy()
        chosen[self.inside] = flags
        return chosen


def as_grouping(column: Column) -> pd.Categorical:
    codes, values = pd.factorize(np.array(in_one_spelling(column), object))
    return pd.Categorical.from_codes(codes, pd.Index(values, object))


def conditions_of(where: Mapping[str, Any] | str) -> dict[str, list[str]]:
    """Text is as the commands take it: `year=1945..1975`, or `speaker=Ford,"Bush, G."`."""
    if isinstance(where, str):
        name, equals, values = where.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{where!r} is no part of the corpus.\n{_EXAMPLE}")
        where = {name.strip(): next(csv.reader([values], skipinitialspace=True), [""])}
    metadata = where.get("metadata", {})
    if set(where) <= {"metadata", "files", "ids"} and isinstance(metadata, Mapping):
        # It is a whole entry of corpus.subsets.
        names = {"files": "source", "ids": "id"}
        where = {**metadata, **{names[key]: where[key] for key in names if key in where}}
    if not where:
        raise InputError(f"The part names no field.\n{_EXAMPLE}")
    return {str(name): _patterns(values) for name, values in where.items()}


def fields_of(where: Where | None) -> dict[str, list[str]]:
    """A part's conditions, to which others can be added."""
    return conditions_of(where) if isinstance(where, Mapping | str) else {}


def fields_in(where: Where) -> list[str]:
    return list(fields_of(where))


def _patterns(values: Any) -> list[str]:
    many = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    return [re.sub(r"^(\d+)\.0$", r"\1", str(value).strip()) for value in many]


def name_of(where: Where | None) -> str:
    if where is None:
        return "the rest"
    if not isinstance(where, Mapping):
        return where if isinstance(where, str) else "the flags given"
    conditions = conditions_of(where).items()
    return " and ".join(f"{name}={','.join(listed(values, 5))}" for name, values in conditions)
