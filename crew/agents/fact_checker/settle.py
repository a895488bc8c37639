"""What takes more than one page to tell: who is one voice, and which side stands."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated

from pydantic import BaseModel

from crew.agents.fact_checker.witnesses import body_name, rulings_for, witness
from crew.dossier import UNNAMED, Dossier, Rivalry, Ruling, Statement, Voice
from crew.llm.prompts import clip, fence
from crew.llm.replies import ClaimId, Items, Line, Reply, Word
from crew.llm.team import Team
from crew.runtime.threads import in_batches, in_parallel

_PAIRS_PER_PROMPT = 12
_QUOTE_TOKENS = 120


class _Voice(BaseModel):
    name: Line
    members: Items[int]
    part_of: Line | None = None


class _Voices(Reply):
    voices: Items[_Voice]


class _Rivals(Reply):
    rivals: Items[list[ClaimId]]


class _Outcome(BaseModel):
    pair: int
    verdict: Annotated[str, Word]
    stands: ClaimId | None = None
    about: Line | None = None


class _Outcomes(Reply):
    outcomes: Items[_Outcome]


def group_voices(team: Team, dossier: Dossier) -> None:
    """Group the pages and the names that they credit. `dossier.voices` stays None if that fails."""
    rulings = list(dossier.rulings)
    ruled, behind = {ruling.source for ruling in rulings}, {c.source: c.behind for c in dossier.page_checks}
    entries: list[tuple[Voice, str]] = []
    for source in dossier.sources:
        if source.id in ruled:
            line = f"page | {source.publisher} | {clip(source.title, 25)} | {behind.get(source.id, '')}"
            entries.append((Voice(name="", sources=[source.id]), line))
    credited: dict[str, str] = {}
    for ruling in rulings:
        if ruling.credit not in ("", UNNAMED):
            credited.setdefault(ruling.credit, ruling.source)
    for name, source_id in credited.items():
        line = f"name | {name} | credited by {dossier.source(source_id).publisher}"
        entries.append((Voice(name="", credits=[name]), line))
    if len(entries) < 2:
        dossier.voices = []
        return

    def values(part: list[tuple[Voice, str]]) -> dict[str, object]:
        return {"names": fence(f"[{number}] {line}" for number, (_, line) in enumerate(part, 1))}

    voices = []
    dossier.voices = None
    for part, reply in team.ask_in_parts("voices", _Voices, entries, values, team.room("voices")):
        if reply is None and len(part) > 1:
            return
        for group in reply.voices if reply else []:
            members = [part[number - 1][0] for number in group.members if 1 <= number <= len(part)]
            if members and (name := body_name(group.name)):
                sources = [source_id for member in members for source_id in member.sources]
                credits = [credit for member in members for credit in member.credits]
                whole = body_name(group.part_of or "")
                voices.append(Voice(name=name, sources=sources, credits=credits, part_of=whole))
    dossier.voices = voices


def unchallenged(dossier: Dossier) -> list[Statement]:
    """The facts from the Reader that some page states and none contradicts."""
    stated = {ruling.claim for ruling in dossier.rulings if ruling.stance == "supports"}
    stated -= {ruling.claim for ruling in dossier.rulings if ruling.stance == "contradicts"}
    facts = (item for item in dossier.statements if item.raised_by == "reader" and item.kind == "fact")
    return [item for item in facts if item.id in stated]


def find_rivals(team: Team, claims: Sequence[Statement]) -> list[frozenset[str]]:
    """Pairs that look opposed. Two claims that an earlier run has traced were compared then."""
    new = {claim.id for claim in claims if not claim.is_traced}
    if len(claims) < 2 or not new:
        return []

    def values(part: list[Statement]) -> dict[str, object]:
        return {"claims": fence(f"{claim.id} {claim.text}" for claim in part)}

    pairs = []
    for part, reply in team.ask_in_parts("rivals", _Rivals, list(claims), values, team.room("rivals")):
        shown = {claim.id for claim in part}
        pairs += [frozenset(pair) for pair in (reply.rivals if reply else []) if shown.issuperset(pair)]
    return [pair for pair in pairs if len(pair) == 2 and pair & new]


def settle_rivalries(team: Team, dossier: Dossier, quotes: int, found: Sequence[frozenset[str]]) -> None:
    """Ask how each two opposed claims relate. Without an answer, they conflict."""
    statements, known = dossier.statements_by_id(), {rivalry.claims for rivalry in dossier.rivalries}
    rivalries = [Rivalry(claims=pair) for pair in _opposed(dossier, found) if pair not in known]

    def values(part: list[Rivalry]) -> dict[str, object]:
        lines = []
        for number, rivalry in enumerate(part, 1):
            lines.append(f"Pair {number}")
            for name in rivalry.claims:
                lines.append(f"{name} {statements[name].text}")
                lines += _side(dossier, rulings_for(dossier, name), quotes)
        return {"pairs": fence(lines)}

    def ask(batch: list[Rivalry]) -> None:
        for part, reply in team.ask_in_parts("settle", _Outcomes, batch, values, team.room("settle")):
            for outcome in reply.outcomes if reply else []:
                if 1 <= outcome.pair <= len(part):
                    _decide(part[outcome.pair - 1], outcome)

    batches = in_batches(rivalries, _PAIRS_PER_PROMPT)
    in_parallel(ask, batches, team.config.settings.concurrency)
    dossier.rivalries += rivalries


def _decide(rivalry: Rivalry, outcome: _Outcome) -> None:
    rivalry.subject = outcome.about or ""
    if outcome.verdict == "different":
        rivalry.verdict = "different"
    elif outcome.verdict in ("superseded", "outlier") and outcome.stands in rivalry.claims:
        rivalry.verdict = "superseded" if outcome.verdict == "superseded" else "outlier"
        rivalry.stands = outcome.stands


def _opposed(dossier: Dossier, found: Sequence[frozenset[str]]) -> list[tuple[str, str]]:
    """Each claim with each of its rivals. Rivals that no page was asked about also face each other."""
    order = {statement.id: position for position, statement in enumerate(dossier.statements)}
    unasked = {statement.id for statement in dossier.statements if statement.raised_by == "dispute"}
    rivals: dict[str, set[str]] = {}
    for ruling in dossier.rulings:
        if ruling.rival:
            rivals.setdefault(ruling.claim, set()).add(ruling.rival)
    pairs = set(found)
    for claim, others in rivals.items():
        pairs.update(frozenset((claim, other)) for other in others)
        pairs.update(frozenset(two) for two in combinations(others, 2) if unasked.intersection(two))
    positions = sorted(sorted(order[name] for name in pair) for pair in pairs)
    return [(dossier.statements[first].id, dossier.statements[second].id) for first, second in positions]


def _side(dossier: Dossier, rulings: Sequence[Ruling], quotes: int) -> list[str]:
    """A claim's quotes: the newest, the oldest, and then the rest by age."""
    if not rulings:
        return ["  no page states it"]
    newest, *rest = sorted(rulings, key=lambda r: dossier.source(r.source).published or "", reverse=True)
    lines = [f"  stated on {len(rulings)} page{'s' if rest else ''}"]
    for ruling in [newest, *rest[-1:], *rest[:-1]][:quotes]:
        source = dossier.source(ruling.source)
        facets = [witness(dossier, ruling), source.published or "undated", clip(source.title, 20)]
        facets += ["trusted"] if source.tier == "trusted" else []
        facets += ["user-written"] if source.user_written else []
        lines.append(f"  ({' | '.join(facets)}) “{clip(ruling.quote, _QUOTE_TOKENS)}”")
    return lines
