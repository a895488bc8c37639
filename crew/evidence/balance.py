"""Balancing the books: from dockets and rulings to the claims and disputes that a report shows."""

from collections.abc import Mapping, Sequence

from crew.evidence.disputes import group_disputes
from crew.evidence.docket import Docket, Rulings, as_evidence
from crew.evidence.origins import Origins
from crew.evidence.timeliness import changes_with_time
from crew.evidence.twins import repeats
from crew.evidence.verdicts import with_verdict
from crew.evidence.weighing import Sources, count_origins, date_of, opposed, weigh
from crew.notebook import Claim, Dispute, Evidence

Support = Mapping[Docket, list[Evidence]]


def balance(
    dockets: Sequence[Docket], rulings: Rulings, sources: Sources, origins: Origins, min_sources: int
) -> tuple[list[Claim], list[Dispute]]:
    support = {docket: docket.support(rulings, origins) for docket in dockets}
    standing = [(d, rival) for d in dockets for rival in d.rivals if opposed(support[d], support[rival])]
    shown_as = _shown_as(dockets, rulings, support, sources, {docket for docket, _ in standing})
    rivalries = [(shown_as[a], shown_as[b]) for a, b in standing if shown_as[a] is not shown_as[b]]
    drafts = []
    for docket in (docket for docket in dockets if shown_as.get(docket) is docket):
        dissent = as_evidence(docket.upheld("contradicts", rulings), origins)
        dissent += [item for own, rival in rivalries if own is docket for item in support[rival]]
        drafts.append(docket.claim.model_copy(update={"evidence": _two_sides(support[docket], dissent)}))
    voices = {origin.id: origin for origin in origins.all()}
    claims = {draft.id: with_verdict(draft, sources, voices, min_sources) for draft in drafts}
    groups = group_disputes([(a.claim.id, b.claim.id) for a, b in rivalries], list(claims))
    return list(claims.values()), [_settle([claims[name] for name in group], sources) for group in groups]


def _shown_as(
    dockets: Sequence[Docket], rulings: Rulings, support: Support, sources: Sources, disputed: set[Docket]
) -> dict[Docket, Docket]:
    """For each claim that belongs in the report, itself or the better supported claim that it repeats."""

    def precedence(docket: Docket) -> tuple[bool, int, bool]:
        return docket.raised_by != "user", -count_origins(support[docket], sources), not docket.claim.answer

    shown_as: dict[Docket, Docket] = {}
    for docket in sorted(dockets, key=precedence):
        if docket.raised_by == "user":
            shown_as[docket] = docket
        elif docket in disputed or (docket.raised_by == "reader" and support[docket]):
            shown = (other for other in shown_as.values() if other not in docket.rivals)
            shown_as[docket] = next((other for other in shown if repeats(docket, other, rulings)), docket)
    return shown_as


def _two_sides(support: list[Evidence], dissent: list[Evidence]) -> list[Evidence]:
    against: dict[str, Evidence] = {}
    for item in dissent:
        against.setdefault(item.source, item.model_copy(update={"stance": "contradicts"}))
    return support + list(against.values())


def _settle(sides: Sequence[Claim], sources: Sources) -> Dispute:
    """The dispute, led by the side that prevails; failing that by the newest, or the best supported."""
    is_timely = any(changes_with_time(side.text) for side in sides)

    def strength(side: Claim) -> tuple[bool, str, int]:
        newest = date_of(side.support, sources) if is_timely else None
        return side.status != "disputed", newest or "", count_origins(side.support, sources)

    ranked = sorted(sides, key=strength, reverse=True)
    dispute = Dispute(claims=[side.id for side in ranked])
    if ranked[0].status != "disputed":
        dispute.resolution = "superseded" if weigh(ranked[0], sources) == "supersedes" else "outweighed"
    return dispute
