"""Write a project's settings, run the workflow on them, and give the model's folder."""

import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from wordaxes.corpus.text.languages import name_of_language
from wordaxes.corpus.tokens.batches import unpacked_size
from wordaxes.errors import InputError
from wordaxes.textfiles import read_json, write_whole
from wordaxes.vectors.backgrounds.source import AUTO, choice_for, usual_for
from wordaxes.workflow.jobs.paths import CONFIG
from wordaxes.workflow.running.documents import absolute, corpus_settings
from wordaxes.workflow.settings.checks import corpus_files
from wordaxes.workflow.settings.config import TRAINS_MARK, Config, merged, read_config
from wordaxes.workflow.settings.resolving import plan_of
from wordaxes.workflow.starting.new_config import STARTING
from wordaxes.workflow.starting.sample import sample_of

_PATHS = ("file", "train", "test", "model", "vectors", "table", "from", "background", "encoder")


def train_model(
    corpus: Any, directory: str, model: str, cores: int | None, settings: dict[str, Any]
) -> Path:
    folder = Path(absolute(directory))
    if cores is not None and (type(cores) is not int or cores < 1):
        raise InputError(f"cores is {cores!r}.\nGive a whole number from 1, or leave it out.")
    if "workdir" in settings:
        raise InputError("workdir is no setting of train.\nGive the folder as directory.")
    if not isinstance(section := settings.get("corpus", {}), Mapping) or "files" in section:
        raise InputError("The corpus is given twice.\nGive it as the first argument alone.")
    if folder.is_file():
        raise InputError(f"{directory} is a file.\nName a folder for the settings and results.")
    if (file := folder / CONFIG).exists() and not file.read_bytes().startswith(TRAINS_MARK):
        raise InputError(
            f"{file} has settings of your own, and train would replace them and their results.\n"
            "Name another directory, or use `wordaxes run` there and then wordaxes.load."
        )
    config = _plain(settings | {"corpus": corpus_settings(corpus, section, folder)})
    others = config.get("models", [])
    others = others if isinstance(others, list) else [others]
    config["models"] = [model, *(other for other in others if other != model)]
    config = merged(STARTING, config)
    _recognise_language(config, folder)
    if "background" not in config and _wants_background(config, folder):
        config["background"] = AUTO
    text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
    write_whole(file, TRAINS_MARK + text.encode())
    _run([str(folder), "--cores", str(cores or "all")])
    return folder / "results/models" / model


def _recognise_language(config: Config, folder: Path) -> None:
    """Name the texts' language in the config, unless the caller has, or it is the default."""
    # The run reports any fault, with its line.
    with suppress(InputError):
        plan = plan_of(config, str(folder))
        if plan.parser.is_language_named:
            return
        files = corpus_files(plan, str(folder))
        language = sample_of(list(files), plan.reading, files).languages.main_language()
        if language and language != plan.parser.language:
            print(f"The texts are in {name_of_language(language)}.", file=sys.stderr)
            config["parser"] = config.get("parser", {}) | {"language": language}


def _wants_background(config: Config, folder: Path) -> bool:
    """Choose as `init` would. A program goes on without a background that can't be fetched."""
    from wordaxes.corpus.parsing.fetch import fetched

    try:
        plan = plan_of(config, str(folder))
        files = corpus_files(plan, str(folder))
    except InputError:
        # The run reports the fault, with its line.
        return False
    language = plan.parser.language
    if not any(name.kind.takes_background for name in plan.model_names):
        return False
    if (folder / "results/models").is_dir():
        # A second call redoes only what is stale, so it keeps the first one's choice.
        with suppress(OSError, InputError):
            return read_config(str(folder / CONFIG)).get("background") == AUTO
    helps, choice = choice_for(language, sum(map(unpacked_size, files)))
    if helps and (model := usual_for(language)):
        print(choice.replace("background: false", "background=False"), file=sys.stderr)
        try:
            fetched(model, "pass background=False to do without it")
        except (InputError, OSError) as error:
            warnings.warn(f"{error}\nThis model is built with no background.", stacklevel=4)
            return False
    return helps


def _plain(value: Any, key: str = "") -> Any:
    """The value as YAML can hold it. A file that a setting names is where the caller sees it."""
    if isinstance(value, Mapping):
        return {_plain(name): _plain(inner, name) for name, inner in value.items()}
    if isinstance(value, os.PathLike):
        return absolute(value)
    if isinstance(value, str):
        return absolute(value) if key in _PATHS and os.path.exists(value) else str(value)
    if hasattr(value, "tolist"):
        return _plain(value.tolist(), key)
    if isinstance(value, list | tuple | range | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [_plain(item, key) for item in items]
    if value is None or isinstance(value, int | float):
        return value
    raise InputError(f"The setting {key} is a {type(value).__name__}.\nGive text or numbers.")


def _run(arguments: list[str]) -> None:
    """Run in a new process, since Snakemake changes the folder, the signals and the logging."""
    with tempfile.TemporaryDirectory() as scratch:
        outcome = Path(scratch, "outcome.json")
        runner = "wordaxes.workflow.running.runner"
        command = [sys.executable, "-P", "-X", "utf8", "-m", runner, str(outcome), *arguments]
        pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, encoding="utf-8", errors="replace", **pipes) as run:
            try:
                # A notebook shows only what goes through Python's own stream.
                for line in run.stdout or ():
                    print(line, end="", file=sys.stderr, flush=True)
            except KeyboardInterrupt:
                run.terminate()
                raise
        if run.returncode:
            bad_input, message = read_json(outcome) if outcome.exists() else (False, "")
            raise (InputError if bad_input else RuntimeError)(message or "The run has failed.")
