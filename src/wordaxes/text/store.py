"""Where the pieces of text are kept. All of it can be made again from the corpus in one pass."""

from xopen import xopen

FOLDER = "results/text"
# Passages with an empty line between them, and a paragraph on each line.
TEXT = FOLDER + "/{piece}.txt.gz"
# A line of JSON for each passage: file, format, id, metadata, and whether it continues a document.
LABELS = FOLDER + "/{}.labels.gz"


def read_stored(path: str) -> str:
    with xopen(path, "rb", threads=0) as file:
        return file.read().decode()
