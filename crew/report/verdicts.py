"""What became of a claim, in more words than its status has, and what a check says of each of the user's."""

from dataclasses import dataclass
from typing import Literal

from crew.dossier import Claim, Evidence, Report
from crew.report.references import Bibliography, provenance
from crew.settings.labels import Labels

Outcome = Literal[
    "verified", "unverified", "disputed", "contradicted", "superseded", "not_found", "not_judged"
]
"""For display only. Each is a key under `verdict` in labels.yaml."""


@dataclass(frozen=True)
class CitedQuote:
    text: str
    """The stance and the quote."""
    citation: int
    provenance: str


@dataclass(frozen=True)
class Verdict:
    heading: str
    """The verdict and then the claim in quotation marks, so that the claim is never read as ours."""
    remarks: list[str]
    quotes: list[CitedQuote]


def outcomes(report: Report) -> dict[str, Outcome]:
    """By claim id. `unverified` is too mild a word for a claim that is refuted or unheard of."""
    claims = {claim.id: claim for claim in report.claims}
    setbacks: dict[str, set[str]] = {claim_id: set() for claim_id in claims}
    for dispute in report.disputes:
        sides = [claims[claim_id] for claim_id in dispute.claims if claim_id in claims]
        for side in sides:
            if dispute.resolution == "unresolved" or _lost_to(side, sides[0]):
                setbacks[side.id].add(dispute.resolution)
    return {claim.id: _outcome(claim, setbacks[claim.id]) for claim in report.claims}


def counted_as(outcome: Outcome) -> Outcome:
    """The heading under which a check counts and filters a claim."""
    return "unverified" if outcome in ("not_found", "not_judged") else outcome


def _lost_to(claim: Claim, winner: Claim) -> bool:
    """A claim may also follow the winner of a dispute because it says the same in other words."""
    if claim is winner:
        return False
    return not claim.dissent or are_opposed(winner, claim)


def are_opposed(one: Claim, other: Claim) -> bool:
    return one is not other and (_contradicts(one, other) or _contradicts(other, one))


def _contradicts(claim: Claim, other: Claim) -> bool:
    opponents = {item.source for item in other.dissent}
    return any(item.source in opponents for item in claim.support)


def _outcome(claim: Claim, setbacks: set[str]) -> Outcome:
    if claim.status == "verified":
        return "verified"
    if "superseded" in setbacks and "unresolved" not in setbacks:
        return "superseded"
    if "outweighed" in setbacks or (claim.dissent and not claim.support):
        return "contradicted"
    if claim.status == "disputed":
        return "disputed"
    if not claim.judged:
        return "not_judged"
    return "unverified" if claim.support else "not_found"


def verdict_headings(report: Report, labels: Labels) -> list[str]:
    """One for each of the user's claims."""
    outcome_of = outcomes(report)
    return [
        labels.named.format(
            name=getattr(labels.verdict, outcome_of[claim.id]), text=labels.quoted.format(text=claim.text)
        )
        for claim in report.checked_claims()
    ]


def verdicts(report: Report, labels: Labels, bibliography: Bibliography) -> list[Verdict]:
    sources = {source.id: source for source in report.sources}

    def cited(item: Evidence) -> CitedQuote:
        stance = getattr(labels, item.stance)
        return CitedQuote(
            labels.named.format(name=stance, text=labels.quoted.format(text=item.quote)),
            bibliography.cite([item], [item.source])[0],
            provenance([sources[item.source]], labels),
        )

    return [
        Verdict(
            heading=heading,
            remarks=[claim.reason, labels.as_of.format(date=claim.as_of) if claim.as_of else ""],
            quotes=[cited(item) for item in claim.evidence],
        )
        for claim, heading in zip(report.checked_claims(), verdict_headings(report, labels), strict=True)
    ]
