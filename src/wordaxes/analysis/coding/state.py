"""A coding as it stands: a query, people's codes for some lines, and guesses for the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.coding import lots
from wordaxes.analysis.coding.estimates import CheckedGuesses
from wordaxes.analysis.coding.files import CodingFiles, ListedLine, Verdict
from wordaxes.analysis.coding.guesses import guesses_by_fold
from wordaxes.analysis.coding.lines import lines_of_coding, matches_to_code
from wordaxes.analysis.measures.vectors import find_axis
from wordaxes.analysis.queries.lines import COLUMNS
from wordaxes.analysis.queries.themes import with_themes_replaced
from wordaxes.analysis.reading.collection import Collection
from wordaxes.analysis.reading.periods import By, periods_of
from wordaxes.analysis.senses.marks import described, marking_scores
from wordaxes.arrays import Array, Flags, Floats
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.vectors.models.storage import StoredModel


def begun(collection: Collection, name: str, query: str | None) -> CodingFiles:
    """Give a coding's files, and begin it if it is new. Its query is then its name, by default."""
    files, model = CodingFiles(collection.index.project, name), collection.lexicon
    typed = (name if query is None else query).strip()
    if isinstance(model, StoredModel) and model.has_members:
        # A theme is stored by its reference, so that the coding never follows a word to another.
        typed = with_themes_replaced(
            typed, lambda theme: model.axes[find_axis(model, theme)].reference, model.own_names
        )
    if not files.exists:
        matches_to_code(collection, typed)
        files.begin(typed)
    elif query is not None and typed != (earlier := files.about().query):
        cause = f"The coding {files.name} is of {excerpt(earlier)}, and not of {excerpt(query)}."
        raise InputError(f"{cause}\nGive the new one another name.")
    return files


class CodingState:
    """It is read from the files once, so make another after any change. A line is its place."""

    def __init__(self, collection: Collection, name: str) -> None:
        self.files = CodingFiles(collection.index.project, name)
        self.name, self.query = self.files.name, self.files.about().query
        self.lines = lines_of_coding(collection, self.files)
        self.matches = replace(self.lines.matches, collection=collection)
        names, stored = self.files.names(), self.files.verdicts()
        verdicts = pd.DataFrame(stored, columns=list(Verdict._fields), dtype=object)
        verdicts["line"] = pd.array(self.lines.places_of(verdicts["address"]), "Int64")
        spelled = _first_spellings([*names.values(), *verdicts["code"]])
        self.names = {group: spelled[code] for group, code in names.items()}
        verdicts["code"] = verdicts["code"].map(spelled).astype(object)
        verdicts["coder"] = (
            verdicts["coder"].map(_first_spellings(verdicts["coder"])).astype(object)
        )
        # The addresses that have a code, and are no longer in the corpus.
        self.lost = list(verdicts["address"][verdicts["line"].isna()].unique())
        present = verdicts.dropna(subset="line").astype({"line": int})
        self.verdicts = present.drop_duplicates(["line", "coder"], keep="last")
        self.codes = list(dict.fromkeys(spelled.values()))

    @cached_property
    def said(self) -> Floats:
        """Lines by codes: the share of a line's coders who gave it each code."""
        votes = np.zeros((len(self.matches), len(self.codes)))
        columns = pd.Index(self.codes).get_indexer(self.verdicts["code"])
        np.add.at(votes, (self.verdicts["line"].to_numpy(), columns), 1)
        return votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)

    @property
    def is_read(self) -> Flags:
        return self.said.sum(axis=1) > 0

    @cached_property
    def drawn_below(self) -> Array:
        listed = self.files.lines()
        return np.array([listed[a].drawn_below if a in listed else 0 for a in self.lines.addresses])

    @cached_property
    def sample(self) -> lots.FairSample:
        return lots.fair_sample(self.lines.lots, self.drawn_below, self.is_read)

    @property
    def chances(self) -> Floats:
        """Lines by codes: what people said, and for a line that nobody has read, the best guess."""
        return np.where(self.is_read[:, None], self.said, self._guesses[0])

    @property
    def checked(self) -> CheckedGuesses:
        return CheckedGuesses(self._guesses[1], self.said, self.sample)

    def verdicts_of(self, coder: str) -> pd.DataFrame:
        return self.verdicts[self.verdicts["coder"].str.casefold() == coder.casefold()]

    def column_of(self, code: str) -> int:
        folded = [known.casefold() for known in self.codes]
        if (wanted := " ".join(code.split()).casefold()) not in folded:
            there = f"It has {', '.join(self.codes)}." if self.codes else "Name its groups first."
            raise InputError(f"The coding {self.name} has no code {excerpt(code)}.\n{there}")
        return folded.index(wanted)

    def groups(self) -> pd.DataFrame:
        """Tabulate the groups as `described` does, with each one's `code` and central `address`."""
        groups = self.lines.groups
        table = described(
            self.matches, groups, self.lines.centrality, marking_scores(self.matches, groups)
        ).reset_index(names="group")
        addresses = [self.lines.addresses[place] for place in table.pop("central")]
        return table.assign(address=addresses, code=[self.names.get(n) for n in table["group"]])

    def table(self, places: Sequence[int] | Array, context: int | None = None) -> pd.DataFrame:
        """Tabulate some lines with their addresses and dates, and with no code or guess."""
        lines = self.matches.lines_at(np.asarray(places), context)
        dates = self.matches.collection.fields["date"]
        table = pd.DataFrame(lines, columns=COLUMNS).assign(
            date=[dates[one["row"]] for one in lines]
        )
        table.insert(0, "address", [self.lines.addresses[place] for place in places])
        return table

    def name_groups(self, names: Mapping[int, str]) -> None:
        there = np.unique(self.lines.groups).tolist()
        if unknown := [group for group in names if group not in there]:
            remedy = f"The groups are {', '.join(map(str, there))}."
            raise InputError(f"There is no group {unknown[0]!r}.\n{remedy}")
        self.files.name_groups({int(group): code for group, code in names.items()})

    def add(self, verdicts: Sequence[Verdict]) -> None:
        """Store codes, or none of them if any is for a line that the coding has never had."""
        places = self.lines.places_of(verdict.address for verdict in verdicts)
        pairs = list(zip(verdicts, places, strict=True))
        strange = {one.address for one, place in pairs if place is None} - set(self.lost)
        if strange := strange and strange - self.files.lines().keys():
            raise InputError(
                f"{counted(len(strange), 'address is', 'addresses are')} of no line of "
                f"{self.name}, such as {min(strange)}, so no code was stored.\nCorrect or remove "
                "those."
            )
        self.files.add_verdicts(
            one if at is None else one._replace(address=self.lines.addresses[at])
            for one, at in pairs
        )

    def draw(self, size: int, by: By | None) -> Array:
        """Draw so many more lines of each period, and list them in the order to read them in."""
        if type(size) is not int or size < 1:
            raise InputError(f"{size!r} lines can't be drawn.\nGive a whole number from 1.")
        collection, strata = self.matches.collection, np.zeros(len(self.matches), int)
        if by is not None:
            strata = periods_of(collection, collection.inside, by).of_documents[
                self.matches.documents
            ]
        with self.files.lock():
            before = CodingState(collection, self.name).drawn_below
            limits = lots.after_draw(self.lines.lots, before, strata, size)
            listed = map(ListedLine, self.lines.groups.tolist(), limits.tolist())
            new = dict(zip(self.lines.addresses, listed, strict=True))
            self.files.write_lines(self.files.lines() | new)
        order = lots.in_reading_order(self.lines.lots, limits)
        return order[self.lines.lots[order] >= before[order]]

    def drawn(self) -> Array:
        return lots.in_reading_order(self.lines.lots, self.drawn_below)

    def doubtful(self) -> Array:
        """List the unread lines that were not drawn, from the one whose code is least sure."""
        order = np.argsort(self.chances.max(axis=1), kind="stable")
        return order[~self.is_read[order] & (self.lines.lots >= self.drawn_below)[order]]

    def account(self) -> str:
        """Say for a methods section how many lines were read, and by how many coders."""
        read, coders = int(self.is_read.sum()), self.verdicts["coder"].unique()
        of_all = f"of the {counted(len(self.matches), 'line')} of {self.query}"
        if not read:
            return f"None {of_all} has been read."
        text = f"{counted(len(coders), 'coder')} ({', '.join(coders)}) read {read:,} {of_all}"
        if not (at_random := int(self.sample.is_read.sum())):
            return f"{text}, and none of those at random."
        wrong = f"the machine's likeliest code was wrong for {self.checked.error_rate():.0%}"
        return f"{text}. Among the {at_random:,} that were drawn at random, {wrong}."

    def warn_of_lost(self) -> None:
        if self.lost:
            text = (
                f"{counted(len(self.lost), 'coded line is', 'coded lines are')} no longer in the "
                f"corpus, such as {self.lost[0]}. The codes are kept, and count for nothing."
            )
            Caution("missing", text, Remedy("Put the text back, if it should count")).warn()

    @cached_property
    def _guesses(self) -> tuple[Floats, Floats]:
        if not self.codes:
            raise InputError(f"The coding {self.name} has no codes yet.\nName its groups first.")
        groups = self.lines.groups
        of_groups = [
            [self.names.get(n) == code for code in self.codes] for n in range(groups.max() + 1)
        ]
        named = np.array(of_groups, np.float64)
        return guesses_by_fold(self.lines.vectors, groups, named, self.said, self.lines.folds)


def _first_spellings(texts: Iterable[str]) -> dict[str, str]:
    """Map each text to the first that differs from it only in letter case."""
    firsts: dict[str, str] = {}
    return {text: firsts.setdefault(text.casefold(), text) for text in texts}
