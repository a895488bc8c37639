"""The Fact-Checker's search for second sources."""

from collections.abc import Sequence

from pydantic import BaseModel

from crew.agents.desk import Desk
from crew.agents.fact_checker import check
from crew.agents.fieldwork import Lead, interleave
from crew.agents.reader import file_answers
from crew.agents.tools import Shortlist
from crew.dossier import Claim, Query
from crew.llm.prompts import fence, fit
from crew.llm.replies import ClaimId, Items, Line, Reply
from crew.llm.tools import SearchTool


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

    def search(*jobs: tuple[str, str]) -> list[Lead]:
        """A job is a query and its claim's id. They are admitted in order, so a resumed run is the same."""
        queries: dict[str, str] = {}
        for query, claim_id in jobs:
            name = claim_id.strip().upper()
            if name in by_id and not found.get(name) and (name in found or len(found) < count):
                found[name] = []
                queries.setdefault(name, query)
        plan = [
            (_elsewhere(desk, query, by_id[name]), by_id[name].question) for name, query in queries.items()
        ]
        for (name, query), leads in zip(queries.items(), desk.fieldwork.search(plan), strict=True):
            found[name] = leads
            desk.log_search(by_id[name].question, query, leads)
        return [lead for name in queries for lead in found[name]]

    reply = None
    if team.is_capable("corroborate"):
        tool = SearchTool(
            description=team.tool_description("corroborate"),
            search=lambda query, claim_id: fence(Shortlist(0).show(search((query, claim_id)), 50)),
            # Only a search that found nothing is worth another turn of the model.
            foregone_reply=lambda: _NO_MORE if found and all(found.values()) else "",
        )
        lines = fit((f"{claim.id} {claim.text}" for claim in claims), team.room("corroborate") // 2)
        reply = team.ask("corroborate", _Inquiries, [tool], claims=fence(lines), max_claims=count)
    jobs = [(item.query, item.claim) for item in reply.queries] if reply else [(c.text, c.id) for c in claims]
    search(*jobs[:count])
    return interleave([found[claim.id] for claim in claims if claim.id in found])


def _elsewhere(desk: Desk, query: str, claim: Claim) -> Query:
    sources = {evidence.source for evidence in claim.support}
    avoid = {source.publisher for source in desk.ledger.sources if source.id in sources}
    return Query(text=query, avoid=tuple(sorted(avoid)))
