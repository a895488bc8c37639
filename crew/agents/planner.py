"""The Query Planner: sub-questions and queries, a round at a time."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field

from crew.agents.claims import fit_claims, printable_gaps
from crew.agents.roles import Planner
from crew.dossier import Dossier, PlannedQuery
from crew.extractive.planner import newest_first
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import Items, Line, Reply
from crew.llm.team import Team
from crew.settings.schema import Depth
from crew.sources.operators import parse_query
from crew.sources.retrieval import in_turns, is_new

_OUTLINE_PARTS = 20
_OPENING_TOKENS = 600


class _Question(BaseModel):
    question: Line = Field(min_length=1)
    queries: Items[Line] = []


class _Proposal(Reply):
    questions: Items[_Question] = []
    queries: Items[Line] = []
    """Queries for the topic as a whole."""
    done: bool = False
    missing: Items[Line] = []
    outline: Items[Line] = []


class _Search(BaseModel):
    question: int
    query: Line


class _Searches(Reply):
    searches: Items[_Search]


class ModelPlanner:
    def __init__(self, team: Team, depth: Depth, fallback: Planner) -> None:
        self._team, self._depth, self._fallback = team, depth, fallback
        self._limits: dict[str, Any] = {"max_questions": depth.questions, "max_queries": depth.queries}

    def plan(self, dossier: Dossier) -> list[PlannedQuery]:
        self._team.begin("plan")
        proposal = self._team.ask("plan", _Proposal, **self._limits, **self._named_pages(dossier))
        dossier.outline = proposal.outline[:_OUTLINE_PARTS] if proposal else []
        queries = self._adopt(dossier, proposal) if proposal else []
        return queries or self._fallback.plan(dossier)

    def queries_for(self, dossier: Dossier, questions: Sequence[int]) -> list[PlannedQuery]:
        """A sub-question that gets no usable query is its own."""
        lines = (f"{index + 1}. {dossier.questions[index].text}" for index in questions)
        reply = self._team.ask("queries", _Searches, questions=fence(lines))
        plan = []
        for index in questions:
            texts = [item.query for item in reply.searches if item.question == index + 1] if reply else []
            queries = [query for query in map(parse_query, texts) if is_new(dossier, query)]
            own = [PlannedQuery(query=query, question=index) for query in queries[:2]]
            plan.append(own or self._fallback.queries_for(dossier, [index]))
        return in_turns(plan)

    def may_go_on(self, dossier: Dossier) -> bool:
        return len(dossier.plans) < self._depth.rounds and self._has_pages(dossier)

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        team, depth = self._team, self._depth
        must_go_on, may_go_on = self._must_go_on(dossier), self.may_go_on(dossier)
        team.begin("review")
        # Queries that will never be run would only be paid and waited for.
        limits = self._limits if may_go_on else dict.fromkeys(self._limits, 0)
        limits = limits | {"rounds_required": int(must_go_on and may_go_on)}
        brief = self._brief(dossier)
        brief["next"] = team.phrase("next_round" if may_go_on else "no_next_round", **limits)
        if dossier.declined:
            brief["topic"] = team.phrase("topic_declined", questions=fence(dossier.declined))
        proposal = team.ask("review", _Proposal, **brief, **limits)
        if proposal is None:
            return []
        dossier.outline = proposal.outline[:_OUTLINE_PARTS] or dossier.outline
        dossier.missing = printable_gaps(dossier, proposal.missing)[: depth.questions]
        if proposal.done and not must_go_on:
            return []
        if not may_go_on:
            if not proposal.done:
                team.record.notice("depth", self._why_stopped(dossier))
            return []
        return self._adopt(dossier, proposal)

    def _why_stopped(self, dossier: Dossier) -> str:
        depth = self._depth
        if self._has_pages(dossier):
            return f"Research stopped at this depth's limit of {depth.rounds} rounds."
        held = f", with {depth.second_sources} held back for second sources" if depth.second_sources else ""
        return f"Too few pages were left for another round: this depth allows {depth.pages}{held}."

    def _must_go_on(self, dossier: Dossier) -> bool:
        return len(dossier.plans) < self._depth.min_rounds or not dossier.claims

    def _has_pages(self, dossier: Dossier) -> bool:
        left = self._depth.pages - self._depth.second_sources - dossier.pages_used
        # One page can verify nothing. It is worth a round only as the next hop after a single question.
        return left > (0 if self._must_go_on(dossier) or len(dossier.questions) == 1 else 1)

    def _named_pages(self, dossier: Dossier) -> dict[str, Any]:
        """A topic such as "Is this true?" means nothing without the page that it points to."""
        if not dossier.named:
            return {}
        tokens = min(_OPENING_TOKENS, self._team.room("plan") // (2 * len(dossier.named)))
        pages = map(dossier.source, dossier.named)
        lines = (clip(f"{page.title} | {page.publisher} | {page.text}", tokens) for page in pages)
        return {"topic": self._team.phrase("topic_pages", pages=fence(lines))}

    def _brief(self, dossier: Dossier) -> dict[str, Any]:
        room = self._team.room("review")
        known = [f"{claim.id} {claim.text}" for claim in newest_first(dossier, None)]
        questions = (f"{clip(question.text, 50)} ({len(question.notes)})" for question in dossier.questions)
        return {
            "known": fence(fit_claims(self._team, "review", known, room * 8 // 10)),
            "outline": fence(fit(dossier.outline, room // 20)),
            "questions": fence(fit(questions, room // 15)),
            "tried": fence(fit(reversed(dossier.queries), room // 15)),
        }

    def _adopt(self, dossier: Dossier, proposal: _Proposal) -> list[PlannedQuery]:
        asked = [(item.question, item.queries or [item.question]) for item in proposal.questions]
        asked = [item for item in asked if item[0] not in dossier.declined]
        asked.append((dossier.topic, proposal.queries))
        fresh = [
            [(question, query) for query in map(parse_query, queries) if is_new(dossier, query)]
            for question, queries in asked[: self._depth.questions]
        ]
        return [
            PlannedQuery(query=query, question=dossier.question_index(question))
            for question, query in in_turns(fresh)[: self._depth.queries]
        ]
