"""Each code's share of a coding's lines, corrected by the lines that were read at random."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wordaxes.analysis.cautions import Caution, Remedy
from wordaxes.analysis.coding import PREFIX
from wordaxes.analysis.coding.agreement import agreement_of, disputed
from wordaxes.analysis.coding.state import CodingState
from wordaxes.analysis.measures.adjusted import ADJUSTED, as_drawn
from wordaxes.analysis.measures.sense_shares import adjusted_shares, courses_of
from wordaxes.analysis.questions.designed import Compared, OverPeriods
from wordaxes.analysis.questions.question import parameter
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.periods import By, Periods, periods_of, whole_of
from wordaxes.analysis.views import plots
from wordaxes.analysis.views.blocks import CODING, Column, Item, Link, Plot, View
from wordaxes.analysis.views.columns import adjusted_columns, plain
from wordaxes.analysis.views.figures import between, figure
from wordaxes.analysis.views.lines import line_columns
from wordaxes.analysis.views.sentences import in_quotes, joined
from wordaxes.arrays import Floats
from wordaxes.errors import counted

SHARE = ["share", "low", "high"]


class SharesOfCodes(NamedTuple):
    coding: CodingState
    periods: Periods
    rows: pd.DataFrame
    compared: Compared | None


class CodeShares(OverPeriods[SharesOfCodes]):
    title, purpose = "Shares of codes", "Each code's share of a coding's lines, by period or group."
    needs, has_plot, menus = ("corpus",), True, ()
    fewest_stretches = 12

    coding: str = parameter("coding", "Coding")
    by: By | None = parameter("period", "By", "the whole", None)
    width: int = parameter("number", "Interval wanted, in points", "", 20)

    def answer(self, subject: Subject) -> SharesOfCodes:
        collection, coding = subject.collection, CodingState(subject.collection, self.coding)
        part = collection.part(self.where, self.without)
        if self.by is None:
            self.refuse_design("periods or groups to compare")
        periods = whole_of(part) if self.by is None else periods_of(collection, part, self.by)
        of_lines, checked = periods.of_documents[coding.matches.documents], coding.checked
        estimates = [checked.estimate(of_lines == at) for at in range(len(periods.names))]
        figures = {name: np.array([getattr(e, name) for e in estimates]) for name in SHARE}
        compared, courses = None, pd.DataFrame(index=range(len(coding.codes)))
        if self.by is not None:
            compared = self.over_groups(collection, periods)
            guessed, corrected = (
                _by_document(coding, periods, own) for own in (checked.guesses, checked.corrected())
            )
            limits = np.stack([figures["low"], figures["high"]], axis=1)
            figures |= adjusted_shares(periods, compared.design, guessed, figures["share"], limits)
            courses = courses_of(periods, compared.design, corrected)
        figures["machine"] = np.array([estimate.machine for estimate in estimates])
        rows = pd.MultiIndex.from_product([coding.codes, periods.names])
        rows = rows.to_frame(False, ["code", "group"])
        rows = rows.assign(**{name: values.T.ravel() for name, values in figures.items()})
        of_periods = [(e.read, e.lines, e.more_to_read(self.width / 100)) for e in estimates]
        rows[["read", "lines", "more"]] = np.tile(of_periods, (len(coding.codes), 1))
        rows = rows.assign(checked=rows["low"].notna()).merge(courses.assign(code=coding.codes))
        coding.warn_of_lost()
        _warn_of_unchecked(rows, periods)
        return SharesOfCodes(coding, periods, periods.with_spans(rows, "group"), compared)

    def table(self, result: SharesOfCodes) -> pd.DataFrame:
        return result.rows

    def facts(self, result: SharesOfCodes) -> dict[str, Any]:
        coding, error_rate = result.coding, result.coding.checked.error_rate()
        facts = {"read": int(coding.is_read.sum()), "random": int(coding.sample.is_read.sum())}
        return {
            **facts,
            "coders": coding.verdicts["coder"].unique().tolist(),
            "error_rate": None if np.isnan(error_rate) else error_rate,
            "lost": coding.lost,
            **(result.compared.facts if result.compared else {}),
        }

    def draws(self, subject: Subject) -> bool:
        return self.by is not None

    def view(self, result: SharesOfCodes, subject: Subject) -> View:
        coding, periods, rows = result.coding, result.periods, result.rows
        shown: dict[str, object] = {"code": Column("Code", partial(self._code_link, coding.name))}
        if self.by is not None:
            shown["group"] = Column(periods.by.capitalize(), lambda r: [periods.label(r["group"])])
        if self.controls:
            shown |= adjusted_columns("Share", "share", ADJUSTED) | {"share": "Unadjusted"}
        else:
            shown |= {"share": "Share", "low": Column("95% interval", _interval, "number")}
        shown |= {"lines": "Lines", "read": "Read", "more": "More to read"}
        note = f"The last column is for an interval that is about {self.width} points wide."
        tables = [subject.table("shares", "Shares", rows, shown, "share", note=note, is_whole=True)]
        if len(agreement := agreement_of(coding.verdicts)):
            alike = Column("Alike", lambda row: [figure(row["agreement"], "share")], "number")
            pairs = {"coder_a": "Coder", "coder_b": "And", "lines": "Lines", "agreement": alike}
            tables.append(
                subject.table("agreement", "Agreement", agreement, pairs | {"kappa": "Kappa"})
            )
        if said := disputed(coding.verdicts):
            lines = coding.table(list(said)).assign(codes=list(said.values()))
            columns = line_columns(lines) | {"codes": plain("Codes", "codes")}
            tables.append(subject.table("disagreements", "Disagreements", lines, columns))
        title = f"Shares of the codes of {coding.name}{self.within}"
        account = coding.account() + "".join(
            f" {row.coder_a} and {row.coder_b} agreed on {row.agreement:.0%} of "
            f"{counted(row.lines, 'line')}."
            for row in agreement.itertuples()
        )
        said_first: list[Item] = [account, Link("Read more lines.", CODING, {"name": coding.name})]
        view = View(title, [said_first], tables, answer=_answer(result))
        if result.compared:
            title = f"{title} by {periods.by}"
            drawn = as_drawn(rows, SHARE).rename(columns={"code": "sense"})
            drawn = drawn.assign(count=rows["lines"] / len(coding.codes))
            heading = (
                f"Uses of {in_quotes(coding.query)} by {periods.by}{self.within}{self.holding}"
            )
            heading += "" if rows["checked"].any() else " (unchecked)"
            draw = partial(plots.stacked, heading, drawn, {code: code for code in coding.codes})
            view = replace(view, title=title, lines=[said_first, *result.compared.lines])
            plot = Plot(f"Each code's share of the lines{self.holding}", draw)
            view = self.under(result.compared.design, replace(view, plot=plot))
        checking = "" if rows["checked"].any() else " Nobody has checked this on random lines."
        method = f"{account} {coding.lines.method} {view.method}"
        return replace(view, answer=view.answer + checking, method=method)

    def method(self) -> str:
        text = (
            "A logistic regression, taught by the groups' names and by the lines that were read, "
            "gives each line a chance of each code. A share is the mean of those chances, plus the "
            "mean of their errors on the lines that were drawn at random (Angelopoulos et al., "
            "2023). No line's own code taught its chance. The 95% interval is for the share among "
            "the corpus's own lines."
        )
        if self.by is None:
            return text
        share = (
            "A code's corrected share in each document, which weighs the root of up to 20 lines,"
        )
        variable = "time, or on which of two groups it is in,"
        return f"{text} {self.method_of_adjusting()}{self.method_of_test(share, variable)}"

    def _code_link(self, name: str, row: Any) -> list[Item]:
        asked = {"word": f"{PREFIX}{name}/{row['code']}", **self.part}
        return [Link(row["code"], "concordance", asked)]


def _by_document(coding: CodingState, periods: Periods, of_lines: Floats) -> Floats:
    sums = np.zeros((len(periods.of_documents), of_lines.shape[1]))
    np.add.at(sums, coding.matches.documents, of_lines)
    return np.where(periods.of_documents[:, None] >= 0, sums, 0)


def _interval(row: Any) -> list[Item]:
    if row["checked"] or not row["lines"]:
        return [between(row["low"], row["high"], "share")]
    return ["unchecked"]


def _warn_of_unchecked(rows: pd.DataFrame, periods: Periods) -> None:
    if len(unchecked := rows[~rows["checked"] & (rows["lines"] > 0)]["group"].unique()):
        where = "" if len(unchecked) == len(periods.names) else f" {periods.place_of(unchecked[0])}"
        where += f", and {len(unchecked) - 1} more" if where and len(unchecked) > 1 else ""
        text = f"No line has been read at random{where}, so those shares are the machine's alone."
        Caution("unchecked", text, Remedy("Draw some lines of each period, and read them")).warn()


def _answer(result: SharesOfCodes) -> str:
    rows, word = result.rows, in_quotes(result.coding.query)
    if result.compared is None:
        shares = (
            f"{figure(row['share'], 'share')} {between(row['low'], row['high'], 'share')}".strip()
            + f" are {in_quotes(row['code'])}"
            for row in rows.sort_values("share", ascending=False)
            .dropna(subset="share")
            .to_dict("records")
        )
        uses = counted(int(rows["lines"].iloc[0]), "use")
        return f"Of the {uses} of {word}, {joined(shares) or 'none is coded'}."
    codes = rows.drop_duplicates("code")
    moving = [
        f"{in_quotes(row['code'])} is {row['course']} (q {figure(row['q'], 'q')})"
        for row in codes[codes["course"] != ""].to_dict("records")
    ]
    if moving:
        return f"Among the uses of {word}, {joined(moving)}."
    if not codes["q"].count():
        return "There is no test, which needs periods in order or two groups, and enough clusters."
    too_few = result.compared.too_few_to_tell("whether a code's share moves", is_of_one_word=True)
    return too_few or f"No code's share of {word} moves beyond chance."
