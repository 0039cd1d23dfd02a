"""Every public answer of a model, as JSON, so that two releases can be compared.

    python tests/answers.py MODEL PART_A PART_B WORD ... > answers.json

It uses only what the docs name, and so runs on any release that has the studies.
"""

import contextlib
import dataclasses
import json
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pytest

import wordaxes
from wordaxes.cli.main import main

OF_TESTS = {"p", "q", "low", "high", "per_million_low", "per_million_high", "beyond_chance"}
OF_TESTS |= {"axes_a", "axes_b", "axes_early", "axes_late", "words", "axes", "periods"}
OF_EXAMPLES = {"example_a", "example_b", "document_a", "document_b"}


def plain(answer):
    if isinstance(answer, pd.DataFrame):
        cells = answer.astype(object).where(answer.notna(), None).to_dict("list")
        about = {"columns": list(answer), "types": list(map(str, answer.dtypes))}
        return about | {"index": answer.index.tolist(), "attrs": answer.attrs, "cells": cells}
    if dataclasses.is_dataclass(answer):
        return {name: plain(field) for name, field in vars(answer).items()}
    return answer


def of_methods(model, a, b, words):
    w, x, y, z = words[:4]
    calls = [("contrast", a, b, None, None), ("contrast", a), ("keyness", a, b, None)]
    calls += [("keyness", a), ("trend", None, None, None, None, 25), ("trend", w, 20, b, [x, y])]
    calls += [("explain", w, x, None), ("explain", [w, x]), ("neighbours", [w, x])]
    calls += [("scale", [w, x], y), ("scale", w, y, words), ("analogy", w, x, y)]
    calls += [("weat", [w, x], [y, z], w, z), ("keywords", " ".join(words * 2 + words[:2]), None)]
    calls += [("transform", [w, f"{x} {y}"]), ("concordance", f"{w[0]}1*", b, "left", 50)]
    for word in words:
        calls += [(name, word) for name in ("explain", "neighbours", "axis", "senses", "trend")]
        calls += [("contrast", a, b, word), ("concordance", word, a), ("collocates", word, b)]
        calls += [("evidence", word, axis, None) for axis in (x, *model.explain(word).axis[:1])]
    yield "documents", plain(model.documents)
    for name, *arguments in calls:
        try:
            answer = plain(getattr(model, name)(*arguments))
        except wordaxes.InputError:
            answer = "refused"
        if name == "evidence" and answer != "refused":
            answer["sentences"] = in_any_order(answer["sentences"])
        yield f"{name}{arguments}", answer


def in_any_order(table):
    """Commit 103ccb1 did not give the sentences of themes in their documented order."""
    rows = [
        dict(zip(table["cells"], row, strict=True))
        for row in zip(*table["cells"].values(), strict=True)
    ]
    return table | {"cells": sorted(rows, key=lambda row: (row["document"], row["sentence"]))}


def of_commands(folder, a, b, words):
    w, x, y, z = words[:4]
    parts = ["--a", a, "--b", b]
    commands = [["explain", w], ["explain", w, x], ["neighbours", w], ["axis", w], ["senses", w]]
    commands += [["evidence", w, x, "--top", "0"], ["documents"], ["keyness", *parts]]
    commands += [["contrast", *parts, w], ["trend", w, "--top", "all"], ["concordance", w]]
    commands += [["collocates", w, "--where", b], ["scale", "--high", f"{w},{x}", "--low", y]]
    commands += [["weat", "--x", w, x, "--y", y, z, "--a", w, "--b", z], ["analogy", w, x, y]]
    for command in commands:
        with tempfile.TemporaryDirectory() as scratch:
            file, printed = Path(scratch, "table.csv"), Path(scratch, "printed.json")
            with open(printed, "w") as output, contextlib.redirect_stdout(output):
                refused = main([*command, "--model", folder, "--json", "--out", str(file)])
            answer = refused or [json.loads(printed.read_text()), plain(pd.read_csv(file))]
        yield " ".join(command), answer


def answers(folder, a, b, *words):
    methods = of_methods(wordaxes.load(folder), a, b, list(words))
    return json.loads(json.dumps(dict([*methods, *of_commands(str(folder), a, b, words)])))


ADDED = ("times_chance", "in_model", "warnings", "cautions", "address")
ADDED += ("sense_change", "encoder", "checked", "groups", "sampled")


def without_tests(ours, theirs):
    """Both sets of answers, less what the tests and intervals of commit 103ccb1 had wrong.

    The order and the choice of rows follow the tests, so only the rows that both have are kept.
    Ours may also have further columns and facts.
    """
    ours, theirs = dict(ours), dict(theirs)
    for name, earlier in theirs.items():
        if name.startswith("senses") and earlier not in ("refused", 1):
            # Its groups are now found in another way, but it has the columns that it had.
            columns = (
                (one[1] if isinstance(one, list) else one)["columns"]
                for one in (ours[name], earlier)
            )
            ours[name], theirs[name] = (own[:6] for own in columns)
        if name.startswith(("concordance", "collocates")) and earlier not in ("refused", 1):
            facts = ours[name][0] if isinstance(earlier, list) else ours[name]["attrs"]
            del facts["by_entry"], facts["by_form"]
        if name.startswith(("contrast", "keyness", "trend")) and earlier not in ("refused", 1):
            now = ours[name]
            if isinstance(earlier, list):
                # A command gives its facts as JSON, beside the table.
                now, earlier = (table | {"attrs": facts} for facts, table in (now, earlier))
            rows = rows_of(now).keys() & rows_of(earlier).keys()
            assert rows or not rows_of(earlier), name
            ours[name], theirs[name] = (untested(table, earlier, rows) for table in (now, earlier))
    return {name: without_additions(ours[name], theirs[name]) for name in ours}, theirs


def without_additions(ours, earlier):
    """An answer without the facts and columns of `ADDED` that the `earlier` one lacks."""
    if isinstance(ours, list) and isinstance(earlier, list) and len(ours) == len(earlier):
        return list(map(without_additions, ours, earlier))
    if not isinstance(ours, dict) or not isinstance(earlier, dict):
        return ours
    if "types" in ours and set(ADDED) & set(ours["columns"]):
        ours = ours | {key: ours[key][: len(earlier[key])] for key in ("columns", "types")}
    if "address" in ours:
        # The document's fields came with it.
        ours = {key: ours[key] for key in ours if key in earlier}
    kept = (key for key in ours if key in earlier or key not in ADDED)
    return {key: without_additions(ours[key], earlier.get(key)) for key in kept}


def rows_of(table):
    """The places of the rows, by what each is about."""
    keys = (table["cells"][name] for name in ("word", "axis", "period") if name in table["cells"])
    return {str(key): at for at, key in enumerate(zip(*keys, strict=True))}


def untested(table, earlier, rows):
    places, size = rows_of(table), len(earlier["columns"])
    cells = {
        name: {row: table["cells"][name][places[row]] for row in rows}
        for name in earlier["columns"]
        if name not in OF_TESTS | OF_EXAMPLES and (name != "effect" or "axis" in earlier["columns"])
    }
    facts = {name: name in OF_TESTS or table["attrs"][name] for name in earlier["attrs"]}
    return {"columns": table["columns"][:size], "types": table["types"][:size]} | cells | facts


def differences(ours, theirs, place=""):
    """Where two answers differ by more than a float's last digits."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            yield from differences(ours[key], theirs[key], f"{place}/{key}")
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for at, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{place}/{at}")
    elif ours != theirs and not (
        isinstance(ours, float) and ours == pytest.approx(theirs, 1e-6, 1e-6)
    ):
        yield f"{place}: {str(ours)[:80]} for {str(theirs)[:80]}"


if __name__ == "__main__":
    json.dump(answers(*sys.argv[1:]), sys.stdout)
