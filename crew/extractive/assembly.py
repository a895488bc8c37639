"""From quotes and rulings to the claims and disputes that a report shows, each claim once."""

from collections.abc import Mapping, Sequence

from crew.dossier import Claim, Dispute, Evidence
from crew.evidence.origins.grouping import Origins
from crew.evidence.verdicts import with_verdict
from crew.evidence.weighing import Sources, count_origins, opposed, weigh
from crew.extractive.claim_state import ClaimState, Rulings, as_evidence
from crew.extractive.disputes import group_disputes
from crew.settings.labels import ReasonLabels
from crew.text.figures import figures, missing_figure
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import overlap

Support = Mapping[ClaimState, list[Evidence]]


_ALIKE = 0.7  # the share of a claim's wording that a duplicate has
_ALIKE_WITH_FIGURE = 0.5  # the same figure says more than the same words


def assemble(
    states: Sequence[ClaimState],
    rulings: Rulings,
    sources: Sources,
    origins: Origins,
    min_sources: int,
    reasons: ReasonLabels,
) -> tuple[list[Claim], list[Dispute]]:
    support = {state: state.support(rulings, origins) for state in states}
    standing = [(d, rival) for d in states for rival in d.rivals if opposed(support[d], support[rival])]
    shown_as = _shown_as(states, rulings, support, sources, min_sources, {state for state, _ in standing})
    rivalries = [(shown_as[a], shown_as[b]) for a, b in standing if shown_as[a] is not shown_as[b]]
    drafts = []
    for state in (state for state in states if shown_as.get(state) is state):
        dissent = as_evidence(state.upheld("contradicts", rulings), origins)
        dissent += [item for own, rival in rivalries if own is state for item in support[rival]]
        drafts.append(state.claim.model_copy(update={"evidence": _two_sides(support[state], dissent)}))
    voices = {origin.id: origin for origin in origins.all()}
    claims = {draft.id: with_verdict(draft, sources, voices, min_sources, reasons) for draft in drafts}
    return list(claims.values()), _disputes([(a.claim.id, b.claim.id) for a, b in rivalries], claims, sources)


def _shown_as(
    states: Sequence[ClaimState],
    rulings: Rulings,
    support: Support,
    sources: Sources,
    min_sources: int,
    disputed: set[ClaimState],
) -> dict[ClaimState, ClaimState]:
    """For each claim that belongs in the report, itself or the better supported claim that it repeats."""

    def precedence(state: ClaimState) -> tuple[bool, int, bool, bool, int]:
        count = count_origins(support[state], sources)
        is_nameless = not missing_name(state.claim.text, "")  # "The station has …" says less
        return (
            state.raised_by != "user",
            -min(count, min_sources),
            not state.claim.answer,
            is_nameless,
            -count,
        )

    shown_as: dict[ClaimState, ClaimState] = {}
    for state in sorted(states, key=precedence):
        if state.raised_by == "user":
            shown_as[state] = state
        elif state in disputed or (state.raised_by == "reader" and support[state]):
            shown = (other for other in shown_as.values() if other not in state.rivals)
            shown_as[state] = next((other for other in shown if repeats(state, other, rulings)), state)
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


def reads_like(state: ClaimState, other: ClaimState) -> bool:
    """Whether `other` seems to say all that `state` says. The judge has the last word."""
    ours, theirs = state.claim, other.claim
    if state is other or ours.kind != theirs.kind or state.raised_by == "user":
        return False
    if ours.answer and ours.answer != theirs.answer:
        return False  # an answer is never hidden in a longer claim
    needed = _ALIKE_WITH_FIGURE if figures(ours.text).amounts else _ALIKE
    return (
        overlap(ours.text, theirs.text) >= needed
        and not missing_figure(ours.text, theirs.text)
        and not missing_name(ours.text, theirs.text, doubt_first_word=False)
        and not polarity_differs(ours.text, theirs.text)
    )


def repeats(state: ClaimState, other: ClaimState, rulings: Rulings) -> bool:
    """Whether `other` can stand for `state`: it reads like it, and the same sentence states both."""
    if not reads_like(state, other):
        return False
    theirs = [quote for quote in other.quotes if quote.stance == "supports" and other.holds(quote, rulings)]
    return any(
        own.source.id == quote.source.id and (own.text in quote.text or quote.text in own.text)
        for own in state.noted
        for quote in theirs
    )
