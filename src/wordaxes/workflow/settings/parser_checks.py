"""Whether the parser can run, which is asked before any job starts."""

from collections.abc import Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from wordaxes.corpus.parsing.identity import fetched_folder
from wordaxes.corpus.parsing.parser import install_command
from wordaxes.corpus.parsing.spacy_models import TOKENISERS, parser_for, spacy_code
from wordaxes.corpus.parsing.stanza_index import INDEX, Listed, look_up, no_parser, stanza_code
from wordaxes.workflow.settings.config import Settings
from wordaxes.workflow.settings.defaults import do_without_parses
from wordaxes.workflow.settings.schema import SettingError

_MODEL = ("parser", "model")


def check_model(parser: Mapping[str, Any]) -> None:
    name, language, model = parser["name"], parser["language"], parser["model"]
    if not model:
        if name == "spacy" and not parser_for(language):
            raise SettingError(
                ("parser", "name"),
                f"spaCy has no model to fetch for {language}.\nSet parser.model "
                "to an installed model or its folder, or set parser.name: stanza.",
            )
        return
    folder = Path(model).expanduser()
    if name == "spacy" and (folder / "config.cfg").exists():
        return
    if name == "stanza" and (folder / INDEX).exists():
        _listed(folder, language)
    elif name == "stanza" or folder.exists() or not model.isidentifier():
        other = "spacy" if name == "stanza" else "stanza"
        raise SettingError(
            _MODEL,
            f"parser.model: {model} is no folder with "
            f"{INDEX if name == 'stanza' else 'config.cfg'}, as {name} needs.\n"
            f"Correct the path, or if the model is for {other}, set parser.name: {other}.",
        )


def require_tokeniser(parser: Mapping[str, Any]) -> None:
    needed = TOKENISERS.get(spacy_code(parser["language"]), {})
    lacking = [package for module, package in needed.items() if not find_spec(module)]
    if lacking and parser["name"] == "spacy" and not parser["model"]:
        raise SettingError(
            ("parser", "language"),
            f"spaCy can't cut {parser['language']} into words without {' and '.join(lacking)}.\n"
            f"Install that with: {install_command(*lacking)}",
        )


def follow_stanza(settings: Settings) -> None:
    """Do without what the language has no model for. One that is yet to be fetched says so then."""
    config, parser = settings.config, settings.config["parser"]
    folder = Path(parser["model"] or fetched_folder(parser)).expanduser()
    if parser["name"] != "stanza" or not (folder / INDEX).exists():
        return
    if "depparse" not in _listed(folder, parser["language"]).tools:
        do_without_parses(settings)
        if "DD" in config["counting"]["matrices"]:
            raise SettingError(("parser", "language"), no_parser(parser["language"]))


def _listed(folder: Path, language: str) -> Listed:
    with suppress(ValueError):
        if listed := look_up(folder, language):
            return listed
    raise SettingError(
        _MODEL,
        f"parser.model: {folder / INDEX} lists no language {language}.\nCorrect parser.language, "
        f"or fill the folder with stanza.download({stanza_code(language)!r}, "
        f"model_dir={str(folder)!r}).",
    )
