"""The two-source rule itself: a claim's status follows from its evidence, by counting."""

from collections.abc import Iterable, Mapping, Sequence

from crew.evidence.timeliness import changes_with_time, evidence_date
from crew.evidence.weighing import Sources, count_origins, weigh
from crew.notebook import Claim, Confidence, Evidence, Origin, Status

_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")


def with_verdict(claim: Claim, sources: Sources, origins: Mapping[str, Origin], min_sources: int) -> Claim:
    """The claim with the status, confidence, reason and date that its evidence earns.

    It needs nothing but what `report.json` holds, so a finished report can be checked with it.
    """
    status, confidence, reason = _verdict(claim, sources, origins, min_sources)
    dates = [date for item in claim.support if (date := evidence_date(item.quote, sources[item.source]))]
    as_of = max(dates) if dates and changes_with_time(claim.text) else None
    return claim.model_copy(
        update={"status": status, "confidence": confidence, "reason": reason, "as_of": as_of}
    )


def weakest(claims: Iterable[Claim]) -> Status:
    return min((claim.status for claim in claims), key=_WEAKEST_FIRST.index, default="unverified")


def _verdict(
    claim: Claim, sources: Sources, origins: Mapping[str, Origin], min_sources: int
) -> tuple[Status, Confidence, str]:
    count, outcome = count_origins(claim.support, sources), weigh(claim, sources)
    backers, opponents = _names(claim.support, origins), _names(claim.dissent, origins)
    if outcome == "contested":
        return "disputed", "low", f"Stated by {backers}; contradicted by {opponents}."
    if not count:
        reason = (
            f"Contradicted by {opponents}, and no source states it." if opponents else "No source states it."
        )
        return "unverified", "low", reason
    if claim.kind == "opinion":
        return "unverified", "low", f"An opinion, held by {claim.attributed_to or backers}."
    dissent = {
        "supersedes": f" It supersedes the account of {opponents}.",
        "outweighs": f" The dissent of {opponents} is outweighed.",
    }.get(outcome, "")
    if count < len({item.origin for item in claim.support}):
        backers += " (user-written pages count as one)"
    if count >= min_sources:
        return "verified", "high", f"Stated by {count} independent origins: {backers}.{dissent}"
    is_trusted = any(sources[item.source].tier == "trusted" for item in claim.support)
    reason = f"Stated only by {backers}; {min_sources} independent origins are needed.{dissent}"
    return "unverified", "medium" if is_trusted else "low", reason


def _names(evidence: Sequence[Evidence], origins: Mapping[str, Origin]) -> str:
    return ", ".join(dict.fromkeys(origins[item.origin].name for item in evidence))
