"""Coding: the codes that people give to a query's lines, and what follows from those."""

PREFIX = "code:"


def names_codes(value: object) -> bool:
    """Tell whether a query, or any of a question's arguments, may name a code."""
    return PREFIX in str(value).lower()
