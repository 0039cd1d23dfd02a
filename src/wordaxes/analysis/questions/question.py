"""What a question declares. Its command, its form, its settings and its pages come from that."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, dataclass_transform

import pandas as pd

from wordaxes.analysis.cautions import Caution, caution_facts, cautions_kept
from wordaxes.analysis.coding import names_codes
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import DECLARED
from wordaxes.analysis.questions.value_types import TYPES, ValueType
from wordaxes.analysis.reading.collection import Where, name_of
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.analysis.reading.lookup import require_known
from wordaxes.analysis.reading.quotations import Example, published
from wordaxes.analysis.views.about import name_of as name_of_model
from wordaxes.analysis.views.blocks import View
from wordaxes.errors import InputError, excerpt

Result = TypeVar("Result")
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
EVERYWHERE, NO_COMMAND = ("page", "command", "study"), ("page", "study")


class Parameter(NamedTuple):
    type: ValueType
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
    def flag(self) -> str:
        return f"--{self.type.flag or self.name.replace('_', '-')}"

    @property
    def hint(self) -> str:
        return self.help if self.default in (None, MISSING) else self.help or str(self.default)


class Quotation(NamedTuple):
    """A sentence for one of an answer's first rows, and the word, part and axis that it shows."""

    word: str
    part: str
    axis: str | None
    example: Example


def parameter(type: str, label: str, help: str = "", default: Any = MISSING, **more: Any) -> Any:
    """Declare a field of a question, of one of the `TYPES`. `more` are fields of `Parameter`."""
    declared = Parameter(TYPES[type], label, help, **more)
    return field(default=default, metadata={"declared": declared})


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
    # Whether it tests every word, so that its result is whole whatever `top` is.
    is_ranking: ClassVar[bool] = False
    # If another question hands some of its askings over to this one, the name of that other.
    variant_of: ClassVar[str] = ""

    # How many rows of each table are wanted, or None for all. An answer may give more.
    top: int | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(frozen=True, kw_only=True)(cls)
        if not cls.variant_of:
            DECLARED[cls.name()] = cls

    @classmethod
    def asking(cls, **arguments: Any) -> "Question[Any]":
        """Make the question that these arguments ask, which may be a variant of this one."""
        return cls(**arguments)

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

    def wants_model(self, own_names: Collection[str]) -> bool:
        """Tell whether this asking needs a model, if the user has given themes those names."""
        return "model" in self.needs or bool(self.themes_named(own_names))

    def themes_named(self, own_names: Collection[str]) -> list[str]:
        """List the themes that its arguments name, as they were typed."""
        named: list[str] = []

        def note(theme: str) -> str:
            named.append(theme)
            return theme

        self.with_themes(note, own_names)
        return named

    def with_themes(
        self, rename: Callable[[str], str], own_names: Collection[str]
    ) -> "Question[Result]":
        """Give the same asking, with another name for each theme that it names."""
        values = ((one, getattr(self, one.name)) for one in self.parameters())
        changed = {one.name: one.type.with_themes(v, rename, own_names) for one, v in values if v}
        return replace(self, **changed)

    @property
    def rests_on_codes(self) -> bool:
        """Whether its answer may change as the user codes lines."""
        return "coding" in (arguments := self.arguments()) or names_codes(arguments)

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
            lists = (one.type.words_in(getattr(self, one.name)) for one in self.parameters())
            if words := [word for listed in lists for word in listed]:
                require_known(subject.model, words)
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
            if isinstance(one.default, bool) and not isinstance(value, bool):
                raise InputError(f"{one.name} is {value!r}.\nGive True or False.")

    @classmethod
    def name(cls) -> str:
        return cls.variant_of or cls.__module__.rpartition(".")[2]

    @classmethod
    def parameters(cls, medium: str = "page") -> list[Parameter]:
        own = (one for one in fields(cls) if one.metadata)
        declared = (f.metadata["declared"]._replace(name=f.name, default=f.default) for f in own)
        offered = [parameter for parameter in declared if medium in parameter.offered]
        return sorted(offered, key=lambda one: one.type.rank)

    @classmethod
    def model_settings(cls) -> list[str]:
        """The settings of a study that name a model to compare with."""
        return [one.name for one in cls.parameters("study") if one.type.is_model]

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
