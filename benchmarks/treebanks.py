"""Lemmas and the relations of a sketch, against treebanks of Universal Dependencies.

    python benchmarks/treebanks.py WORK de=de_gsd-ud-test.conllu ru=ru_gsd-ud-test.conllu:MODEL

Each sentence's text is read and parsed as a user's would be. Only nouns, verbs, adjectives and
adverbs are scored, and names are among them. Parses are kept in WORK.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from wordaxes.analysis.queries.columns import TextColumn
from wordaxes.analysis.queries.relations import RELATIONS, find_arcs, relations_given_by
from wordaxes.corpus.parsing.fetch import fetched
from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.parsing.parse import parse_chunk
from wordaxes.corpus.parsing.spacy_models import parser_for
from wordaxes.corpus.text.languages import NAMES
from wordaxes.corpus.text.split import split_text
from wordaxes.corpus.text.store import TEXT, SplitText, read_stored
from wordaxes.corpus.text.survey import survey_files
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.tokens.written import read_written
from wordaxes.corpus.vocabulary.settle import settle_words
from wordaxes.corpus.vocabulary.words import normalise
from wordaxes.workflow.settings.resolving import plan_of

LETTERS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j", "ADV": "r"}
SCORED = ["subject", "object", "modifier", "and/or"]
# Their models hang a noun from its preposition, and a sketch doesn't look past that.
WITHOUT_PREPOSITIONS = ("en", "de")
# A token is known by its sentence, and the letters before it there.
Place = tuple[str, int]


class Word(NamedTuple):
    place: Place
    lemma: str
    tag: str
    head: int
    label: str


def sentences_of(treebank: Path) -> Iterator[tuple[str, list[Word]]]:
    """Give each sentence's text and words. Those of a contraction share its place."""
    for number, block in enumerate(treebank.read_text(encoding="utf-8").strip().split("\n\n")):
        words, offset, width, last_of_token = [], 0, 0, 0
        for line in re.findall(r"(?m)^[\d-]+\t.*", block):
            index, form, lemma, tag, _, _, head, label, *_ = line.split("\t")
            if int(index.partition("-")[0]) > last_of_token:
                offset, width = offset + width, len("".join(form.split()))
                last_of_token = int(index.rpartition("-")[2])
            if index.isdecimal():
                words.append(Word((str(number), offset), lemma, tag, int(head) - 1, label))
        yield re.search(r"(?m)^# text = (.*)", block)[1], words


def true_pairs(words: list[Word], language: str) -> Iterator[tuple[str, Place, Place]]:
    """Read the relations off the annotators' tree, with none of the product's code."""
    with_case = {word.head for word in words if word.label == "case"}
    lists = defaultdict(list)
    for number, word in enumerate(words):
        label, kind = word.label, word.label.partition(":")[0]
        is_phrase = kind == "nmod" and number in with_case and language in WITHOUT_PREPOSITIONS
        is_modifier = kind in ("amod", "advmod", "compound", "nmod") and not is_phrase
        if label == "conj":
            lists[word.head].append(word)
        elif word.tag not in LETTERS or words[word.head].tag not in LETTERS:
            continue
        elif kind == "obj" or label == "nsubj:pass":
            yield "object", words[word.head].place, word.place
        elif kind == "nsubj" or label == "obl:agent":
            yield "subject", words[word.head].place, word.place
        elif is_modifier and label not in ("compound:prt", "nmod:poss"):
            yield "modifier", words[word.head].place, word.place
    for first, others in lists.items():
        places = sorted(word.place for word in [words[first], *others] if word.tag in LETTERS)
        yield from (("and/or", *pair) for pair in combinations(places, 2))


def parsed(texts: list[str], language: str, model: str, folder: Path) -> list[Path]:
    """Make shards of the sentences, each as a document."""
    if not (folder / "shards").exists():
        (text := folder / "text").mkdir(parents=True, exist_ok=True)
        lines = (json.dumps({"id": number, "text": own}) for number, own in enumerate(texts))
        (file := folder / "sentences.jsonl").write_text("\n".join(lines))
        reading = plan_of({"parser": {"language": language}}).reading
        split_text(survey_files([str(file)], reading, {}), str(text), reading, 10**8, [])
        ((labels, name),) = SplitText.open(text).chunks.items()
        chunk, model = read_stored(text / TEXT.format(name)), model or _usual_model(language)
        parses = [parse_chunk(chunk, "spacy", language, model)]
        label_parses(parses, [read_stored(text / labels)], str(folder / "shards"), 10**8, [chunk])
    return list_shards(str(folder / "shards"))


def _usual_model(language: str) -> str:
    return str(fetched(parser_for(language), "name a model after the treebank"))


def tokens_in(shard: Path, texts: list[str]) -> pd.DataFrame:
    """Give the tokens with their places, but for sentences of which the reader left some out."""
    tokens = pd.read_parquet(shard).astype({"form": str, "document_id": str})
    written = pd.Series(read_written(shard, len(tokens)).to_pylist()).fillna(tokens["form"])
    widths = written.str.replace(r"\s", "", regex=True).str.len()
    by_sentence = widths.groupby(tokens["document_id"])
    tokens["place"] = list(zip(tokens["document_id"], by_sentence.cumsum() - widths, strict=True))
    whole = [len("".join(texts[int(number)].split())) for number in tokens["document_id"]]
    return tokens[by_sentence.transform("sum") == whole].reset_index(drop=True)


def found_pairs(tokens: pd.DataFrame) -> set[tuple[str, Place, Place]]:
    rows = np.arange(len(tokens))
    starts = rows - tokens.groupby("sentence").cumcount().to_numpy()
    lowered = {name: tokens[name].str.lower() for name in ("form", "lemma", "tag", "relation")}
    ids, labels = pd.factorize(lowered["relation"])
    arcs = find_arcs(
        np.where(tokens["head"] > 0, starts + tokens["head"] - 1, rows),
        TextColumn(pa.array(labels), ids),
        lambda column, texts: lowered[column].isin(texts.split()).to_numpy(),
        lambda: (lowered["form"] != lowered["lemma"]).to_numpy(),
    )
    is_word, places = tokens["tag"].isin(LETTERS).to_numpy(), tokens["place"].to_list()
    return {
        (RELATIONS[relation], places[token], places[partner])
        for token, partner, relation in zip(*arcs, strict=True)
        if is_word[token] and is_word[partner]
        if RELATIONS[relation] != "and/or" or token < partner
    }


def lemmas_of(tokens: pd.DataFrame, words: list[Word]) -> pd.DataFrame:
    """Give each word's true lemma, with the form and the entry of the token in its place."""
    true = pd.DataFrame([word for word in words if word.tag in LETTERS and word.lemma != "_"])
    # Dutch and Finnish treebanks mark the joints of a compound.
    true["true"] = [normalise(re.sub(r"(?<=\w)[_#](?=\w)", "", lemma)) for lemma in true["lemma"]]
    table = true[["place", "true"]].merge(tokens.drop_duplicates("place"), "left", "place")
    lemmas = table["lemma"].astype(object).fillna("").map(normalise)
    return table.assign(entry=lemmas + "-" + table["tag"].astype(object).map(LETTERS).fillna("o"))


def scored(language: str, treebank: Path, model: str, work: Path) -> list[str]:
    texts, sentences = zip(*sentences_of(treebank), strict=True)
    shards = parsed(list(texts), language, model, work / treebank.stem)
    tokens = tokens_in(shards[0], list(texts))
    sentences = [sentences[int(number)] for number in tokens["document_id"].unique()]
    table = lemmas_of(tokens, [word for words in sentences for word in words])
    tags = plan_of({}).corpus.tags
    corrections = settle_words(shards, tags, [], {}, None, language).corrections
    mended = list(map(corrections.entry_of, table["form"].fillna(""), table["entry"]))
    cells = [
        f"{100 * (pd.Series(entries).str[:-2] == table['true']).mean():.1f}"
        for entries in (table["entry"], mended)
    ]
    true = {pair for words in sentences for pair in true_pairs(words, language)}
    pairs, given = found_pairs(tokens), relations_given_by(list(tokens["relation"].unique()))
    # Schemes differ on which word of a name heads it, so any of them stands for all.
    parts = ((word, words) for words in sentences for word in words if word.label[:4] == "flat")
    name_of = {word.place: words[word.head].place for word, words in parts}
    for relation in SCORED:
        ours, theirs = (
            {(name_of.get(a, a), name_of.get(b, b)) for kind, a, b in own if kind == relation}
            for own in (pairs, true)
        )
        shares = (f"{100 * len(ours & theirs) / max(len(own), 1):.0f}" for own in (ours, theirs))
        cells.append(" / ".join(shares) if relation in given else "none")
    return cells


if __name__ == "__main__":
    print(f"| Language | Treebank | Lemmas | Mended | {' | '.join(map(str.capitalize, SCORED))} |")
    for argument in sys.argv[2:]:
        language, _, paths = argument.partition("=")
        treebank, _, model = paths.partition(":")
        cells = scored(language, Path(treebank), model, Path(sys.argv[1]))
        print(f"| {NAMES.get(language, language)} | {Path(treebank).stem} | {' | '.join(cells)} |")
