"""The two-source rule itself: a claim's status follows from its evidence, by counting."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from crew.dossier import Basis, Claim, Confidence, Evidence, Origin, Status
from crew.evidence.timeliness import changes_with_time, days_back, evidence_date
from crew.evidence.weighing import Outcome, Sources, count_origins, weigh
from crew.settings.labels import ReasonLabels

_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")
ENGLISH = ReasonLabels(
    verified="Stated by {count} independent origins: {backers}.",
    too_few="Stated only by {backers}; {needed} independent origins are needed.",
    primary="It goes back to one primary source: {backers}.",
    not_judged="It was not judged: the model gave no usable ruling, or the budget was spent.",
    disputed="Stated by {backers}; contradicted by {opponents}.",
    contradicted="Contradicted by {opponents}, and no source states it.",
    unstated="No source states it.",
    opinion="An opinion, held by {holder}.",
    supersedes="{reason} It supersedes the account of {opponents}.",
    outweighs="{reason} The dissent of {opponents} is outweighed.",
    user_written="{backers} (user-written pages count as one)",
    separator=", ",
)


@dataclass(frozen=True)
class Findings:
    """What is known of a claim besides its evidence."""

    outcome: Outcome
    changes: bool | None = None
    """Whether it goes out of date. Where no model has said, its words decide."""
    has_primary: bool = False
    is_self_praise: bool = False


def with_verdict(
    claim: Claim,
    sources: Sources,
    origins: Mapping[str, Origin],
    min_sources: int,
    phrases: ReasonLabels = ENGLISH,
    findings: Findings | None = None,
) -> Claim:
    """The claim with the status, basis, reason and date that it earns. Without `findings`, code weighs it."""
    findings = findings or Findings(weigh(claim, sources))
    basis = _basis(claim, sources, min_sources, findings)
    status: Status = "unverified"
    confidence: Confidence = "low"
    if findings.outcome == "contested":
        status = "disputed"
    elif basis == "corroborated":
        status, confidence = "verified", "high"
    elif basis in ("primary", "trusted"):
        confidence = "medium"
    dates = [date for item in claim.support if (date := evidence_date(item.quote, sources[item.source]))]
    changes = changes_with_time(claim.text) if findings.changes is None else findings.changes
    verdict = {
        "status": status,
        "confidence": confidence,
        "basis": basis,
        "reason": _reason(claim, sources, origins, min_sources, phrases, findings.outcome, basis),
        "as_of": max(dates) if dates and (changes or days_back(claim.text)) else None,
    }
    return claim.model_copy(update=verdict)


def weakest(claims: Iterable[Claim]) -> Status:
    return min((claim.status for claim in claims), key=_WEAKEST_FIRST.index, default="unverified")


def _basis(claim: Claim, sources: Sources, min_sources: int, findings: Findings) -> Basis:
    count = count_origins(claim.support, sources)
    if not count:
        return "none"
    if claim.kind == "opinion" or not claim.judged:
        return "single"
    if count >= min_sources:
        return "corroborated"
    if findings.is_self_praise:
        return "single"
    if findings.has_primary:
        return "primary"
    return "trusted" if any(sources[item.source].tier == "trusted" for item in claim.support) else "single"


def _reason(
    claim: Claim,
    sources: Sources,
    origins: Mapping[str, Origin],
    min_sources: int,
    phrases: ReasonLabels,
    outcome: Outcome,
    basis: Basis,
) -> str:
    count = count_origins(claim.support, sources)
    backers = phrases.separator.join(_names(claim.support, origins))
    opponents = phrases.separator.join(_names(claim.dissent, origins))
    if outcome == "contested":
        return phrases.disputed.format(backers=backers, opponents=opponents)
    if not claim.judged:
        return phrases.not_judged
    if not count:
        return phrases.contradicted.format(opponents=opponents) if opponents else phrases.unstated
    if claim.kind == "opinion":
        return phrases.opinion.format(holder=claim.attributed_to or backers)
    if count < len({item.origin for item in claim.support}):
        backers = phrases.user_written.format(backers=backers)
    standing = phrases.verified if count >= min_sources else phrases.too_few
    if basis == "primary" and count == 1:
        standing = phrases.primary
    reason = standing.format(count=count, backers=backers, needed=min_sources)
    if dissent := {"supersedes": phrases.supersedes, "outweighs": phrases.outweighs}.get(outcome):
        return dissent.format(reason=reason, opponents=opponents)
    return reason


def _names(evidence: Sequence[Evidence], origins: Mapping[str, Origin]) -> list[str]:
    return list(dict.fromkeys(origins[item.origin].name for item in evidence))
