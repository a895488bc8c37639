"""Balancing the books: from dockets and rulings to the claims and disputes that a report shows."""

from collections.abc import Sequence

from crew.evidence.disputes import group_disputes, stands
from crew.evidence.docket import Docket, Rulings, as_evidence
from crew.evidence.guards import objection
from crew.evidence.verdicts import with_verdict
from crew.notebook import Claim, Dispute, Evidence, Origin, Source


def balance(
    dockets: Sequence[Docket],
    rulings: Rulings,
    sources: Sequence[Source],
    origins: Sequence[Origin],
    min_sources: int,
) -> tuple[list[Claim], list[Dispute]]:
    origin_of = {source: origin.id for origin in origins for source in origin.sources}
    sources_by_id, origins_by_id = {s.id: s for s in sources}, {o.id: o for o in origins}
    support = {docket: docket.support(rulings, origin_of) for docket in dockets}
    standing = [(d, rival) for d in dockets for rival in d.rivals if stands(support[d], support[rival])]
    shown_as = _shown_as(dockets, support, {docket for docket, _ in standing})
    rivalries = [(shown_as[a], shown_as[b]) for a, b in standing if shown_as[a] is not shown_as[b]]
    claims = []
    for docket in dict.fromkeys(shown_as.values()):
        dissent = as_evidence(docket.upheld("contradicts", rulings), origin_of)
        dissent += [item for own, rival in rivalries if own is docket for item in support[rival]]
        claim = docket.claim.model_copy(update={"evidence": _two_sides(support[docket], dissent)})
        claims.append(with_verdict(claim, sources_by_id, origins_by_id, min_sources))
    pairs = [(a.claim.id, b.claim.id) for a, b in rivalries]
    return claims, group_disputes(pairs, [claim.id for claim in claims])


def _shown_as(
    dockets: Sequence[Docket], support: dict[Docket, list[Evidence]], disputed: set[Docket]
) -> dict[Docket, Docket]:
    """For each claim that belongs in the report, itself or the earlier claim that it repeats."""
    shown_as: dict[Docket, Docket] = {}
    for docket in dockets:
        if docket.raised_by == "user":
            shown_as[docket] = docket
        elif docket in disputed or (docket.raised_by == "reader" and support[docket]):
            twins = (shown for shown in shown_as.values() if _repeats(docket, shown, support))
            shown_as[docket] = next(twins, docket)
    return shown_as


def _two_sides(support: list[Evidence], dissent: list[Evidence]) -> list[Evidence]:
    against: dict[str, Evidence] = {}
    for item in dissent:
        against.setdefault(item.source, item.model_copy(update={"stance": "contradicts"}))
    return support + list(against.values())


def _repeats(docket: Docket, earlier: Docket, support: dict[Docket, list[Evidence]]) -> bool:
    """Whether two claims are one in other words: the same quotes state both, and neither adds a detail."""
    if docket.claim.kind != earlier.claim.kind:
        return False
    ours, theirs = support[docket], support[earlier]
    if len(ours) < 2 or {item.source for item in ours} != {item.source for item in theirs}:
        return False
    quotes = {item.source: item.quote for item in theirs}
    if not all(item.quote in quotes[item.source] or quotes[item.source] in item.quote for item in ours):
        return False
    a, b = docket.claim.text, earlier.claim.text
    return not objection(a, b) and not objection(b, a)
