"""The Fact-Checker's search for second sources."""

from collections.abc import Sequence

from pydantic import BaseModel

from crew.agents.desk import Desk
from crew.agents.fact_checker import check
from crew.agents.fieldwork import Lead, interleave
from crew.agents.parallel import in_parallel
from crew.agents.prompts import fence, fit
from crew.agents.reader import file_answers
from crew.agents.replies import ClaimId, Items, Line, Reply
from crew.agents.tools import SearchTool, Shortlist
from crew.notebook import Claim, Query


class _Inquiry(BaseModel):
    claim: ClaimId
    query: Line


class _Inquiries(Reply):
    queries: Items[_Inquiry]


_NO_MORE = _Inquiries(queries=[]).model_dump_json()


def corroborate(desk: Desk) -> None:
    """Search away from the first publisher for the single-source claims that matter most; check once more."""
    count = min(desk.depth.second_sources, desk.fieldwork.pages_left)
    lone = [claim for claim in desk.ranked_claims() if claim.status == "unverified" and claim.kind == "fact"]
    pages = []
    if lone and count > 0:
        desk.team.begin("corroborate")
        pages = desk.fieldwork.read(_seek(desk, lone[: 3 * count], count), count)
        for source, _ in pages:  # no notes are taken: the ledger finds the passages that bear on its claims
            desk.ledger.add_source(source)
        for question in dict.fromkeys(lead.question for _, lead in pages):
            file_answers(desk, question)
    if pages or desk.team.is_capable("judge"):
        check(desk, is_final=True)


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
            # Only a search that found nothing is worth another turn of the model.
            foregone_reply=lambda: _NO_MORE if found and all(found.values()) else "",
        )
        lines = fit((f"{claim.id} {claim.text}" for claim in claims), team.room("corroborate") // 2)
        reply = team.ask("corroborate", _Inquiries, [tool], claims=fence(lines), max_claims=count)
    jobs = [(item.query, item.claim) for item in reply.queries] if reply else [(c.text, c.id) for c in claims]
    in_parallel(lambda job: search(*job), jobs[:count], desk.concurrency)
    return interleave([found[claim.id] for claim in claims if claim.id in found])
