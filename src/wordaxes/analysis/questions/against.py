"""The words that the corpus uses more and less often than an outside frequency list does."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures.rates import p_against_list
from wordaxes.analysis.measures.significance import log_likelihood, log_ratio, q_of
from wordaxes.analysis.queries.cql import literal
from wordaxes.analysis.queries.tallies import count_spellings
from wordaxes.analysis.questions.designed import WithClusters, voices_facts, warn_of_no_test
from wordaxes.analysis.questions.question import OfOnePart, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Collection, fields_of
from wordaxes.analysis.reading.frequency_list import read_frequencies
from wordaxes.analysis.reading.tokens import counts_by_document
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Plot, Row, View
from wordaxes.analysis.views.columns import linked, plain
from wordaxes.analysis.views.sentences import NO_TEST, beyond_chance, first_named
from wordaxes.arrays import Flags
from wordaxes.corpus.vocabulary.spelling import folded
from wordaxes.errors import InputError, counted

# A word is shown if it occurs so often, or would at the list's rate.
FEWEST_TIMES = 5
_UNITS = {"form": "forms", "lemma": "lemmas", "entry": "entries"}


class AgainstList(NamedTuple):
    of: str
    # The tokens of the list's words: in the corpus, and in the list.
    sizes: tuple[int, int]
    # The most that a word may have had and still be missing from the list.
    cut: int
    words: pd.DataFrame
    design: Design


class Against(OfOnePart[AgainstList], WithClusters[AgainstList]):
    title = "Keyness against a list"
    purpose = "The words that the corpus uses more often than an outside frequency list does."
    needs, rows_are, has_plot = ("corpus",), "words", True

    frequencies: str = parameter("text", "The list, with a word and its count on each line")

    def answer(self, subject: Subject) -> AgainstList:
        collection, (of, listed) = subject.collection, read_frequencies(self.frequencies)
        part = collection.part(self.where, self.without)
        names, counts = _counts(collection, part, of)
        # A parser cuts `don't` in two, so its absence would mean nothing.
        absent = sorted(word for word in listed.keys() - set(names) if word.isalpha())
        counts.resize((len(names := [*names, *absent]), len(part)))
        count_a = counts.sum(axis=1)
        count_b = np.array([listed.get(folded(name), 0) for name in names])
        size_a, size_b = int(count_a[count_b > 0].sum()), int(count_b.sum())
        if not size_a:
            raise InputError(
                "The list has none of the corpus's words.\nCheck its language and encoding."
            )
        if 2 * size_a < count_a.sum():
            share = size_a / count_a.sum()
            text = f"The list has only {share:.0%} of the corpus's words, so it is a poor standard."
            Caution("query", text, Remedy("Use a longer list, in the corpus's language")).warn()
        cut = min(listed.values()) - 1
        kept = np.flatnonzero(np.maximum(count_a, count_b * size_a / size_b) >= FEWEST_TIMES)
        count_a, count_b, at_most = count_a[kept], count_b[kept], np.maximum(count_b[kept], cut)
        g = log_likelihood(count_a, at_most, np.array(size_a), np.array(size_b))
        ratios = log_ratio(count_a, at_most, size_a, size_b)
        design = self.named_design([collection], part, part)
        design = self.for_a_test(design, [collection], fields_of(self.where))
        p = p_against_list(design, counts[kept], collection.tokens, g, at_most * size_a / size_b)
        if np.isnan(p).all():
            warn_of_no_test("There are too few documents or clusters", design)
        q = q_of(p)
        words = pd.DataFrame(
            {"word": [names[row] for row in kept], "count_a": count_a, "count_b": count_b}
        )
        words = words.assign(log_ratio=ratios, p=p, q=q, log_likelihood=g)
        words = words.iloc[np.lexsort([-g, np.nan_to_num(p)])]
        # A word that the list lacks may have been far rarer there than its least count.
        words = words[(words["count_b"] > 0) | (words["log_ratio"] > 0)].reset_index(drop=True)
        return AgainstList(of, (size_a, size_b), cut, words, design)

    def facts(self, result: AgainstList) -> dict[str, Any]:
        return {"of": result.of, "tokens": list(result.sizes)} | voices_facts(result.design)

    def view(self, result: AgainstList, subject: Subject) -> View:
        def lines(row: Row) -> Row:
            if result.of == "entry":
                return {"word": row["word"], "entry": row["word"], **self.part}
            attribute = "word" if result.of == "form" else "lemma"
            return {"word": f"[{attribute}={literal(row['word'])}%c]", **self.part}

        shown = {"word": plain("Word", "word"), "log_ratio": "Log ratio"}
        shown |= {
            "count_a": linked("Here", "count_a", "concordance", lines),
            "count_b": "In the list",
        }
        shown |= {"log_likelihood": "G²", "p": "p", "q": "q"}
        words, (here, there) = result.words, (counted(size, "token") for size in result.sizes)
        sides = words[words["log_ratio"] >= 0], words[words["log_ratio"] < 0]
        line = [f"The list is of {_UNITS[result.of]}. They have {here} here, and {there} there."]
        if result.cut:
            line.append(f"A word that it lacks is taken to have had {result.cut:,}.")
        title = f"Key words{self.within} against the list"
        tables = [
            subject.table("a", "More frequent here", sides[0], shown),
            subject.table("b", "More frequent in the list", sides[1], shown),
        ]
        draw = partial(plots.key_words, title, *sides, ("here", "in the list"), self.top, {})
        answer = "The corpus has no word more often than the list does, beyond chance."
        if more := first_named(beyond_chance(sides[0])["word"]):
            answer = f"The corpus has {more} more often than the list does, beyond chance."
        elif not words["q"].count():
            answer = NO_TEST
        plot = Plot("The first words of each side", draw)
        return self.under(result.design, View(title, [line], tables, plot, answer=answer))

    def method(self) -> str:
        return (
            "Rates are among the tokens of the list's own words, so a list that stops early does "
            "no harm. The log ratio is Hardie's (2014), and G² Rayson and Garside's (2000). For p, "
            "G² is divided by the word's dispersion among the corpus's documents or clusters, or "
            "by that of words as frequent if that is more, and its root is taken as Student's t. "
            "The list has no documents, so its words are assumed to be as bursty. q is Benjamini "
            f"and Hochberg's (1995). The rows are in the order of p. {self.method_of_clusters()}"
        )


def _counts(collection: Collection, part: Flags, of: str) -> tuple[list[str], csr_array]:
    """The corpus's words in lower case, and their counts in each document."""
    if of == "entry":
        words = collection.lexicon.words
        return words, counts_by_document(collection, part, np.arange(len(words), dtype=np.int32))
    return count_spellings(collection, part, of)
