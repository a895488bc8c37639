"""Finding the claims that retell, in other words, what a few others say between them."""

from collections.abc import Sequence
from functools import cache
from heapq import nlargest

from crew.dossier import Claim
from crew.extractive.judge import Entail
from crew.extractive.similarity import Similarity, adds_figure
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import wording

_CLOSE = 0.65  # cosines
_RELATED = 0.5
_NEIGHBOURS = 3
_ENTAILED = 0.9
_MANY_WORDS = 12  # fewer may all be found in other claims by chance
_MOST_WORDS = 0.7


class Retellings:
    """For the claims on one topic. Without an entailment model, it goes by their words."""

    def __init__(self, similarity: Similarity, entail: Entail | None = None) -> None:
        self._similarity = similarity
        self._follows = cache(lambda *pair: entail is not None and entail([pair])[0][0] >= _ENTAILED)

    def removed_from(self, claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
        """The claims in order, less those that `said` and the rest tell. The last give way first."""
        kept, removed = list(claims), list[Claim]()
        for claim in (claim for claim in claims[::-1] if not (claim.dissent or claim.answer)):
            rest = [other for other in kept if other is not claim]
            if all(self._is_told(each, [*said, *rest]) for each in (claim, *removed)):
                kept, removed = rest, [*removed, claim]
        return kept

    def _is_told(self, claim: Claim, others: Sequence[Claim]) -> bool:
        """Whether claims that are as well supported have all its figures and names, and make its point."""
        text, topic = claim.text, self._similarity.topic
        peers = [c.text for c in others if c.kind == claim.kind and c.status in (claim.status, "verified")]
        likeness = {peer: self._similarity.between(text, peer) for peer in peers}
        related = [peer for peer in peers if likeness[peer] >= _RELATED]
        near = nlargest(_NEIGHBOURS, related, key=likeness.__getitem__)
        if not near or likeness[near[0]] < _CLOSE or polarity_differs(text, near[0]):
            return False

        def adds_nothing_to(known: str) -> bool:
            known = f"{known}\n{topic}"
            return not adds_figure(text, known) and not missing_name(text, known, doubt_first_word=False)

        def follows_from(premise: str) -> bool:
            return adds_nothing_to(premise) and self._follows(premise, text)

        if claim.status == "verified":  # not given up so soon: the model errs more on several premises
            return follows_from(near[0])
        together, own = " ".join(near), wording(text) - wording(topic)
        if len(own) >= _MANY_WORDS and len(own & wording(together)) >= _MOST_WORDS * len(own):
            return adds_nothing_to(together)
        return follows_from(near[0]) or follows_from(together)
