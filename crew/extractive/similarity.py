"""Which claims say much the same, by their embeddings."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from crew.dossier import Claim
from crew.text.figures import missing_figure
from crew.text.negation import polarity_differs
from crew.text.words import overlap, wording

Vectors = NDArray[np.float64]
Embed = Callable[[Sequence[str]], Vectors]
"""Gives a row of length 1 for each text."""

_SAME = 0.82  # cosines
_CLOSE = 0.7
_SHARED_WORDING = 0.5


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

    def repeats(self, text: str, earlier: str) -> bool:
        """Whether a reader of `earlier` learns next to nothing from `text`."""
        likeness = self.between(text, earlier)
        if likeness < _CLOSE or polarity_differs(text, earlier):
            return False
        if missing_figure(text, f"{earlier}\n{self.topic}"):
            return likeness >= _SAME and overlap(earlier, text) == 1 and not missing_figure(earlier, text)
        # The topic's own words make any two claims look alike, so some of the rest must be shared too.
        own = wording(text) - wording(self.topic)
        needed = _SHARED_WORDING / 2 if likeness >= _SAME else _SHARED_WORDING
        return len(own & wording(earlier)) >= needed * len(own)

    def without_repeats(self, claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
        """The claims in order, less those that repeat `said` or a better supported or earlier one."""
        kept: list[Claim] = []
        for claim in sorted(claims, key=lambda claim: (claim.status == "unverified", not claim.answer)):
            others = [other for other in (*said, *kept) if other.kind == claim.kind]
            is_needed = (claim.dissent or claim.answer) and claim not in said
            if is_needed or not any(self.repeats(claim.text, other.text) for other in others):
                kept.append(claim)
        return [claim for claim in claims if claim in kept]
