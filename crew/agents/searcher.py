"""The Searcher: runs the round's queries and chooses which hits to read."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from crew.agents.desk import Desk
from crew.agents.fieldwork import Lead, distinct, interleave
from crew.agents.planner import Plan
from crew.agents.tools import Shortlist
from crew.dossier import Query, Source
from crew.extractive.relevance import bears_on
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import NUMBER, Items, Line, Reply, shape, some
from crew.llm.tools import SearchTool
from crew.text.words import terms

_TOKENS_PER_PAGE = 170  # about three hits shown for each page to be read
_SMALL_LIST_TOKENS = 260
_TOOL_RESULT_TOKENS = 250
_REWORDINGS = 2


class _Picks(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(read=some(NUMBER, 3))
    read: Items[int] = []
    queries: Items[Line] = []


def gather(desk: Desk, plan: Plan) -> list[tuple[Source, Lead]]:
    """Search, choose and fetch. Gives this round's pages."""
    desk.team.begin("pick")
    found = _search(desk, plan)
    ranked = _spread(interleave(found))
    if not desk.team.is_capable("pick"):
        promising = [_promising(desk, leads) for leads in found]
        ranked = distinct(_spread(interleave(promising)) + ranked)
    # With no Planner to ask for another round, the first reads as much as the rounds that it stands for.
    rounds = 1 if desk.team.has_model("review") else desk.depth.min_rounds
    spare = desk.fieldwork.pages_left - desk.depth.second_sources
    count = max(1, min(rounds * desk.depth.pages_per_round, spare))
    empty = [query.text for (query, _), leads in zip(plan, found, strict=True) if not leads]
    if desk.team.is_capable("pick") or (desk.team.is_small("pick") and len(ranked) > count):
        picks = _pick(desk, plan, ranked, empty, count)
        if picks and desk.team.is_capable("pick"):
            count = min(count, len(picks))  # the other hits only stand in for unreadable ones
        ranked = picks + ranked
    return desk.fieldwork.read(ranked, count)


def _promising(desk: Desk, leads: list[Lead]) -> list[Lead]:
    """The hits whose snippets are on the subject. A new publisher is no reason to read any other."""
    return [
        lead
        for lead in leads
        if bears_on(lead.query, lead.hit.snippet, f"{lead.hit.title} ({lead.hit.publisher})", desk.rerank)
    ]


def _pick(desk: Desk, plan: Plan, ranked: list[Lead], empty: list[str], count: int) -> list[Lead]:
    team, small = desk.team, desk.team.is_small("pick")
    room = team.room("pick")
    shortlist = Shortlist(snippet_tokens=0 if small else 35)
    reworded: list[str] = []

    def reword(query: str) -> list[Lead]:
        reworded.append(query)
        if len(reworded) > _REWORDINGS:
            return []
        return _search(desk, [(Query(text=query), _closest_question(desk, plan, query))])[0]

    tool = SearchTool(
        description=team.tool_description("pick"),
        search=lambda query, _: fence(shortlist.show(reword(query), _TOOL_RESULT_TOKENS)),
    )
    questions = dict.fromkeys(clip(desk.questions[index].text, 60) for _, index in plan)
    reply = team.ask(
        "pick",
        _Picks,
        [tool],
        questions=fence(fit(questions, room // 8)),
        hits=fence(
            shortlist.show(ranked, min(room // 2, _SMALL_LIST_TOKENS if small else count * _TOKENS_PER_PAGE))
        ),
        empty=fence(fit(empty, room // 16)),
        max_pages=count,
    )
    if reply is None:
        return []
    rescued = [lead for query in reply.queries for lead in reword(query)[:2]]
    picks = shortlist.chosen(reply.read)
    return _spread(distinct(picks[: max(0, count - len(rescued))] + rescued + picks))


def _search(desk: Desk, plan: Plan) -> list[list[Lead]]:
    found = desk.fieldwork.search(plan)
    for (query, index), leads in zip(plan, found, strict=True):
        desk.log_search(index, query.text, leads)
    return found


def _closest_question(desk: Desk, plan: Plan, query: str) -> int:
    words = set(terms(query))
    _, index = max(
        plan, key=lambda job: len(words & set(terms(f"{job[0].text} {desk.questions[job[1]].text}")))
    )
    return index


def _spread(leads: Sequence[Lead]) -> list[Lead]:
    """Keep the order, except that a publisher's third page waits for the others' second, and so on."""
    seen: Counter[str] = Counter()
    turns = []
    for lead in leads:
        turns.append(max(1, seen[lead.hit.publisher]))
        seen[lead.hit.publisher] += 1
    return [lead for _, lead in sorted(zip(turns, leads, strict=True), key=lambda pair: pair[0])]
