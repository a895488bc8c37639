"""The two-source rule itself: a claim's status follows from its evidence, by counting."""

import re
from collections.abc import Iterable, Mapping, Sequence

from crew.evidence.disputes import stands
from crew.notebook import Claim, Confidence, Evidence, Origin, Source, Status

_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")
_CHANGES_WITH_TIME = re.compile(
    r"\b(?:current(?:ly)?|now|today|latest|newest|so far|to date|this year|costs|employs|serves as"
    r"|(?:is|are|has|have)\b.*\b(?:president|minister|mayor|ceo|chief|chair\w*|price|population|record|users)"
    r"|(?:president|minister|mayor|ceo|price|population|rate|record)\b.*\b(?:is|are|stands))\b"
    r"|目前|现任|现有|当前|最新|如今|至今|今年|售价|价格|人口",
    re.IGNORECASE,
)


def with_verdict(
    claim: Claim, sources: Mapping[str, Source], origins: Mapping[str, Origin], min_sources: int
) -> Claim:
    """The claim with the status, confidence, reason and date that its evidence earns."""
    status, confidence, reason = _verdict(claim, sources, origins, min_sources)
    dates = [date for item in claim.support if (date := sources[item.source].published)]
    is_dated = status == "disputed" or _CHANGES_WITH_TIME.search(claim.text)
    as_of = max(dates) if dates and is_dated else None
    return claim.model_copy(
        update={"status": status, "confidence": confidence, "reason": reason, "as_of": as_of}
    )


def weakest(claims: Iterable[Claim]) -> Status:
    return min((claim.status for claim in claims), key=_WEAKEST_FIRST.index, default="unverified")


def _verdict(
    claim: Claim, sources: Mapping[str, Source], origins: Mapping[str, Origin], min_sources: int
) -> tuple[Status, Confidence, str]:
    count = len({item.origin for item in claim.support})
    backers, opponents = _names(claim.support, origins), _names(claim.dissent, origins)
    if stands(claim.support, claim.dissent):
        return "disputed", "low", f"Stated by {backers}; contradicted by {opponents}."
    if not count:
        reason = (
            f"Contradicted by {opponents}, and no source states it." if opponents else "No source states it."
        )
        return "unverified", "low", reason
    if claim.kind == "opinion":
        return "unverified", "low", f"An opinion, held by {claim.attributed_to or backers}."
    if count >= min_sources:
        return "verified", "high", f"Stated by {count} independent origins: {backers}."
    is_trusted = any(sources[item.source].tier == "trusted" for item in claim.support)
    reason = f"Stated only by {backers}; {min_sources} independent origins are needed."
    return "unverified", "medium" if is_trusted else "low", reason


def _names(evidence: Sequence[Evidence], origins: Mapping[str, Origin]) -> str:
    return ", ".join(dict.fromkeys(origins[item.origin].name for item in evidence))
