"""The public `Coding`."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from wordaxes.analysis.coding.agreement import agreement_of, disputed
from wordaxes.analysis.coding.files import USUAL_CODER, Verdict, verdicts_in
from wordaxes.analysis.coding.sheets import sheet_of
from wordaxes.analysis.coding.state import CodingState, begun
from wordaxes.analysis.questions.code_shares import CodeShares
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.collection import Where
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.analysis.reading.quotations import published
from wordaxes.presentation.images import write_image
from wordaxes.presentation.tables import separator_of, table_file
from wordaxes.textfiles import write_whole

PathLike = str | os.PathLike[str]


class Coding:
    """Your codes for the lines of a query. Begin or open one with `model.coding`.

    Each change is on disk at once, in the project's folder `codes/`. Wherever a query is taken,
    `code:NAME/CODE` finds the lines that have one of the codes.
    """

    def __init__(self, subject: Subject, name: str, query: str | None) -> None:
        with needing_corpus():
            self._subject, self._name = subject, begun(subject.collection, name, query).name
        self._state().warn_of_lost()

    def __repr__(self) -> str:
        return f"<wordaxes coding {self._name}: {self._state().account()}>"

    def groups(self) -> pd.DataFrame:
        """List the small groups of like lines, the largest first.

        Returns
        -------
        `group`, `count`, the `address` and the `quotation` of its central line, its `code`, the
        `words` that mark it, and its `first` and `last` date.
        """
        table = self._state().groups().rename(columns={"example": "quotation"})
        columns = ["group", "count", "address", "quotation", "code", "words", "first", "last"]
        return published(table[columns])

    def name(self, names: Mapping[int, str]) -> None:
        """Give groups their codes, from which every line gets its likeliest. Several may share one.

        >>> coding.name({0: "thrift", 1: "system", 2: "system"})
        """
        self._state().name_groups(dict(names))

    def draw(self, size: int, by: str | int | Sequence[int] | None = None) -> pd.DataFrame:
        """Draw so many more lines at random, of each period or group. Read them in their order.

        Returns
        -------
        `address`, `left`, `node`, `right`, `document` and `date`, and no guess.
        """
        state = self._state()
        return published(state.table(state.draw(size, by)))

    def code(self, codes: Mapping[str, str | None], coder: str = USUAL_CODER) -> None:
        """Store the codes of lines that you have read, by their addresses. None takes one back."""
        self._state().add([Verdict(at, code, coder) for at, code in dict(codes).items()])  # type: ignore[arg-type]

    def lines(self) -> pd.DataFrame:
        """List all lines, in the corpus's order.

        Returns
        -------
        The columns of `draw`, and the line's `group`, its `code`, the `probability` of that, and
        whether it was `read` or is a guess.
        """
        state = self._state()
        table = state.table(np.arange(len(state.matches))).assign(group=state.lines.groups)
        table["code"], table["probability"] = None, np.nan
        if state.codes:
            table["code"] = np.array(state.codes)[state.chances.argmax(axis=1)]
            table["probability"] = state.chances.max(axis=1)
        return published(table.assign(read=state.is_read))

    def shares(
        self,
        by: str | int | Sequence[int] | None = None,
        where: Where | None = None,
        plot: PathLike | None = None,
        *,
        width: int = 20,
        control: str | Sequence[str] | None = None,
        cluster: str | None = "auto",
    ) -> pd.DataFrame:
        """Give each code's share in each period or group, corrected by the random lines.

        Parameters
        ----------
        width : How many percentage points wide an interval should be, for the column `more`.
        plot, control, cluster : As in `senses`.

        Returns
        -------
        `code`, `group`, `share` with its `low` and `high`, the `machine`'s own share, the group's
        `lines`, how many of them were `read` at random, how many `more` to read, and whether the
        share is `checked` at all. `by` adds `p`, `q` and `course`. `attrs` has the `error_rate`.
        """
        design = {"control": control, "cluster": cluster}
        question = CodeShares(coding=self._name, by=by, where=where, width=width, **design)  # type: ignore[arg-type]
        result, cautions = question.ask_with_cautions(self._subject)
        if plot:
            write_image(question.view(result, self._subject).plot, os.fspath(plot))
        return question.published_table(result, cautions)

    def agreement(self) -> pd.DataFrame:
        """Compare each two coders on the lines that both have read.

        Returns
        -------
        `coder_a`, `coder_b`, those `lines`, the share on which there is `agreement`, and Cohen's
        `kappa`. `attrs["disagreements"]` has who said what of each other line, by its address.
        """
        state = self._state()
        table, said = agreement_of(state.verdicts), disputed(state.verdicts)
        table.attrs["disagreements"] = {state.lines.addresses[at]: said[at] for at in said}
        return table

    def export(self, path: PathLike, coder: str = USUAL_CODER) -> None:
        """Write all lines to a .csv or .tsv file, with a column `code` for a coder to fill in."""
        separator = separator_of(os.fspath(path))
        write_whole(os.fspath(path), table_file(sheet_of(self._state(), coder), {}, separator))

    def read(self, path: PathLike, coder: str = USUAL_CODER) -> None:
        """Store the codes of a CSV or Excel file with `address`, `code`, and perhaps `coder`."""
        self._state().add(verdicts_in(Path(path).expanduser(), coder))

    def _state(self) -> CodingState:
        with needing_corpus():
            return CodingState(self._subject.collection, self._name)
