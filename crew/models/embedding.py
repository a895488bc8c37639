"""The local embedding model: which texts say much the same, in any wording or language?"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crew.models.encoder import Encoder


class Embedder:
    """Thread-safe."""

    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float64]:
        """A row of length 1 for each text, so that the product of two rows is their cosine."""
        return np.array([row / np.linalg.norm(row) for row in self._encoder.vectors(texts)])
