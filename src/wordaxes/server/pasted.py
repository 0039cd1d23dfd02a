"""Texts that are too long for an address. The server holds them, and an address names them."""

import hashlib
import re
from threading import Lock

from wordaxes.errors import InputError

LONGEST_IN_ADDRESS, MOST_HELD = 2_000, 8
MOST_PASTED_BYTES = 30_000_000
TOO_LONG = "That is too much to paste.\nSave it as a file, and give that to this page's command."
_NAME = re.compile(r"pasted:[0-9a-f]{32}")
_HELD: dict[str, str] = {}
_LOCK = Lock()


def held(text: str) -> str:
    """Give the text as an address has it: itself, or if it is long, a name for it."""
    if len(text) <= LONGEST_IN_ADDRESS:
        return text
    name = f"pasted:{hashlib.sha256(text.encode()).hexdigest()[:32]}"
    with _LOCK:
        _HELD[name] = _HELD.pop(name, text)
        if len(_HELD) > MOST_HELD:
            del _HELD[next(iter(_HELD))]
    return name


def recalled(value: str) -> str:
    """Give the text that a value of an address stands for."""
    if not _NAME.fullmatch(value):
        return value
    if (text := _HELD.get(value)) is None:
        raise InputError("The text that was pasted is no longer held.\nPaste it again.")
    return text
