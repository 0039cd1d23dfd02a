"""Make a change to some settings again in others, which may since have been changed elsewhere."""

from typing import Any

from wordaxes.errors import InputError
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.schema import Key, dotted

_ABSENT: Any = object()
# The entries of these are each one thing, and are never changed in part.
_OF_WHOLE_ENTRIES = [("axes", "define"), ("axes", "merge")]


class Overtaken(InputError):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} has been changed again since, so nothing was done.\nTake the later change "
            "back first, or make a new change."
        )


def carried_over(present: Config, old: Config, new: Config) -> Config:
    """Change the `present` settings just as `old` was changed into `new`."""
    return _carried(present, old, new, with_defaults({}), ())


def _carried(present: Any, old: Any, new: Any, default: Any, key: Key) -> Any:
    if old == new or present == new:
        return present
    if present == old:
        return new
    kinds = {type(value) for value in (present, old, new) if value not in (_ABSENT, None)}
    is_study = key[:1] == ("studies",) and len(key) > 1
    is_whole = key[:-1] in _OF_WHOLE_ENTRIES or (
        is_study and (len(key) > 2 or _ABSENT in (old, new))
    )
    if is_whole or kinds not in ({dict}, {list}):
        raise Overtaken(dotted(key))
    if kinds == {list}:
        usual = default if isinstance(default, list) else []
        now, before, after = (v if isinstance(v, list) else usual for v in (present, old, new))
        items = [item for item in now if item in after or item not in before]
        for place, item in enumerate(after):
            if item not in before and item not in items:
                items.insert(place, item)
        return _ABSENT if items == usual and items != new else items
    defaults = default if isinstance(default, dict) else {}
    groups = [value if isinstance(value, dict) else {} for value in (present, old, new)]
    settings = {}
    for name in {**groups[0], **groups[2]}:
        now, before, after = (group.get(name, _ABSENT) for group in groups)
        if (value := _carried(now, before, after, defaults.get(name), (*key, name))) is not _ABSENT:
            settings[name] = value
    # A group that only the changes had filled goes with them.
    return settings if settings or not key else _ABSENT if new else new
