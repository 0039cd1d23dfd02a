"""A small BERT with random weights, and what it computes, in plain NumPy."""

import json

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

WIDTH, HEADS, LAYERS = 32, 4, 6
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "[", "]", "the", "mask", *"abcdef"]
PIECES += [f"##{digit}" for digit in range(10)]
LINEAR = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
LINEAR |= {"attention.output.dense": (WIDTH, WIDTH), "output.dense": (WIDTH, 2 * WIDTH)}
LINEAR |= {"intermediate.dense": (2 * WIDTH, WIDTH)}


def weights():
    random, layers = np.random.default_rng(1), [f"encoder.layer.{n}" for n in range(LAYERS)]
    sizes = {"word": len(PIECES), "position": 64, "token_type": 2}
    drawn = {
        f"embeddings.{kind}_embeddings.weight": random.normal(size=(size, WIDTH))
        for kind, size in sizes.items()
    }
    for layer in layers:
        for part, shape in LINEAR.items():
            drawn[f"{layer}.{part}.weight"] = random.normal(0, 0.1, shape)
            drawn[f"{layer}.{part}.bias"] = random.normal(0, 0.1, shape[0])
    outputs = (f"{layer}.{part}" for layer in layers for part in ("attention.output", "output"))
    for name in ("embeddings", *outputs):
        drawn[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, WIDTH)
        drawn[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)
    return {name: array.astype(np.float32) for name, array in drawn.items()}


def write(folder):
    folder.mkdir(parents=True)
    config = {"model_type": "bert", "num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "vocab.txt").write_text("\n".join(PIECES) + "\n")
    (folder / "README.md").write_text("---\nlicense: cc0-1.0\n---\n")
    save_file(
        {f"bert.{name}": one for name, one in weights().items()}, folder / "model.safetensors"
    )
    return folder


def states(pieces, depth):
    """Give each piece's vector after so many layers."""
    known = weights()

    def linear(values, name):
        return values @ known[f"{name}.weight"].T + known[f"{name}.bias"]

    def normalised(values, name):
        standard = (values - values.mean(1, keepdims=True)) / values.std(1, keepdims=True)
        return standard * known[f"{name}.LayerNorm.weight"] + known[f"{name}.LayerNorm.bias"]

    words, places, segments = (
        known[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
    )
    rows = [PIECES.index(piece) for piece in pieces]
    values = normalised(words[rows] + places[: len(rows)] + segments[0], "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(depth)):
        parts = (linear(values, f"{layer}.attention.self.{n}") for n in ("query", "key", "value"))
        heads = zip(*(np.split(part, HEADS, axis=1) for part in parts), strict=True)
        attended = np.hstack([softmax(q @ k.T / np.sqrt(q.shape[1]), 1) @ v for q, k, v in heads])
        values = values + linear(attended, f"{layer}.attention.output.dense")
        values = normalised(values, f"{layer}.attention.output")
        wide = linear(values, f"{layer}.intermediate.dense")
        values = values + linear(wide * (1 + erf(wide / 2**0.5)) / 2, f"{layer}.output.dense")
        values = normalised(values, f"{layer}.output")
    return values
