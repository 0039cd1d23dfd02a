"""Counts and lemmas against the texts themselves, for docs/searching.md.

python benchmarks/exact_counts.py strings PROJECT FOLDER_OF_ITS_TEXT_FILES [ENCODING]
python benchmarks/exact_counts.py plurals PROJECT
"""

import random
import re
import sys
from pathlib import Path

import wordaxes
from wordaxes.analysis.questions.subject import Subject
from wordaxes.corpus.vocabulary.lexicon import known_readings

STRINGS, NOUNS, FEWEST_TOKENS = 1_000, 1_500, 3


def strings(project: str, folder: str, encoding: str = "utf-8") -> None:
    """One word also finds its other forms, so those that don't hold it are taken off."""
    corpus, draw = wordaxes.load_corpus(project), random.Random(1)
    files = (file.read_text(encoding) for file in sorted(Path(folder).glob("*.txt")))
    documents = [text.translate(str.maketrans("‘’“”", "''\"\"")).split() for text in files]
    whole, equal, with_forms = "\n".join(map(" ".join, documents)).lower(), 0, 0
    for words in draw.choices(documents, [len(own) for own in documents], k=STRINGS):
        start = draw.randrange(len(words) - 5)
        text = " ".join(words[start : start + draw.randint(1, 5)])
        # With the text first, `re` is many times quicker.
        regex = re.escape(text.lower())
        regex += rf"(?<!\w{regex})" if re.match(r"\w", text) else ""
        regex += r"(?!\w)" if re.match(r"\w", text[-1]) else ""
        expected, facts = len(re.findall(regex, whole)), corpus.concordance(text, top=0).attrs
        forms = facts["by_form"].items() if " " not in text else ()
        others = sum(n for form, n in forms if not re.search(regex, form.replace(" ", "").lower()))
        if facts["total"] == expected:
            equal += 1
        elif facts["total"] - others == expected:
            with_forms += 1
        else:
            print(f"{text!r}: {facts['total']} for {expected}")
    print(f"Of {STRINGS:,}, {equal} are equal, and {with_forms} are but for a word's other forms.")


def plurals(project: str) -> None:
    """A plural is a regular one's spelling that the corpus has in lower case as a noun.

    Both most of those tokens, and the plural as a user types it, should lead to the singular.
    """
    corpus, lexicon = wordaxes.load_corpus(project), Subject(None, f"{project}/results").lexicon
    nouns = [word for word in corpus.words if word.endswith("-n")][:NOUNS]
    entries: dict[str, dict[tuple[str, str], str]] = {"tokens": {}, "typed": {}}
    for noun in (noun for noun in nouns if noun[:-2].isalpha() and len(noun) > 4):
        stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|z|ch|sh)$", r"\1e", noun[:-2]))
        tokens = corpus.concordance(f'[word="{stem}s" & class="noun"]', top=0).attrs
        if tokens["total"] >= FEWEST_TOKENS:
            typed = (lexicon.words[row] for row in known_readings(lexicon, f"{stem}s"))
            entries["typed"][f"{stem}s", noun] = next((w for w in typed if w[-1] == "n"), "none")
            entries["tokens"][f"{stem}s", noun] = next(iter(tokens["by_entry"]))
    for name, led_to in entries.items():
        wrong = [f"{plural} ({own})" for (plural, noun), own in led_to.items() if own != noun]
        print(f"{name}: {1 - len(wrong) / len(led_to):.1%} of {len(led_to):,}, all but", *wrong)


if __name__ == "__main__":
    {"strings": strings, "plurals": plurals}[sys.argv[1]](*sys.argv[2:])
