"""The defaults that depend on another setting, or on the corpus. None overrides the user."""

import re
from collections.abc import Mapping
from contextlib import suppress
from glob import glob
from typing import Any

from wordaxes.corpus.parsing.spacy_models import parser_for
from wordaxes.corpus.text.languages import language_code
from wordaxes.progress import NOTICE, log
from wordaxes.vectors.kinds import voted
from wordaxes.vectors.kinds.table import parse_model
from wordaxes.workflow.settings.config import Settings

POOLED_SIZE = 300


def follow_language(settings: Settings) -> None:
    parser = settings.config["parser"]
    parser["language"] = language_code(parser["language"])
    if parser["language"] != "en" and not settings.chose("parser", "name"):
        parser["name"] = "stanza" if _relies_on_stanza(parser) else "spacy"


def _relies_on_stanza(parser: Mapping[str, Any]) -> bool:
    """It was once the parser of every language but English, and a project that used it keeps it."""
    language = parser["language"]
    if parser["model"] or not parser_for(language):
        return True
    if glob(f"results/parses/spacy-{language}-*"):
        return False
    return bool(glob(f"results/parses/stanza-{language}-*") + glob(f"resources/stanza-{language}"))


def _names_models(settings: Settings) -> bool:
    return settings.chose("models") or bool(settings.config["axes"]["from"])


def follow_paper(settings: Settings) -> None:
    """Without the paper's experiment the model is the pooled one, and with a vote it is on."""
    config = settings.config
    if config["paper"]:
        return
    if not _names_models(settings):
        size = max(min(POOLED_SIZE, config["vocabulary"]["contexts"] // 2), 1)
        config["models"] = [f"{max(config['counting']['matrices'])}-pooled{size}"]
    # A name that is none is refused later, with its line.
    with suppress(ValueError):
        config["paper"] = any("votes" in parse_model(model).needs for model in config["models"])


def follow_matrices(settings: Settings) -> None:
    """One matrix casts half the ballots, so a threshold would mean something else. Take a size."""
    config = settings.config
    if len(config["counting"]["matrices"]) > 1:
        return
    if not settings.chose("vote", "thresholds"):
        config["vote"]["thresholds"] = []
    if not _names_models(settings):
        (matrix,) = config["counting"]["matrices"]
        size = max(int(voted.KIND.fitting_size * config["vocabulary"]["contexts"]), 1)
        own = [model for model in config["models"] if model.startswith(matrix)]
        config["models"] = [re.sub(r"-vote5$", f"-voted{size}", model) for model in own]


def do_without_parses(settings: Settings) -> None:
    """A user who asked for DD is told why there can be none, once the corpus has been read."""
    config = settings.config
    asked = settings.chose("models") and any(model.startswith("DD") for model in config["models"])
    if not asked and not settings.chose("counting", "matrices"):
        log.log(NOTICE, "Not all of the corpus has dependency parses, so this run counts SD alone.")
        config["counting"]["matrices"] = ["SD"]
        follow_matrices(settings)
