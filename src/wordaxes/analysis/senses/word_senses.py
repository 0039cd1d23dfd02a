"""A word's senses, as they are found in a sample of its uses."""

import numpy as np
from scipy.special import rel_entr

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.queries.query import Query
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.senses.groups import Grouping, senses_of_groups
from wordaxes.analysis.senses.readers import reader_for
from wordaxes.arrays import Flags, Rows
from wordaxes.errors import InputError, counted

# The senses are found among so many uses, and are listed or coded for at most so many.
SAMPLED, MOST_LINES = 1_000, 50_000
# Two sets of uses are nearly two senses if their cosine is less than this too high.
NEARLY = 0.1


def matches_of_entries(collection: Collection, rows: list[int], part: Flags) -> Matches:
    return Matches.of(collection, Query("", "", dict.fromkeys(rows, 1.0)), part)


class SensesFound:
    """The groups and the senses of some uses. The arrays have an item for each of the `sample`."""

    def __init__(self, sample: Matches, count: int | None = None) -> None:
        self.sample, self.reader = sample, reader_for(sample.collection)
        self.vectors = self.reader.vectors(sample)
        self._grouping = Grouping.found_in(self.vectors)
        self.groups = self._grouping.nearest(self.vectors)
        self.centrality = self._grouping.centrality(self.vectors, self.groups)
        self.of_groups = senses_of_groups(
            self.vectors, self.groups, sample.documents, self.reader.rule, count
        )
        self.senses, self.size = self.of_groups[self.groups], int(self.of_groups.max())

    def nearest_division(self) -> Rows | None:
        """Give the uses as two sets, 0 and 1, if there is one sense that is nearly two."""
        arguments = self.vectors, self.groups, self.sample.documents
        rule = self.reader.rule
        stricter = rule._replace(one_sense_from=rule.one_sense_from + NEARLY)
        if self.size > 1 or senses_of_groups(*arguments, stricter).max() == 1:
            return None
        return senses_of_groups(*arguments, rule, count=2)[self.groups] - 1

    def groups_of(self, matches: Matches) -> Rows:
        """Give any of the word's uses their groups."""
        return self._grouping.nearest(self.reader.vectors(matches)) if matches else self.groups[:0]


class WordUses:
    """All uses of one entry, and its senses, which are the same whichever part is asked about."""

    def __init__(self, collection: Collection, row: int, count: int | None = None) -> None:
        if count is not None and (type(count) is not int or count < 1):
            raise InputError(f"count is {count!r}.\nGive a whole number from 1, or leave it out.")
        self.entry = collection.lexicon.words[row]
        self.all = matches_of_entries(collection, [row], collection.inside)
        if not self.all:
            raise InputError(f"{self.entry} is absent from these documents.\nWiden the part.")
        self.senses = SensesFound(self.all.taken(self.all.sampled(SAMPLED)), count)
        self.is_sampled = len(self.all) > SAMPLED
        if count and count > self.senses.size:
            cause = f"{self.entry} has too few groups of uses for {counted(count, 'sense')}."
            raise InputError(f"{cause}\nAsk for at most {self.senses.size}.")

    def with_groups(self, part: Flags, is_of_sample: bool) -> tuple[Matches, Rows]:
        """Give the uses in a part, each with its group: all of them, or those of the sample."""
        matches, senses = self.all.taken(part[self.all.documents]), self.senses
        if len(matches) > MOST_LINES and not is_of_sample:
            text = f"Of these {len(matches):,} uses, only those of a sample were read."
            Caution("sample", text, Remedy(f"Ask about a part with under {MOST_LINES:,}")).warn()
        elif self.is_sampled and not is_of_sample:
            return matches, senses.groups_of(matches)
        is_inside = part[senses.sample.documents]
        return senses.sample.taken(is_inside), senses.groups[is_inside]


def sense_change(collection: Collection, rows: list[int], a: Flags, b: Flags) -> float:
    """Measure how far two parts differ in their shares of the senses of some entries.

    It is the Jensen–Shannon distance: 0 for the same shares, and 1 for no sense in common. The
    senses are found afresh, in as many uses of each part, and one that is nearly two counts as two.
    """
    matches = matches_of_entries(collection, rows, a | b)
    sides = [np.flatnonzero(side[matches.documents]) for side in (a, b)]
    if not all(map(len, sides)):
        return np.nan
    places = (side[matches.taken(side).sampled(SAMPLED // 2)] for side in sides)
    senses = SensesFound(matches.taken(np.sort(np.concatenate(list(places)))))
    halves = senses.nearest_division()
    sets = senses.senses - 1 if halves is None else halves
    counts = np.zeros((2, sets.max() + 1))
    np.add.at(counts, (b[senses.sample.documents].astype(int), sets), 1)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return float(np.sqrt(max(rel_entr(shares, shares.mean(axis=0)).sum(), 0) / np.log(4)))
