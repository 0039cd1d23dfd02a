"""Which background a setting means. The Snakefile loads this, so it imports nothing heavy."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from wordaxes.corpus.parsing.spacy_models import SpacyModel, known_models, model_for
from wordaxes.errors import InputError, excerpt

AUTO = "auto"
# Bytes of text. Less gives no finding, and is not worth a download. More teaches itself.
LEAST_HELPED, MOST_HELPED = 50_000, 1_000_000_000
WITHOUT_IT = "set background: false in the config to go on without one"


class BackgroundSource(NamedTuple):
    # `fetched` and `spacy` are models of spaCy, and `model` is one of our own.
    kind: Literal["fetched", "spacy", "model", "file"]
    # The name of one that is fetched, and the path of any other.
    place: str

    @property
    def files(self) -> list[str]:
        """Those of the user's whose change makes it another background."""
        if self.kind == "spacy":
            return [os.path.join(self.place, "vocab/vectors")]
        if self.kind == "model":
            return [os.path.join(self.place, name) for name in ("model.json", "vectors.npz")]
        return [self.place] if self.kind == "file" else []


def usual_for(language: str) -> SpacyModel | None:
    """An `md` model has 20,000 vectors, which its other words share."""
    return model_for(language, ("lg", "md"))


def choice_for(language: str, size: int) -> tuple[bool, str]:
    """Whether a corpus of so many bytes should have a background, and a sentence that says so."""
    model = usual_for(language)
    if model is None:
        return False, f"There is no background for the language {language}, unless you name one."
    if not LEAST_HELPED <= size <= MOST_HELPED:
        reason = "too small to need one" if size < LEAST_HELPED else "large enough to do without"
        return False, f"No background is set, since the corpus is {reason}."
    state = "It is on this machine already" if model.folder.is_dir() else "It is fetched once"
    return True, (
        f"The background, which teaches a corpus of this size what its words are like, is {model}. "
        f"{state}, for all your projects. The setting background: false does without it."
    )


def source_of(setting: str, language: str) -> BackgroundSource | None:
    """It is None if `auto` has none for the language."""
    if setting == AUTO:
        model = usual_for(language)
        return BackgroundSource("fetched", model.name) if model else None
    path = Path(os.path.normpath(os.path.expanduser(setting)))
    if path.is_file():
        return BackgroundSource("file", str(path))
    if (path / "model.json").is_file():
        return BackgroundSource("model", str(path))
    folders = [path]
    if setting.isidentifier() and (package := find_spec(setting)) and package.origin:
        folders.append(Path(package.origin).parent)
    for folder in folders:
        for vocab in [*folder.glob("vocab/vectors"), *sorted(folder.glob("*/vocab/vectors"))]:
            return BackgroundSource("spacy", str(vocab.parents[1]))
    if setting in known_models():
        return BackgroundSource("fetched", setting)
    problem = "is a folder that holds no model" if path.is_dir() else "does not exist"
    raise InputError(
        f"background: {excerpt(setting, 200)} {problem}.\nGive auto, false, a vector file, a "
        "model's folder, or one of spaCy's models that has vectors, such as en_core_web_lg."
    )
