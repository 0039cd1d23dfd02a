"""The models of spaCy that can be fetched, and where a user's copies of them are kept."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordaxes.textfiles import cache_folder, read_tsv

VERSION = "3.8.0"
# spaCy's codes, for the languages that are also known by another.
_CODES = {"no": "nb", "zh-hans": "zh", "zh-cn": "zh", "zh_cn": "zh"}
# What a language's model needs to cut text into words: each module, and the package that has it.
TOKENISERS = {
    "zh": {"spacy_pkuseg": "spacy-pkuseg"},
    "ja": {"sudachipy": "sudachipy", "sudachidict_core": "sudachidict-core"},
}


class SpacyModel(NamedTuple):
    name: str
    megabytes: int
    # As the model itself states it. conda-forge calls them all MIT.
    licence: str
    # Of its package on conda-forge.
    sha256: str

    @property
    def folder(self) -> Path:
        """All of a user's projects share it."""
        return cache_folder() / f"{self.name}-{VERSION}"

    def __str__(self) -> str:
        return f"spaCy's {self.name} ({self.megabytes} MB, licence: {self.licence})"


@cache
def known_models() -> dict[str, SpacyModel]:
    rows = read_tsv(Path(__file__).with_name("spacy-models.tsv"))
    return {
        row["name"]: SpacyModel(row["name"], int(row["megabytes"]), row["licence"], row["sha256"])
        for row in rows
    }


def spacy_code(language: str) -> str:
    return _CODES.get(language, language)


def parser_for(language: str) -> SpacyModel | None:
    """The medium models are also the backgrounds of most languages, and so are fetched once."""
    return model_for(language, ("sm", "md"))


def model_for(language: str, sizes: tuple[str, ...]) -> SpacyModel | None:
    """The language's model of the first of these sizes that there is."""
    start = f"{spacy_code(language)}_"
    own = [model for name, model in known_models().items() if name.startswith(start)]
    return next((model for size in sizes for model in own if model.name.endswith(size)), None)
