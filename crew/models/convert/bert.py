"""A BERT model as an ONNX graph: a classifier such as the MiniLM cross-encoders, or a sentence embedder."""

from pathlib import Path

from crew.models.convert.checkpoint import Checkpoint
from crew.models.convert.graph import EncoderGraph


def convert(checkpoint: Checkpoint, target: Path) -> None:
    graph = EncoderGraph(checkpoint)
    is_classifier = "classifier.weight" in checkpoint.names()
    prefix = "bert." if is_classifier else ""
    x = _embeddings(graph, f"{prefix}embeddings")
    for number in range(graph.layers):
        layer = f"{prefix}encoder.layer.{number}"
        keys = graph.split_heads(x, f"{layer}.attention.self.key")
        values = graph.split_heads(x, f"{layer}.attention.self.value")
        if is_classifier and number == graph.layers - 1:
            x = graph.first_row(x)
        queries = graph.split_heads(x, f"{layer}.attention.self.query")
        scores = graph.op("MatMul", queries, graph.transpose(keys))
        x = graph.finish_layer(x, scores, graph.head_width**-0.5, values, layer)
    if not is_classifier:
        graph.save(graph.op("ReduceMean", x, graph.integers(0)), target)
        return
    pooled = graph.op("Tanh", graph.exact_linear(x, "bert.pooler.dense"))
    graph.save(graph.exact_linear(pooled, "classifier"), target)


def _embeddings(graph: EncoderGraph, layer: str) -> str:
    ids, type_ids = graph.input("input_ids"), graph.input("token_type_ids")
    table = graph.constant(graph.weights[f"{layer}.position_embeddings.weight"])
    positions = graph.op("Slice", table, graph.integers(0), graph.op("Shape", ids))
    words = graph.embed(ids, f"{layer}.word_embeddings")
    types = graph.embed(type_ids, f"{layer}.token_type_embeddings")
    return graph.normalise(graph.op("Sum", words, types, positions), f"{layer}.LayerNorm")
