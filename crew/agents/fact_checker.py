"""The Fact-Checker: judges passages against claims, and looks for second sources."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from crew.agents.desk import Desk
from crew.agents.fieldwork import Lead, interleave
from crew.agents.parallel import in_parallel
from crew.agents.prompts import clip, fence, fit
from crew.agents.replies import ClaimId, Items, Line, Reply, Word, by_number
from crew.agents.team import Team
from crew.agents.tools import SearchTool, Shortlist
from crew.evidence.judge import Judge, Pair
from crew.notebook import Claim, Query, Stance
from crew.text import estimate_tokens

_PAIRS_PER_PROMPT = 16  # more would save few tokens and make the reply slow


class _Verdicts(Reply):
    verdicts: Annotated[dict[int, Annotated[str, Word]], BeforeValidator(by_number)]


class _Inquiry(BaseModel):
    claim: ClaimId
    query: Line


class _Inquiries(Reply):
    queries: Items[_Inquiry]


def llm_judge(team: Team, fallback: Judge) -> Judge:
    def judge_batch(pairs: Sequence[Pair]) -> list[Stance]:
        reply = team.ask("judge", _Verdicts, pairs=fence(_pair_lines(pairs)))
        if reply is None:
            return fallback(pairs)
        stances: dict[str | None, Stance] = {"supports": "supports", "contradicts": "contradicts"}
        return [stances.get(reply.verdicts.get(n), "neither") for n in range(1, len(pairs) + 1)]

    def judge(pairs: Sequence[Pair]) -> list[Stance]:
        # A claim is written once for all its passages, so they are kept together.
        order = sorted(range(len(pairs)), key=lambda index: pairs[index].claim)
        batches = list(_batches([pairs[index] for index in order], team.room("judge")))
        judged = in_parallel(judge_batch, batches, team.config.settings.concurrency)
        stances = dict(zip(order, (stance for batch in judged for stance in batch), strict=True))
        return [stances[index] for index in range(len(pairs))]

    return judge


def _pair_lines(pairs: Sequence[Pair]) -> Iterator[str]:
    for number, pair in enumerate(pairs, 1):
        if number == 1 or pair.claim != pairs[number - 2].claim:
            yield f"Claim: {' '.join(pair.claim.split())}"
        context = ", ".join(filter(None, [clip(pair.title, 16), pair.published]))
        yield f"[{number}] {f'({context}) ' if context else ''}{' '.join(pair.passage.split())}"


def _batches(pairs: Sequence[Pair], tokens: int) -> Iterator[list[Pair]]:
    batch: list[Pair] = []
    for pair in pairs:
        size = estimate_tokens("\n".join(_pair_lines([*batch, pair])))
        if batch and (len(batch) == _PAIRS_PER_PROMPT or size > tokens):
            yield batch
            batch = []
        batch.append(pair)
    if batch:
        yield batch


def check(desk: Desk) -> None:
    """Weigh every claim against every page read so far."""
    desk.team.begin("judge")
    desk.ledger.check()
    counts = Counter(claim.status for claim in desk.ledger.claims)
    figures = {status: counts[status] for status in ("verified", "unverified", "disputed")}
    desk.record.say("Claims: " + ", ".join(f"{n} {status}" for status, n in figures.items()), **figures)


def corroborate(desk: Desk) -> None:
    """Search away from the first publisher for the single-source claims that matter most."""
    count = min(desk.depth.second_sources, desk.fieldwork.pages_left)
    lone = [claim for claim in desk.ranked_claims() if claim.status == "unverified" and claim.kind == "fact"]
    if lone and count > 0:
        desk.team.begin("corroborate")
        pages = desk.fieldwork.read(_seek(desk, lone[: 3 * count], count), count)
        for source, _ in pages:  # no notes are taken: the ledger finds the passages that bear on its claims
            desk.ledger.add_source(source)
        if pages:
            check(desk)


def _seek(desk: Desk, claims: Sequence[Claim], count: int) -> list[Lead]:
    team, by_id = desk.team, {claim.id: claim for claim in claims}
    found: dict[str, list[Lead]] = {}

    def search(query: str, claim_id: str) -> list[Lead]:
        claim = by_id.get(claim_id.strip().upper())
        if claim is None or found.get(claim.id) or (claim.id not in found and len(found) >= count):
            return []
        found[claim.id] = []
        sources = {evidence.source for evidence in claim.support}
        avoid = tuple(sorted({source.publisher for source in desk.ledger.sources if source.id in sources}))
        [found[claim.id]] = desk.fieldwork.search([(Query(text=query, avoid=avoid), claim.question)])
        desk.log_search(claim.question, query, found[claim.id])
        return found[claim.id]

    reply = None
    if team.is_capable("corroborate"):
        tool = SearchTool(
            description=team.tool_description("corroborate"),
            search=lambda query, claim_id: fence(Shortlist(0).show(search(query, claim_id), 50)),
        )
        lines = fit((f"{claim.id} {claim.text}" for claim in claims), team.room("corroborate") // 2)
        reply = team.ask("corroborate", _Inquiries, [tool], claims=fence(lines), max_claims=count)
    jobs = [(item.query, item.claim) for item in reply.queries] if reply else [(c.text, c.id) for c in claims]
    in_parallel(lambda job: search(*job), jobs[:count], desk.concurrency)
    return interleave([found[claim.id] for claim in claims if claim.id in found])
