"""What a column of figures means, by its heading. A page says so above the first table with it."""

from collections.abc import Iterable

from wordaxes.analysis.views.blocks import Table

# What ends the heading of a figure that allows for the controls.
ADJUSTED = ", adjusted"
SENSE_CHANGE = "0 is the same share of each sense on both sides, and 1 is no sense in common."
COLUMNS = {
    "Change of senses": SENSE_CHANGE,
    "Kappa": "how far two coders agree beyond chance. 0 is chance, and 1 is always.",
    "Chance": "how likely the machine thinks it that the line has the code.",
    "Read": "the lines that were drawn at random, and that someone has coded.",
    "Effect": "how far the word's neighbours differ. 0 is not at all, and 1 or more is nothing in "
    "common.",
    "95% interval": "the range in which the figure before it probably lies.",
    "p": "how often chance alone would give so large a difference.",
    "q": "the share of false findings to expect among rows as strong. Trust those below 0.05.",
    "q of the axis's trend": "trust a rise or fall if this is below 0.05.",
    "Per million": "occurrences in a million tokens, which are words and punctuation marks.",
    "Dispersion": "0 if it is spread evenly over the documents, and near 1 if it is all in a few.",
    "Log ratio": "1 is twice as frequent on the first side, 2 four times, and −1 half as frequent.",
    "G²": "the customary score of keyness. It takes no account of documents, so go by q.",
    "logDice": "how closely two words belong together. Each point more is twice as close.",
    "Value": "a score for how far above chance the word occurs with the axis. It is no multiple.",
    "B less A": "the word's value on the axis in B, less its value in A.",
    "Similarity": "from 0 for nothing in common to 1 for the same.",
    "Adds": "this row's part of the whole figure.",
    "Score": "from −1 to 1. The further from 0, the more strongly the word leans that way.",
    "Change": "how far a straight line through the periods rises or falls, over its mean.",
    "Keyness": "the higher, the less likely it is that the text has the word so often by chance.",
    "Count made of": "the words that give most of the theme's count, with their shares.",
    "Change made of": "the words that give most of its rise or fall, with their shares.",
    "Most through": "the words that give most of this row's figure.",
}


def terms_by_table(tables: Iterable[Table]) -> dict[str, dict[str, str]]:
    """For each table's name, the terms that no table before it has."""
    terms: dict[str, dict[str, str]] = {}
    unexplained = dict(COLUMNS)
    for table in tables:
        terms[table.name] = {}
        for column in table.columns if len(table.rows) else ():
            if (plain := column.heading.removesuffix(ADJUSTED)) in unexplained:
                more = "" if plain == column.heading else " It allows for what is held constant."
                terms[table.name][column.heading] = unexplained.pop(plain) + more
    return terms
