"""The table of questions."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordaxes.analysis.questions.question import Question

# Each names the module here that declares it. Menus and `--help` list them in this order.
QUESTIONS = [
    *("overview", "words", "axes", "themes", "documents", "duplicates"),
    *("word", "explain", "neighbours", "axis", "evidence", "senses"),
    *("concordance", "locate", "prevalence", "collocates", "sketch", "ngrams"),
    *("map", "contrast", "trend", "keyness", "against"),
    *("code_shares", "turning_point", "earliest"),
    *("scale", "weat", "analogy", "keywords", "compare", "document"),
]
# Each subclass of `Question` enters itself here, under the name of its module.
DECLARED: "dict[str, type[Question[Any]]]" = {}


def find_question(name: str) -> "type[Question[Any]]":
    """Only the module that is asked for is imported, so a command loads no more than it needs."""
    import_module(f"wordaxes.analysis.questions.{name}")
    return DECLARED[name]
