"""The two-source rule itself: a claim's status follows from its evidence, by counting."""

from collections.abc import Iterable, Mapping, Sequence

from crew.dossier import Claim, Confidence, Evidence, Origin, Status
from crew.evidence.timeliness import changes_with_time, evidence_date
from crew.evidence.weighing import Sources, count_origins, weigh
from crew.settings.labels import ReasonLabels

_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")
ENGLISH = ReasonLabels(
    verified="Stated by {count} independent origins: {backers}.",
    too_few="Stated only by {backers}; {needed} independent origins are needed.",
    disputed="Stated by {backers}; contradicted by {opponents}.",
    contradicted="Contradicted by {opponents}, and no source states it.",
    unstated="No source states it.",
    opinion="An opinion, held by {holder}.",
    supersedes="{reason} It supersedes the account of {opponents}.",
    outweighs="{reason} The dissent of {opponents} is outweighed.",
    user_written="{backers} (user-written pages count as one)",
    separator=", ",
)


def with_verdict(
    claim: Claim,
    sources: Sources,
    origins: Mapping[str, Origin],
    min_sources: int,
    phrases: ReasonLabels = ENGLISH,
) -> Claim:
    """The claim with the status, confidence, reason and date that its evidence earns.

    It needs nothing but what `report.json` holds, so a finished report can be checked with it.
    """
    status, confidence, reason = _verdict(claim, sources, origins, min_sources, phrases)
    dates = [date for item in claim.support if (date := evidence_date(item.quote, sources[item.source]))]
    as_of = max(dates) if dates and changes_with_time(claim.text) else None
    judged = claim.model_copy(
        update={"status": status, "confidence": confidence, "reason": reason, "as_of": as_of}
    )
    judged.basis = judged.implied_basis()
    return judged


def weakest(claims: Iterable[Claim]) -> Status:
    return min((claim.status for claim in claims), key=_WEAKEST_FIRST.index, default="unverified")


def _verdict(
    claim: Claim, sources: Sources, origins: Mapping[str, Origin], min_sources: int, phrases: ReasonLabels
) -> tuple[Status, Confidence, str]:
    count, outcome = count_origins(claim.support, sources), weigh(claim, sources)
    backers, opponents = (
        phrases.separator.join(_names(side, origins)) for side in (claim.support, claim.dissent)
    )
    if outcome == "contested":
        return "disputed", "low", phrases.disputed.format(backers=backers, opponents=opponents)
    if not count:
        reason = phrases.contradicted.format(opponents=opponents) if opponents else phrases.unstated
        return "unverified", "low", reason
    if claim.kind == "opinion":
        return "unverified", "low", phrases.opinion.format(holder=claim.attributed_to or backers)
    if count < len({item.origin for item in claim.support}):
        backers = phrases.user_written.format(backers=backers)
    standing = phrases.verified if count >= min_sources else phrases.too_few
    reason = standing.format(count=count, backers=backers, needed=min_sources)
    if dissent := {"supersedes": phrases.supersedes, "outweighs": phrases.outweighs}.get(outcome):
        reason = dissent.format(reason=reason, opponents=opponents)
    if count >= min_sources:
        return "verified", "high", reason
    is_trusted = any(sources[item.source].tier == "trusted" for item in claim.support)
    return "unverified", "medium" if is_trusted else "low", reason


def _names(evidence: Sequence[Evidence], origins: Mapping[str, Origin]) -> list[str]:
    return list(dict.fromkeys(origins[item.origin].name for item in evidence))
