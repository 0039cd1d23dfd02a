"""`wordaxes adapt`: one adaptation, judged and saved."""

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from wordaxes.analysis.views.blocks import View
from wordaxes.analysis.views.columns import table_of
from wordaxes.arrays import Floats
from wordaxes.cli.arguments import top_of
from wordaxes.cli.shared import deliver, find_models
from wordaxes.errors import InputError, counted, excerpt
from wordaxes.evaluation.adaptation import names, runs
from wordaxes.evaluation.adaptation.fitness import Fitness
from wordaxes.evaluation.adaptation.gather import require_enough, with_vectors
from wordaxes.evaluation.adaptation.rated import RatedPairs
from wordaxes.evaluation.adaptation.statistics import gain_interval
from wordaxes.presentation.exports import save
from wordaxes.presentation.reports.markdown import interval
from wordaxes.presentation.terminal import lines_of
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.settings.plan import AdaptSettings
from wordaxes.workflow.settings.resolving import plan_of

_SPLITTING = ("spellings", "test_share", "split_seed")


def adapt(options: Namespace) -> str:
    source, train = map(os.path.expanduser, (*find_models(options), options.train))
    test, out = options.test and os.path.expanduser(options.test), Path(options.out).expanduser()
    files = [train, test] if test else [train]
    for path in [source, *files]:
        if not os.path.exists(path):
            raise InputError(f"{path} does not exist.\nCorrect the path.")
    config = _settings(options)
    save.check_destination(out, source, files)
    split = config.split(has_test=bool(test))
    listed = split.training(train), split.testing(train, test)
    training, testing = with_vectors(source, listed, split)
    require_enough(training, len(listed[0]), train, source, testing=False)
    require_enough(testing, len(listed[1]), files[-1], source, testing=True)

    settings = {name: getattr(config, name) for name in names.SETTINGS[options.method]}
    adapted = runs.adapt(training, options.method, options.seed, settings)
    low, high = gain_interval(testing, adapted.scales[None])
    record = {
        "method": options.method,
        "seed": options.seed,
        "settings": settings | vars(split),
        "evaluations": adapted.evaluations,
        "pull": adapted.pull,
        "training": _scores(train, len(listed[0]), training, adapted.scales),
        "test": _scores(files[-1], len(listed[1]), testing, adapted.scales),
    }
    record["test"] |= {"low": low, "high": high} if np.isfinite(low) else {}
    lines, data = _summary(record, low, high), record | {"scales": adapted.scales.tolist()}
    tables, top = [], top_of(options.top)
    if os.path.isdir(source):
        axes = {axis.name: axis.label for axis in StoredModel(source).axes}
        rows = pd.DataFrame({"axis": [*axes], "scale": adapted.scales, "pairs": training.support})
        rose = rows[rows["scale"] > 1].sort_values("scale", ascending=False, kind="stable")
        fell = rows[rows["scale"] < 1].sort_values("scale", kind="stable")
        data["axes"] = pd.concat([rose[:top], fell[:top]], ignore_index=True)
        shown = {"axis": "Axis", "scale": "Scale", "pairs": "Pairs"}
        tables = [table_of(axes, "", "Rose", rose, shown), table_of(axes, "", "Fell", fell, shown)]
        data["files"] = save.save_model(source, adapted.scales, out, record)
    else:
        data["files"] = save.save_vectors(source, adapted.scales, out)
    view = View(lines[0], [[line] for line in lines[1:]], tables)
    wrote = f"Wrote {' and '.join(data['files'])}."
    return deliver(options, [*lines_of(view, top), "", wrote], data)


def _settings(options: Namespace) -> AdaptSettings:
    changes = {"pos": options.pos, "encoding": options.encoding}
    known = [*names.SETTINGS[options.method], *_SPLITTING]
    for typed in options.set:
        name, equals, value = typed.partition("=")
        name = name.strip().lower().replace("-", "_").removeprefix("adapt.")
        if name not in known or not equals:
            remedy = f"Write NAME=VALUE, with one of these names: {', '.join(known)}."
            raise InputError(f"--set {excerpt(typed)} is no setting of {options.method}.\n{remedy}")
        try:
            changes[name] = yaml.safe_load(value)
        except yaml.YAMLError:
            raise InputError(
                f"--set {excerpt(typed)} has no value that can be read.\n"
                "Write a number, a word, or for spellings, '{colour: color, grey: gray}'."
            ) from None
    return plan_of({"adapt": changes}).adapt


def _scores(file: str, listed: int, pairs: RatedPairs, scales: Floats) -> dict[str, Any]:
    before, after = (100 * Fitness(pairs)(np.array([np.ones(len(scales)), scales]))).tolist()
    about = {"file": file, "pairs": listed, "covered": len(pairs.ratings)}
    return about | {"before": before, "after": after}


def _summary(record: dict[str, Any], low: float, high: float) -> list[str]:
    how = counted(record["evaluations"], "evaluation")
    if record["pull"]:
        how = f"a pull of {record['pull']}"
    lines = [f"{record['method']}, seed {record['seed']}, with {how}. 100 × Spearman:"]
    for side in ("training", "test"):
        own = record[side]
        scores = f"{own['before']:.1f} before, {own['after']:.1f} after"
        lines.append(f"On {own['covered']:,} of {own['pairs']:,} {side} pairs it is {scores}.")
    gain = interval(record["test"]["after"] - record["test"]["before"], low, high, sign="+")
    return [*lines, f"The change on the test pairs, with its 95% interval, is {gain}."]
