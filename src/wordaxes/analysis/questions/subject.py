"""What a question is asked of: a model with its corpus, or a corpus alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.index import Index, find_index, open_index
from wordaxes.analysis.views.columns import table_of
from wordaxes.corpus.vocabulary.lexicon import Lexicon
from wordaxes.errors import InputError
from wordaxes.vectors.models.storage import StoredModel

if TYPE_CHECKING:
    from wordaxes.analysis.measures.cooccurrences import AxisCounter
    from wordaxes.analysis.measures.uses import Space
    from wordaxes.analysis.queries.addresses import Addresses


@dataclass(eq=False)
class Subject:
    """The corpus is opened when it is first needed, and not again."""

    stored: StoredModel | None
    # The run's folder of that name. A model can find it without being told.
    results: str | Path | None = None
    # Further fields for the documents, as arguments for `describe`.
    additions: Sequence[Mapping[str, Any]] = ()
    # The model's name in its project, for links.
    name: str = ""

    def __post_init__(self) -> None:
        self.labels = {axis.name: axis.label for axis in self.stored.axes} if self.stored else {}
        self.subset = self.stored.counting.subset if self.stored else None
        self.table = partial(table_of, self.labels)

    @property
    def model(self) -> StoredModel:
        if self.stored is None:
            raise InputError("This needs a model.\nName one in the config's models, and run again.")
        return self.stored

    @cached_property
    def index(self) -> Index:
        if self.stored:
            return find_index(self.stored, self.results)
        return open_index(Path(self.results or "results"))

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.stored or self.index.lexicon()

    @cached_property
    def collection(self) -> Collection:
        return Collection(self.lexicon, self.index, self.subset, self.additions)

    @cached_property
    def addresses(self) -> "Addresses":
        from wordaxes.analysis.queries.addresses import Addresses

        return Addresses(self.collection)

    @cached_property
    def counter(self) -> "AxisCounter":
        # Only a question that counts afresh should wait for the compiler to load.
        from wordaxes.analysis.measures.cooccurrences import AxisCounter

        return AxisCounter(self.model, self.collection)

    @cached_property
    def space(self) -> "Space":
        from wordaxes.analysis.measures.uses import Space

        return Space(self.model)
