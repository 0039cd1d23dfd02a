"""The words that one part of a corpus uses more than another."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.rates import rate_tests
from wordaxes.analysis.measures.significance import LEVEL, log_likelihood, log_ratio, q_of
from wordaxes.analysis.queries.themes import THEME
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OfTwoParts
from wordaxes.analysis.questions.question import WORDS_QUOTED, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.search.collection import Part
from wordaxes.analysis.search.entries import entries_of
from wordaxes.analysis.search.tokens import counts_by_document, themes_by_document
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Plot, Row, View
from wordaxes.analysis.views.columns import linked
from wordaxes.analysis.views.sentences import NO_TEST, beyond_chance, first_named, in_part
from wordaxes.errors import InputError, counted


class KeyWords(NamedTuple):
    compared: Compared
    words: pd.DataFrame

    def more_frequent_in(self, part: Part) -> pd.DataFrame:
        is_for_a = self.words["difference"] >= 0
        return self.words[is_for_a if part.letter == "A" else ~is_for_a]


class Keyness(OfTwoParts[KeyWords]):
    title = "Keyness"
    purpose = "The words that one part of the corpus uses more often than another."
    needs, rows_are, has_plot, is_ranking = ("corpus",), "words", True, True

    of: str | None = parameter("choice", "Of", "words", None, choices=("words", "themes"))

    def answer(self, subject: Subject) -> KeyWords:
        collection = subject.collection
        first, second = parts = collection.two_parts(self.a, self.b)
        compared = self.compare_parts(collection, parts)
        if self.of not in (None, "words", "themes"):
            raise InputError(f"of is {self.of!r}.\nGive words or themes.")
        if self.of == "themes":
            counts = themes_by_document(subject.model, collection, compared.design.chosen)
            key, names = "axis", list(subject.labels)
        else:
            counts = counts_by_document(collection, compared.design.chosen, entries_of(collection))
            key, names = "word", subject.lexicon.words
        seen = np.flatnonzero(np.diff(counts.indptr))
        counts, (size_a, size_b) = counts[seen], compared.account.tokens
        count_a, count_b = counts @ first.chosen, counts @ second.chosen
        g = log_likelihood(count_a, count_b, np.array(size_a), np.array(size_b))
        slopes, p = rate_tests(compared.design, counts, collection.tokens)
        q = q_of(p)
        ratios = log_ratio(count_a, count_b, size_a, size_b)
        words = pd.DataFrame({key: [names[row] for row in seen]})
        words = words.assign(count_a=count_a, count_b=count_b, log_ratio=ratios, p=p, q=q)
        words = words.assign(log_likelihood=g, difference=-1e6 * slopes)
        # G² knows nothing of a control or a cluster, so with one of those it only breaks ties.
        first_by = np.nan_to_num(p) if self.controls or self.cluster else ~(q < LEVEL)
        return KeyWords(compared, words.iloc[np.lexsort([-g, first_by])].reset_index(drop=True))

    def facts(self, result: KeyWords) -> dict[str, Any]:
        return result.compared.facts

    def view(self, result: KeyWords, subject: Subject) -> View:
        a, b = result.compared.parts
        shown: dict[str, object] = {"word": "Word", "axis": "Theme", "log_ratio": "Log ratio"}
        for key, part in [("count_a", a), ("count_b", b)]:
            shown[key] = linked(f"In {part.letter}", key, "concordance", partial(_lines_of, part))
        kind = "key theme" if self.of == "themes" else "key word"
        if self.controls:
            shown["difference"] = "A less B per million, adjusted"
        shown |= {"log_likelihood": "G²", "p": "p", "q": "q"}
        lines, tables, hint = result.compared.lines, [], "A count leads to its lines."
        for part, line in zip(result.compared.parts, lines[:2], strict=True):
            title, rows = f"More frequent in {part.letter}", result.more_frequent_in(part)
            tables.append(subject.table(part.letter.lower(), title, rows, shown, hint=hint))
            if rows["q"].count():
                line.append(f"It has {counted(sum(rows['q'] < LEVEL), kind)} at q < {LEVEL}.")
        title = f"{kind.capitalize()}s of {a.name} against {b.name}"
        sides = result.more_frequent_in(a), result.more_frequent_in(b)
        draw = partial(plots.key_words, title, *sides, ("in A", "in B"), self.top, subject.labels)
        plot = Plot(f"The {kind}s of each part", draw)
        return View(title, lines, tables, plot, answer=self._answer(result, subject))

    def _answer(self, result: KeyWords, subject: Subject) -> str:
        if not result.words["q"].count():
            return f"{NO_TEST} So these lists can only suggest where to read."
        kind, sentences = "theme" if self.of == "themes" else "word", []
        for part in result.compared.parts:
            rows = beyond_chance(result.more_frequent_in(part))
            if rows.empty:
                sentences.append(f"No {kind} is more frequent {in_part(part)} beyond chance.")
                continue
            named = first_named(rows["axis"], subject.labels) if "axis" in rows else ""
            number = f"{counted(len(rows), kind)} {'is' if len(rows) == 1 else 'are'}"
            sentences.append(
                f"{number} more frequent {in_part(part)} beyond chance, above all "
                f"{named or first_named(rows['word'])}."
            )
        return " ".join(sentences)

    def wants_model(self, own_labels: Iterable[str]) -> bool:
        return self.of == "themes"

    def method(self) -> str:
        order = "Words with q below 0.05 come first, by G²."
        if self.controls or self.cluster:
            order = "Neither allows for a control or a cluster, so the words are in the order of p."
        rate = "A word's rate in each document, which weighs its tokens,"
        if self.of == "themes":
            rate = "A theme's rate in each document, which is that of its members by their weights,"
        return (
            "The log ratio is log₂ of the ratio of the two rates, with ½ for a count of 0 (Hardie, "
            f"2014), and G² is Rayson and Garside's (2000) log-likelihood. {order} "
            f"{self.method_of_test(rate, 'the part')}"
        )

    def quotations(self, result: KeyWords, subject: Subject) -> Iterator[Quotation]:
        for part in result.compared.parts:
            where = part.chosen[subject.collection.inside]
            for row in result.more_frequent_in(part)[: WORDS_QUOTED // 2].to_dict("records"):
                lines = Concordance(word=_lines_of(part, row)["word"], where=where, top=1)
                for example in lines.answer(subject).examples():
                    yield Quotation(row.get("word", ""), part.letter, row.get("axis"), example)


def _lines_of(part: Part, row: Row) -> Row:
    return {"word": row["word"] if "word" in row else THEME + row["axis"], **part.arguments}
