"""One claim's leads, what the judge has made of them, and which to put to the judge next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from crew.evidence.copies import is_echo
from crew.evidence.judge import Pair
from crew.evidence.leads import Lead
from crew.evidence.origins import seniority
from crew.notebook import Claim, Evidence, Stance

Rulings = Mapping[Pair, Stance]
OriginOf = Mapping[str, str]
"""The origin's id for each source's id."""


@dataclass(eq=False)
class Docket:
    claim: Claim
    """Without evidence or verdict, which are worked out afresh whenever they are asked for."""
    raised_by: Literal["reader", "user", "dispute"]
    leads: list[Lead] = field(default_factory=list)
    noted: list[Lead] = field(default_factory=list)
    """The leads that the claim was taken from."""
    rivals: list["Docket"] = field(default_factory=list)
    pages_searched: int = 0
    allowance: int = 0
    """How many more pairs may be judged. New leads renew it."""

    def upheld(self, stance: Stance, rulings: Rulings) -> list[Lead]:
        """The leads that hold, the best one for each source."""
        best: dict[str, Lead] = {}
        for lead in self._ranked(stance):
            if lead.is_settled or rulings.get(lead.pair(self.claim.text)) == stance:
                best.setdefault(lead.source.id, lead)
        return sorted(best.values(), key=lambda lead: seniority(lead.source))

    def support(self, rulings: Rulings, origin_of: OriginOf) -> list[Evidence]:
        """Supporting quotes, without those that repeat another origin's at length."""
        kept: list[Evidence] = []
        for item in as_evidence(self.upheld("supports", rulings), origin_of):
            if not any(other.origin != item.origin and is_echo(item.quote, other.quote) for other in kept):
                kept.append(item)
        return kept

    def open_support(self, rulings: Rulings, origin_of: OriginOf) -> list[Lead]:
        """Unjudged leads that could add an origin: the best of each origin, then the second best…"""
        support = self.support(rulings, origin_of)
        counted = {item.origin for item in support}
        return [
            lead
            for lead in self._unjudged("supports", rulings, origin_of)
            if origin_of[lead.source.id] not in counted
            and not any(is_echo(lead.quote, item.quote) for item in support)
        ]

    def open_dissent(self, rulings: Rulings, origin_of: OriginOf) -> list[Lead]:
        """Unjudged leads against the claim, from origins that could dispute it and don't yet."""
        backers = {origin_of[lead.source.id] for lead in self.leads if lead.stance == "supports"}
        heard = {origin_of[lead.source.id] for lead in self.upheld("contradicts", rulings)}
        return [
            lead
            for lead in self._unjudged("contradicts", rulings, origin_of)
            if origin_of[lead.source.id] not in heard and backers != {origin_of[lead.source.id]}
        ]

    def _unjudged(self, stance: Stance, rulings: Rulings, origin_of: OriginOf) -> list[Lead]:
        queues: dict[str, list[Pair]] = {}
        turns: list[tuple[int, Lead]] = []
        for lead in self._ranked(stance):
            pair, queue = lead.pair(self.claim.text), queues.setdefault(origin_of[lead.source.id], [])
            if not lead.is_settled and pair not in rulings and pair not in queue:
                turns.append((len(queue), lead))
                queue.append(pair)
        return [lead for _, lead in sorted(turns, key=lambda turn: turn[0])]

    def _ranked(self, stance: Stance) -> list[Lead]:
        leads = (lead for lead in self.leads if lead.stance == stance)
        return sorted(leads, key=lambda lead: (-lead.promise, seniority(lead.source), lead.quote))


def as_evidence(leads: list[Lead], origin_of: OriginOf) -> list[Evidence]:
    return [
        Evidence(
            source=lead.source.id, origin=origin_of[lead.source.id], quote=lead.quote, stance=lead.stance
        )
        for lead in leads
    ]
