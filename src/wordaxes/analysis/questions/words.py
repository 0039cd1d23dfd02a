"""The vocabulary."""

import numpy as np
import pandas as pd

from wordaxes.analysis.questions.question import NO_COMMAND, Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.about import CLASSES
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.sentences import first_named
from wordaxes.corpus.vocabulary.lexicon import spelled
from wordaxes.errors import counted


class Words(Question[pd.DataFrame]):
    title, purpose = "Words", "The whole vocabulary, the most frequent first."
    needs, offered = ("corpus",), NO_COMMAND

    starting: str | None = parameter("line", "Starting with", "", None)
    pos: str | None = parameter("choice", "Class", "any", None, choices=[*CLASSES.values()])

    def answer(self, subject: Subject) -> pd.DataFrame:
        lexicon, start = subject.lexicon, spelled(subject.lexicon, self.starting or "")
        rows = [
            (word, CLASSES[word[-1]], int(lexicon.frequencies[row]))
            for row in np.argsort(-lexicon.frequencies, kind="stable").tolist()
            if lexicon.frequencies[row] and (word := lexicon.words[row]).startswith(start)
        ]
        words = pd.DataFrame(rows, columns=["word", "class", "count"])
        return words[words["class"] == self.pos] if self.pos else words

    def table(self, result: pd.DataFrame) -> pd.DataFrame:
        return result.iloc[: self.top]

    def view(self, result: pd.DataFrame, subject: Subject) -> View:
        shown = {"word": "Word", "class": "Class", "count": "Times seen"}
        title = f"Words that start with “{self.starting}”" if self.starting else "Words"
        answer = "The vocabulary has no such word."
        if len(result):
            number = counted(len(result), "word")
            answer = f"This list has {number}, led by {first_named(result['word'])}."
        tables = [subject.table("words", "", result, shown, "count")]
        return View(title, tables=tables, answer=answer)
