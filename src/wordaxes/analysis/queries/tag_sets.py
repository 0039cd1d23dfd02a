"""Refuse a pattern for tags or relations that was written for another scheme than the corpus's."""

import re

import pyarrow as pa

from wordaxes.analysis.queries.columns import fitting
from wordaxes.analysis.queries.cql import Comparison, Pattern, comparisons_in
from wordaxes.analysis.queries.shards import each_shard
from wordaxes.analysis.reading.collection import Collection
from wordaxes.errors import InputError, excerpt, listed

# The universal tags, each with those of Penn, TreeTagger and STTS, which CQPweb's users know.
_FAMILIAR = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS NP NPS NE",
    "VERB": "VB VBD VBG VBN VBP VBZ VV VVD VVG VVN VVP VVZ VVFIN VVINF VVPP",
    "AUX": "MD VBP VBZ VH VHD VHP VHZ VAFIN VMFIN",
    "ADJ": "JJ JJR JJS ADJA ADJD",
    "ADV": "RB RBR RBS WRB",
    "PRON": "PP PRP PRP$ WP PPER",
    "DET": "DT PDT WDT ART",
    "ADP": "IN APPR",
    "NUM": "CD CARD",
    "CCONJ": "CC KON",
    "INTJ": "UH ITJ",
}
_UNIVERSAL = {*_FAMILIAR, "PART", "PUNCT", "SCONJ", "SYM", "X", "SPACE", "_", ""}


def refuse_foreign_tags(collection: Collection, pattern: Pattern) -> None:
    """Among universal tags, `N.*` would take numbers and miss names."""
    for comparison in comparisons_in(pattern):
        is_spelled_out = set(comparison.regex.strip("()").upper().split("|")) <= _UNIVERSAL
        if comparison.column != "tag" or is_spelled_out:
            continue
        meant = [tag for tag, others in _FAMILIAR.items() if _fits(comparison, others.split())]
        taken = _fits(comparison, sorted(_UNIVERSAL - {""}))
        is_any = len(taken) == len(_UNIVERSAL) - 1
        # One that begins with a universal tag's own letters, as `AD.*` does, is written for them.
        is_universal = bool(taken and re.match(r"[A-Za-z]{2}", comparison.regex))
        is_sound = not meant or {*meant} == {*taken} or is_any or is_universal
        if not is_sound and set(_labels(collection, "tag")) <= _UNIVERSAL:
            instead = f"would take {', '.join(taken)}" if taken else "takes none"
            raise InputError(
                f"The corpus has the universal tags, of which {excerpt(comparison.regex)} "
                f'{instead}.\nWrite [tag="{"|".join(meant)}"]. These tags tell no number or '
                'tense, so for those, add a form, as in [tag="NOUN" & word=".*s"].'
            )


def refuse_unknown_labels(collection: Collection, pattern: Pattern) -> None:
    """A tag or relation of another scheme would match nothing, whatever the text."""
    for comparison in comparisons_in(pattern):
        if (name := comparison.column) in ("tag", "relation"):
            labels = _labels(collection, name)
            if not _fits(comparison, labels):
                known = ", ".join(listed([*filter(None, labels)], 60)) or "none"
                cause = f"No token has the {name} {excerpt(comparison.regex)}."
                raise InputError(f"{cause}\nThe corpus has {known}.")


def _fits(comparison: Comparison, labels: list[str]) -> list[str]:
    fits = fitting(pa.array(labels), comparison.regex, any_case=comparison.any_case)
    return [label for label, fit in zip(labels, fits, strict=True) if fit]


def _labels(collection: Collection, name: str) -> list[str]:
    lists = each_shard(collection, collection.inside, lambda own: own.columns.column(name).texts)
    return sorted({label for texts in lists for label in texts.to_pylist()})
