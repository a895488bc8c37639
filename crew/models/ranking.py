"""The local ranking model: how well does a text answer a question?"""

import math
from collections.abc import Sequence
from pathlib import Path

from crew.models.encoder import Encoder
from crew.models.store import ModelUnavailableError


class Ranker:
    """A `notebook.Rerank`. Thread-safe."""

    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)
        if len(self._encoder.labels) > 1:
            raise ModelUnavailableError(
                f"The model in {folder} is not a ranking model: its labels are {self._encoder.labels}. "
                "Name a cross-encoder that gives one score in the settings."
            )

    def __call__(self, question: str, texts: Sequence[str]) -> list[float]:
        rows = self._encoder.logits([(question, text) for text in texts], keep=0)
        return [1 / (1 + math.exp(-row[0])) for row in rows]
