"""The local entailment model: does a passage state a claim, contradict it, or neither?"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from crew.models.encoder import Encoder
from crew.models.store import ModelUnavailableError

LABELS = ("entailment", "neutral", "contradiction")


class Entailment:
    """Thread-safe, and fastest when given many pairs at once."""

    def __init__(self, folder: Path) -> None:
        self._encoder = Encoder(folder)
        labels = self._encoder.labels
        if sorted(labels) != sorted(LABELS):
            raise ModelUnavailableError(
                f"The model in {folder} is not an entailment model: its labels are {labels}. "
                "Name a model that answers entailment, neutral or contradiction in the settings."
            )
        self._order = [labels.index(label) for label in LABELS]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[float, float, float]]:
        """For each (premise, hypothesis), the probabilities of `LABELS`. A long premise loses its end."""
        answers = []
        for logits in self._encoder.logits(pairs, keep=1):
            odds = np.exp(logits[self._order] - logits.max())
            entailment, neutral, contradiction = (odds / odds.sum()).tolist()
            answers.append((entailment, neutral, contradiction))
        return answers
