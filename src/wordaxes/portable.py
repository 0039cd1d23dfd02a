"""Paths and commands that mean the same on Linux, macOS and Windows."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal

# How NumPy is to open an array. Windows lets no run replace a file that a server has mapped.
MAPPING: Literal["r"] | None = None if os.name == "nt" else "r"
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


def slashed(path: str | PurePath) -> str:
    """Spell a path with slashes, as configs, ids, addresses and Snakemake's rules have them."""
    return os.fspath(path).replace(os.sep, "/")


def normal(path: str | PurePath) -> str:
    return slashed(os.path.normpath(path))


def relative(path: str | PurePath, start: str | PurePath = ".") -> str:
    """Give the way to a path from `start`. To another drive there is none but the whole path."""
    try:
        return slashed(os.path.relpath(path, start))
    except ValueError:
        return slashed(os.path.abspath(path))


def storable(name: str) -> str:
    """Change a file's name as far as Windows needs. Elsewhere it stays as it is."""
    return for_windows(name) if os.name == "nt" else name


def for_windows(name: str) -> str:
    plain = re.sub(r'[<>:"|?*]|[ .]$', "_", name)
    return f"_{plain}" if _DEVICE.match(plain) else plain


def command_of(words: Iterable[str]) -> str:
    """Spell a command so that it can be pasted into a Unix shell or into PowerShell."""
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """PowerShell takes curly quotes for plain ones, and a bare comma for a list."""
    if re.fullmatch(r"[\w+=:./-]+", word, re.ASCII) and not re.fullmatch(r"-[^-].*[.:].*", word):
        return word
    if not re.search("['‘’‚‛]", word):
        return f"'{word}'"
    if not re.search(r'["“”„$`\\!]', word):
        return f'"{word}"'
    # No spelling of such a word suits both.
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", word)
    return f"'{doubled}'" if os.name == "nt" else shlex.quote(word)
