"""Give rated pairs their vectors. Only the pairs' own words are held, however large the file."""

from collections.abc import Sequence

import numpy as np

from wordaxes.errors import InputError, counted
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.split import PairSplit
from wordaxes.evaluation.pairs import Pair
from wordaxes.evaluation.sources import unit_vectors

MIN_TRAINING, MIN_TEST = 10, 3
MAX_CELLS = 50_000_000


def with_vectors(source: str, sets: Sequence[Sequence[Pair]], split: PairSplit) -> list[RatedPairs]:
    """Each set, less the pairs with a word that `source` lacks. The source is read once."""
    words = sorted({word for pairs in sets for p in pairs for word in (p.first, p.second)})
    by_word = unit_vectors(source, words, split.spellings)
    rows = {word: row for row, word in enumerate(by_word)}
    vectors = np.array(list(by_word.values())) if by_word else np.zeros((0, 1))
    if not vectors.shape[1]:
        raise InputError(f"{source} has no axes.\nBuild a model with a lower threshold.")
    gathered = []
    for pairs in sets:
        both = np.array([(rows.get(p.first, -1), rows.get(p.second, -1)) for p in pairs], np.intp)
        known = np.array([p.first in rows and p.second in rows for p in pairs], bool)
        if known.sum() * vectors.shape[1] > MAX_CELLS:
            raise InputError(
                f"{known.sum():,} pairs on the {vectors.shape[1]:,} dimensions of {source} are "
                f"past the limit of {MAX_CELLS:,} for their product.\nGive fewer pairs or axes."
            )
        ratings = np.array([pair.rating for pair in pairs])
        gathered.append(RatedPairs(vectors, both.reshape(-1, 2), ratings).where(known))
    return gathered


def require_enough(pairs: RatedPairs, listed: int, file: str, source: str, testing: bool) -> None:
    role, least = ("test", MIN_TEST) if testing else ("training", MIN_TRAINING)
    distinct = len(np.unique(np.sort(pairs.rows), axis=0))
    if distinct < least:
        raise InputError(
            f"{file} gives {counted(listed, role + ' pair')}, and {source} knows both words of "
            f"{distinct:,} distinct ones. It takes at least {least}.\n"
            "Rate more pairs, of words that the vectors have."
        )
    if not np.ptp(pairs.ratings):
        raise InputError(
            f"{file}: every {role} pair has the rating {pairs.ratings[0]:g}, so there is no "
            "order to agree with.\nCheck which column holds the ratings."
        )


def gather_training(source: str, train: str, split: PairSplit) -> RatedPairs:
    """All that a search may see. `source` and `train` are the user's, and errors name them."""
    listed = split.training(train)
    (pairs,) = with_vectors(source, [listed], split)
    require_enough(pairs, len(listed), train, source, testing=False)
    return pairs
