"""One claim's leads, what the judge has made of them, and which are still open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from crew.dossier import Claim, Evidence, Stance
from crew.evidence.origins.grouping import Origins, seniority
from crew.evidence.weighing import count_origins
from crew.extractive.judge import Pair
from crew.extractive.leads import Lead

Rulings = Mapping[Pair, Stance]
RaisedBy = Literal["reader", "user", "dispute"]


@dataclass(eq=False)
class Docket:
    claim: Claim
    """Without evidence or verdict, which are worked out afresh whenever they are asked for."""
    raised_by: RaisedBy
    leads: list[Lead] = field(default_factory=list)
    noted: list[Lead] = field(default_factory=list)
    """The leads that the claim was taken from."""
    borrowed: list[Lead] = field(default_factory=list)
    """The leads of claims that read like this one. If they support it, the claims are one."""
    rivals: list["Docket"] = field(default_factory=list)
    pages_searched: int = 0
    allowance: int = 0
    """How many more pairs may be judged. New leads renew it."""

    def holds(self, lead: Lead, rulings: Rulings) -> bool:
        return lead.is_settled or rulings.get(lead.pair(self.claim.text)) == lead.stance

    def upheld(self, stance: Stance, rulings: Rulings) -> list[Lead]:
        """The leads that hold, the best one for each source."""
        best: dict[str, Lead] = {}
        for lead in self._ranked(stance):
            if self.holds(lead, rulings):
                best.setdefault(lead.source.id, lead)
        return sorted(best.values(), key=lambda lead: seniority(lead.source))

    def support(self, rulings: Rulings, origins: Origins) -> list[Evidence]:
        return as_evidence(self.upheld("supports", rulings), origins)

    def voices(self, rulings: Rulings, origins: Origins) -> int:
        return _voices(self.upheld("supports", rulings), origins)

    def open_support(self, rulings: Rulings, origins: Origins) -> list[Lead]:
        """Unjudged leads that could add an origin: the best of each origin, then the second best…"""
        held = self.upheld("supports", rulings)
        count = _voices(held, origins)
        unjudged = self._unjudged("supports", rulings, origins)
        return [lead for lead in unjudged if _voices([*held, lead], origins) > count]

    def open_dissent(self, rulings: Rulings, origins: Origins) -> list[Lead]:
        """Unjudged leads against the claim, from origins that could dispute it and don't yet."""
        backers = {_voice(lead, origins) for lead in self.leads if lead.stance == "supports"}
        heard = {_voice(lead, origins) for lead in self.upheld("contradicts", rulings)}
        return [
            lead
            for lead in self._unjudged("contradicts", rulings, origins)
            if _voice(lead, origins) not in heard and backers != {_voice(lead, origins)}
        ]

    def _unjudged(self, stance: Stance, rulings: Rulings, origins: Origins) -> list[Lead]:
        queues: dict[str, list[Pair]] = {}
        turns: list[tuple[int, Lead]] = []
        for lead in self._ranked(stance):
            pair, queue = lead.pair(self.claim.text), queues.setdefault(_voice(lead, origins), [])
            if not lead.is_settled and pair not in rulings and pair not in queue:
                turns.append((len(queue), lead))
                queue.append(pair)
        return [lead for _, lead in sorted(turns, key=lambda turn: turn[0])]

    def _ranked(self, stance: Stance) -> list[Lead]:
        leads = (lead for lead in self.leads if lead.stance == stance)
        return sorted(leads, key=lambda lead: (-lead.promise, seniority(lead.source), lead.quote))


def as_evidence(leads: Sequence[Lead], origins: Origins) -> list[Evidence]:
    voices = origins.attribute([(lead.source.id, lead.quote) for lead in leads])
    return [
        Evidence(source=lead.source.id, origin=voice, quote=lead.quote, stance=lead.stance)
        for lead, voice in zip(leads, voices, strict=True)
    ]


def _voice(lead: Lead, origins: Origins) -> str:
    return origins.voice(lead.source.id, lead.quote)


def _voices(leads: Sequence[Lead], origins: Origins) -> int:
    return count_origins(as_evidence(leads, origins), {lead.source.id: lead.source for lead in leads})
