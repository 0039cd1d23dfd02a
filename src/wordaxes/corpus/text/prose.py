"""Look at running text: its start, its lines, and whether it is some export and no prose."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from wordaxes.corpus.text.records import BLOCK_CHARACTERS
from wordaxes.errors import excerpt

CHARACTERS_CHECKED, FEWEST_LINES, KINDS_TRIED = 30_000, 5, 30
# What opens a field: a sign and a name, a short code, or a name and a colon or an equals sign.
_LABEL = re.compile(
    r"[@%*\\=<][\w-]+|[A-Z][A-Z0-9]{1,3}(?=[ \t]+[^A-Z\s]|\s+[A-Z][a-z])"
    r"|[\w-]+(?: [\w-]+)?(?=:\s| ?= ?)"
)
_FIGURED = re.compile(r"(?=.*\d).{1,80}")
_WORD = re.compile(r"\W*[^\W\d_]{2}|[^\W\d_]\W*$")


def with_start(blocks: Iterable[str], characters: int) -> tuple[str, Iterable[str]]:
    """Read the first so many characters, and give them with all the blocks, still to be read."""
    rest, read, size = iter(blocks), list[str](), 0
    while size < characters and (block := next(rest, None)) is not None:
        read.append(block)
        size += len(block)
    return "".join(read)[:characters], chain(read, rest)


def lines_in(blocks: Iterable[str]) -> Iterator[str]:
    """Give each line with its break. A line of megabytes comes in pieces."""
    held = ""
    for block in blocks:
        *lines, held = (held + block).split("\n")
        yield from (f"{line}\n" for line in lines)
        if len(held) > BLOCK_CHARACTERS:
            yield held
            held = ""
    yield held


def doubt_about(text: str) -> str:
    """Why this start of a document is no running text, with a line of it. Or nothing."""
    lines = [line.strip() for line in text[:CHARACTERS_CHECKED].splitlines() if line.strip()]
    if len(lines) < FEWEST_LINES:
        return ""
    labels = [(match[0], line) for line in lines if (match := _LABEL.match(line))]
    kinds = {label for label, _ in labels}
    # A few speakers take turns under their names, while a record has each field about once.
    are_turns = 2 * len(kinds) < len(labels) and all(
        line[len(n) :][:1] == ":" for n, line in labels
    )
    is_labelled = 2 * len(labels) > len(lines) and len(kinds) > 4 and not are_turns
    if is_labelled or len(_in_step(labels)) > 3:
        return f"its lines are fields, such as {excerpt(labels[0][1])}"
    shapes = [(re.sub(r"\w*\d\w*", "0", line), line) for line in lines if _FIGURED.fullmatch(line)]
    if len(heads := _in_step(shapes)) > 2:
        return f"it seems to hold many articles, each with such lines as {excerpt(heads[0])}"
    tokens = " ".join(lines).split()
    if 2 * sum(bool(_WORD.match(token)) for token in tokens) < len(tokens):
        return f"most of it is numbers and signs, as in {excerpt(lines[len(lines) // 2])}"
    return ""


def _in_step(lines: list[tuple[str, str]]) -> list[str]:
    """Lines of the most kinds that recur by turns, as the fields of an export's records do."""
    kinds, most = [kind for kind, _ in lines], set[str]()
    for first, times in Counter(kinds).most_common(KINDS_TRIED):
        if times > 2:
            starts = [place for place, kind in enumerate(kinds) if kind == first]
            records = [Counter(kinds[start:stop]) for start, stop in pairwise(starts)]
            once = {kind for kind in records[0] if all(own[kind] == 1 for own in records)}
            cycle = [kind for kind in kinds[starts[0] : starts[-1]] if kind in once]
            if cycle == cycle[: len(once)] * len(records):
                most = max(most, once, key=len)
    return list({kind: line for kind, line in lines if kind in most}.values())
