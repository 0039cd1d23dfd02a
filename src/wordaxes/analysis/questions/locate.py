"""The occurrences that some addresses stand for, and the addresses that are lost."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.queries.hits import Hits
from wordaxes.analysis.queries.lines import COLUMNS, Line, lines_of, table_of_lines
from wordaxes.analysis.questions.question import Question, parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.columns import plain
from wordaxes.analysis.views.lines import line_columns
from wordaxes.errors import counted


class Locate(Question[pd.DataFrame]):
    title, purpose = "Addresses", "The line that an address from a concordance stands for."
    needs, rows_are = ("corpus",), "lines"

    addresses: str | Sequence[str] = parameter("lines", "Address", "as a concordance gives it")
    context: int | None = parameter("number", "Words on each side", "its sentence", None)

    def answer(self, subject: Subject) -> pd.DataFrame:
        typed = [self.addresses] if isinstance(self.addresses, str) else list(self.addresses)
        places, lines = subject.addresses.find(typed), dict[int, Line]()
        tokens = np.unique(
            np.array([one.token for one in places if one.token is not None], np.int64)
        )
        for shard, rows in subject.addresses.tokens.by_shard(tokens):
            hits = Hits(rows, rows + 1, np.ones(len(rows)), shard.document_at(rows))
            lines |= {line["token"]: line for line in lines_of(shard, hits, self.context)}
        present = {at: lines[one.token] for at, one in enumerate(places) if one.token is not None}
        table = table_of_lines(list(present.values()), subject.collection, subject.addresses)
        table = table.set_axis(list(present)).reindex(range(len(typed)))
        table["address"], table["lost"] = typed, [one.why_not for one in places]
        if lost := [at for at in range(len(typed)) if at not in present]:
            text = (
                f"{counted(len(lost), 'address is', 'addresses are')} lost, such as "
                f"{typed[lost[0]]}: {places[lost[0]].why_not}."
            )
            Caution("missing", text, Remedy("Put the text back, or search for it again")).warn()
        return table

    def table(self, result: pd.DataFrame) -> pd.DataFrame:
        return result

    def view(self, result: pd.DataFrame, subject: Subject) -> View:
        is_lost = result["lost"] != ""
        lines = result[~is_lost]
        tables = [subject.table("lines", "", lines, line_columns(lines, is_whole=True))]
        answer = f"{len(lines):,} of {counted(len(result), 'address', 'addresses')} can be found."
        if is_lost.any():
            lost = result.loc[is_lost, result.columns.intersection(["address", "lost"])]
            shown = {"address": plain("Address", "address"), "lost": plain("Why", "lost")}
            tables.append(subject.table("lost", "Lost", lost, shown))
        return View("Lines by their addresses", tables=tables, answer=answer)

    def unquoted(self, result: pd.DataFrame) -> pd.DataFrame:
        return result[[*COLUMNS, "lost"]]
