"""How alike in meaning two texts are, by their embeddings."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from crew.text.words import overlap

Vectors = NDArray[np.float64]
Embed = Callable[[Sequence[str]], Vectors]
"""Gives a row of length 1 for each text."""


class Similarity:
    """For the claims on one topic. Without an embedding model, it goes by their words."""

    def __init__(self, topic: str, embed: Embed | None = None) -> None:
        self.topic, self.embed = topic, embed
        self._vectors: dict[str, Vectors] = {}

    def between(self, a: str, b: str) -> float:
        if self.embed is None:
            return min(overlap(a, b), overlap(b, a))
        return float(self.vector(a) @ self.vector(b))

    def vector(self, text: str) -> Vectors:
        assert self.embed
        if text not in self._vectors:
            self._vectors[text] = self.embed([text])[0]
        return self._vectors[text]
