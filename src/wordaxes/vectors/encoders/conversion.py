"""Turn a model of BERT's family into a small one for ONNX Runtime, which needs no PyTorch."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from wordaxes.arrays import Array
from wordaxes.errors import InputError
from wordaxes.textfiles import read_json, write_json
from wordaxes.vectors.encoders import names

# For each family that can be read, the row of its first position's embedding.
FAMILIES = {"bert": 0, "roberta": 2, "xlm-roberta": 2, "camembert": 2}
# The last layers serve the task that a model was trained on, and tell senses apart less well.
SHARE_OF_LAYERS = 5 / 6
# With eight whole bits, the sums would overflow on some processors and not on others.
GREATEST_WEIGHT = 63
_OLD_NAMES, _FUSED = {"gamma": "weight", "beta": "bias"}, "com.microsoft"


def convert(source: Path, target: Path, name: str, is_exact: bool = False) -> None:
    """Fill the folder `target` from `source`, which has a model's files as Hugging Face does.

    Unless it `is_exact`, its weights become small integers, which is twice as fast.
    """
    try:
        config = read_json(source / names.CONFIG)
        if config["model_type"] not in FAMILIES:
            raise ValueError(f"it is of the type {config['model_type']}")
        tokeniser, marks = _tokeniser(source)
        network = _Network(_weights(source), config.get("layer_norm_eps", 1e-12), is_exact)
        states = network.embedded(FAMILIES[config["model_type"]])
        depth = round(SHARE_OF_LAYERS * config["num_hidden_layers"])
        for layer in range(depth):
            heads, is_last = config["num_attention_heads"], layer == depth - 1
            states = network.layer(states, f"encoder.layer.{layer}", heads, is_last)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise InputError(
            f"The encoder {name} can't be read: {error}.\nName a BERT or RoBERTa model that has "
            f"{names.CONFIG}, {names.WEIGHTS}, and {names.TOKENISER} or {names.WORD_PIECES}."
        ) from None
    onnx.save(network.giving(states), target / names.NETWORK)
    tokeniser.save(target / names.TOKENISER)
    write_json(target / names.MARKS, marks)


def _tokeniser(source: Path) -> tuple[Tokenizer, list[int]]:
    """Give the tokeniser, and the pieces that open and close a passage."""
    if (source / names.TOKENISER).exists():
        tokeniser = Tokenizer.from_file(source / names.TOKENISER)
        return tokeniser, tokeniser.compile().encode("", padding=None).ids
    settings = read_json(file) if (file := source / names.TOKENISER_CONFIG).exists() else {}
    pieces = (source / names.WORD_PIECES).read_text("utf-8").removesuffix("\n").split("\n")
    tokeniser = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}))
    tokeniser.normalizer = normalizers.BertNormalizer(lowercase=settings.get("do_lower_case", True))
    tokeniser.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokeniser, [pieces.index("[CLS]"), pieces.index("[SEP]")]


def _weights(source: Path) -> dict[str, Array]:
    weights = {}
    for key, array in load_file(source / names.WEIGHTS).items():
        stem, _, last = key.removeprefix("bert.").removeprefix("roberta.").rpartition(".")
        weights[f"{stem}.{_OLD_NAMES.get(last, last)}"] = array.astype(np.float32, copy=False)
    return weights


class _Network:
    """A graph that grows by a step with each call. A call takes and gives the names of values."""

    def __init__(self, weights: Mapping[str, Array], epsilon: float, is_exact: bool) -> None:
        self._weights, self._epsilon, self._is_exact = weights, epsilon, is_exact
        self._steps: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def embedded(self, first_position: int) -> str:
        words, positions, segments = (
            self._weights[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        halves = self._step("Gather", words.astype(np.float16), "pieces")
        of_words = self._step("Cast", halves, to=onnx.TensorProto.FLOAT)
        of_places = self._step("Gather", positions[first_position:] + segments[0], "places")
        return self._normalised(of_words, of_places, "embeddings")

    def layer(self, states: str, name: str, heads: int, is_last: bool) -> str:
        """Add one of the transformer's layers. The last works only on the wanted pieces."""
        keys, values = self._linear(
            states, *(f"{name}.attention.self.{n}" for n in ("key", "value"))
        )
        states = self._step("GatherND", states, "wanted", batch_dims=1) if is_last else states
        asking = *self._linear(states, f"{name}.attention.self.query"), keys, values
        attended = self._step("MultiHeadAttention", *asking, domain=_FUSED, num_heads=heads)
        (attended,) = self._linear(attended, f"{name}.attention.output.dense")
        states = self._normalised(attended, states, f"{name}.attention.output")
        wide = self._step(
            "Gelu", *self._linear(states, f"{name}.intermediate.dense"), domain=_FUSED
        )
        (narrow,) = self._linear(wide, f"{name}.output.dense")
        return self._normalised(narrow, states, f"{name}.output")

    def giving(self, states: str) -> onnx.ModelProto:
        shapes = {"pieces": (None, None), "places": (None,), "wanted": (None, None, 1)}
        inputs = [
            helper.make_tensor_value_info(name, onnx.TensorProto.INT64, shape)
            for name, shape in shapes.items()
        ]
        output = helper.make_tensor_value_info(states, onnx.TensorProto.FLOAT, None)
        graph = helper.make_graph(self._steps, "encoder", inputs, [output], self._constants)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8)

    def _linear(self, values: str, *names: str) -> list[str]:
        """Add some layers that each multiply the same values by a matrix, and add a bias."""
        matrices = [self._weights[f"{name}.weight"].T for name in names]
        if self._is_exact:
            products = [self._step("MatMul", values, matrix) for matrix in matrices]
        else:
            products = self._rounded_products(values, matrices)
        biases = (self._weights[f"{name}.bias"] for name in names)
        return [self._step("Add", *pair) for pair in zip(products, biases, strict=True)]

    def _rounded_products(self, values: str, matrices: list[Array]) -> list[str]:
        """Multiply as integers. Each piece is rounded by itself, so no passage sways another."""
        greatest = self._step("ReduceMax", self._step("Abs", values), axes=[-1])
        rounding, products = (np.array(1 / 127, np.float32), np.array(128, np.uint8)), []
        rounded = self._step("QuantizeLinear", self._step("Div", values, greatest), *rounding)
        for matrix in matrices:
            scales = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / GREATEST_WEIGHT
            factors = rounded, (matrix / scales).round().astype(np.int8), rounding[0], scales
            product = self._step("MatMulIntegerToFloat", *factors, rounding[1], domain=_FUSED)
            products.append(self._step("Mul", product, greatest))
        return products

    def _normalised(self, values: str, skipped: str, name: str) -> str:
        scale, shift = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        summed = self._step("Add", values, skipped)
        return self._step("LayerNormalization", summed, scale, shift, epsilon=self._epsilon)

    def _step(self, operator: str, *inputs: str | Array, domain: str = "", **more: object) -> str:
        output, named = f"step {len(self._steps)}", list[str]()
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(numpy_helper.from_array(value, f"{output}, {len(named)}"))
            named.append(value if isinstance(value, str) else self._constants[-1].name)
        step = helper.make_node(operator, named, [output], domain=domain)
        step.attribute.extend(helper.make_attribute(*pair) for pair in more.items())
        self._steps.append(step)
        return output
