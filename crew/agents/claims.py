"""How claims and written sentences are shown to an agent."""

from crew.dossier import Claim, Dossier, Draft
from crew.llm.prompts import clip


def credit(dossier: Dossier, claim: Claim) -> str:
    """Who states a claim: a publisher for each origin, or whoever a passage relays.

    An origin is named after one of its members, which need not be the one that said this.
    """
    origins = {origin.id: origin for origin in dossier.origins}
    names: dict[str, str] = {}
    for item in claim.support:
        origin = origins[item.origin]
        own = dossier.source(item.source).publisher if item.source in origin.sources else ""
        names.setdefault(origin.id, clip(own or origin.name, 15))
    return ", ".join(names.values())


def claim_line(dossier: Dossier, claim: Claim) -> str:
    facets: list[str | None] = [claim.status]
    if claim.kind == "opinion":
        facets.append(f"opinion: {claim.attributed_to}")
    elif claim.status != "verified":
        facets.append(credit(dossier, claim))
    facets.append(claim.as_of)
    for dispute in dossier.disputes:
        if claim.id in dispute.claims[1:]:
            relation = "conflicts with" if dispute.resolution == "unresolved" else f"{dispute.resolution} by"
            facets.append(f"{relation} {dispute.claims[0]}")
    return f"{claim.id} ({', '.join(filter(None, facets))}) {claim.text}"


def draft_line(draft: Draft) -> str:
    facets = ["analysis"] if draft.kind == "analysis" else []
    place = f"{draft.place}: " if draft.place else ""
    return f"{place}{draft.text} ({', '.join([*facets, *draft.claims, *draft.formulas])})"
