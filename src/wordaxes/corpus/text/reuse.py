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


def note_reuse(folder: str, chunks: Mapping[str, str], parses: str, earlier: Sequence[str]) -> None:
    """For each new chunk in `folder`, write where its passages' parses are, and say what is left.

    `chunks` has the chunk of each file of labels. The `earlier` folders have the text as it was.
    """
    if not (parsed := set(parsed_chunks(parses))):
        return
    fresh = {labels: name for labels, name in chunks.items() if name not in parsed}
    known: dict[str, tuple[str, int]] = {}
    for name in sorted(parsed - set(chunks.values())) if fresh else ():
        files = (Path(place, TEXT.format(name)) for place in earlier)
        if file := next(filter(Path.is_file, files), None):
            known |= {own: (name, number) for number, own in enumerate(_digests_in(file))}
    documents, first = set(), ""
    for labels, name in fresh.items():
        passages = _digests_in(Path(folder, TEXT.format(name)))
        if reused := {number: known[own] for number, own in enumerate(passages) if own in known}:
            write_json(Path(folder, REUSED.format(name)), reused, indent=None)
        for number, line in enumerate(read_stored(Path(folder, labels)).splitlines()):
            if number not in reused:
                path, _, identifier, *_ = json.loads(line)
                documents.add((path, identifier))
                first = first or identifier
    if documents:
        log.log(
            NOTICE,
            "The text of %s, such as %s, is new or now reads otherwise, and will be parsed. "
            "All other text keeps its parse.",
            *(counted(len(documents), "document"), first),
        )


def _digests_in(file: Path) -> list[str]:
    return [digest([passage]) for passage in read_stored(file).split("\n\n")]
