"""What Stanza's `resources.json` says of a language. Reading it needs no Stanza."""

import re
from pathlib import Path
from typing import NamedTuple

from wordaxes.textfiles import read_json

INDEX = "resources.json"
TOOLS = ("tokenize", "mwt", "pos", "lemma", "depparse")


class StanzaLanguage(NamedTuple):
    # The name of the models' folder.
    code: str
    # Those of `TOOLS` that the language has a default for.
    tools: list[str]


def stanza_code(language: str) -> str:
    """Stanza names Chinese by its script, and joins the words of a name with `_`."""
    first, *rest = re.split("[-_]", language)
    if first not in ("zh", "zho", "cmn", "chinese"):
        return "_".join([first, *rest])
    traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
    return "zh-hant" if traditional else "zh-hans"


def look_up(folder: str | Path, language: str) -> StanzaLanguage | None:
    """The language's entry, if Stanza can at least split its text into words."""
    index = read_json(Path(folder, INDEX))
    entries = {code: entry for code, entry in index.items() if isinstance(entry, dict)}
    code = language if language in entries else stanza_code(language)
    code = entries.get(code, {}).get("alias", code)
    default = entries.get(code, {}).get("packages", {}).get("default", {})
    tools = [tool for tool in TOOLS if tool in default]
    return StanzaLanguage(code, tools) if "tokenize" in tools else None


def no_parser(language: str) -> str:
    cause = f"Stanza has no dependency parser for {language}, and DD counts along dependency arcs."
    return f"{cause}\nSet counting.matrices: [SD], and ask for no DD model."
