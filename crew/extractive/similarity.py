"""Which claims say much the same, by their embeddings."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crew.dossier import Claim
from crew.text.figures import figures
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import overlap, wording

Vectors = NDArray[np.float64]
Embed = Callable[[Sequence[str]], Vectors]
"""Gives a row of length 1 for each text."""


class _Shares(NamedTuple):
    """How much of its wording a repeat has from other claims, if the closest is alike or means the same."""

    alike: float
    same: float


_SAME = 0.75  # cosines
_CLOSE = 0.65
_RELATED = 0.55
_NEIGHBOURS = 2
_SUBJECT_WORDS = 4
_MUCH_LONGER = 2
_SAID_BEFORE = _Shares(alike=0.5, same=0.2)
_VERIFIED_BEFORE = _Shares(alike=0.5, same=0.4)  # a verified claim is not given up so soon
_SAID_LATER = _Shares(alike=0.6, same=0.6)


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

    def without_repeats(self, claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
        """The claims in order, less those that repeat `said` or better supported or earlier ones."""

        def is_spare(claim: Claim, others: Sequence[Claim], shares: _Shares) -> bool:
            is_needed = (claim.dissent or claim.answer) and claim not in said
            texts = [other.text for other in (*said, *others) if other.kind == claim.kind]
            return not is_needed and self._repeats(claim.text, texts, shares)

        kept: list[Claim] = []
        for claim in sorted(claims, key=lambda claim: (claim.status == "unverified", not claim.answer)):
            shares = _VERIFIED_BEFORE if claim.status == "verified" else _SAID_BEFORE
            if not is_spare(claim, [other for other in kept if not _extends(claim, other)], shares):
                kept.append(claim)
        for claim in kept[::-1]:  # a later claim may have said most of it, and more
            longer = [other for other in kept if len(other.text) > len(claim.text)]
            peers = [other for other in longer if other.status in (claim.status, "verified")]
            if any(is_spare(claim, [peer], _SAID_LATER) for peer in peers):
                kept.remove(claim)
        return [claim for claim in claims if claim in kept]

    def _repeats(self, text: str, others: Sequence[str], shares: _Shares) -> bool:
        """Whether a reader of the others learns next to nothing from `text`."""
        likeness = {other: self.between(text, other) for other in others}
        closest = max(others, key=likeness.__getitem__, default="")
        if not closest or likeness[closest] < _CLOSE or polarity_differs(text, closest):
            return False
        # The topic's own words make any two claims look alike, so some of the rest must be shared too.
        own = wording(text) - wording(self.topic)
        related = [other for other in others if likeness[other] >= _RELATED]
        near = nlargest(_NEIGHBOURS, related, key=lambda other: len(own & wording(other)))
        if self._differ_in_subject(text, closest) or adds_figure(text, f"{closest}\n{self.topic}"):
            return False
        is_same = likeness[closest] >= _SAME and len(text) <= _MUCH_LONGER * len(closest)
        needed = shares.same if is_same else shares.alike
        return len(own & wording("\n".join([closest, *near]))) >= needed * len(own)

    def _differ_in_subject(self, a: str, b: str) -> bool:
        """The same words about someone else are another finding."""
        return all(
            missing_name(
                " ".join(one.split()[:_SUBJECT_WORDS]), f"{other}\n{self.topic}", doubt_first_word=False
            )
            for one, other in ((a, b), (b, a))
        )


def _extends(claim: Claim, other: Claim) -> bool:
    """Whether it says all that the other does and more, and is as well supported."""
    is_longer = len(claim.text) > len(other.text)
    return claim.status == other.status and is_longer and overlap(other.text, claim.text) == 1


def adds_figure(text: str, known: str) -> bool:
    """A month alone, or the day of an event whose year is known, is not worth a second telling."""
    ours, theirs = figures(text), figures(known)
    dates = [date for date in ours.dates if date.day or date.year]
    is_new_date = any(all(date.clashes(other) for other in theirs.dates) for date in dates)
    return is_new_date or not {a.value for a in ours.amounts} <= {a.value for a in theirs.amounts}
