"""Make a plan of the settings. The defaults that follow other settings, or the corpus, are here."""

import os
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path

import msgspec

from wordaxes.corpus.parsing.spacy_models import parser_for
from wordaxes.corpus.parsing.stanza_index import INDEX
from wordaxes.corpus.text.languages import USUAL_LANGUAGE, language_code
from wordaxes.vectors.kinds import themes, voted
from wordaxes.vectors.kinds.kind import ModelName
from wordaxes.vectors.kinds.table import EXAMPLES, MATRICES, parse_model
from wordaxes.workflow.settings import checks, parser_checks
from wordaxes.workflow.settings.config import Config, Settings, with_defaults
from wordaxes.workflow.settings.plan import AUTO, Plan
from wordaxes.workflow.settings.schema import SettingError
from wordaxes.workflow.settings.teaching import name_of_earlier

# The paper's result, and the numbers of votes that its tables list.
PAPERS_AXES, PAPERS_THRESHOLDS = "vote5", [4, 5, 6, 7]
# English has these two in gensim's own files.
AUTO_BENCHMARKS = {"SimLex-999": "simlex999.txt", "WordSim-353": "wordsim353.tsv"}


def plan_project(
    settings: Settings, gives_parses: Callable[[Plan], bool], folder: str = ""
) -> Plan:
    """Make the plan that a run follows, and check that its settings agree.

    `gives_parses` looks at the corpus, which a first plan says how to find. Relative paths start in
    `folder`, or else in the working directory.
    """
    with settings.locating():
        plan = resolve(settings.config, folder)
        if not gives_parses(plan):
            plan = resolve(settings.config, folder, has_parses=False)
        checks.check_agreement(plan)
        return plan


def plan_of(own: Mapping[str, object], folder: str = "") -> Plan:
    """Make a plan of some settings with no look at a corpus, as for one that has parses."""
    return resolve(with_defaults(own), folder)


def resolve(config: Config, folder: str = "", has_parses: bool = True) -> Plan:
    """Fill in what config.yaml leaves open. Nothing here overrides what a user has set."""
    parser = _parser(config["parser"], folder)
    named = _named_models(config, folder)
    matrices = config["counting"].get("matrices")
    if matrices is None:
        asks_for_dd = "models" in config and any(name.matrix == "DD" for name in named or ())
        matrices = list(MATRICES) if has_parses or asks_for_dd else ["SD"]
    models = _usual_models(config, matrices) if named is None else named
    # One matrix casts half the ballots, so the paper's thresholds would mean something else.
    thresholds = config["vote"].get("thresholds", PAPERS_THRESHOLDS if len(matrices) > 1 else [])
    background = config["background"]
    resolved = config | {
        "parser": parser,
        "counting": config["counting"] | {"matrices": sorted(matrices, reverse=True)},
        "background": AUTO if background is True else background or None,
        "encoder": AUTO if config["encoder"] is True else config["encoder"] or None,
        "axes": config["axes"] | {"earlier_model": config["axes"]["from"]},
        "paper": config["paper"] or any("votes" in name.needs for name in models),
        "vote": {"thresholds": sorted(thresholds)},
        "evaluation": _evaluation(config, parser["language"], models),
        "models": list(map(str, models)),
    }
    return msgspec.convert(resolved, Plan)


def parser_gives_heads(plan: Plan, folder: str = "") -> bool:
    """Tell whether all raw text will get dependency parses, which DD needs."""
    return not plan.parser.quick and not parser_checks.lacks_dependency_parser(plan.parser, folder)


def gensim_file(name: str) -> str:
    """Find one of gensim's data files without importing it, which would cost every run a second."""
    return os.fspath(str(distribution("gensim").locate_file(f"gensim/test/test_data/{name}")))


def _parser(section: Config, folder: str) -> Config:
    language = language_code(section.get("language", USUAL_LANGUAGE))
    has_stanzas_model = (
        section["model"] and Path(folder, os.path.expanduser(section["model"]), INDEX).exists()
    )
    is_for_spacy = language == "en" or (parser_for(language) and not has_stanzas_model)
    naming = {"language": language, "is_language_named": "language" in section}
    return {"name": "spacy" if is_for_spacy else "stanza"} | section | naming


def _named_models(config: Config, folder: str) -> list[ModelName] | None:
    """List the models that the user has named, in `models` or else by `axes.from`."""
    if "models" not in config:
        earlier = config["axes"]["from"]
        return [name_of_earlier(earlier, folder)] if earlier else None
    names = []
    for place, model in enumerate(config["models"]):
        try:
            names.append(parse_model(model))
        except ValueError:
            advice = f"A name is SD- or DD- and then its axes, such as {EXAMPLES}."
            message = f"models has {model}, which names no model.\n{advice}"
            raise SettingError(("models", place), message) from None
    return names


def _usual_models(config: Config, matrices: Sequence[str]) -> list[ModelName]:
    if not config["paper"]:
        return [ModelName(max(matrices), themes.KIND)]
    if len(matrices) > 1:
        return [parse_model(f"{matrix}-{PAPERS_AXES}") for matrix in MATRICES]
    size = max(int(voted.KIND.fitting_size * config["vocabulary"]["contexts"]), 1)
    return [ModelName(matrices[0], voted.KIND, size)]


def _evaluation(config: Config, language: str, models: Sequence[ModelName]) -> Config:
    """Baselines need the matrix of contexts, which a run of themes alone does without."""
    baselines, benchmarks = (config["evaluation"][name] for name in ("baselines", "benchmarks"))
    if baselines == AUTO:
        baselines = not models or any(name.kind is not themes.KIND for name in models)
    if benchmarks == AUTO:
        files = AUTO_BENCHMARKS if language == "en" else {}
        benchmarks = [{"name": name, "file": gensim_file(file)} for name, file in files.items()]
    return {"baselines": baselines, "benchmarks": benchmarks}
