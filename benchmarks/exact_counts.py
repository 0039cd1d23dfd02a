"""Counts and lemmas against the texts themselves, for docs/searching.md.

python benchmarks/exact_counts.py strings PROJECT FOLDER_OF_ITS_TEXT_FILES [ENCODING]
python benchmarks/exact_counts.py plurals PROJECT FOLDER_OF_ITS_TEXT_FILES SEMCOR
"""

import random
import re
import sys
import tarfile
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from lxml import html

import wordaxes
from wordaxes.errors import InputError

STRINGS = 1_000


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


def plurals(project: str, folder: str, semcor: str) -> None:
    """Search for each noun whose plural SemCor's annotators gave, and count that in the files.

    A plural is left out if they also gave it another lemma, as `lives` is of `life` and `live`.
    """
    corpus, lemmas, are_plural = wordaxes.load_corpus(project), defaultdict(set), set()
    with tarfile.open(semcor) as files:
        texts = [files.extractfile(one).read() for one in files if one.name.endswith(".xml")]
    for word in (word for text in texts for word in html.fromstring(text).iter("wf")):
        if word.get("lemma") and not word.get("pn") and (form := word.text.lower()).isalpha():
            lemmas[form].add(word.get("lemma").lower())
            are_plural |= {form} if word.get("pos") in ("NN", "NNS") else set()
    whole = " ".join(file.read_text("utf-8", "replace") for file in Path(folder).glob("*.txt"))
    spellings = Counter(re.findall(r"[^\W_]+", whole))
    counts, missed = Counter(), Counter()
    for spelling, count in spellings.items():
        counts[spelling.lower()] += count
    singulars = {form: min(lemmas[form]) for form in are_plural if len(lemmas[form]) == 1}
    singulars = {form: one for form, one in singulars.items() if one != form and counts[form]}
    for form, singular in singulars.items():
        with suppress(InputError):
            missed[form] = counts[form]
            forms = corpus.concordance(singular, top=0).attrs["by_form"]
            missed[form] -= sum(n for own, n in forms.items() if own.lower().strip("_") == form)
    total, missed = sum(map(counts.get, singulars)), +missed
    print(f"{1 - missed.total() / total:.2%} of {total:,} plurals are found. The most missed:")
    print(*(f"{form} {n} of {counts[form]}," for form, n in missed.most_common(25)))


if __name__ == "__main__":
    {"strings": strings, "plurals": plurals}[sys.argv[1]](*sys.argv[2:])
