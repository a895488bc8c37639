"""Balancing the books: from dockets and rulings to the claims and disputes that a report shows."""

from collections.abc import Mapping, Sequence

from crew.dossier import Claim, Dispute, Evidence
from crew.evidence.origins.grouping import Origins
from crew.evidence.verdicts import with_verdict
from crew.evidence.weighing import Sources, count_origins, opposed, weigh
from crew.extractive.disputes import group_disputes
from crew.extractive.docket import Docket, Rulings, as_evidence
from crew.extractive.twins import repeats
from crew.settings.labels import ReasonLabels
from crew.text.names import missing_name

Support = Mapping[Docket, list[Evidence]]


def balance(
    dockets: Sequence[Docket],
    rulings: Rulings,
    sources: Sources,
    origins: Origins,
    min_sources: int,
    reasons: ReasonLabels,
) -> tuple[list[Claim], list[Dispute]]:
    support = {docket: docket.support(rulings, origins) for docket in dockets}
    standing = [(d, rival) for d in dockets for rival in d.rivals if opposed(support[d], support[rival])]
    shown_as = _shown_as(dockets, rulings, support, sources, min_sources, {docket for docket, _ in standing})
    rivalries = [(shown_as[a], shown_as[b]) for a, b in standing if shown_as[a] is not shown_as[b]]
    drafts = []
    for docket in (docket for docket in dockets if shown_as.get(docket) is docket):
        dissent = as_evidence(docket.upheld("contradicts", rulings), origins)
        dissent += [item for own, rival in rivalries if own is docket for item in support[rival]]
        drafts.append(docket.claim.model_copy(update={"evidence": _two_sides(support[docket], dissent)}))
    voices = {origin.id: origin for origin in origins.all()}
    claims = {draft.id: with_verdict(draft, sources, voices, min_sources, reasons) for draft in drafts}
    return list(claims.values()), _disputes([(a.claim.id, b.claim.id) for a, b in rivalries], claims, sources)


def _shown_as(
    dockets: Sequence[Docket],
    rulings: Rulings,
    support: Support,
    sources: Sources,
    min_sources: int,
    disputed: set[Docket],
) -> dict[Docket, Docket]:
    """For each claim that belongs in the report, itself or the better supported claim that it repeats."""

    def precedence(docket: Docket) -> tuple[bool, int, bool, bool, int]:
        count = count_origins(support[docket], sources)
        is_nameless = not missing_name(docket.claim.text, "")  # "The station has …" says less
        return (
            docket.raised_by != "user",
            -min(count, min_sources),
            not docket.claim.answer,
            is_nameless,
            -count,
        )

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


def _disputes(
    rivalries: Sequence[tuple[str, str]], claims: Mapping[str, Claim], sources: Sources
) -> list[Dispute]:
    """Each claim that prevails with those it prevails over; then the rivalries that this leaves open."""

    def strength(name: str) -> tuple[str, int]:
        return claims[name].as_of or "", count_origins(claims[name].support, sources)

    settled = []
    for name, claim in claims.items():
        beaten = {rival for own, rival in rivalries if own == name}
        if beaten and claim.status != "disputed":
            rest = sorted((other for other in claims if other in beaten), key=strength, reverse=True)
            is_newer = weigh(claim, sources) == "supersedes"
            settled.append(
                Dispute(claims=[name, *rest], resolution="superseded" if is_newer else "outweighed")
            )
    unsettled = [
        pair for pair in rivalries if not any(set(pair) <= set(dispute.claims) for dispute in settled)
    ]
    groups = group_disputes(unsettled, list(claims))
    return [*(Dispute(claims=sorted(group, key=strength, reverse=True)) for group in groups), *settled]
