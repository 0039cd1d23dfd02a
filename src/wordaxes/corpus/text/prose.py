"""Whether a file's start looks like an export in some format that we don't know."""

import re
from collections import Counter

from wordaxes.errors import excerpt

CHARACTERS_CHECKED, FEWEST_LINES = 30_000, 5
# What opens a field: a sign and a name, a short code, or a name and a colon or an equals sign.
_LABEL = re.compile(
    r"[@%*\\=<][\w-]+|[A-Z][A-Z0-9]{1,3}(?=[ \t]+[^A-Z\s]|\s+[A-Z][a-z])"
    r"|[\w-]+(?: [\w-]+)?(?=:\s| ?= ?)"
)
_WORD = re.compile(r"\W*[^\W\d_]{2}|[^\W\d_]\W*$")


def doubt_about(text: str) -> str:
    """Why this start of a document is no running text, with a line of it. Or nothing."""
    lines = [line.strip() for line in text[:CHARACTERS_CHECKED].splitlines() if line.strip()]
    if len(lines) < FEWEST_LINES:
        return ""
    labels = {line: match[0] for line in lines if (match := _LABEL.match(line))}
    counts = Counter(labels[line] for line in lines if line in labels)
    # Each of an export's records has the same fields, while speakers take turns unevenly.
    records, fields = max(
        Counter(counts.values()).items(), key=lambda pair: (pair[0] > 2, pair[1]), default=(0, 0)
    )
    if (2 * counts.total() > len(lines) and len(counts) > 4) or (records > 2 and fields > 3):
        return f"its lines are fields, such as {excerpt(next(iter(labels)))}"
    tokens = " ".join(lines).split()
    if 2 * sum(bool(_WORD.match(token)) for token in tokens) < len(tokens):
        return f"most of it is numbers and signs, as in {excerpt(lines[len(lines) // 2])}"
    return ""
