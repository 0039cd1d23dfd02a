"""Whether the parser can run, which is asked before any job starts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordaxes.settings.schema import SettingError
from wordaxes.textfiles import read_json

_MODEL = ("parser", "model")


def check_model(parser: Mapping[str, Any]) -> None:
    name, language, model = parser["name"], parser["language"], parser["model"]
    if not model:
        if name == "spacy" and language != "en":
            raise SettingError(
                ("parser", "name"),
                f"spaCy has a model to fetch for en alone, not for {language}.\nSet parser.model "
                "to an installed model or its folder, or set parser.name: stanza.",
            )
        return
    folder = Path(model).expanduser()
    if name == "spacy" and (folder / "config.cfg").exists():
        return
    if name == "stanza" and (folder / "resources.json").exists():
        _check_index(folder / "resources.json", language)
    elif name == "stanza" or folder.exists() or not model.isidentifier():
        other = "spacy" if name == "stanza" else "stanza"
        raise SettingError(
            _MODEL,
            f"parser.model: {model} is no folder with "
            f"{'resources.json' if name == 'stanza' else 'config.cfg'}, as {name} needs.\n"
            f"Correct the path, or if the model is for {other}, set parser.name: {other}.",
        )


def _check_index(path: Path, language: str) -> None:
    try:
        listed = language in read_json(path)
    except ValueError:
        listed = False
    if not listed:
        raise SettingError(
            _MODEL,
            f"parser.model: {path} lists no language {language}.\nCorrect parser.language, or "
            f"fill the folder with stanza.download({language!r}, model_dir={str(path.parent)!r}).",
        )
