"""A corpus that can be searched, made in this process from sentences of tokens."""

import re
from pathlib import Path

import wordaxes
from wordaxes.corpus.indexing.build import index_shards, join_index
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.vocabulary.choose import choose_vocabulary
from wordaxes.corpus.vocabulary.corrections import UNCORRECTED
from wordaxes.corpus.vocabulary.lists import write_counts
from wordaxes.corpus.vocabulary.tally import tally_words
from wordaxes.textfiles import write_json

import runs


def write_conllu(path, documents):
    """A document is a list of sentences, and a token is `form/lemma/tag/head/relation`.

    All but the form may be left out. A token that ends in `+` has no space after it.
    """
    lines = []
    for name, sentences in documents.items():
        lines.append(f"# newdoc id = {name}")
        for sentence in sentences:
            for number, token in enumerate(sentence.split(), start=1):
                space = "SpaceAfter=No" if token.endswith("+") else "_"
                form, *given = re.split("/(?=.)", token.removesuffix("+"))
                usual = [form.lower(), "X", "0", "dep"]
                lemma, tag, head, relation = given + usual[len(given) :]
                cells = [number, form, lemma or usual[0], tag, "_", "_", head, relation, "_", space]
                lines.append("\t".join(map(str, cells)))
            lines.append("")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def indexed(folder, file, phrases=(), corrections=UNCORRECTED, shard_tokens=10**6, language=""):
    shards = list_shards(runs.read(Path(folder, "results"), file, shard_tokens=shard_tokens))
    return searchable(folder, shards, phrases, corrections, language)


def searchable(folder, shards, phrases=(), corrections=UNCORRECTED, language=""):
    results = Path(folder, "results")
    wording = {"tags": runs.TAGS, "phrases": phrases, "language": language}
    tally = tally_words(shards, **wording, corrections=corrections)
    quotas = runs.DEFAULTS["vocabulary"]["targets"]
    targets = choose_vocabulary([tally], quotas, 1, ["be-v"], [], phrases, corrections)
    for name in ("index/0", "vocabulary"):
        (results / name).mkdir(parents=True)
    index_shards(
        shards, targets, postings := f"{results}/index/0", **wording, corrections=corrections
    )
    manifest, forms = join_index([postings], targets, wording, str(results), corrections)
    write_counts(results / "vocabulary/targets.tsv", targets)
    write_json(results / "index/index.json", manifest)
    write_json(results / "index/forms.json", forms)
    return wordaxes.load_corpus(folder)


def corpus_of(folder, documents, **settings):
    return indexed(folder, write_conllu(folder / "corpus.conllu", documents), **settings)


def total(corpus, query, where=None):
    return corpus.concordance(query, where, top=0).attrs["total"]


def nodes(corpus, query):
    return list(corpus.concordance(query, top=None).node)
