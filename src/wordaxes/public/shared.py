"""The questions that a `Corpus` and a `Model` share, since they need no vectors."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import pandas as pd

from wordaxes.analysis.questions.question import LONGEST_TEXT
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.questions.table import find_question
from wordaxes.analysis.reading.collection import Where
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.corpus.metadata.table import addition_of
from wordaxes.corpus.tokens.opening import read_whole
from wordaxes.errors import InputError
from wordaxes.presentation.images import format_of, write_image
from wordaxes.progress import log

if TYPE_CHECKING:
    from wordaxes.public.coding import Coding

PathLike = str | os.PathLike[str]
Table: TypeAlias = PathLike | pd.DataFrame


class AsksOfTexts:
    """The base class of both."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    @property
    def words(self) -> list[str]:
        """The vocabulary, as entries such as `credit-n`. The most frequent come first."""
        with needing_corpus():
            return list(self._subject.lexicon.words)

    @property
    def documents(self) -> pd.DataFrame:
        """A row for each document: `id`, `source`, `date`, `tokens`, and its other fields."""
        return self._table("documents")

    def with_metadata(
        self,
        table: Table | Sequence[Table] | None = None,
        pattern: str | Sequence[str] = (),
        date_field: str | None = None,
        date_format: str | None = None,
        encoding: str = "auto",
    ) -> Self:
        """Give the documents further fields. Nothing is written.

        Parameters
        ----------
        table : One or more CSV files in this `encoding`, or DataFrames. Each has a row for each
            document or file, or for each value of a field that they have, such as `speaker`.
        pattern : One or more patterns for the files' names.
        date_field, date_format : The field that has the date, and its format, as in `%d/%m/%Y`.

        Returns
        -------
        A copy whose documents have those fields.

        >>> corpus.with_metadata(pattern="{year}-{speaker}").keyness({"speaker": "Ford"})
        """
        addition = addition_of(table, pattern, date_field, date_format, encoding)
        subject = replace(self._subject, additions=[*self._subject.additions, addition])
        with needing_corpus():
            for doubt in subject.collection.doubts:
                log.warning("%s", doubt)
        return type(self)(subject)

    def keyness(
        self,
        a: Where | None = None,
        b: Where | None = None,
        top: int | None = 10,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
        of: str = "words",
        word_class: str | None = None,
        names: bool = True,
        min_documents: int = 1,
        reference: PathLike | Mapping[str, int] | pd.Series | None = None,
        plot: PathLike | None = None,
    ) -> pd.DataFrame:
        """Find the words that one part uses more often than another, or than an outside list.

        Parameters
        ----------
        a, b : The two parts. With no `b`, it is the rest of the corpus.
        control : One or more fields to hold constant, such as `year`.
        cluster : What counts as one voice: `auto`, `document`, or a field such as `speaker`.
        of : With `themes`, a model's themes are compared, and `axis` takes the place of `word`.
        word_class : Only the words that are a `noun`, `verb`, `adjective`, `adverb` or `other`.
        names : With False, words that are mostly tagged as proper nouns are left out.
        min_documents : Only the words that are in at least so many documents of the two parts.
        reference : A UTF-8 file of words and their counts, or those counts, in place of `b`.
        plot : A .svg, .pdf or .png file to draw the first rows in.

        Returns
        -------
        The `top` words of both sides together, the surest first: `word`, `count_a`, `count_b`,
        `log_ratio`, which is above 0 for `a`, `p`, `q` and `log_likelihood`. Two parts add the
        `difference` per million, `documents_a` and `documents_b`. A control adjusts `log_ratio`
        and `difference`.

        >>> corpus.keyness({"year": "..1975"}, top=None).query("q < 0.05")
        """
        if reference is None and a is None:
            raise InputError("There is nothing to compare.\nGive a part, or a reference.")
        which = {"of": of, "word_class": word_class, "names": names, "min_documents": min_documents}
        if reference is None:
            design = {"control": control, "cluster": cluster}
            return self._table("keyness", plot, a=a, b=b, top=top, **design, **which)
        if b is not None or control or [*which.values()] != ["words", None, True, 1]:
            raise InputError(
                "A list has only words.\nWith a reference, leave out b, control, of, word_class, "
                "names and min_documents."
            )
        if isinstance(reference, str | os.PathLike):
            remedy = "the encoding with the command `against`"
            text = read_whole(os.path.expanduser(reference), "auto", LONGEST_TEXT, remedy)
        else:
            text = "word\tcount\n" + "".join(f"{word}\t{n}\n" for word, n in reference.items())
        return self._table("against", plot, frequencies=text, where=a, cluster=cluster, top=top)

    def prevalence(
        self,
        queries: str | Sequence[str],
        by: str | int | Sequence[int] | None = None,
        where: Where | None = None,
        top: int | None = 10,
        plot: PathLike | None = None,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Count one or more queries in each period, group or document of the part `where`.

        Parameters
        ----------
        by : A field such as `decade` or `party`, or a number of years. With `document`, each
            query's `top` documents are given. With none, the part is one group.
        plot : A .svg, .pdf or .png file to draw it in.
        control : One or more fields to hold constant, such as `year`.
        cluster : What counts as one voice: `auto`, `document`, or a field such as `speaker`.

        Returns
        -------
        `query`, `group`, `count`, `per_million` with its `low` and `high`, the `documents` that
        have it, the group's `tokens`, its `dispersion`, and the `p` and `q` of the test.

        >>> corpus.prevalence(["liberty|freedom", "terror*"], by="decade")
        """
        asked = {"queries": queries, "by": by, "where": where, "top": top}
        return self._table("prevalence", plot, **asked, control=control, cluster=cluster)

    def sketch(
        self,
        word: str,
        where: Where | None = None,
        top: int | None = 10,
        *,
        other: str | None = None,
        against: Where | None = None,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """List a word's objects, subjects, modifiers and partners: the `top` of each relation.

        Parameters
        ----------
        other, against : A second word, or a second part, to compare it with.
        control, cluster : As in `keyness`, for such a comparison.

        Returns
        -------
        `relation`, `word`, `count` and `log_dice`. A comparison has the last two for each side,
        ending in `_a` and `_b`, and their `difference` with its `p` and `q`.

        >>> corpus.sketch("credit", {"year": "..1975"}, against={"year": "1976.."})
        """
        asked = {"word": word, "where": where, "top": top, "other": other, "against": against}
        return self._table("sketch", None, **asked, control=control, cluster=cluster)

    def ngrams(self, n: int, where: Where | None = None, top: int | None = 10) -> pd.DataFrame:
        """List the commonest runs of `n` words in the part `where`.

        Returns
        -------
        `ngram`, its `count`, and the number of `documents` that have it.

        >>> corpus.ngrams(3, where={"year": "1976.."})
        """
        return self._table("ngrams", n=n, where=where, top=top)

    def duplicates(self) -> pd.DataFrame:
        """List the documents that are exact or near copies of another.

        Returns
        -------
        Each such `document`, the one that it is a `copy_of`, their `similarity` from 0 to 1, and
        whether it was `dropped` from the counts.

        >>> corpus.duplicates().query("similarity < 1")
        """
        return self._table("duplicates")

    def concordance(
        self,
        word: str,
        where: Where | None = None,
        sort: str | None = None,
        top: int | None = 10,
        *,
        sense: int | None = None,
        count: int | None = None,
        sample: int | None = None,
        seed: int = 1,
        context: int | None = None,
    ) -> pd.DataFrame:
        """Show a query in its sentences.

        Parameters
        ----------
        word : The query to find in the part `where`.
        sort : `left`, `node` or `right`. Without it, the lines are in the corpus's order.
        sense : For a model and one word, only the lines of the sense that `senses` numbers so.
        count : The number of senses, if `senses` was given one.
        sample, seed : So many lines, drawn at random by this seed, in place of the first `top`.
        context : So many words on each side, in place of the sentence.

        Returns
        -------
        `left`, `node`, `right`, `document`, `date`, the line's `address`, and the document's other
        fields. `attrs["total"]` counts all the lines, and `by_form` and `by_entry` there say how
        they divide.

        >>> corpus.concordance("tax credit*", {"year": "1976.."}, sort="left")
        """
        asked = {"word": word, "where": where, "sort": sort, "top": top, "sense": sense}
        asked |= {"count": count, "sample": sample, "seed": seed, "context": context}
        return self._table("concordance", None, **asked)

    def locate(self, addresses: str | Iterable[str], context: int | None = None) -> pd.DataFrame:
        """Find lines again by the addresses that a concordance gave, also after the corpus changed.

        Parameters
        ----------
        context : So many words on each side, in place of the sentence.

        Returns
        -------
        A row for each address, as in `concordance`. Where its text is gone, `lost` says why.

        >>> corpus.locate(lines["address"]).query("lost != ''")
        """
        listed = [addresses] if isinstance(addresses, str) else list(addresses)
        return self._table("locate", addresses=listed, context=context)

    def collocates(
        self, word: str, where: Where | None = None, window: int = 5, top: int | None = 10
    ) -> pd.DataFrame:
        """Rank the words that stand near a word, or any other query.

        Parameters
        ----------
        window : How many tokens away a collocate may stand, in a sentence of the part `where`.

        Returns
        -------
        `word`, its `count` near this one, `log_dice`, and its own `frequency` in the part.

        >>> corpus.collocates("credit", window=3)
        """
        return self._table("collocates", word=word, where=where, window=window, top=top)

    def coding(self, name: str, query: str | None = None) -> Coding:
        """Begin to code a query's lines by reading them, or open the coding of this name.

        Parameters
        ----------
        query : What a new coding is of. Without it, the name is the query too.

        Returns
        -------
        A `Coding`, whose files are in the project's folder `codes/NAME/`.

        >>> corpus.coding("economy", query="economy-n").groups()
        """
        from wordaxes.public.coding import Coding

        return Coding(replace(self._subject), name, query)

    def turning_point(
        self,
        word: str,
        where: Where | None = None,
        plot: PathLike | None = None,
        *,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Date the change in a query's rate per million, or in a code's share of its coding.

        Parameters
        ----------
        plot, control, cluster : As in `prevalence`.

        Returns
        -------
        One row: the best `date` for a step, with its `low` and `high`, the figures `before` and
        `after`, the `p` of there being any step, and whether a steady `drift_fits` as well.

        >>> corpus.turning_point("code:economy/system")
        """
        design = {"control": control, "cluster": cluster}
        return self._table("turning_point", plot, word=word, where=where, **design)

    def earliest(
        self, word: str, by: str | None = None, where: Where | None = None, top: int | None = 10
    ) -> pd.DataFrame:
        """List the first uses of a query. Those of a code count only once someone has read them.

        Parameters
        ----------
        by : A field such as `speaker`, for the first use of each of its values.

        Returns
        -------
        The lines as in `concordance`, by date, and with `by` their `group`. `attrs["doubtful"]`
        has the addresses of unread lines that may be earlier.

        >>> corpus.earliest("code:economy/system", by="speaker")
        """
        return self._table("earliest", word=word, by=by, where=where, top=top)

    def _ask(self, name: str, results: PathLike | None = None, **arguments: Any) -> tuple[Any, ...]:
        """The question, its result, its cautions and its subject. Each opens the corpus afresh."""
        subject = replace(self._subject, results=os.fspath(results or self._subject.results or ""))
        question = find_question(name).asking(**arguments)
        return question, *question.ask_with_cautions(subject), subject

    def _table(self, name: str, plot: PathLike | None = None, **arguments: Any) -> pd.DataFrame:
        if plot:
            format_of(os.fspath(plot))
        question, result, cautions, subject = self._ask(name, **arguments)
        if plot:
            write_image(question.view(result, subject).plot, os.fspath(plot))
        return question.published_table(result, cautions)
