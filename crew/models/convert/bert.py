"""A BERT sequence classifier, such as the MiniLM cross-encoders, as an ONNX graph."""

from pathlib import Path

from crew.models.convert.checkpoint import Checkpoint
from crew.models.convert.graph import EncoderGraph


def convert(checkpoint: Checkpoint, target: Path) -> None:
    graph = EncoderGraph(checkpoint)
    x = _embeddings(graph)
    for number in range(graph.layers):
        layer = f"bert.encoder.layer.{number}"
        keys = graph.split_heads(x, f"{layer}.attention.self.key")
        values = graph.split_heads(x, f"{layer}.attention.self.value")
        if number == graph.layers - 1:
            x = graph.first_row(x)
        queries = graph.split_heads(x, f"{layer}.attention.self.query")
        scores = graph.op("MatMul", queries, graph.transpose(keys))
        x = graph.finish_layer(x, scores, graph.head_width**-0.5, values, layer)
    pooled = graph.op("Tanh", graph.exact_linear(x, "bert.pooler.dense"))
    graph.save(graph.exact_linear(pooled, "classifier"), target)


def _embeddings(graph: EncoderGraph) -> str:
    ids, type_ids = graph.input("input_ids"), graph.input("token_type_ids")
    table = graph.constant(graph.weights["bert.embeddings.position_embeddings.weight"])
    positions = graph.op("Slice", table, graph.integers(0), graph.op("Shape", ids))
    words = graph.embed(ids, "bert.embeddings.word_embeddings")
    types = graph.embed(type_ids, "bert.embeddings.token_type_embeddings")
    return graph.normalise(graph.op("Sum", words, types, positions), "bert.embeddings.LayerNorm")
