"""A download's name, from the title of its answer."""

import re

LONGEST_STEM = 70


def stem_of(title: str) -> str:
    """`Senses of tax-n by decade` is `senses-of-tax-n-by-decade`."""
    stem = re.sub(r"\W+", "-", re.sub(r"=\.\.", " to ", title).casefold()).strip("-")
    if len(stem) > LONGEST_STEM:
        stem = stem[:LONGEST_STEM].rpartition("-")[0] or stem[:LONGEST_STEM]
    return stem or "answer"


def file_name(title: str, table: str, suffix: str) -> str:
    """`table` is empty for the answer as a whole."""
    return f"{stem_of(title)}{'-' + table if table else ''}.{suffix.lower()}"
