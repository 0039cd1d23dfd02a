"""One request for a page: what it asks, and the addresses that its answer links to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import parse_qsl, urlsplit

from werkzeug.datastructures import MultiDict

from wordaxes.analysis.cautions import Remedy
from wordaxes.analysis.questions.designed import OfTwoParts, WithDesign
from wordaxes.analysis.questions.question import OfOnePart, Question
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.analysis.questions.value_types import whole_number
from wordaxes.analysis.reading.lookup import UnknownWord
from wordaxes.analysis.views.blocks import CODING, Link, Plot, Table
from wordaxes.analysis.views.sentences import joined
from wordaxes.errors import InputError, excerpt
from wordaxes.presentation.images import FORMATS, inline_svg
from wordaxes.presentation.pages.answers import rests_on_model
from wordaxes.server.addresses import Query, address, for_address, read_arguments
from wordaxes.server.project import ServedProject

# A longer table is for a spreadsheet.
MOST_ROWS = 2_000
PAGES = {name: find_question(name) for name in QUESTIONS}
FRONT = "overview"


class Offer(NamedTuple):
    text: str
    address: str


class PageRequest:
    """What one request asks of which model. The templates ask it for the addresses of links."""

    has_links, svg = True, staticmethod(inline_svg)

    def __init__(self, project: ServedProject, query: Query, name: str = "") -> None:
        self.project, self._query, self.name, self.models = project, query, name, project.models()
        self.model = query.get("model") or next(iter(self.models), "")
        self.subject = project.subject(self.model)
        self.pages = {n: p for n, p in PAGES.items() if self.model or "model" not in p.needs}
        self.arguments = read_arguments(PAGES[name], query) if name else {}
        needed = (one for one in PAGES[name].parameters() if one.is_needed) if name else ()
        self.lacking = [one.label or one.name for one in needed if not self.arguments[one.name]]
        self.typed_top = query.get("top") or None

    @classmethod
    def at(cls, project: ServedProject, typed: str) -> Self:
        """The page at an address, which may start with the server's own."""
        parts = urlsplit(typed)
        if (name := parts.path.strip("/") or FRONT) not in PAGES:
            remedy = "Copy one from the browser, such as /concordance?word=tax."
            raise InputError(f"{excerpt(typed)} is no address of a question.\n{remedy}")
        return cls(project, MultiDict(parse_qsl(parts.query)), name)

    def uses_model(self, question: Question[Any]) -> bool:
        """Whether the corpus alone would give another answer, or none."""
        return "/" in self.model or rests_on_model(question, self.subject)

    @property
    def is_asked(self) -> bool:
        """A test of every word is worth a click before it starts."""
        is_begun = "go" in self._query or any(self.arguments.values())
        return not self.lacking and (is_begun or not PAGES[self.name].is_ranking)

    def question(self, medium: Literal["page", "study"] = "page") -> Question[Any]:
        arguments = {name: value for name, value in self.arguments.items() if value is not None}
        for one in PAGES[self.name].parameters():
            if one.type.is_model:
                arguments[one.name] = self.project.subject(arguments[one.name])
        question = PAGES[self.name].asking(**arguments)
        if self.typed_top is None:
            return replace(question, top=question.usual_top(medium))
        is_all = self.typed_top == "all"
        return replace(question, top=None if is_all else whole_number("top", self.typed_top))

    @property
    def top(self) -> int:
        return min(self.question().top or MOST_ROWS, MOST_ROWS)

    def menu(self, which: str) -> list[str]:
        names = (name for name, page in self.pages.items() if which in page.menus)
        return [name for name in names if name != "compare" or len(self.models) > 1]

    def tabs(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Each page of a word, with its title and address. The title says if it drops the part."""
        parts = {key: self.arguments.get(key) for key in ("where", "without", "a", "b")}
        where, without, a, b = parts.values()
        for name in self.menu("word"):
            page, kept, remark = PAGES[name], {}, ""
            if issubclass(page, OfOnePart):
                kept, remark = {"where": where or a, "without": without}, " in A" if a else ""
            elif issubclass(page, OfTwoParts) and not (where and without):
                kept = {"a": a or where or without, "b": b}
            elif any(parts.values()):
                remark = " (whole corpus)"
            if issubclass(page, WithDesign):
                kept |= {key: self.arguments.get(key) for key in ("control", "cluster")}
            yield name, page.title + remark, self.to(name, word=word, **kept)

    def to(self, path: str, model: str = "", /, **arguments: Any) -> str:
        model = model or self.model
        return address(path, {**arguments, "model": model if len(self.models) > 1 else None})

    def with_changes(self, suffix: str = "", model: str = "", **changes: Any) -> str:
        """With nothing to tell it from its empty form, a page has `go`."""
        arguments = self.arguments | changes
        is_begun = "go" in self._query or any(self.arguments.values())
        is_bare = not any(arguments.get(name) for name in self.arguments)
        if self.name and is_begun and is_bare and PAGES[self.name].is_ranking:
            arguments["go"] = 1
        return self.to(self.name + suffix, model, **for_address(PAGES.get(self.name), arguments))

    def instead(self, error: UnknownWord) -> dict[str, str]:
        """This page's address with each suggestion in the place of the unknown word."""

        def swapped(value: Any, word: str) -> Any:
            if isinstance(value, list):
                return [swapped(item, word) for item in value]
            return word if value in error.words else value

        typed = self.arguments.items()
        return {
            word: self.with_changes(**{n: swapped(v, word) for n, v in typed})
            for word in error.near
        }

    def without(self, error: UnknownWord) -> Offer | None:
        """This page with none of the unknown words, if each of its lists has others."""
        unknown = error.words
        lists = {
            name: [word for word in value if word not in unknown] if isinstance(value, list) else []
            for name, value in self.arguments.items()
            if value in unknown or (isinstance(value, list) and set(value) & set(unknown))
        }
        if not lists or not all(lists.values()):
            return None
        return Offer(f"Go on without {', '.join(unknown)}", self.with_changes("", "", **lists))

    def offer(self, remedy: Remedy) -> Offer | None:
        """This page as a remedy would have it, and which of its controls that changes."""
        labels = {one.name: one.label for one in PAGES[self.name].parameters()}
        if not remedy.arguments or remedy.arguments.keys() - labels.keys():
            return None
        changes = (
            f"sets “{labels[name]}” to {joined(value if isinstance(value, list) else [str(value)])}"
            if value
            else f"clears “{labels[name]}”"
            for name, value in remedy.arguments.items()
        )
        address = self.with_changes("", "", **remedy.arguments, top=self.typed_top)
        return Offer(f"That {joined(changes)}.", address)

    def link(self, link: Link) -> str | None:
        if link.question not in (*self.pages, CODING):
            return None
        is_marked = link.arguments.get("at") and "first" not in link.arguments
        return self.to(link.question, link.model, **link.arguments) + ("#here" if is_marked else "")

    def more(self, shown: Table) -> str | None:
        """The address with more rows, which leads to the first new one."""
        if not shown.omission or self.top >= MOST_ROWS:
            return None
        longer = self.with_changes(top=min(4 * self.top, MOST_ROWS))
        return f"{longer}#{shown.name}-{len(shown.rows) + 1}"

    def csv(self, table: Table) -> tuple[str, str]:
        return self.with_changes(".csv", table=table.name), "CSV of all rows"

    def images(self, plot: Plot, table: str) -> dict[str, str]:
        asked = {"top": self.typed_top, "table": table or None}
        return {format.upper(): self.with_changes(f".{format}", "", **asked) for format in FORMATS}


def asked_at(typed: str, directory: str | None) -> tuple[Question[Any], Subject]:
    """The question that a page's address holds, and what it is asked of."""
    page = PageRequest.at(ServedProject(directory), typed)
    if page.lacking:
        raise InputError(f"The address lacks {page.lacking[0]}.\nCopy all of it from the browser.")
    return page.question(), page.subject
