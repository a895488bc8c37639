"""Reads a model as Hugging Face publishes it."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, which chat models are published in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]


class Checkpoint:
    """A folder with config.json, model.safetensors and a tokenizer. Tensors are read one at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self.json("config.json")
        self._tensors: Any = safe_open(folder / "model.safetensors", framework="numpy")

    def json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def names(self) -> list[str]:
        return list(self._tensors.keys())

    def stored(self, name: str) -> NDArray[Any]:
        """The tensor in the precision it was published in."""
        return np.asarray(self._tensors.get_tensor(name))

    def __getitem__(self, name: str) -> Floats:
        return self.stored(name).astype(np.float32)
