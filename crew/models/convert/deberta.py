"""A DeBERTa-v3 sequence classifier as an ONNX graph.

DeBERTa adds two terms to each attention score: the query against the key's relative position, and the key
against the query's. The position vectors do not depend on the text, so they are projected here, once.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crew.models.convert.checkpoint import Checkpoint, Floats
from crew.models.convert.graph import EncoderGraph


def convert(checkpoint: Checkpoint, target: Path) -> None:
    config = checkpoint.config
    if not config.get("share_att_key") or config.get("conv_kernel_size") or config["position_biased_input"]:
        raise ValueError("of the DeBERTa family, only v3 is supported")
    graph = EncoderGraph(checkpoint)
    ids = graph.input("input_ids")
    positions = _RelativePositions(graph, ids)
    x = graph.embed(ids, "deberta.embeddings.word_embeddings")
    x = graph.normalise(x, "deberta.embeddings.LayerNorm")
    for number in range(graph.layers):
        x = _layer(graph, positions, x, f"deberta.encoder.layer.{number}", last=number == graph.layers - 1)
    pooled = graph.op("Gelu", graph.exact_linear(x, "pooler.dense"))
    graph.save(graph.exact_linear(pooled, "classifier"), target)


class _RelativePositions:
    def __init__(self, graph: EncoderGraph, ids: str) -> None:
        self._graph, self._vectors = graph, _position_vectors(graph.weights)
        op, integers, config = graph.op, graph.integers, graph.weights.config
        table = graph.constant(_buckets(config["max_position_embeddings"], config["position_buckets"]))
        length = op("Shape", ids)
        square = op("Concat", length, length, axis=0)
        buckets = op("Slice", table, integers(0, 0), square)
        # A short text uses few of the buckets, and is multiplied with those alone.
        self._start = op("Reshape", op("ReduceMin", buckets), integers(1))
        self._stop = op("Add", op("Reshape", op("ReduceMax", buckets), integers(1)), integers(1))
        per_head = op("Concat", integers(graph.heads), square, axis=0)
        self.by_query = op("Expand", op("Sub", buckets, self._start), per_head)
        self.by_key = graph.transpose(self.by_query)

    def scores(self, content: str, projection: str, buckets: str) -> str:
        """Each token of `content` against the position of every other token, relative to it."""
        graph = self._graph
        vectors = (
            self._vectors @ graph.weights[f"{projection}.weight"].T + graph.weights[f"{projection}.bias"]
        )
        vectors = vectors.reshape(-1, graph.heads, graph.head_width).transpose(1, 2, 0)
        in_use = graph.op("Slice", graph.constant(vectors), self._start, self._stop, graph.integers(2))
        return graph.op("GatherElements", graph.op("MatMul", content, in_use), buckets, axis=2)


def _layer(graph: EncoderGraph, positions: _RelativePositions, x: str, layer: str, *, last: bool) -> str:
    query, key, value = (f"{layer}.attention.self.{name}_proj" for name in ("query", "key", "value"))
    keys, values = graph.split_heads(x, key), graph.split_heads(x, value)
    by_query, by_key = positions.by_query, positions.by_key
    if last:
        x, by_query, by_key = graph.first_row(x), graph.first_row(by_query, 1), graph.first_row(by_key, 2)
    queries = graph.split_heads(x, query)
    scores = graph.op("MatMul", queries, graph.transpose(keys))
    scores = graph.op("Add", scores, positions.scores(queries, key, by_query))
    scores = graph.op("Add", scores, graph.transpose(positions.scores(keys, query, by_key)))
    return graph.finish_layer(x, scores, (3 * graph.head_width) ** -0.5, values, layer)


def _buckets(length: int, count: int) -> NDArray[np.int64]:
    """The position vector for each pair of tokens: one per distance nearby, logarithmic further off."""
    offsets = np.arange(length)[:, None] - np.arange(length)
    near = count // 2
    growth = np.log(np.maximum(np.abs(offsets), near) / near) / np.log((length - 1) / near)
    far = (np.ceil(growth * (near - 1)) + near) * np.sign(offsets)
    buckets = np.where(np.abs(offsets) <= near, offsets, far) + count
    return np.asarray(buckets.clip(0, 2 * count - 1), np.int64)


def _position_vectors(weights: Checkpoint) -> Floats:
    vectors = weights["deberta.encoder.rel_embeddings.weight"]
    spread = np.sqrt(vectors.var(1, keepdims=True) + weights.config["layer_norm_eps"])
    standard = (vectors - vectors.mean(1, keepdims=True)) / spread
    gain, bias = weights["deberta.encoder.LayerNorm.weight"], weights["deberta.encoder.LayerNorm.bias"]
    return np.asarray(standard * gain + bias, np.float32)
