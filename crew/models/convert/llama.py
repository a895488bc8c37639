"""A SmolLM2 chat model as a GGUF file for llama.cpp."""

from pathlib import Path
from typing import Any

import gguf

from crew.models.convert.checkpoint import Checkpoint, Floats

Precision = gguf.GGMLQuantizationType
SMALL_WIDTH = 1024  # narrower models lose too much at four bits, and are fast enough at eight
SMOLLM_SPLITTERS = ["Digits", "ByteLevel"]


def convert(checkpoint: Checkpoint, target: Path) -> None:
    config = checkpoint.config
    small = config["hidden_size"] < SMALL_WIDTH
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0 if small else gguf.LlamaFileType.MOSTLY_Q4_0)
    _describe_shape(writer, config)
    _describe_tokenizer(writer, checkpoint)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotary_heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name in checkpoint.names():
        tensor = checkpoint[name]
        if heads := rotary_heads.get(name.split(".")[-2]):
            tensor = _interleave(tensor, heads)
        precision = Precision.Q8_0 if small or "embed_tokens" in name else Precision.Q4_0
        if tensor.ndim == 1:
            precision = Precision.F32
        gguf_name = names.get_name(name, try_suffixes=(".weight",))
        if gguf_name is None:
            raise ValueError(f"llama.cpp has no place for the tensor {name}")
        writer.add_tensor(gguf_name, gguf.quantize(tensor, precision), raw_dtype=precision)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _interleave(weight: Floats, heads: int) -> Floats:
    """Rotary embedding pairs a head's two halves in the checkpoint, but neighbouring rows in llama.cpp."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _describe_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _describe_tokenizer(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    tokenizer = checkpoint.json("tokenizer.json")
    splitters = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if [splitter["type"] for splitter in splitters] != SMOLLM_SPLITTERS:
        # Any other tokenizer would convert without complaint, and then split text wrongly.
        raise ValueError("of the Llama family, only SmolLM2 is converted; others need a published GGUF file")
    ids, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(ids, key=ids.get))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if number in special else gguf.TokenType.NORMAL for number in range(len(ids))]
    )
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(checkpoint.config["bos_token_id"])
    writer.add_eos_token_id(checkpoint.config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(checkpoint.json("tokenizer_config.json")["chat_template"])
