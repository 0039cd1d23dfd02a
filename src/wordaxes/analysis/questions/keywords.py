"""A text's keywords and topic axes."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.measures.significance import log_likelihood
from wordaxes.analysis.queries.tallies import count_spellings
from wordaxes.analysis.questions.question import LONGEST_TEXT, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import NotAtHand
from wordaxes.analysis.reading.texts import TextReader, mean_vector
from wordaxes.analysis.views.blocks import Column, View
from wordaxes.analysis.views.columns import word_link
from wordaxes.analysis.views.lines import near_start
from wordaxes.analysis.views.sentences import first_named
from wordaxes.arrays import Array
from wordaxes.corpus.indexing.arrays import Damaged
from wordaxes.errors import InputError
from wordaxes.vectors.ranks import strongest

WORDS_PER_AXIS = 3


class TextWords(NamedTuple):
    words: pd.DataFrame
    # The axes of the keywords, and those of all the text's words.
    axes: pd.DataFrame
    vector: pd.DataFrame


class TextKeywords(Question[TextWords]):
    title, purpose = "Keywords", "The words and axes that stand out in a text of your own."
    rows_are = "words"

    text: str = parameter("text", "Text, of up to 100,000 characters")

    def answer(self, subject: Subject) -> TextWords:
        if len(self.text) > LONGEST_TEXT:
            raise InputError(
                f"The text is past the limit of {LONGEST_TEXT:,} characters.\n"
                "Give a part of it, or make it a subset of the corpus and use compare."
            )
        model, reader = subject.model, TextReader(subject.model)
        tokens, unknown = reader.rows(self.text), reader.unknown(self.text)
        if not len(tokens):
            raise InputError("The model knows no word of the text.\nGive text in its language.")
        # The words that the model lacks follow its own, and are counted as they are spelled.
        spellings, size = [*model.words, *unknown], len(model.words)
        counts = np.append(np.bincount(tokens, minlength=size), [*unknown.values()]).astype(int)
        usual = np.append(model.frequencies, _in_corpus(subject, list(unknown)))
        sizes = counts.sum(), usual.sum()
        is_over, keyness = counts > (counts + usual) * sizes[0] / sum(sizes), np.zeros(len(counts))
        keyness[is_over] = log_likelihood(counts[is_over], usual[is_over], *sizes)
        rows, names = strongest(keyness), [next(iter(axis.members)) for axis in model.axes]
        words = pd.DataFrame({"word": [spellings[row] for row in rows], "count": counts[rows]})
        words = words.assign(keyness=keyness[rows], is_axis=words["word"].isin(names))
        words["in_model"], keyness = rows < size, keyness[:size]

        # The topic is the mean of the keywords' unit vectors, weighted by keyness.
        shares = keyness / model.norms / (keyness.sum() or 1)
        topic, used = shares @ model.values, np.flatnonzero(shares)
        columns = strongest(topic)
        parts = (model.values[used][:, columns] * shares[used, None]).T
        givers = (used[strongest(part, WORDS_PER_AXIS)] for part in parts.toarray())
        axes = pd.DataFrame({"axis": model.axis_names(columns), "weight": topic[columns]})
        axes["words"] = [[model.words[row] for row in own] for own in givers]
        columns = strongest(mean := mean_vector(model, tokens))
        vector = pd.DataFrame({"axis": model.axis_names(columns), "weight": mean[columns]})
        return TextWords(words, axes, vector)

    def json(self, result: TextWords) -> dict[str, Any]:
        return {"words": self.table(result), "axes": result.axes.iloc[: self.top]}

    def view(self, result: TextWords, subject: Subject) -> View:
        word = Column(
            "Word", lambda row: [word_link(row["word"]) if row["in_model"] else row["word"]]
        )
        words = {"word": word, "keyness": "Keyness", "count": "In the text"}
        axes = {"axis": "Axis", "weight": "Strength", "words": "Most through"}
        note = "The text uses these words far more than the corpus does, by log-likelihood."
        if not result.words["in_model"].all():
            note += " One with no letter for its class is not in the model, and so has no axes."
        tables = [
            subject.table("words", "Keywords", result.words, words, "keyness", note=note),
            subject.table("topics", "The keywords' axes", result.axes, axes, "weight"),
            subject.table("vector", "The axes of all its words", result.vector, axes, "weight"),
        ]
        title = f"Keywords of “{near_start(' '.join(self.text[:999].split()))}”"
        answer = f"The words that stand out most are {first_named(result.words['word']) or 'none'}."
        return View(title, tables=tables, answer=answer)


def _in_corpus(subject: Subject, forms: list[str]) -> Array:
    """How often the corpus has these forms. If it is not at hand, as often as its rarest word."""
    if not forms:
        return np.zeros(0, np.int64)
    try:
        names, counts = count_spellings(subject.collection, subject.collection.inside, "form")
    except (NotAtHand, Damaged):
        frequencies = subject.model.frequencies
        return np.full(len(forms), frequencies[frequencies > 0].min())
    totals = pd.Series(counts.sum(axis=1), names)
    return totals.reindex(forms, fill_value=0).to_numpy()
