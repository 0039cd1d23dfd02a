"""What shows a reader what each group of uses is: its marking words, central lines and dates."""

import numpy as np
import pandas as pd

from wordaxes.analysis.queries.lines import example_of
from wordaxes.analysis.queries.matches import Matches
from wordaxes.analysis.queries.partners import neighbours_of
from wordaxes.analysis.reading.quotations import PLACE
from wordaxes.arrays import Floats, Rows
from wordaxes.vectors.ranks import strongest

WINDOW, WORDS_SHOWN = 6, 5
# The corpus's own rates count as so many lines among those that a set is compared with.
PRIOR_LINES = 30
# What ends the names of the columns of a set's central lines.
CENTRAL = ("", "_a", "_b")
# Each token past so many makes a line a little less fit to be quoted.
SHORT_SENTENCE, COST_OF_TOKEN = 35, 0.002


def marking_scores(matches: Matches, sets: Rows) -> Floats:
    """Score sets by words: how much oftener a set's lines have the word nearby than others."""
    lexicon, cells, done = matches.collection.lexicon, [np.zeros((2, 0), np.int64)], 0
    for shard, hits in matches.by_shard():
        for places, rows in neighbours_of(shard.columns, hits, WINDOW):
            cells.append(np.array([done + places, shard.columns.entries()[rows]]))
        done += len(hits.starts)
    lines, words = np.unique(np.hstack(cells), axis=1)
    sizes, is_entry = np.bincount(sets)[:, None], words >= 0
    counts = np.zeros((len(sizes), len(lexicon.words)))
    np.add.at(counts, (sets[lines[is_entry]], words[is_entry]), 1)
    by_chance = 2 * WINDOW * (lexicon.frequencies + 1) / matches.collection.tokens.sum()
    elsewhere = counts.sum(axis=0) - counts + PRIOR_LINES * by_chance
    expected = sizes * elsewhere / (len(sets) - sizes + PRIOR_LINES)
    return np.maximum(counts - 1, 0) * np.log(np.maximum(counts / expected, 1))


def central_places(matches: Matches, sets: Rows, centrality: Floats) -> list[list[int]]:
    """List each set's most central uses that are not long, each from another document."""
    lengths = [np.zeros(0, np.int64)]
    for shard, hits in matches.by_shard():
        lengths.append(np.diff(shard.columns.starts)[shard.columns.sentence_at(hits.starts)])
    fitness = centrality - COST_OF_TOKEN * np.maximum(np.concatenate(lengths) - SHORT_SENTENCE, 0)
    uses = pd.DataFrame({"set": sets, "document": matches.documents})
    best = uses.iloc[np.argsort(-fitness, kind="stable")].drop_duplicates()
    by_set = best.groupby("set").head(len(CENTRAL)).groupby("set").groups
    return [list(by_set.get(number, ())) for number in range(sets.max(initial=-1) + 1)]


def described(matches: Matches, sets: Rows, centrality: Floats, scores: Floats) -> pd.DataFrame:
    """Tabulate the sets that have any uses, by their numbers.

    The columns are `count`, the dates `first`, `median` and `last`, `words`, the `central` use's
    place, and for each of `CENTRAL`, an example with its document.
    """
    words, dates = matches.collection.lexicon.words, matches.collection.fields["date"]
    central, rows = central_places(matches, sets, centrality), {}
    lines = iter(matches.lines_at(np.array([place for own in central for place in own])))
    for number in np.unique(sets).tolist():
        known = sorted(filter(None, (dates[at] for at in matches.documents[sets == number])))
        spread = [known[0], known[len(known) // 2], known[-1]] if known else [None] * 3
        row = {"count": int((sets == number).sum()), "central": central[number][0]}
        row |= dict(zip(["first", "median", "last"], spread, strict=True))
        row["words"] = [words[at] for at in strongest(scores[number], WORDS_SHOWN)]
        for turn, end in enumerate(CENTRAL):
            example = example_of(next(lines)) if turn < len(central[number]) else ("", "", "")
            row |= dict(zip([f"example{end}", f"document{end}", PLACE + end], example, strict=True))
        rows[number] = row
    return pd.DataFrame.from_dict(rows, orient="index")
