"""Figures that newer or better supported claims give otherwise, such as an early toll or rating."""

from collections.abc import Iterator, Sequence

from crew.dossier import Claim, Source
from crew.extractive.disputes import gives_other_figure
from crew.extractive.similarity import Similarity
from crew.text.figures import years_in

_SAME_MATTER = 0.5  # cosine


class Staleness:
    """It only places claims in the report. No status rests on it."""

    def __init__(self, claims: Sequence[Claim], sources: Sequence[Source], similarity: Similarity) -> None:
        self._claims, self._similarity = claims, similarity
        published = {source.id: source.published or "" for source in sources}
        # Of the newest page that states each claim; empty if none is dated.
        self._dates = {
            c.id: max((published.get(e.source, "") for e in c.support), default="") for c in claims
        }

    def newness(self, claim: Claim) -> float:
        """The share of the claims that are older. An unknown date, or the same, counts half."""
        own, dates = self._dates[claim.id], self._dates.values()
        return sum(date < own if own and date and date != own else 0.5 for date in dates) / len(dates)

    def may_be_stale(self, claim: Claim) -> bool:
        """Reason enough not to conclude with it."""
        if claim.status == "unverified":
            return any(self._rivals(claim))
        return self.is_stale(claim)

    def is_stale(self, claim: Claim) -> bool:
        """Reason enough to set it apart. A claim with dissent is weighed as a dispute instead."""
        if claim.dissent or claim.answer:
            return False
        years = years_in(claim.text) - years_in(self._similarity.topic)  # another year's figure is no rival
        return any(years <= years_in(rival.text) for rival in self._rivals(claim))

    def _rivals(self, claim: Claim) -> Iterator[Claim]:
        for other in self._claims:
            is_at_odds = self._outranks(other, claim) and gives_other_figure(claim.text, other.text)
            if is_at_odds and self._similarity.between(claim.text, other.text) >= _SAME_MATTER:
                yield other

    def _outranks(self, a: Claim, b: Claim) -> bool:
        """Whether `a` is newer and as well supported, or better supported and no older."""
        if (a.status == "verified") == (b.status == "verified"):
            return "" < self._dates[b.id] < self._dates[a.id]
        return a.status == "verified" and not "" < self._dates[a.id] < self._dates[b.id]
