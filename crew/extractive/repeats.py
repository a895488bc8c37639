"""Leaving out the claims that tell a reader little beyond the others."""

from collections.abc import Sequence
from functools import cache

from crew.dossier import Claim
from crew.extractive.disputes import gives_other_figure
from crew.extractive.guards.contrasts import opposite
from crew.extractive.judge import MAX_CONTRADICTION, Entail
from crew.extractive.similarity import Similarity
from crew.text.figures import figures
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import overlap, wording

_NEIGHBOURS = 3
_RELATED = 0.5  # cosines
_CLOSE = 0.62
# No one sign can tell a repeat, so they are added up: the cosine with the nearest claim, and these two.
_WORDED = 0.5  # if its neighbours have all its words and figures, and a part of it for fewer
_ENTAILED = 0.08
_REPEAT = 0.9  # sums
_VERIFIED_REPEAT = 0.95
_PLAIN_REPEAT = 1.15
_FULLER = 1.25  # times as long
_SURE = 0.9  # the probability of entailment
_SUBJECT_WORDS = 4


class Repeats:
    """For the claims on one topic. It makes do without an entailment model."""

    def __init__(self, similarity: Similarity, entail: Entail | None = None) -> None:
        self._similarity = similarity
        self._odds = cache(lambda *pair: entail([pair])[0]) if entail else None

    def removed_from(self, claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
        """The claims in order, less those that `said` or better supported or earlier ones tell."""
        kept: list[Claim] = []
        for claim in sorted(claims, key=lambda claim: (claim.status == "unverified", not claim.answer)):
            rest = [other for other in kept if not self._says_all_of(claim, other)]
            if claim not in said and not self._is_told(claim, [*said, *rest]):
                kept = [*rest, claim]
        for claim in kept[::-1]:  # later claims may tell it between them
            if self._is_told(claim, [other for other in kept if other is not claim], _PLAIN_REPEAT):
                kept.remove(claim)
        return [claim for claim in claims if claim in kept]

    def _says_all_of(self, claim: Claim, other: Claim) -> bool:
        """Whether it is the fuller telling of the other's point, and can take its place."""
        if len(claim.text) < _FULLER * len(other.text) or not self._is_told(other, [claim]):
            return False
        return overlap(other.text, claim.text) == 1 or self._entailment(claim.text, other.text) >= _SURE

    def _is_told(self, claim: Claim, others: Sequence[Claim], needed: float = _REPEAT) -> bool:
        """Only claims that are as well supported can tell it, and none tells an answer or dissent."""
        text, topic = claim.text, self._similarity.topic

        def likeness(other: Claim) -> float:
            return self._similarity.between(text, other.text)

        peers = (
            c for c in others if c.kind in (claim.kind, "fact") and c.status in (claim.status, "verified")
        )
        related = sorted((peer for peer in peers if likeness(peer) >= _RELATED), key=likeness, reverse=True)
        if claim.dissent or claim.answer or not related or likeness(related[0]) < _CLOSE:
            return False
        near = _joined(related[:_NEIGHBOURS])
        own = _content(text) - _content(topic)  # any two claims share the topic's words
        score = likeness(related[0]) + _WORDED * (len(own & _content(near)) / len(own) if own else 1)
        if claim.status == "verified":  # not given up so soon, nor on the word of a model that often errs
            needed = max(needed, _VERIFIED_REPEAT)
        elif needed - _ENTAILED <= score < needed:  # the model is slow, so it is asked only where it decides
            score += _ENTAILED * self._entailment(near, text)
        return score >= needed and not (
            _has_new_figure(claim, related, topic) or self._differs(text, related)
        )

    def _differs(self, text: str, related: Sequence[Claim]) -> bool:
        """Whether it is about someone else, or may disagree with the nearest claim."""
        nearest, topic = related[0].text, self._similarity.topic
        pairs = (text, _joined(related)), (nearest, text)
        if all(_has_other_subject(one, f"{other} {topic}") for one, other in pairs):
            return True
        if opposite(text, nearest) or gives_other_figure(text, nearest):
            return True
        if not polarity_differs(text, nearest):
            return False
        # Of two long sentences, one often has a "not" that denies nothing in the other.
        return self._odds is None or self._odds(nearest, text)[2] >= MAX_CONTRADICTION

    def _entailment(self, premise: str, text: str) -> float:
        return self._odds(premise, text)[0] if self._odds else 0


def _has_other_subject(text: str, known: str) -> bool:
    return bool(missing_name(" ".join(text.split()[:_SUBJECT_WORDS]), known, doubt_first_word=False))


def _has_new_figure(claim: Claim, others: Sequence[Claim], topic: str) -> bool:
    """A month alone, or the day of an event whose year is known, is not worth a second telling."""
    quoted = {item.quote for other in others if other.status != claim.status for item in other.support}
    if any(item.quote in quoted for item in claim.support):
        return False  # its sentence is quoted for a verified claim, so the reader finds the rest of it there
    ours, theirs = figures(claim.text), figures(f"{_joined(others)}\n{topic}")
    dates = [date for date in ours.dates if date.day or date.year]
    is_new_date = any(
        all(date.clashes(other) for other in theirs.dates if other.year or date.day) for date in dates
    )
    return is_new_date or not {a.value for a in ours.amounts} <= {a.value for a in theirs.amounts}


def _content(text: str) -> frozenset[str]:
    return wording(text).union(str(amount.value) for amount in figures(text).amounts)


def _joined(claims: Sequence[Claim]) -> str:
    return " ".join(claim.text for claim in claims)
