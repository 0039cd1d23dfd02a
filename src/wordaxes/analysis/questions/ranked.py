"""What `contrast` and `trend` share when they rank all words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from wordaxes.analysis.design.regression import Design
from wordaxes.analysis.measures import significance
from wordaxes.analysis.measures.decomposition import Decomposer
from wordaxes.analysis.measures.ranking import Ranking
from wordaxes.analysis.questions.designed import Compared, WithDesign
from wordaxes.analysis.questions.question import WORDS_QUOTED, Quotation, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.entries import find_entries
from wordaxes.analysis.senses.word_senses import sense_change
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import Plot
from wordaxes.analysis.views.columns import interval
from wordaxes.analysis.views.sentences import beyond_chance, first_named
from wordaxes.arrays import Flags
from wordaxes.errors import InputError, counted

HINT = "A word leads to its axes and sentences."
MOST_BARS = 30
PROFILES = (
    "A word's profile in a document is each axis's share of its neighbours, averaged over its "
    "occurrences there. The document weighs the root of their number, up to 20 occurrences."
)
CHANGE = (
    "Each occurrence is a vector: the sum of those of the words within 20 tokens in its sentence, "
    "where the nearer, the rarer and those more peculiar to the word count more. With a and b for "
    "its mean vectors on the two sides, a word's change of meaning, or effect, is |a − b|² / (|a|² "
    "+ |b|² + 0.005). The shift that all words share, which is the style of the era or group, is "
    "taken out of a − b, and each square is less what chance gives. The effect is a sum over the "
    "neighbours, and so over their axes."
)
CHANGE_OF_SENSES = (
    "The change of senses is the Jensen–Shannon distance between the two sides' shares of the "
    "senses that are found in up to 500 uses of each. Nobody has checked those by reading."
)
MOST_CHECKED = 100
# The first columns of a ranking, after the word and its effect.
EFFECT = {"low": interval("effect", "low", "high"), "p": "p", "q": "q"}
EFFECT["sense_change"] = "Change of senses"


def check_parameter() -> Any:
    return parameter("number", "Check the senses of the first", "none", None)


def with_senses_checked(
    ranking: Ranking, subject: Subject, compared: Compared, first: int | None
) -> Ranking:
    """Give the `first` words their change of senses, which takes some seconds for each."""
    if first is None:
        return ranking
    if type(first) is not int or not 0 < first <= MOST_CHECKED:
        raise InputError(f"check is {first!r}.\nGive a whole number from 1 to {MOST_CHECKED}.")
    collection, sides = subject.collection, [part.chosen for part in compared.parts]
    changes = ranking.words["word"][:first].map(
        lambda word: sense_change(collection, find_entries(collection, word), *sides)
    )
    return replace(ranking, words=ranking.words.assign(sense_change=changes))


def ranking_facts(ranking: Ranking) -> dict[str, Any]:
    tested = {"tested": len(ranking.words), "untested": ranking.untested}
    return tested | {"beyond_chance": ranking.significant}


def outcome_of(ranking: Ranking) -> str:
    if not ranking.words["p"].count():
        return f"{counted(len(ranking.words), 'word')} are ranked, but none could be tested."
    return (
        f"{ranking.significant:,} of {counted(len(ranking.words), 'word')} have q below "
        f"{significance.LEVEL}. Another {ranking.untested:,} are in too few documents or "
        "clusters to test."
    )


def ranking_answer(ranking: Ranking, compared: Compared, between: str) -> str:
    """`between` says what is compared, as `over time` does."""
    words = ranking.words
    if compared.account.scarce and not ranking.significant:
        too_few = compared.too_few_to_tell(f"which words are used differently {between}")
        first = first_named(words["word"])
        return f"{too_few} The ranking can only suggest where to read: first of all {first}."
    among = f"of the {counted(len(words), 'word')} that could be tested"
    if not ranking.significant:
        return f"None {among} is used differently {between}, beyond what chance gives."
    verb = "is" if ranking.significant == 1 else "are"
    return (
        f"{ranking.significant:,} {among} {verb} used differently {between}, beyond chance. The "
        f"clearest change is in {first_named(beyond_chance(words)['word'])}."
    )


def ranking_plot(ranking: Ranking, subject: Subject, title: str, top: int | None) -> Plot:
    rows = ranking.words[:top][:MOST_BARS]
    largest = f"{len(rows)} surest changes among {len(ranking.words):,} words"
    draw = partial(plots.ranked, f"{title}: the {largest}", rows, subject.labels)
    return Plot(f"The {largest}, with an axis of each side", draw)


def ranking_method(question: WithDesign[Any], variable: str) -> str:
    return (
        f"{CHANGE} The words are ranked by the lower end of its 95% interval. A change of "
        f"frequency alone is no effect. {question.method_of_test('The mean vector', variable)} A "
        "word whose subjects changed can look like one whose sense did, so read its sentences."
    ) + (f" {CHANGE_OF_SENSES}" if getattr(question, "check", None) else "")


def ranking_quotations(
    ranking: Ranking, subject: Subject, design: Design, sides: Mapping[str, Flags]
) -> Iterator[Quotation]:
    """`sides` has the documents of the low side and of the high one, by their names."""
    decomposer, names = Decomposer(subject.counter, subject.space, design), list(subject.labels)
    for row in ranking.words[:WORDS_QUOTED].to_dict("records"):
        decomposition = decomposer.of(find_entries(subject.collection, row["word"]))
        leading = zip(sides.items(), (-1, 1), (row["axes_a"], row["axes_b"]), strict=True)
        for (name, part), sign, axes in leading:
            if axes and decomposition:
                (example,) = decomposition.examples(part, sign, [names.index(axes[0])])
                yield Quotation(row["word"], name, axes[0], example)
