"""What the run and the report say of a quick tagger."""

from collections.abc import Mapping


def told(agreement: Mapping[str, float]) -> str:
    parsed = (
        f"A sample of {agreement['sample_tokens']:,} tokens was parsed, and only those have "
        "grammatical relations. Any other text is tagged by what they teach."
    )
    if not agreement["held_out_tokens"]:
        return f"{parsed} The sample has too few documents to judge that tagger by."
    return (
        f"{parsed} On {agreement['held_out_tokens']:,} tokens that it did not learn from, that "
        f"tagger agrees with the parser on {agreement['classes']:.1%} of the classes, on both the "
        f"class and the lemma of {agreement['entries']:.1%} of the nouns, verbs, adjectives and "
        f"adverbs, and on {agreement['sentences']:.0%} of the starts of sentences."
    )
