"""How claims and written sentences are shown to an agent."""

from collections.abc import Sequence

from crew.dossier import Claim, Dossier, Draft
from crew.evidence.audit.drafts import heading_is_safe
from crew.llm.prompts import clip, fit
from crew.llm.team import Team

_NO_BRACKETS = {ord("("): "[", ord(")"): "]"}


def credit(dossier: Dossier, claim: Claim) -> str:
    """Who states a claim: a publisher for each origin, or whoever a passage relays.

    An origin is named after one of its members, which need not be the one that said this. Where the report
    will print that name as the single source, it comes first, so that the Writer sees what shares a mark.
    """
    origins = {origin.id: origin for origin in dossier.origins}
    names: dict[str, str] = {}
    for item in claim.support:
        origin, publisher = origins[item.origin], dossier.source(item.source).publisher
        is_own = item.source in origin.sources and claim.basis not in ("primary", "trusted")
        name = clip((publisher if is_own else "") or origin.name, 15)
        is_relayed = not any(other.source in origin.sources for other in claim.support)
        if is_relayed or (claim.basis == "trusted" and publisher != origin.name):
            name += f" via {publisher}"
        names.setdefault(origin.id, name)
    return ", ".join(names.values())


def dates_of(dossier: Dossier, claim: Claim) -> list[str]:
    """When the pages that state a claim were published, in order."""
    return sorted({date for item in claim.support if (date := dossier.source(item.source).published)})


def claim_line(dossier: Dossier, claim: Claim) -> str:
    """A claim after its standing: its status, who states it and when, and what it is up against."""
    standing = {"primary": "primary source", "trusted": "one trusted source"}.get(claim.basis, claim.status)
    if claim.status == "disputed":
        standing = "earlier account" if _is_only_superseded(dossier, claim) else claim.status
    if claim.kind == "opinion":
        facets = [f"opinion: {claim.attributed_to}"]
    else:
        facets = [standing if claim.status == "verified" else f"{standing}: {credit(dossier, claim)}"]
    if claim.as_of:
        facets.append(f"as of {claim.as_of}")
    elif dates := dates_of(dossier, claim):
        facets.append(f"reported {dates[0]}")
    for dispute in dossier.disputes:
        if claim.id in dispute.claims[1:]:
            relation = "conflicts with" if dispute.resolution == "unresolved" else f"{dispute.resolution} by"
            facets.append(f"{relation} {dispute.claims[0]}")
        elif claim.id == dispute.claims[0] and dispute.resolution == "unresolved":
            facets.append(f"conflicts with {', '.join(dispute.claims[1:])}")
    return f"{claim.id} ({'; '.join(facets).translate(_NO_BRACKETS)}) {claim.text}"


def _is_only_superseded(dossier: Dossier, claim: Claim) -> bool:
    return {item.resolution for item in dossier.disputes if claim.id in item.claims} == {"superseded"}


def fit_claims(team: Team, task: str, lines: Sequence[str], tokens: int) -> list[str]:
    """The lines that fit, with a notice if that is not all of them."""
    shown = fit(lines, tokens)
    if len(shown) < len(lines):
        team.record.notice(
            "claims_left_out",
            f"The task `{task}` had room for {len(shown)} of {len(lines)} claims. "
            "If the model can take more, raise `prompt_tokens` in settings.yaml.",
        )
    return shown


def printable_gaps(dossier: Dossier, gaps: Sequence[str]) -> list[str]:
    """They are printed, so like a heading they may bring no fact or link of their own."""
    return [gap for gap in gaps if heading_is_safe(gap, dossier.topic, dossier.claims, dossier.language)]


def draft_line(draft: Draft) -> str:
    facets = ["analysis"] if draft.kind == "analysis" else []
    place = f"{draft.place}: " if draft.place else ""
    return f"{place}{draft.text} ({', '.join([*facets, *draft.claims, *draft.formulas])})"
