"""The Query Planner: sub-questions and queries, a round at a time."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from crew.agents.cells import cell_questions
from crew.agents.desk import Desk
from crew.agents.operators import parse_query
from crew.dossier import Query
from crew.evidence.audit.drafts import heading_is_safe
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import TEXT, Items, Line, Reply, shape, some
from crew.text.words import terms

Plan = list[tuple[Query, int]]
"""Queries, each with the index of its sub-question."""

_BRIEF_TOKENS = 1400
_SMALL_BRIEF_TOKENS = 200
_LONGEST_SPLIT = 25  # terms; in a longer topic, two names side by side are seldom its subjects
_NAME = r"(?<![A-Za-z])[A-Z][A-Za-z\d+#.-]*[A-Za-z\d+#]"
# Only where they are set against each other: "Romeo and Juliet" is one subject.
_TWO_NAMES = re.compile(
    rf"(?:(?<=How do )|(?<=how do )|(?<=ompare )|(?<=比较)|(?<=对比)|"
    rf"(?={_NAME}\s*(?:vs|versus|or|和|与|还是)))"
    rf"({_NAME})(?:\s+(?:and|or|vs\.?|versus)\s+|\s*(?:和|与|还是)\s*)({_NAME})"
)


class _Question(BaseModel):
    question: Line = Field(min_length=1)
    queries: Items[Line] = []


class _Proposal(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(queries=some(TEXT, 2))
    questions: Items[_Question] = []
    queries: Items[Line] = []
    """Queries for the topic as a whole, which is all that the embedded model is asked for."""
    done: bool = False
    missing: Items[Line] = []


def plan(desk: Desk) -> Plan:
    desk.team.begin("plan")
    proposal = desk.team.ask("plan", _Proposal, **_limits(desk))
    queries = _adopt(desk, proposal) if proposal else []
    if not queries or desk.team.is_small("plan"):
        # One subject's pages would crowd out the other's, so each gets a search of its own.
        asked = [*(cell_questions(desk) or one_subject_each(desk.topic)), desk.topic]
        queries[:0] = [(Query(text=text), desk.question_index(text)) for text in asked]
    return queries


def one_subject_each(topic: str) -> list[str]:
    """A question about "X and Y", asked of X and of Y. Empty for any other."""
    if not (match := _TWO_NAMES.search(topic)) or len(terms(topic)) > _LONGEST_SPLIT:
        return []
    before, after = re.sub(r"\bdo $", "does ", topic[: match.start()]), topic[match.end() :]
    return [f"{before}{name}{after}" for name in match.groups()]


def review(desk: Desk, rounds_done: int) -> Plan:
    """The next round's queries, from a brief of fixed size. Empty when research should stop."""
    team, depth = desk.team, desk.depth
    before, desk.quotes = desk.quotes, sum(len(claim.evidence) for claim in desk.ledger.claims)
    if rounds_done > 1 and desk.quotes == before:
        desk.record.say("That round added nothing new, so research ends here.")
        return []
    must_go_on = rounds_done < depth.min_rounds or not desk.ledger.claims
    pages_left = desk.fieldwork.pages_left - depth.second_sources
    # One page can verify nothing. It is worth a round only as the next hop after a single question.
    has_pages = pages_left > (0 if must_go_on or len(desk.questions) == 1 else 1)
    may_go_on = rounds_done < depth.rounds and has_pages
    # A small model cannot tell when a topic is answered, so it does the rounds that it must and no more.
    if not team.is_capable("review") and not (must_go_on and may_go_on):
        return []
    team.begin("review")
    # Queries that will never be run would only be paid and waited for.
    limits = _limits(desk) if may_go_on else dict.fromkeys(_limits(desk), 0)
    required = int(must_go_on and may_go_on)
    proposal = team.ask("review", _Proposal, **_brief(desk), **limits, rounds_required=required)
    if proposal is None:
        return []
    # These are printed, so like a heading they may bring no fact or link of their own.
    safe = (
        gap for gap in proposal.missing if heading_is_safe(gap, desk.topic, desk.ledger.claims, team.language)
    )
    desk.missing = list(safe)[: depth.questions]
    if proposal.done and not must_go_on:
        return []
    if not may_go_on:
        if not proposal.done:
            limit = f"{depth.rounds} rounds" if has_pages else f"{depth.pages} pages"
            desk.record.notice("depth", f"Research stopped at this depth's limit of {limit}.")
        return []
    return _adopt(desk, proposal)


def _limits(desk: Desk) -> dict[str, Any]:
    return {"max_questions": desk.depth.questions, "max_queries": desk.depth.queries}


def _brief(desk: Desk) -> dict[str, Any]:
    small = desk.team.is_small("review")
    room = min(desk.team.room("review"), _SMALL_BRIEF_TOKENS if small else _BRIEF_TOKENS)
    claims = desk.ranked_claims()
    # Sub-questions take turns, the newest first: the answer to a second hop shares few words with the topic.
    by_question = [[c for c in claims if c.question == i] for i in reversed(range(len(desk.questions)))]
    known = (claim.text if small else desk.claim_line(claim) for claim in _take_turns(by_question))
    questions = (f"{clip(question.text, 50)} ({len(question.notes)})" for question in desk.questions)
    return {
        "known": fence(fit(known, room if small else room * 7 // 10)),
        "questions": fence(fit(questions, room * 3 // 20)),
        "tried": fence(fit(reversed(desk.fieldwork.queries), room * 3 // 20)),
    }


def _adopt(desk: Desk, proposal: _Proposal) -> Plan:
    asked = [(item.question, item.queries or [item.question]) for item in proposal.questions]
    asked = [*asked, (desk.topic, proposal.queries)][: desk.depth.questions]
    fresh = [
        [(text, query) for query in map(parse_query, queries) if desk.fieldwork.is_new(query)]
        for text, queries in asked
    ]
    chosen = _take_turns(fresh)[: desk.depth.queries]
    return [(query, desk.question_index(text)) for text, query in chosen]


def _take_turns(groups: Sequence[Sequence[Any]]) -> list[Any]:
    return [item for turn in zip_longest(*groups) for item in turn if item]
