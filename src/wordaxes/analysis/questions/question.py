"""What a question declares. Its command, its form, its settings and its pages come from that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, dataclass_transform

import pandas as pd

from wordaxes.analysis.cautions import Caution, caution_facts, cautions_kept
from wordaxes.analysis.queries.themes import may_name_theme
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import DECLARED
from wordaxes.analysis.search.collection import Where, name_of
from wordaxes.analysis.search.index import needing_corpus
from wordaxes.analysis.search.lookup import require_known
from wordaxes.analysis.search.quotations import Example, published
from wordaxes.analysis.views.about import name_of as name_of_model
from wordaxes.analysis.views.blocks import View
from wordaxes.errors import InputError, excerpt

Result = TypeVar("Result")
# `line` is any short text, and `text` a long one, which a command reads from a file. `period` is a
# field or a number of years, and `model` a second `Subject`.
# `count` is a number that a command takes with no flag.
Type = Literal[
    "word", "words", "word or words", "line", "text", "number", "count", "choice", "yes or no"
]
QueryType = Literal["query", "queries"]
CorpusType = Literal["axis", "axes", "period", "part", "model", "field", "fields"]
# The characters of a `text`, and the rows for which a file that is mailed quotes a sentence.
LONGEST_TEXT, WORDS_QUOTED = 20_000_000, 10
# The most tokens by which a word may be near another.
WIDEST = 100
QUERY_HELP = "tax cut, terror*, war|peace"
QUERY_METHOD = (
    "Text is found as whole words, in any letter case, however the parser cut it, and also across "
    "a sentence's end. One word also finds its other forms. A pattern of CQL stays within a "
    "sentence, and takes the shortest match."
)
# A command takes these types with no flag.
POSITIONAL = ("word", "word or words", "axis", "text", "query")
EVERYWHERE, NO_COMMAND = ("page", "command", "study"), ("page", "study")


class Parameter(NamedTuple):
    type: Type | QueryType | CorpusType
    # What a form calls it. One with no label is only ever given by a link.
    label: str
    # What it means, or if it may be left out, what that means.
    help: str = ""
    choices: Sequence[str] = ()
    offered: Sequence[str] = EVERYWHERE
    name: str = ""
    default: Any = MISSING

    @property
    def is_needed(self) -> bool:
        return self.default is MISSING

    @property
    def hint(self) -> str:
        return self.help if self.default in (None, MISSING) else self.help or str(self.default)


class Quotation(NamedTuple):
    """A sentence for one of an answer's first rows, and the word, part and axis that it shows."""

    word: str
    part: str
    axis: str | None
    example: Example


def parameter(
    type: Type | QueryType | CorpusType,
    label: str,
    help: str = "",
    default: Any = MISSING,
    **more: Any,
) -> Any:
    """Declare a field of a question. `more` are further fields of `Parameter`."""
    return field(default=default, metadata={"declared": Parameter(type, label, help, **more)})


@dataclass_transform(kw_only_default=True, frozen_default=True)
@dataclass(frozen=True, kw_only=True)
class Question(Generic[Result]):
    """A subclass is a dataclass whose fields are its parameters, so an instance is one asking."""

    title: ClassVar[str]
    # One sentence on what it gives.
    purpose: ClassVar[str]
    needs: ClassVar[Sequence[Literal["corpus", "model"]]] = ("model",)
    offered: ClassVar[Sequence[str]] = EVERYWHERE
    # The server lists it in its `main` menu, and among the tabs of a `word`.
    menus: ClassVar[Sequence[str]] = ("main",)
    # What `--json` calls its table.
    rows_are: ClassVar[str] = "rows"
    has_plot: ClassVar[bool] = False
    # Whether its answer rests on the words near one another, if it needs a model.
    uses_window: ClassVar[bool] = True
    # With no word it tests every word, so its result is whole whatever `top` is.
    is_ranking: ClassVar[bool] = False

    # How many rows of each table are wanted, or None for all. An answer may give more.
    top: int | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=True)(cls)
        DECLARED[cls.name()] = cls

    def answer(self, subject: Subject) -> Result:
        raise NotImplementedError

    def view(self, result: Result, subject: Subject) -> View:
        raise NotImplementedError

    def method(self) -> str:
        """A paragraph on how the answer is found, for a reader who has to judge it."""
        return ""

    def table(self, result: Result) -> pd.DataFrame:
        """The answer's one table, with its `top` rows, as Python gets it."""
        return getattr(result, self.rows_are).iloc[: self.top]

    def facts(self, result: Result) -> dict[str, Any]:
        """What Python gets in that table's `attrs`."""
        return {}

    def json(self, result: Result) -> dict[str, Any]:
        return self.facts(result) | {self.rows_are: self.table(result)}

    def spreadsheet(self, result: Result) -> pd.DataFrame:
        """The table that `--out` writes."""
        return self.table(result)

    def study_table(self, result: Result) -> pd.DataFrame:
        """The table that a study of the config writes."""
        return self.spreadsheet(result)

    def quotations(self, result: Result, subject: Subject) -> Iterable[Quotation]:
        """Sentences for a file that is mailed, since that has no links to follow."""
        return ()

    def unquoted(self, result: Result) -> Result:
        """The result without the corpus's text, where that is more than its tables' quotations."""
        return result

    def parts(self) -> "Sequence[Question[Any]]":
        """The questions that give its answer between them, for a command or Python to ask."""
        return [self]

    def usual_top(self, medium: Literal["page", "study"]) -> int | None:
        """The `top` of a page, or of a study, that names none."""
        return 25 if medium == "page" else None

    def wants_model(self, own_labels: Iterable[str]) -> bool:
        """Whether this asking needs a model, if the user has named themes by those labels."""
        typed: list[str] = []
        for one in self.parameters():
            if one.type in ("query", "queries") and (value := getattr(self, one.name)):
                typed += [value] if isinstance(value, str) else value
        return "model" in self.needs or (bool(typed) and may_name_theme(typed, own_labels))

    def draws(self, subject: Subject) -> bool:
        """Whether the view of this asking will have a plot."""
        return self.has_plot

    def published_table(self, result: Result, cautions: Sequence[Caution]) -> pd.DataFrame:
        """The table as a program gets it, with the facts and any cautions in its `attrs`."""
        table = published(self.table(result))
        table.attrs = self.facts(result) | caution_facts(cautions)
        return table

    def arguments(self) -> dict[str, Any]:
        """Those that are not left at their defaults."""
        values = ((one, getattr(self, one.name)) for one in self.parameters())
        return {one.name: value for one, value in values if value != one.default}

    def ask(self, subject: Subject) -> Result:
        if self.top is not None and self.top < 0:
            raise InputError(f"top is {self.top}, but must be 0 or more, or None for all.")
        self._require_choices()
        with needing_corpus():
            if lists := self._lists_of_words():
                require_known(subject.model, [word for words in lists for word in words])
            return self.answer(subject)

    def ask_with_cautions(self, subject: Subject) -> tuple[Result, list[Caution]]:
        with cautions_kept() as cautions:
            return self.ask(subject), cautions

    def _require_choices(self) -> None:
        for one in self.parameters():
            value = getattr(self, one.name)
            if one.choices and value is not None and value not in one.choices:
                choices = ", ".join(one.choices)
                raise InputError(f"{value!r} is no choice for {one.name}.\nGive one of {choices}.")
            if one.type == "yes or no" and not isinstance(value, bool):
                raise InputError(f"{one.name} is {value!r}.\nGive True or False.")

    def _lists_of_words(self) -> list[Sequence[str]]:
        kinds = ("words", "word or words")
        values = (getattr(self, one.name) for one in self.parameters() if one.type in kinds)
        lists = ([value] if isinstance(value, str) else value for value in values)
        return [
            words
            for words in lists
            if isinstance(words, list | tuple) and all(isinstance(word, str) for word in words)
        ]

    @classmethod
    def name(cls) -> str:
        return cls.__module__.rpartition(".")[2]

    @classmethod
    def parameters(cls, medium: str = "page") -> list[Parameter]:
        own = (one for one in fields(cls) if one.metadata)
        declared = (f.metadata["declared"]._replace(name=f.name, default=f.default) for f in own)
        offered = [parameter for parameter in declared if medium in parameter.offered]
        # A control or a cluster refines a question, so they come last.
        return sorted(offered, key=lambda one: (one.type == "field", one.type == "fields"))

    @classmethod
    def model_settings(cls) -> list[str]:
        """The settings of a study that name a model to compare with."""
        return [one.name for one in cls.parameters("study") if one.type == "model"]

    def __str__(self) -> str:
        """Spell the question as in `contrast (a: year=1945..1975; b: year=1976..)`."""
        values = self.arguments().items()
        named = [f"{name}: {_spelled(value)}" for name, value in values if value is not None]
        return f"{self.name()} ({'; '.join(named)})" if named else self.name()


class OfOnePart(Question[Result]):
    """A question about the whole corpus, or about one part of it."""

    where: Where | None = parameter("part", "Only in this part", "such as year=1976..2006", None)
    without: Where | None = parameter("part", "Leaving out this part", "", None, offered=NO_COMMAND)

    @property
    def part(self) -> dict[str, Any]:
        return {"where": self.where, "without": self.without}

    @property
    def within(self) -> str:
        """The end of a title, which names the part."""
        inside = "" if self.where is None else f" in {name_of(self.where)}"
        return inside if self.without is None else f"{inside} outside {name_of(self.without)}"


def _spelled(value: object) -> str:
    if isinstance(value, Mapping):
        return name_of(value)
    if isinstance(value, Subject):
        return value.name or name_of_model(value.model)
    if isinstance(value, str) and "\n" in value:
        return excerpt(value)
    return ", ".join(value) if isinstance(value, list | tuple) else str(value)
