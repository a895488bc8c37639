"""The Query Planner on a follow-up question: which claims answer it, and what is left to look for."""

from collections.abc import Iterable

from crew.agents.claims import claim_line, fit_claims, printable_gaps
from crew.agents.roles import Recall
from crew.dossier import Dossier, PlannedQuery, SubQuestion
from crew.extractive.relevance import rank_claims
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import ClaimId, Items, Line, Reply
from crew.llm.team import Team
from crew.settings.schema import Depth
from crew.sources.operators import parse_query
from crew.sources.retrieval import is_new
from crew.text.links import without_links


class _Assessment(Reply):
    claims: Items[ClaimId]
    question: Line = ""
    missing: Items[Line] = []
    queries: Items[Line] = []


class ModelRecall:
    def __init__(self, team: Team, depth: Depth, fallback: Recall) -> None:
        self._team, self._depth, self._fallback = team, depth, fallback

    def recall(self, dossier: Dossier) -> list[PlannedQuery]:
        self._team.begin("recall")
        earlier = dossier.earlier
        lines = [claim_line(earlier, claim) for claim in rank_claims(dossier.topic, earlier.claims)]
        reply = self._ask(dossier, dossier.topic, lines)
        if reply is None:
            return self._fallback.recall(dossier)
        dossier.questions = [SubQuestion(text=clip(without_links(reply.question), 300) or dossier.topic)]
        return self._adopt(dossier, reply)

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        """It sees statements: those from the pages just read have no standing before the cross-check."""
        self._team.begin("recall")
        lines = [f"{statement.id} {statement.text}" for statement in reversed(dossier.statements)]
        reply = self._ask(dossier, dossier.questions[0].text, lines)
        if reply is None:
            dossier.answering, dossier.missing = [statement.id for statement in dossier.statements], []
            return []
        return self._adopt(dossier, reply)

    def _ask(self, dossier: Dossier, question: str, claims: list[str]) -> _Assessment | None:
        team, room = self._team, self._team.room("recall")
        named = (dossier.source(name) for name in dossier.named)
        thread = [*dossier.thread, *(f"{page.url}: {page.title}" for page in named)]
        return team.ask(
            "recall",
            _Assessment,
            topic=question,
            thread=fence(clip(line, max(40, room // 8 // len(thread))) for line in thread),
            claims=fence(fit_claims(team, "recall", claims, room * 3 // 4)),
            tried=fence(fit(reversed(dossier.queries), room // 16)),
            max_queries=self._depth.queries,
        )

    def _adopt(self, dossier: Dossier, reply: _Assessment) -> list[PlannedQuery]:
        dossier.answering = list(dict.fromkeys(reply.claims))
        dossier.missing = _printable(dossier, reply.missing)
        # No claim and no query would end the run without a look at anything.
        texts = reply.queries or reply.missing or ([] if reply.claims else [dossier.questions[0].text])
        queries = [query for query in map(parse_query, texts) if is_new(dossier, query)]
        return [PlannedQuery(query=query, question=0) for query in queries[: self._depth.queries]]


def _printable(dossier: Dossier, gaps: Iterable[str]) -> list[str]:
    """A gap may use the earlier run's names. One that brings its own gives way to the question."""
    known = dossier.model_copy(
        update={"topic": " ".join([dossier.topic, *dossier.thread]), "claims": dossier.earlier.claims}
    )
    gaps = list(gaps)
    return printable_gaps(known, gaps) or ([dossier.topic] if gaps else [])
