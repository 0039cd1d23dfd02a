"""A made-up language, and a real Stanza pipeline trained on it: `python tiny_stanza.py FOLDER`.

Like French, the language has a token of two words: `nel` is `in` and `la`.
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

LANGUAGE = "it"
NOUNS = [stem + end for stem in ("gat", "can", "pan", "vin", "sol", "mar") for end in "aeou"]
VERBS = [stem + end for stem in ("ved", "bev", "port", "am") for end in ("ar", "er", "ir")]
ADJECTIVES = [stem + end for stem in ("bel", "ros", "nov") for end in ("ik", "al")]


def sentence(random):
    """Rows of form, lemma, tag, head and relation. Subject, verb and object share a topic."""
    topic = random.integers(3)
    first, second, third = (str(random.choice(NOUNS[topic::3])) for _ in range(3))
    verb = str(random.choice(VERBS[topic::3]))
    rows = [
        ("La", "la", "DET", 2, "det"),
        (first, first, "NOUN", 3, "nsubj"),
        (verb + "at", verb, "VERB", 0, "root"),
        (second + "s", second, "NOUN", 3, "obj"),
    ]
    if random.random() < 0.5:
        adjective = str(random.choice(ADJECTIVES))
        rows.append((adjective, adjective, "ADJ", 4, "amod"))
    if random.random() < 0.5:
        place = len(rows) + 3
        rows += [("in", "in", "ADP", place, "case"), ("la", "la", "DET", place, "det")]
        rows.append((third, third, "NOUN", 3, "obl"))
    return [*rows, (".", ".", "PUNCT", 3, "punct")]


def sentences(count, seed):
    random = np.random.default_rng(seed)
    return [sentence(random) for _ in range(count)]


def text_of(rows):
    return " ".join(row[0] for row in rows).replace(" in la ", " nel ").replace(" .", ".")


def conllu_of(rows):
    lines = []
    for index, (form, lemma, tag, head, relation) in enumerate(rows, start=1):
        if form == "in":
            lines.append(f"{index}-{index + 1}\tnel" + "\t_" * 8)
        lines.append(f"{index}\t{form}\t{lemma}\t{tag}\t{tag}\t_\t{head}\t{relation}\t_\t_")
    return "\n".join(lines) + "\n\n"


def _token_labels(text):
    """For each character: 1 ends a token, 2 a sentence, and 3 a token of several words."""
    labels = ""
    for place, character in enumerate(text):
        ends = character.isalpha() and not text[place + 1 : place + 2].isalpha()
        last = "3" if text[: place + 1].endswith(" nel") else "1"
        labels += "\n" if character == "\n" else "2" if character == "." else last if ends else "0"
    return labels


def train(folder):
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    work = folder / "training"
    work.mkdir(parents=True)
    data = sentences(300, seed=0)
    text = "\n\n".join(" ".join(map(text_of, data[at : at + 3])) for at in range(0, 300, 3))
    files = {
        "conllu": "".join(map(conllu_of, data)),
        "txt": text + "\n\n",
        "labels": _token_labels(text) + "\n\n",
        "json": json.dumps([[["nel", ["in", "la"]], 1]]),
        "out": "",
    }
    path = {name: work / f"data.{name}" for name in files}
    for name, content in files.items():
        path[name].write_text(content)

    def run(module, name, options, **files):
        common = f"--shorthand {LANGUAGE}_tiny --mode train --cpu --seed 1 --save_name tiny.pt"
        named = [each for flag, file in files.items() for each in (f"--{flag}", str(path[file]))]
        saved = ["--save_dir", str(folder / LANGUAGE / name)]
        module.main([*common.split(), *options.split(), *saved, *named])

    trees = {"train_file": "conllu", "eval_file": "conllu", "output_file": "out"}
    small = (
        f"--lang {LANGUAGE} --no_pretrain --no_char --word_cutoff 1 --hidden_dim 32 --num_layers 1 "
        "--deep_biaff_hidden_dim 32 --word_emb_dim 24 --tag_emb_dim 16 --dropout 0.1 --lr 0.01 "
        "--optim adam --word_dropout 0.05 --batch_size 100 --max_steps 200 --eval_interval 100"
    )
    run(
        tokenizer,
        "tokenize",
        f"--lang {LANGUAGE} --steps 150 --eval_steps 150 --hidden_dim 32 --max_seqlen 100 "
        "--batch_size 16 --lr0 0.01 --dropout 0.1 --unit_dropout 0.02",
        txt_file="txt",
        label_file="labels",
        dev_txt_file="txt",
        dev_label_file="labels",
        dev_conll_gold="conllu",
        mwt_json_file="json",
        conll_file="out",
    )
    run(mwt_expander, "mwt", f"--lang {LANGUAGE} --dict_only", gold_file="conllu", **trees)
    run(tagger, "pos", small, **trees)
    run(lemmatizer, "lemma", "--dict_only", **trees)
    run(parser, "depparse", small, **trees)

    models = sorted(folder.glob(f"{LANGUAGE}/*/tiny.pt"))
    index = {
        model.parent.name: {"tiny": {"md5": hashlib.md5(model.read_bytes()).hexdigest()}}
        for model in models
    }
    index["packages"] = {"default": dict.fromkeys(index, "tiny")}
    resources = {LANGUAGE: index | {"lang_name": "Tiny"}, "italian": {"alias": LANGUAGE}}
    (folder / "resources.json").write_text(json.dumps(resources))


if __name__ == "__main__":
    train(Path(sys.argv[1]))
