"""A work's units, such as the speeches of a debate or the chapters of a novel, as documents.

A work is what would be one document if it were not cut: mostly a file.
"""

import json
from collections.abc import Mapping

# The two values of `corpus.unit` that name no unit.
AUTO, FILE = "auto", "file"
SPEAKER = "speaker"
# In a shard, these stand between a unit's fields and those that it has from its work. No field of
# the user's has such a name, so none is taken for them.
WORK_KEY, UNIT_KEY = "@work", "@unit"
# An e-mail has its sender too, but is a text of its own and no turn in a talk.
EMAIL = "email"


def fields_of_unit(
    work: str, of_work: Mapping[str, str], unit: str, of_unit: Mapping[str, str]
) -> dict[str, str]:
    """Join a unit's fields with its work's. An empty one of the unit's takes the work's away."""
    inherited = {name: value for name, value in of_work.items() if name not in of_unit}
    own = {name: value for name, value in of_unit.items() if value}
    return inherited | {WORK_KEY: work, UNIT_KEY: unit} | own


def fields_of_work(metadata: str) -> str:
    """Take a unit's own fields out of a shard's JSON, which leaves it as the uncut work has it."""
    if WORK_KEY not in metadata:
        return metadata
    items = list((fields := json.loads(metadata)).items())
    end = list(fields).index(WORK_KEY) if WORK_KEY in fields else None
    return json.dumps(dict(items[:end]), ensure_ascii=False)


def talk_of(metadata: str) -> str | None:
    """Tell from a shard's JSON of which work a document is one speaker's turn, if it is."""
    fields = json.loads(metadata) if WORK_KEY in metadata else {}
    return fields.get(WORK_KEY) if SPEAKER in fields and fields.get(UNIT_KEY) != EMAIL else None


def as_shown(fields: Mapping[str, str]) -> dict[str, str]:
    """Give a shard's fields under the names that a user knows."""
    return {
        "work" if name == WORK_KEY else name: own
        for name, own in fields.items()
        if name != UNIT_KEY
    }
