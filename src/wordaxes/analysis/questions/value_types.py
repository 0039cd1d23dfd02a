"""The types of a question's parameters.

A type says all that is special about its values: how they are written in an address, a command and
a config, which control a form has for them, and which words and themes they name.
"""

import csv
import io
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

from wordaxes.analysis.queries.themes import with_themes_replaced
from wordaxes.analysis.reading.collection import conditions_of
from wordaxes.axes import is_whole_label
from wordaxes.errors import InputError, excerpt

# For each name in an address, the texts that it was given.
Address = Mapping[str, Sequence[str]]
# What argparse is told of a parameter, or a JSON schema.
Details = Mapping[str, Any]
TEXT: Details = {"type": "string", "minLength": 1}
_TEXTS: Details = {"type": "array", "minItems": 1, "items": TEXT}
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


class ValueType:
    """A short text. The other types say how they differ from it."""

    schema: ClassVar[Details] = TEXT
    # In a form: its control, which is line, lines, text, number, menu, menus or part; the list that
    # a menu offers; and whether words are offered as they are typed.
    control = "line"
    menu: ClassVar[str] = ""
    completes_words = False
    placeholder = ""
    # A control or a cluster refines a question, so they come last.
    rank = 0
    # In a command: whether it has no flag, the flag if that is not its name, and its details.
    is_positional = False
    flag = ""
    argparse: ClassVar[Details] = {}
    # Whether its help says what leaving it out means, rather than giving an example.
    help_is_default = True
    # Whether a command or a config gives the name of a file that holds it, or the name of a model.
    is_in_file = is_model = False
    # Whether it goes by the documents' fields, so that a command should let the user add some.
    uses_fields = False

    def owns(self, key: str, name: str) -> bool:
        """Tell whether this key of an address belongs to the parameter of that name."""
        return key == name

    def from_address(self, address: Address, name: str, label: str) -> Any:
        """Read the parameter's value from an address. It is None if none is given."""
        typed = [text for text in address.get(name, ()) if text.strip()]
        return self.from_texts(typed, label or name) if typed else None

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed[0]

    def from_command(self, parsed: Any) -> Any:
        """Turn what argparse made of the parameter into its value."""
        return parsed

    def for_address(self, value: Any) -> Any:
        return value

    def for_line(self, value: Any) -> str:
        """Spell the value as a form's line of text holds it."""
        return str(value)

    def for_config(self, value: Any) -> Any:
        """Give the value as a config or a program would have it."""
        return value

    def for_command(self, value: Any) -> list[str] | None:
        """List the text for each time that the argument is given, or None if no command can."""
        return list(value) if isinstance(value, list) else [str(value)]

    def words_in(self, value: Any) -> Sequence[str]:
        """List the words that must all be in the model, so that one error can name them all."""
        return ()

    def with_themes(
        self, value: Any, replace: Callable[[str], str], own_names: Collection[str]
    ) -> Any:
        """Replace each theme that the value names. `own_names` are those that the user gave."""
        return value


class OneWord(ValueType):
    completes_words = is_positional = True
    help_is_default = False


class ListOfWords(ValueType):
    schema, placeholder, help_is_default = _TEXTS, "with commas", False
    argparse: ClassVar[Details] = {"metavar": "WORD", "nargs": "+", "action": "extend"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return split_words(typed) or None

    def from_command(self, parsed: Any) -> Any:
        return [word.strip() for text in parsed for word in text.split(",") if word.strip()]

    def for_address(self, value: Any) -> Any:
        """Add a comma to a list's only term, which would otherwise be read as several words."""
        is_one_term = isinstance(value, list) and len(value) == 1 and " " in value[0]
        return f"{value[0]}," if is_one_term else value

    def for_line(self, value: Any) -> str:
        typed = self.for_address(value)
        return typed if isinstance(typed, str) else ", ".join(typed)

    def for_command(self, value: Any) -> list[str] | None:
        return [",".join(value)]

    def words_in(self, value: Any) -> Sequence[str]:
        words = [value] if isinstance(value, str) else value
        is_list = isinstance(words, list | tuple) and all(isinstance(w, str) for w in words)
        return words if is_list else ()


class WordOrWords(ListOfWords):
    schema: ClassVar[Details] = {"title": "a word or a list of words", "type": ["string", "array"]}
    completes_words = is_positional = help_is_default = True
    placeholder = ""
    argparse: ClassVar[Details] = {}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed[0] if len(typed) == 1 else super().from_texts(typed, label)

    def from_command(self, parsed: Any) -> Any:
        return parsed

    def for_command(self, value: Any) -> list[str] | None:
        return [value] if isinstance(value, str) else None


class OneQuery(OneWord):
    def with_themes(
        self, value: Any, replace: Callable[[str], str], own_names: Collection[str]
    ) -> Any:
        if isinstance(value, str):
            return with_themes_replaced(value, replace, own_names)
        return [with_themes_replaced(typed, replace, own_names) for typed in value]


class ListOfQueries(OneQuery):
    schema, control, help_is_default = _TEXTS, "lines", True
    argparse: ClassVar[Details] = {"metavar": "QUERY", "nargs": "+"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed


class ListOfLines(ValueType):
    schema, control, is_positional = _TEXTS, "lines", True
    argparse: ClassVar[Details] = {"nargs": "+"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed


class OneAxis(ValueType):
    control, menu, is_positional = "menu", "axes", True

    def with_themes(
        self, value: Any, replace: Callable[[str], str], own_names: Collection[str]
    ) -> Any:
        return replace(value) if isinstance(value, str) else list(map(replace, value))


class AxisOrWord(OneAxis):
    """An axis by its label. A word stands for itself, whichever axis it is a member of."""

    control, completes_words, help_is_default = "line", True, False

    def with_themes(
        self, value: Any, replace: Callable[[str], str], own_names: Collection[str]
    ) -> Any:
        return replace(value) if value in own_names or is_whole_label(value) else value


class ListOfAxisNames(OneAxis):
    schema, control, is_positional, flag = _TEXTS, "menus", False, "axis"
    argparse: ClassVar[Details] = {"metavar": "AXIS", "action": "append"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed


class LongText(ValueType):
    control, is_positional, is_in_file = "text", True, True


class Number(ValueType):
    schema: ClassVar[Details] = {"type": "integer", "minimum": 1, "maximum": 999_999_999}
    control = "number"
    argparse: ClassVar[Details] = {"metavar": "N"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return whole_number(label, typed[0])

    def from_command(self, parsed: Any) -> Any:
        if not parsed.isdecimal():
            raise InputError(f"{excerpt(parsed)} is not a whole number.\nGive one, such as 5.")
        return int(parsed)


class NumberWithNoFlag(Number):
    is_positional = True


class OneOfSeveral(ValueType):
    control, menu = "menu", "choices"
    argparse: ClassVar[Details] = {"type": str.lower}


class YesOrNo(ValueType):
    schema: ClassVar[Details] = {"type": "boolean"}
    control, menu = "menu", "opposite"

    def from_texts(self, typed: list[str], label: str) -> Any:
        if (word := typed[0].strip().lower()) not in _ANSWERS:
            raise InputError(f"{label} is {excerpt(word)}.\nGive yes or no.")
        return _ANSWERS[word]

    def for_address(self, value: Any) -> Any:
        return "yes" if value else "no"


class Period(ValueType):
    """A field, a number of years, or the years at which periods begin."""

    schema: ClassVar[Details] = {
        "title": "a field, a number of years or a list of years",
        "type": ["string", "array"],
    }
    control, menu = "menu", "periods"
    argparse: ClassVar[Details] = {"metavar": "FIELD|YEARS|EDGES"}


class OneField(ValueType):
    control, menu, rank, uses_fields = "menu", "clusters", 2, True
    argparse: ClassVar[Details] = {"metavar": "FIELD"}


class ListOfFields(ValueType):
    schema, control, menu, rank = _TEXTS, "menus", "fields", 1
    argparse: ClassVar[Details] = {"metavar": "FIELD", "action": "append"}

    def from_texts(self, typed: list[str], label: str) -> Any:
        return typed


class OneCoding(ValueType):
    control, menu, is_positional = "menu", "codings", True


class OneGrouping(OneField):
    menu = "fields"


class OtherModel(ValueType):
    """A second model, which the question gets as a `Subject`."""

    control, menu, is_model, flag = "menu", "models", True, "model"

    def for_address(self, value: Any) -> Any:
        return getattr(value, "name", value)

    def for_config(self, value: Any) -> Any:
        return value.name

    def for_command(self, value: Any) -> list[str] | None:
        return [value.name]


class PartOfCorpus(ValueType):
    """For each field, the values or ranges that a document may have."""

    schema: ClassVar[Details] = {
        "title": "a part, such as {year: 1945..1975}",
        "type": "object",
        "minProperties": 1,
        "propertyNames": TEXT,
        "additionalProperties": _TEXTS,
    }
    control, help_is_default, uses_fields = "part", False, True
    argparse: ClassVar[Details] = {"metavar": "FIELD=VALUE", "action": "append"}

    def owns(self, key: str, name: str) -> bool:
        return re.sub(r"(-from|-to)?\..*", "", key, flags=re.S) == name

    def from_address(self, address: Address, name: str, label: str) -> Any:
        """Read `a.year=1945`, a form's `a-from.year` and `a-to.year`, or `a=year=1945`."""
        fields: dict[str, list[str]] = {}
        for typed in filter(None, address.get(name, ())):
            fields |= conditions_of(typed)
        for key, values in address.items():
            prefix, dot, field = key.partition(".")
            if dot and prefix == name and any(values):
                fields[field] = [*fields.get(field, []), *filter(None, values)]
            elif dot and prefix in (f"{name}-from", f"{name}-to"):
                ends = (address.get(f"{name}-{end}.{field}", [""])[0] for end in ("from", "to"))
                if (span := "..".join(ends)) not in ("..", *fields.get(field, [])):
                    fields[field] = [*fields.get(field, []), span]
        return fields or None

    def from_command(self, parsed: Any) -> Any:
        fields: dict[str, list[str]] = {}
        for conditions in map(conditions_of, parsed):
            if twice := conditions.keys() & fields.keys():
                remedy = "Separate its values by commas."
                raise InputError(f"One part names {min(twice)} twice.\n{remedy}")
            fields |= conditions
        return fields

    def for_config(self, value: Any) -> Any:
        return {field: values[0] if len(values) == 1 else values for field, values in value.items()}

    def for_command(self, value: Any) -> list[str] | None:
        texts = []
        for field, patterns in value.items():
            csv.writer(line := io.StringIO(), lineterminator="").writerow(patterns)
            texts.append(f"{field}={line.getvalue()}")
        return texts


# By the names that a question declares them with.
TYPES: Mapping[str, ValueType] = {
    "line": ValueType(),
    "lines": ListOfLines(),
    "text": LongText(),
    "word": OneWord(),
    "words": ListOfWords(),
    "word or words": WordOrWords(),
    "query": OneQuery(),
    "queries": ListOfQueries(),
    "axis": OneAxis(),
    "axis or word": AxisOrWord(),
    "axes": ListOfAxisNames(),
    "number": Number(),
    "count": NumberWithNoFlag(),
    "choice": OneOfSeveral(),
    "yes or no": YesOrNo(),
    "period": Period(),
    "field": OneField(),
    "fields": ListOfFields(),
    "grouping": OneGrouping(),
    "coding": OneCoding(),
    "model": OtherModel(),
    "part": PartOfCorpus(),
}


def split_words(typed: list[str]) -> list[str]:
    """Part typed words by commas, or if the only text has none, by spaces."""
    lists = (text.split("," if "," in text or len(typed) > 1 else None) for text in typed)
    return [word.strip() for words in lists for word in words if word.strip()]


def whole_number(label: str, typed: str) -> int:
    if not re.fullmatch(r"\s*0*[1-9][0-9]{0,8}\s*", typed):
        raise InputError(f"{label} is {excerpt(typed)}.\nGive a whole number from 1.")
    return int(typed)
