"""The commands that ask a model. Each gives its answer as data, for --json, and as text."""

from __future__ import annotations

import csv
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import wordaxes
from wordaxes.axes import BETWEEN
from wordaxes.cli.show import clipped, table
from wordaxes.errors import InputError, counted
from wordaxes.reports.markdown import interval
from wordaxes.textfiles import SPREADSHEET_ENCODING, as_cell, written_whole

if TYPE_CHECKING:
    import pandas as pd

Answer = tuple[dict[str, Any], list[str]]
MEMBERS_SHOWN, LABELS_SHOWN, OVERLAPS_SHOWN = 6, 3, 2


def explain(given: Namespace) -> Answer:
    model = wordaxes.load(given.model)
    words = [model.entry(word) for word in (given.word, given.other) if word is not None]
    axes = model.explain(given.word, given.other, given.top)
    if given.other is None:
        shown = _labelled(axes.drop(columns=["own", "overlaps"], errors="ignore"), model)
        heading, *rows = table(shown, bar="value", empty="It has no value on any axis.")
        lines = [words[0], heading]
        for row, each in zip(rows, axes.itertuples(), strict=True):
            lines += [row, f"      {_account(each.own, each.overlaps)}"] if "own" in axes else [row]
        return {"word": words[0], "axes": axes}, lines
    similarity = model.similarity(*words)
    lines = [f"{words[0]} and {words[1]}: similarity {similarity:.3f}"]
    lines += table(_labelled(axes, model), "They share no axis.", bar="contribution", decimals=3)
    if more := len(model.explain(given.word, given.other, None)) - len(axes):
        rest = similarity - axes["contribution"].sum()
        lines.append(f"  The other {more:,} that they share add {rest:.3f}.")
    return {"word": words[0], "other": words[1], "similarity": similarity, "axes": axes}, lines


def _labelled(frame: pd.DataFrame, model: wordaxes.Model) -> pd.DataFrame:
    """With the axes' labels in place of their names."""
    labels = _labels(model)
    if "axis" in frame:
        return frame.assign(axis=frame["axis"].map(labels))
    most = LABELS_SHOWN if any(BETWEEN in label for label in labels.values()) else None
    return frame.assign(axes=[[labels[name] for name in each[:most]] for each in frame["axes"]])


def _labels(model: wordaxes.Model) -> dict[str, str]:
    return dict(model.axes[["axis", "label"]].to_numpy())


def _account(own: float, overlaps: dict[str, float], top: int | None = OVERLAPS_SHOWN) -> str:
    taken = [f"{part:.2f} for {name}" for name, part in list(overlaps.items())[:top]]
    if rest := list(overlaps.values())[len(taken) :]:
        taken.append(f"{sum(rest):.2f} for {len(rest)} more")
    return f"{own:.2f} from its sentences" + f", less {', '.join(taken)}" * bool(taken)


def neighbours(given: Namespace) -> Answer:
    model = wordaxes.load(given.model)
    word, found = model.entry(given.word), model.neighbours(given.word, given.top)
    lines = [word, *table(_labelled(found, model), "It shares no axis with any word.", decimals=3)]
    return {"word": word, "neighbours": found}, lines


def axis(given: Namespace) -> Answer:
    model = wordaxes.load(given.model)
    found = model.axis(given.word, given.top)
    name, members = found.attrs["axis"], found.attrs["members"]
    lines = [f"The axis {(label := _labels(model)[name])}"]
    if len(members) > 1:
        lines.append(f"It pools {len(members):,} words: {_first(members, given.top)}")
    lines += table(found, bar="value", empty="No word has a value on it.")
    return {"axis": name, "label": label, "members": members, "words": found}, lines


def _first(items: list[str], top: int | None) -> str:
    return ", ".join(items[:top] + ["…"] * (len(items[:top]) < len(items)))


def evidence(given: Namespace) -> Answer:
    _require_csv(given.out)
    model = wordaxes.load(given.model)
    found = model.evidence(given.word, given.axis, given.top, given.results)
    figures = {"value": found.value, "count": found.count}
    facts = [f"{name} {figure:,.2f}" for name, figure in figures.items() if figure is not None]
    if found.total is not None:
        facts.append(f"from {counted(found.total, 'sentence')}")
    label = _labels(model).get(found.axis, found.axis)
    lines = [f"{found.word} with {label}: {', '.join(facts) or 'unknown'}"]
    lines += [found.note] * bool(found.note)
    if len(found.parts) > 1:
        (_, own), *taken = found.parts.to_numpy()
        top = given.top and min(given.top, MEMBERS_SHOWN)
        lines.append(f"The value is {_account(own, {name: -part for name, part in taken}, top)}.")
    if set(found.members["member"]) - {found.axis}:
        parts = [f"{member} {count:,.2f}" for member, count in found.members.to_numpy()]
        lines.append(f"By member: {_first(parts, given.top and max(given.top, MEMBERS_SHOWN))}")
    if given.out:
        _write_sentences(found.sentences, given.out)
        lines.append(f"Wrote {counted(len(found.sentences), 'sentence')} to {given.out}.")
    else:
        lines += _sentences(found.sentences, found.total or 0)
    return vars(found), lines


def _sentences(sentences: pd.DataFrame, total: int) -> Iterator[str]:
    for each in sentences.itertuples():
        title = each.metadata.get("title")
        place = "" if each.document.startswith(each.source) else f" in {Path(each.source).name}"
        yield from (
            "",
            f"  {each.weight:.2f}  {each.document}{f' ({title})' if title else ''}{place}",
        )
        yield f"        {clipped(each.sentence)}"
    if more := total - len(sentences):
        yield from ("", f"  --top all shows the other {more:,}.")


def _write_sentences(sentences: pd.DataFrame, path: str) -> None:
    columns = ["weight", "sentence", "document", "source"]
    fields = list(dict.fromkeys(name for each in sentences["metadata"] for name in each))
    rows = (
        [each[name] for name in columns] + [each["metadata"].get(name, "") for name in fields]
        for each in sentences.to_dict("records")
    )
    _write_csv(path, columns + fields, rows)


def _require_csv(path: str | None) -> None:
    if path and not path.lower().endswith(".csv"):
        raise InputError(f"{path} is not a CSV file.\nName a file that ends in .csv.")


def _write_csv(path: str, header: list[str], rows: Iterable[Iterable[object]]) -> None:
    with (
        written_whole(path) as draft,
        open(draft, "w", encoding=SPREADSHEET_ENCODING, newline="") as file,
    ):
        csv.writer(file).writerows([as_cell(str(cell)) for cell in row] for row in [header, *rows])


def senses(given: Namespace) -> Answer:
    _require_csv(given.out)
    model = wordaxes.load(given.model)
    word, found = model.entry(given.word), model.senses(given.word, given.top, given.results)
    shown = _labelled(found, model)
    lines = [f"{word}, in {counted(found.attrs['occurrences'], 'occurrence')}"]
    for each in shown.itertuples():
        lines += ["", f"  {each.sense}. {each.share:.0%}  {', '.join(each.axes)}"]
        lines += [f"     with {', '.join(each.words)}"] * bool(each.words)
        lines += [f"     {clipped(each.example)}", f"     {each.document}"]
    if given.out:
        joined = shown.assign(**{name: shown[name].map(", ".join) for name in ("axes", "words")})
        _write_csv(given.out, list(joined), joined.to_numpy())
        lines += ["", f"Wrote {counted(len(found), 'sense')} to {given.out}."]
    return {"word": word, "occurrences": found.attrs["occurrences"], "senses": found}, lines


def keywords(given: Namespace) -> Answer:
    from wordaxes.queries.keywords import MAX_CHARACTERS

    model = wordaxes.load(given.model)
    try:
        with open(given.file, encoding=given.encoding) as file:
            text = file.read(MAX_CHARACTERS + 1)
    except (UnicodeError, LookupError):
        raise InputError(
            f"{given.file} is not {given.encoding} text.\n"
            "Save it as plain text, or give its --encoding, such as cp1252 or utf-16."
        ) from None
    found = model.keywords(text, given.top)
    lines = ["Keywords", *table(found.words, decimals=1, empty="No word stands out.")]
    lines += ["", "Topic axes", *table(_labelled(found.axes, model), decimals=3, empty="None.")]
    return vars(found), lines


def compare(given: Namespace) -> Answer:
    if len(given.model) != 2:
        raise InputError("compare needs two models.\nGive --model twice: A, and then B.")
    a, b = map(wordaxes.load, given.model)
    word, found = a.entry(given.word), a.compare(given.word, b, given.top)
    seen = found.attrs["frequencies"]
    lines = [f"{word}, from A to B"]
    for letter, folder, times in zip("AB", given.model, seen, strict=True):
        lines.append(f"  {letter}  {folder}, where it occurs {counted(times, 'time')}")
    for title, rows in [("Rose", found[found["z"] > 0]), ("Fell", found[found["z"] < 0])]:
        lines += ["", title, *table(_labelled(rows, a), decimals=1, empty="On no axis.")]
    return {"word": word, "frequencies": seen, "axes": found}, lines


def evaluate(given: Namespace) -> Answer:
    found = wordaxes.evaluate(given.model, given.pairs, given.pos, given.encoding)
    lines = ["100 × Spearman [95% interval]"]
    for name, scores in found.scores.groupby("benchmark", sort=False):
        pairs, covered = scores["pairs"].iloc[0], scores["covered"].iloc[0]
        lines += ["", f"{name}: {covered:,} of {counted(pairs, 'pair')} are scored"]
        for each in scores.itertuples():
            score = interval(each.spearman, each.low, each.high)
            lines.append(f"  {score:22}  {each.model}, which knows {each.known:,}")
        for each in found.differences[found.differences["benchmark"] == name].dropna().itertuples():
            gap = interval(each.difference, each.low, each.high, sign="+")
            lines.append(f"  {gap:22}  {each.model} less {each.baseline}, p = {each.p:.3f}")
    return vars(found), lines


def export(given: Namespace) -> Answer:
    files = wordaxes.load(given.model).export(given.out)
    return {"files": files}, [f"Wrote {' and '.join(files)}."]
