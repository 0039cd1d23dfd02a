"""Find the passages of new chunks that were parsed before, in chunks that are now gone.

So a change parses again only the documents whose text differs, and not those beside them.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from wordaxes.corpus.parsing.identity import parsed_chunks
from wordaxes.corpus.text.store import REUSED, TEXT, read_stored
from wordaxes.corpus.tokens.batches import digest
from wordaxes.errors import counted
from wordaxes.progress import NOTICE, log
from wordaxes.textfiles import write_json


def note_reuse(
    folder: str, wanted: Sequence[str], parses: str, earlier: Sequence[str]
) -> dict[str, set[int]]:
    """For each of the `wanted` chunks that has no parse, write where its passages' parses are.

    The `earlier` folders have the text as it was. Returns those passages, if anything is parsed.
    """
    if not (parsed := set(parsed_chunks(parses))):
        return {}
    fresh = [name for name in wanted if name not in parsed]
    known: dict[str, tuple[str, int]] = {}
    for name in sorted(parsed - set(wanted)) if fresh else ():
        files = (Path(place, TEXT.format(name)) for place in earlier)
        if file := next(filter(Path.is_file, files), None):
            known |= {own: (name, number) for number, own in enumerate(_digests_in(file))}
    by_chunk = {}
    for name in fresh:
        passages = _digests_in(Path(folder, TEXT.format(name)))
        if reused := {number: known[own] for number, own in enumerate(passages) if own in known}:
            write_json(Path(folder, REUSED.format(name)), reused, indent=None)
        by_chunk[name] = set(reused)
    return by_chunk


def tell_of_new_text(
    folder: str, chunks: Mapping[str, str], reused: Mapping[str, set[int]]
) -> None:
    """`chunks` has the chunk of each file of labels."""
    documents: dict[tuple[str, str], None] = {}
    for labels, name in chunks.items():
        lines = read_stored(Path(folder, labels)).splitlines() if name in reused else []
        for number, line in enumerate(lines):
            if number not in reused[name]:
                path, _, identifier, *_ = json.loads(line)
                documents[path, identifier] = None
    if documents:
        log.log(
            NOTICE,
            "The text of %s, such as %s, has no parse as it now reads, and will get one. "
            "All other text keeps its parse.",
            *(counted(len(documents), "document"), next(iter(documents))[1]),
        )


def _digests_in(file: Path) -> list[str]:
    return [digest([passage]) for passage in read_stored(file).split("\n\n")]
