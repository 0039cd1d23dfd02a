"""What the front page has besides the overview: questions to ask, tools, and the run's warnings."""

import glob
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import Any

from wordaxes.analysis.design.regression import FEWEST_CLUSTERS
from wordaxes.analysis.questions.overview import CorpusContents
from wordaxes.analysis.views.sentences import in_quotes
from wordaxes.server.page_request import PageRequest

# A question that is in none of these stands in the last.
TOOLS = {
    "How is a word used?": ["word", "concordance", "collocates", "sketch", "senses", "map"],
    "What changed over time?": ["prevalence", "trend", "themes", "turning_point", "earliest"],
    "How do groups differ?": ["keyness", "contrast", "against", "compare"],
    "How do words relate?": ["scale", "weat", "analogy"],
    "What is in the corpus?": ["documents", "words", "ngrams", "axes", "duplicates", "locate"],
    "What else can be asked?": [],
}
# Unless a theme is rising, the noun at this rank is suggested, since the first are bland.
EXAMPLE_RANK = 20


def around(page: PageRequest) -> dict[str, Any]:
    project, files = page.project, page.project.public_files()
    subset, _, model = page.model.rpartition("/")
    explorer = f"subsets/{subset}/explorers/{model}.html" if subset else f"explorers/{model}.html"
    offered = list(dict.fromkeys(page.menu("word") + page.menu("main")))
    tools = {want: [name for name in names if name in offered] for want, names in TOOLS.items()}
    placed = {name for names in TOOLS.values() for name in names}
    tools[next(reversed(TOOLS))] = [name for name in offered if name not in placed]
    return {
        "tools": {want: names for want, names in tools.items() if names},
        "run_warnings": project.warnings(),
        "studies": {name: file for name, file in files.items() if file.name == "study.html"},
        "explorer": explorer if explorer in files else None,
    }


def suggestions(contents: CorpusContents, page: PageRequest) -> dict[str, str]:
    """A few questions that this corpus can answer, each with its address."""
    return dict(
        [*_over_time(contents, page), *_of_groups(contents, page), *_of_a_word(contents, page)]
    )


def _over_time(contents: CorpusContents, page: PageRequest) -> Iterator[tuple[str, str]]:
    periods = contents.periods
    if periods and (periods.of_documents >= 0).sum() >= FEWEST_CLUSTERS:
        if page.model:
            yield "Which words changed their meaning over time?", page.to("trend", by=periods.by)
            yield "Which themes rose, and which fell?", page.to("themes", by=periods.by)
        middle = periods.ends_of(periods.names[len(periods.names) // 2])[0]
        if isinstance(middle, int):
            parts = {"a": {"year": f"..{middle - 1}"}, "b": {"year": f"{middle}.."}}
            question = f"Which words are more frequent before {middle}, and which from then on?"
            yield question, page.to("keyness", **parts)


def _of_groups(contents: CorpusContents, page: PageRequest) -> Iterator[tuple[str, str]]:
    """The two largest groups of the two fields that have the fewest."""
    large: dict[str, Counter[str]] = {
        name: sizes
        for name, sizes in contents.groups.items()
        if sizes.most_common(2)[1][1] >= FEWEST_CLUSTERS // 2
    }
    for name in sorted(large, key=lambda name: len(large[name]))[:2]:
        (first, _), (second, _) = large[name].most_common(2)
        parts = {"a": {name: glob.escape(first)}, "b": {name: glob.escape(second)}}
        question = f"Which words set the {name} “{first}” apart from “{second}”?"
        yield question, page.to("keyness", **parts)


def _of_a_word(contents: CorpusContents, page: PageRequest) -> Iterator[tuple[str, str]]:
    lexicon = page.subject.lexicon
    seen = compress(lexicon.words[:2000], lexicon.frequencies)
    nouns = [word for word in seen if word.endswith("-n")]
    if "course" in contents.axes:
        rising = contents.moving(1)["axis"][:1].tolist()
        members = (
            w for axis in page.subject.model.axes if axis.name in rising for w in axis.members
        )
        nouns = [word for word in members if word in nouns][:1] or nouns
    for word in nouns[:EXAMPLE_RANK][-1:]:
        address = page.to("word" if page.model else "concordance", word=word)
        yield f"How is {in_quotes(word)} used?", address
        if contents.periods:
            address = page.to("prevalence", queries=[word], by=contents.periods.by)
            yield f"When was {in_quotes(word)} most spoken of?", address
