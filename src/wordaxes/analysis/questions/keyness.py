"""The words that one part of a corpus uses more than another."""

from collections.abc import Collection as Names
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from wordaxes.analysis.cautions import Refusal, Remedy
from wordaxes.analysis.design.adjustment import adjusted_counts
from wordaxes.analysis.measures.rates import rate_slopes, rate_tests
from wordaxes.analysis.measures.significance import LEVEL, log_likelihood, log_ratio, q_of
from wordaxes.analysis.measures.theme_counts import ThemeCounts
from wordaxes.analysis.queries.classes import count_other_words, names_among
from wordaxes.analysis.queries.themes import THEME
from wordaxes.analysis.questions.concordance import Concordance
from wordaxes.analysis.questions.designed import Compared, OfTwoParts
from wordaxes.analysis.questions.question import WORDS_QUOTED, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection, Part
from wordaxes.analysis.reading.entries import entries_of
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Column, Item, Link, Plot, Row, View
from wordaxes.analysis.views.columns import linked, word_link
from wordaxes.analysis.views.sentences import beyond_chance, first_named, in_part
from wordaxes.arrays import Array, Flags
from wordaxes.corpus.vocabulary.words import CLASS_NAMES, LETTERS, OTHER
from wordaxes.errors import InputError, counted

# A word outside the vocabulary is tested from so many tokens, or from as few as any word in it has.
FEWEST_TOKENS = 5
_WORDS_ONLY = ("word_class", "names")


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

    of: str = parameter("choice", "Of", "", "words", choices=("words", "themes"))
    word_class: str | None = parameter("choice", "Class of words", "all", None, choices=CLASS_NAMES)
    names: bool = parameter("yes or no", "With names", "yes", True)
    min_documents: int = parameter("number", "In at least so many documents", "", 1)

    def answer(self, subject: Subject) -> KeyWords:
        collection = subject.collection
        if self.of == "themes" and (named := [n for n in _WORDS_ONLY if n in self.arguments()]):
            remedy = Remedy("Compare all themes", dict.fromkeys(named))
            raise Refusal("A theme has no class, and is no name.", remedy)
        if not isinstance(self.min_documents, int):
            raise InputError(
                f"{self.min_documents!r} is no number of documents.\nGive a whole one."
            )
        compared = self.compare_parts(collection, collection.two_parts(self.a, self.b))
        design = compared.design
        if self.of == "themes":
            themes = ThemeCounts.of_model(subject.model, collection, design.chosen)
            rows, counts = pd.DataFrame({"axis": list(subject.labels)}), themes.by_document
            if subject.model.has_members:
                rows["members"] = themes.made_of(
                    rate_slopes(design, themes.words, collection.tokens)
                )
        else:
            words, counts = self._words(collection, design.chosen)
            rows = pd.DataFrame({"word": words})
        kept = np.flatnonzero(np.diff(counts.indptr) >= max(self.min_documents, 1))
        if not len(kept):
            remedy = Remedy("Take all words", dict.fromkeys([*_WORDS_ONLY, "min_documents"]))
            raise Refusal(
                "No word of these parts is of that kind, and in so many documents.", remedy
            )
        rows, counts = rows.iloc[kept].reset_index(drop=True), counts[kept]
        figures = self._figures(compared, counts, collection)
        table = pd.concat([rows.iloc[:, :1], figures, rows.iloc[:, 1:]], axis=1)
        order = _by_evidence(figures, compared, counts)
        return KeyWords(compared, table.iloc[order].reset_index(drop=True))

    def _words(self, collection: Collection, chosen: Flags) -> tuple[list[str], csr_array]:
        """The words that are asked about, and their counts in each document."""
        lexicon, entries = collection.lexicon, entries_of(collection)
        words, counts = list(lexicon.words), counts_by_document(collection, chosen, entries)
        is_kept = np.ones(len(words), bool)
        if not self.names:
            is_kept = ~names_among(collection, chosen, entries)
        if self.word_class in (None, "other"):
            others, of_others = count_other_words(collection, chosen)
            fewest = min(FEWEST_TOKENS, lexicon.frequencies[lexicon.frequencies > 0].min())
            is_new = np.array([word not in lexicon.rows for word in others], bool)
            is_kept = np.append(is_kept, is_new & (of_others.sum(axis=1) >= fewest))
            words, counts = words + others, csr_array(vstack([counts, of_others]))
        if self.word_class:
            letter = LETTERS[CLASS_NAMES.index(self.word_class)]
            is_kept &= np.array([word[-1] == letter for word in words])
        kept = np.flatnonzero(is_kept)
        return [words[row] for row in kept], counts[kept]

    def _figures(
        self, compared: Compared, counts: csr_array, collection: Collection
    ) -> pd.DataFrame:
        design, (size_a, size_b) = compared.design, compared.account.tokens
        count_a, count_b = (counts @ part.chosen for part in compared.parts)
        slopes, p = rate_tests(design, counts, collection.tokens)
        # A curve that fits a word badly can favour a part that doesn't even have it.
        p[(np.where(slopes > 0, count_b, count_a) == 0) & ~np.isnan(p)] = 1
        ratios = plain = log_ratio(count_a, count_b, size_a, size_b)
        if self.controls:
            a, b = adjusted_counts(design, counts, collection.tokens)
            ratios = log_ratio(np.maximum(a, 0.5), np.maximum(b, 0.5), size_a, size_b)
            ratios[ratios * slopes > 0] = 0
        in_a, in_b = ((counts > 0) @ part.chosen.astype(np.int32) for part in compared.parts)
        figures = {
            "count_a": count_a,
            "count_b": count_b,
            "log_ratio": ratios,
            "p": p,
            "q": q_of(p),
        }
        figures["log_likelihood"] = log_likelihood(
            count_a, count_b, np.array(size_a), np.array(size_b)
        )
        figures |= {"difference": -1e6 * slopes, "documents_a": in_a, "documents_b": in_b}
        return pd.DataFrame(figures | ({"plain_log_ratio": plain} if self.controls else {}))

    def facts(self, result: KeyWords) -> dict[str, Any]:
        return result.compared.facts

    def view(self, result: KeyWords, subject: Subject) -> View:
        a, b = result.compared.parts
        shown: dict[str, object] = {"word": Column("Word", partial(_word_cell, subject))}
        shown |= {"axis": "Theme", "log_ratio": f"Log ratio{self.adjusted}"}
        for key, part in [("count_a", a), ("count_b", b)]:
            shown[key] = linked(f"In {part.letter}", key, "concordance", partial(_lines_of, part))
        shown |= {"documents_a": "Documents in A", "documents_b": "Documents in B"}
        if self.controls:
            shown["difference"] = "A less B per million, adjusted"
        else:
            shown["log_likelihood"] = "G²"
        shown |= {"p": "p", "q": "q", "members": "Most through"}
        kind = "key theme" if self.of == "themes" else "key word"
        lines, tables, hint = result.compared.lines, [], "A count leads to its lines."
        for part, line in zip(result.compared.parts, lines[:2], strict=True):
            title, rows = f"More frequent in {part.letter}", result.more_frequent_in(part)
            tables.append(subject.table(part.letter.lower(), title, rows, shown, hint=hint))
            if rows["q"].count():
                line.append(f"It has {counted(sum(rows['q'] < LEVEL), kind)} at q < {LEVEL}.")
        title = f"{kind.capitalize()}s of {a.name} against {b.name}"
        sides = result.more_frequent_in(a), result.more_frequent_in(b)
        drawn = (title + self.holding, *sides, ("in A", "in B"), self.top, subject.labels)
        plot = Plot(f"The {kind}s of each part{self.holding}", partial(plots.key_words, *drawn))
        view = View(title, lines, tables, plot, answer=self._answer(result, subject))
        return self.under(result.compared.design, view)

    def _answer(self, result: KeyWords, subject: Subject) -> str:
        kind = "theme" if self.of == "themes" else self.word_class or "word"
        kind, parts = kind.replace("other", "other word"), result.compared.parts

        def named(rows: pd.DataFrame) -> str:
            is_theme = "axis" in rows
            return first_named(rows.iloc[:, 0], subject.labels if is_theme else None)

        finds_none = beyond_chance(result.words).empty
        if finds_none and result.compared.account.scarce:
            what = f"which {kind}s are more frequent {in_part(parts[0])} than {in_part(parts[1])}"
            sides = ((named(result.more_frequent_in(part)), part.letter) for part in parts)
            hints = ", and ".join(f"{words} in {letter}" for words, letter in sides if words)
            too_few = result.compared.too_few_to_tell(what)
            return f"{too_few} The lists can only suggest where to read: {hints}."
        if finds_none:
            either = f"{in_part(parts[0])} or {in_part(parts[1])}"
            return f"No {kind} is more frequent {either} beyond chance."
        sentences = []
        for part in parts:
            if (rows := beyond_chance(result.more_frequent_in(part))).empty:
                sentences.append(f"No {kind} is more frequent {in_part(part)} beyond chance.")
                continue
            number = f"{counted(len(rows), kind)} {'is' if len(rows) == 1 else 'are'}"
            sentences.append(
                f"{number} more frequent {in_part(part)} beyond chance, above all {named(rows)}."
            )
        return " ".join(sentences)

    def wants_model(self, own_names: Names[str]) -> bool:
        return self.of == "themes"

    def method(self) -> str:
        rate = "A word's rate in each document, which weighs its tokens,"
        if self.of == "themes":
            rate = "A theme's rate in each document, which weighs its tokens,"
        adjusted = ""
        if self.controls:
            adjusted = (
                " In the adjusted ratio, a document weighs more the more its controls are like "
                "those of the other part, as in Mantel and Haenszel's (1959)."
            )
        return (
            "The log ratio is log₂ of the ratio of the two rates, with ½ for a count of 0 (Hardie, "
            f"2014), and G² is Rayson and Garside's (2000) log-likelihood.{adjusted} The rows are "
            f"in the order of q. {self.method_of_test(rate, 'the part')}"
        )

    def quotations(self, result: KeyWords, subject: Subject) -> Iterator[Quotation]:
        for part in result.compared.parts:
            where = part.chosen[subject.collection.inside]
            for row in result.more_frequent_in(part)[: WORDS_QUOTED // 2].to_dict("records"):
                lines = Concordance(word=_lines_of(part, row)["word"], where=where, top=1)
                for example in lines.answer(subject).examples():
                    yield Quotation(row.get("word", ""), part.letter, row.get("axis"), example)


def _by_evidence(figures: pd.DataFrame, compared: Compared, counts: csr_array) -> Array:
    """Order the rows by q. Many share one, and of those the rows with a small p come first.

    Among these, or where the design can't tell, p differs by little more than the luck of the
    draws, and favours the rarest words. So the larger difference comes first, as G² has it without
    the document that has the word most.
    """
    q, p = (figures[name].fillna(1).to_numpy() for name in ("q", "p"))
    a, b = (counts[:, np.flatnonzero(part.chosen)] for part in compared.parts)
    is_for_a, sizes = figures["difference"].to_numpy() >= 0, np.array(compared.account.tokens)
    trimmed_a = a.sum(axis=1) - np.where(is_for_a, a.max(axis=1).toarray().ravel(), 0)
    trimmed_b = b.sum(axis=1) - np.where(is_for_a, 0, b.max(axis=1).toarray().ravel())
    still_leans = np.sign(trimmed_a / sizes[0] - trimmed_b / sizes[1]) == np.where(is_for_a, 1, -1)
    size = np.zeros(len(q))
    size[still_leans] = log_likelihood(trimmed_a[still_leans], trimmed_b[still_leans], *sizes)
    if min(compared.account.documents) == 1:
        size[:] = 0
    # G² knows nothing of a control.
    if not compared.design.has_controls:
        p = np.where((p < LEVEL) | bool(compared.account.scarce), 0, p)
    return np.lexsort([-figures["log_likelihood"], -size, p, q])


def _word_cell(subject: Subject, row: Row) -> list[Item]:
    """A word outside the vocabulary has no page but its concordance."""
    word = row["word"]
    is_outside = word[-1] == OTHER and word not in subject.lexicon.rows
    return [Link(word, "concordance", {"word": word}) if is_outside else word_link(word)]


def _lines_of(part: Part, row: Row) -> Row:
    return {"word": row["word"] if "word" in row else THEME + row["axis"], **part.arguments}
