"""Builds the ONNX graph of a transformer encoder: the parts that BERT and DeBERTa share.

A graph takes one sequence, so there is no padding and no mask, and a text's score never depends on what
else was scored with it. Values are passed around by their names in the graph.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

from crew.models.convert.checkpoint import Checkpoint, Floats

RUNTIME_OPS = "com.microsoft"
ROTATION = 64  # channels that are mixed with each other before rounding
TINY = np.float32(1e-12)


def _hadamard() -> Floats:
    """A rotation that spreads each channel evenly over all of them."""
    matrix = np.ones((1, 1))
    while len(matrix) < ROTATION:
        matrix = np.block([[matrix, matrix], [matrix, -matrix]])
    return np.asarray(matrix / ROTATION**0.5, np.float32)


class EncoderGraph:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.weights = checkpoint
        self.width: int = checkpoint.config["hidden_size"]
        self.heads: int = checkpoint.config["num_attention_heads"]
        self.layers: int = checkpoint.config["num_hidden_layers"]
        self.head_width = self.width // self.heads
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[str] = []
        self._rounded: dict[str, tuple[str, str]] = {}

    def input(self, name: str) -> str:
        """Declared as a batch of one, like the graphs that others publish, so that both are run alike."""
        self._inputs.append(name)
        return self.op("Reshape", name, self.integers(-1))

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def embed(self, ids: str, layer: str) -> str:
        """Looks tokens up. A multilingual table is most of the model, so it stays in half precision."""
        table = self.constant(self.weights[f"{layer}.weight"].astype(np.float16))
        return self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)

    def exact_linear(self, x: str, layer: str) -> str:
        weight, bias = self._parameters(layer)
        return self.op("Gemm", x, weight, bias, transB=1)

    def linear(self, x: str, layer: str) -> str:
        """A linear layer in 8-bit integers, about twice as fast as `exact_linear`.

        A few channels are far larger than the rest, and plain rounding would wipe the others out. So input
        and weights are both rotated first, which evens the channels out and leaves their product the same.
        """
        weight = self.weights[f"{layer}.weight"]
        weight = (weight.reshape(-1, ROTATION) @ _hadamard()).reshape(weight.shape)
        steps = np.maximum(np.abs(weight).max(axis=1), TINY) / 127
        if x not in self._rounded:  # query, key and value share their input
            self._rounded[x] = self._round(x, len(weight[0]))
        tokens, token_steps = self._rounded[x]
        product = self.op(
            "MatMulIntegerToFloat",
            tokens,
            self.constant(np.round(weight.T / steps).astype(np.int8)),
            self.constant(np.float32(1)),
            self.constant(steps),
            self.constant(np.uint8(128)),
            self.constant(np.int8(0)),
            domain=RUNTIME_OPS,
        )
        bias = self.constant(self.weights[f"{layer}.bias"])
        return self.op("Add", self.op("Mul", product, token_steps), bias)

    def normalise(self, x: str, layer: str) -> str:
        epsilon = self.weights.config["layer_norm_eps"]
        return self.op("LayerNormalization", x, *self._parameters(layer), epsilon=epsilon)

    def first_row(self, x: str, axis: int = 0) -> str:
        """The classifier reads only the first token, so the last layer need not compute the others."""
        return self.op("Slice", x, self.integers(0), self.integers(1), self.integers(axis))

    def split_heads(self, x: str, layer: str) -> str:
        """Projects (token, width) to (head, token, head width)."""
        shape = self.integers(-1, self.heads, self.head_width)
        return self.op("Transpose", self.op("Reshape", self.linear(x, layer), shape), perm=[1, 0, 2])

    def transpose(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def finish_layer(self, x: str, scores: str, scale: float, values: str, layer: str) -> str:
        """Everything after the attention scores: mixing the values, then the feed-forward block."""
        attention = self.op("Softmax", self.op("Mul", scores, self.constant(np.float32(scale))), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        mixed = self.op("Reshape", mixed, self.integers(-1, self.width))
        x = self._add_and_normalise(x, mixed, f"{layer}.attention.output")
        hidden = self.op("Gelu", self.linear(x, f"{layer}.intermediate.dense"))
        return self._add_and_normalise(x, hidden, f"{layer}.output")

    def save(self, logits: str, path: Path) -> None:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in self._inputs],
            [helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, "labels"])],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_OPS, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        # Weights in a file of their own are memory-mapped: only the embeddings in use are ever read.
        onnx.save(model, path, save_as_external_data=True, location="weights.bin")

    def _round(self, x: str, width: int) -> tuple[str, str]:
        """`x` rotated and rounded to bytes around 128, and the size of one step for each token."""
        x = self.op("MatMul", self.op("Reshape", x, self.integers(-1, ROTATION)), self.constant(_hadamard()))
        x = self.op("Reshape", x, self.integers(-1, width))
        largest = self.op("ReduceMax", self.op("Abs", x), self.integers(1))
        steps = self.op("Div", self.op("Max", largest, self.constant(TINY)), self.constant(np.float32(127)))
        flat = self.op("Reshape", steps, self.integers(-1))
        middle = self.op("Expand", self.constant(np.uint8(128)), self.op("Shape", flat))
        return self.op("QuantizeLinear", x, flat, middle, axis=0), steps

    def _add_and_normalise(self, x: str, update: str, block: str) -> str:
        return self.normalise(self.op("Add", self.linear(update, f"{block}.dense"), x), f"{block}.LayerNorm")

    def _parameters(self, layer: str) -> tuple[str, str]:
        return self.constant(self.weights[f"{layer}.weight"]), self.constant(self.weights[f"{layer}.bias"])
