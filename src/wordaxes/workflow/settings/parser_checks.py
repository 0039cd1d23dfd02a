"""Whether the parser can run, which is asked before any job starts."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from wordaxes.corpus.parsing.identity import fetched_folder
from wordaxes.corpus.parsing.parser import install_command
from wordaxes.corpus.parsing.spacy_models import TOKENISERS, parser_for, spacy_code
from wordaxes.corpus.parsing.stanza_index import (
    INDEX,
    StanzaLanguage,
    look_up,
    no_parser,
    stanza_code,
)
from wordaxes.workflow.settings.plan import ParserSettings, Plan
from wordaxes.workflow.settings.schema import SettingError

_MODEL = ("parser", "model")


def check_model(parser: ParserSettings) -> None:
    """Refuse a parser whose model is not there, and can't be fetched."""
    name, language, model = parser.name, parser.language, parser.model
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
        stanza_language(folder, language)
    elif name == "stanza" or folder.exists() or not model.isidentifier():
        other = "spacy" if name == "stanza" else "stanza"
        raise SettingError(
            _MODEL,
            f"parser.model: {model} is no folder with "
            f"{INDEX if name == 'stanza' else 'config.cfg'}, as {name} needs.\n"
            f"Correct the path, or if the model is for {other}, set parser.name: {other}.",
        )


def check_for_raw_text(plan: Plan) -> None:
    """Refuse a parser that can't cut the language into words, or give the DD that is asked."""
    parser, key = plan.parser, ("parser", "language")
    needed = TOKENISERS.get(spacy_code(parser.language), {})
    lacking = [package for module, package in needed.items() if not find_spec(module)]
    if lacking and parser.name == "spacy" and not parser.model:
        raise SettingError(
            key,
            f"spaCy can't cut {parser.language} into words without {' and '.join(lacking)}.\n"
            f"Install that with: {install_command(*lacking)}",
        )
    if "DD" in plan.counting.matrices and lacks_dependency_parser(parser):
        raise SettingError(key, no_parser(parser.language))


def lacks_dependency_parser(parser: ParserSettings, folder: str = "") -> bool:
    """Tell whether Stanza only tags this language. A model yet to be fetched says so then."""
    models = Path(folder, Path(parser.model or fetched_folder(parser)).expanduser())
    if parser.name != "stanza" or not (models / INDEX).exists():
        return False
    return "depparse" not in stanza_language(models, parser.language).tools


def stanza_language(folder: Path, language: str) -> StanzaLanguage:
    with suppress(ValueError):
        if listed := look_up(folder, language):
            return listed
    raise SettingError(
        _MODEL,
        f"parser.model: {folder / INDEX} lists no language {language}.\nCorrect parser.language, "
        f"or fill the folder with stanza.download({stanza_code(language)!r}, "
        f"model_dir={str(folder)!r}).",
    )
