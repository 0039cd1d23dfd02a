"""Learn the map that brings the uses of one sense together, for one of the usual encoders.

python benchmarks/sense_map.py SEMCOR.tar.xz ENCODER MAP.npz [--texts N]

SemCor is by Miller, Leacock, Tengi and Bunker, of Princeton University. This needs PyTorch.
"""

import argparse
import tarfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from lxml import html
from sklearn.metrics import roc_auc_score

from wordaxes.vectors.encoders.encoder import Encoder
from wordaxes.vectors.encoders.fetch import converted_folder

# The words of the sets that the senses are scored on.
UNSEEN = set(
    "hard interest line serve economy security tariff soldier attack bag ball bit chairman circle "
    "contemplation donkey edge face fiction gas graft head land lane lass multitude ounce part pin "
    "plane player prop quilt rag record relationship risk savage stab stroke thump tip tree twist "
    "word afternoon bar grain include maxim pick".split()
)
DIMENSIONS, WORDS_AT_ONCE, USES_OF_EACH, FEWEST_USES = 256, 48, 16, 6
STEPS, STEPS_BETWEEN_CHECKS, RATE, DROPOUT = 400, 50, 0.001, 0.1
LONGEST = 100


def sentences_of(archive: Path, texts: int | None) -> Iterator[tuple[str, list]]:
    with tarfile.open(archive) as files:
        contents = {m.name: files.extractfile(m).read() for m in files if m.name.endswith(".xml")}
    for name in islice(sorted(contents, key=lambda name: zlib.crc32(name.encode())), texts):
        yield from ((name, list(one)) for one in html.fromstring(contents[name]).iter("s"))


def tagged_uses(encoder: Encoder, archive: Path, texts: int | None) -> tuple[pd.DataFrame, list]:
    """List the uses of single words that have one sense, and each sentence's pieces."""
    uses, rows = [], []
    for text, tokens in sentences_of(archive, texts):
        pieces = []
        for token in tokens:
            form = token.text.replace("_", " ").replace("``", '"').replace("''", '"')
            start, lemma, sense = len(pieces), token.get("lemma", ""), token.get("lexsn", "")
            pieces += encoder.pieces_of(f" {form}")
            is_plain = sense and not token.get("pn") and "_" not in lemma and ";" not in sense
            if is_plain and lemma not in UNSEEN and start < len(pieces) <= LONGEST:
                word = f"{lemma} {sense[0].replace('5', '3')}"
                uses.append((word, sense, text, len(rows), start, len(pieces)))
        rows.append(pieces[:LONGEST])
    table = pd.DataFrame(uses, columns=["word", "sense", "text", "sentence", "start", "stop"])
    return table[table.groupby("word").word.transform("size") >= FEWEST_USES].reset_index(), rows


def vectors_of(encoder: Encoder, uses: pd.DataFrame, rows: list) -> np.ndarray:
    by_sentence = uses.groupby("sentence")
    rows = [rows[sentence] for sentence in by_sentence.groups]
    states = dict(encoder.states(rows, [range(len(pieces)) for pieces in rows]))
    return np.array(
        [
            states[number][use.start : use.stop].mean(axis=0)
            for number, (_, own) in enumerate(by_sentence)
            for use in own.itertuples()
        ]
    )


def learn(uses: pd.DataFrame, vectors: np.ndarray) -> dict[str, np.ndarray]:
    """Train cosines to tell whether two uses of a word, from different texts, have one sense.

    A tenth of the words is held out, and says when to stop.
    """
    torch.manual_seed(1)
    random, mean, scale = np.random.default_rng(1), vectors.mean(axis=0), vectors.std(axis=0)
    units = torch.nn.functional.normalize(torch.tensor((vectors - mean) / scale), dim=1)
    components = torch.linalg.eigh(units.T @ units)[1].flip(1)[:, :DIMENSIONS]
    matrix, line = components.clone().requires_grad_(), torch.tensor([5.0, -2.0]).requires_grad_()
    senses, texts = (torch.tensor(pd.factorize(uses[name])[0]) for name in ("sense", "text"))
    words = uses.groupby("word").indices
    held = [rows for word, rows in words.items() if not zlib.crc32(word.encode()) % 10]
    taught = [rows for word, rows in words.items() if zlib.crc32(word.encode()) % 10]

    def drawn(among: list[np.ndarray]) -> torch.Tensor:
        return torch.tensor(np.array([random.choice(rows, USES_OF_EACH) for rows in among]))

    def pairs(batch: torch.Tensor, dropout: float) -> tuple[torch.Tensor, torch.Tensor]:
        mapped = torch.nn.functional.dropout(units[batch], dropout) @ matrix
        mapped = torch.nn.functional.normalize(mapped, dim=2)
        is_pair = texts[batch][:, :, None] != texts[batch][:, None]
        is_same = senses[batch][:, :, None] == senses[batch][:, None]
        return (mapped @ mapped.mT)[is_pair], is_same[is_pair].float()

    check, best, kept = drawn(held * 4), 0.0, None
    chances = np.sqrt([len(rows) for rows in taught])
    optimiser = torch.optim.Adam([{"params": [matrix]}, {"params": [line], "lr": 0.03}], RATE)
    for step in range(STEPS + 1):
        if not step % STEPS_BETWEEN_CHECKS:
            cosines, is_same = pairs(check, 0)
            area = roc_auc_score(is_same, cosines.detach())
            print(f"After {step} steps, the held-out words have an AUC of {area:.3f}", flush=True)
            if area > best:
                best, kept = area, matrix.detach().numpy().copy()
        chosen = random.choice(len(taught), WORDS_AT_ONCE, p=chances / chances.sum())
        cosines, is_same = pairs(drawn([taught[at] for at in chosen]), DROPOUT)
        optimiser.zero_grad()
        logits = line[0] * cosines + line[1]
        torch.nn.functional.binary_cross_entropy_with_logits(logits, is_same).backward()
        optimiser.step()
    return {"mean": mean, "scale": scale, "matrix": kept.astype(np.float16)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("archive", "encoder", "map"):
        parser.add_argument(argument)
    parser.add_argument("--texts", type=int, help="how many of SemCor's to read, if not all")
    asked = parser.parse_args()
    reader = Encoder(converted_folder(asked.encoder))
    tagged, sentences = tagged_uses(reader, Path(asked.archive), asked.texts)
    np.savez(asked.map, **learn(tagged, vectors_of(reader, tagged, sentences)))
