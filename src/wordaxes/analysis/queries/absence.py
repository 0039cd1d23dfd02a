"""Why a query found nothing, so that a slip or a foreign syntax never passes for a count of 0."""

import re

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.queries.faults import refuse_foreign_syntax
from wordaxes.analysis.queries.hits import find_hits
from wordaxes.analysis.queries.query import CASE, Query
from wordaxes.analysis.queries.shards import each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.lookup import UnknownWord, readings
from wordaxes.arrays import Flags
from wordaxes.errors import excerpt


def explain_absence(
    collection: Collection, query: Query, part: Flags, takes_zero: bool = False
) -> None:
    """Refuse or warn of a query that the `part` lacks, if all of the corpus lacks it too.

    An unknown word is refused only in the whole corpus, and not by a question that `takes_zero`.
    """
    rest = collection.inside & ~part
    if any(each_shard(collection, rest, lambda shard: len(find_hits(query, shard).starts))):
        return
    if query.texts:
        refuse_foreign_syntax(query.typed.removeprefix(CASE), is_absent=True)
    if query.texts and not re.search(r"[*?|:\s\"“]", query.typed):
        try:
            readings(collection.lexicon, query.typed)
        except UnknownWord as error:
            if not takes_zero and not rest.any():
                raise
            warn_of_unknown(query.typed, error)
    if query.pattern:
        from wordaxes.analysis.queries.tag_sets import refuse_unknown_labels

        refuse_unknown_labels(collection, query.pattern)
        remedy = Remedy("CQL heeds letter case, so try %c after a value")
        Caution("query", "Nothing matches.", remedy).warn()


def warn_of_unknown(typed: str, error: UnknownWord) -> None:
    advice = f"Check its spelling, or try {', '.join(error.near)}" if error.near else ""
    remedy = Remedy(advice or "Check its spelling")
    Caution("query", f"No document has {excerpt(typed)}.", remedy).warn()
