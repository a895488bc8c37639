"""The tasks that a user adds to the crew. Their replies advise later agents, and are never evidence."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from crew.agents.claims import claim_line, draft_line, fit_claims
from crew.agents.roles import FactChecker, Reader, Searcher
from crew.agents.searcher import closest_question
from crew.agents.tool_calls import ToolCalls
from crew.dossier import Advice, Dossier, PlannedQuery, Source
from crew.extractive.relevance import rank_claims
from crew.extractive.searcher import Shortlist, pages_to_read
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import FreeText, Items, Line, Reply
from crew.llm.team import Team
from crew.llm.tools import SearchTool
from crew.settings.schema import After, Config, Depth
from crew.settings.templates import placeholders
from crew.sources.operators import parse_query
from crew.sources.retrieval import Retrieval, in_turns, is_new
from crew.text.words import estimate_tokens

_SEARCH_RESULT_TOKENS = 600
_LONGEST_OPENING = 600  # tokens: about an abstract


class _Question(BaseModel):
    question: Line = Field(min_length=1)
    queries: Items[Line] = []


class _FollowUp(Reply):
    questions: Items[_Question]


def before_follow_up(depth: Depth, team: Team) -> Depth:
    """The depth less the pages that are kept for what tasks after `check` ask for."""
    if not any(map(team.is_capable, team.config.tasks_after("check"))):
        return depth
    kept = min(max(2, depth.pages // 8), depth.pages // 3)
    return depth.model_copy(update={"pages": depth.pages - kept})


def for_follow_up(depth: Depth) -> Depth:
    """Second sources have been sought by then, so it may use all the pages that are left."""
    return depth.model_copy(update={"second_sources": 0})


class ModelAdvisers:
    """`searcher` serves the follow-up."""

    def __init__(
        self,
        team: Team,
        retrieval: Retrieval,
        depth: Depth,
        searcher: Searcher,
        reader: Reader,
        fact_checker: FactChecker,
    ) -> None:
        self._team, self._retrieval, self._depth = team, retrieval, depth
        self._searcher, self._reader, self._fact_checker = searcher, reader, fact_checker

    def tasks_after(self, point: After) -> list[str]:
        return self._team.config.tasks_after(point)

    def advise(self, dossier: Dossier, task: str) -> None:
        team, spec = self._team, self._team.config.tasks[task]
        assert spec.agent and spec.after, "load_config has checked the user's tasks"
        if not team.is_capable(task):
            team.record.notice("task_skipped", f"The task `{task}` was left out: it needs a capable model.")
            return
        if spec.after == "write" and not dossier.drafts:
            return
        team.begin(task)
        calls = ToolCalls(team, self._retrieval, task, lambda words: closest_question(dossier, words))
        tools = [self._search_tool(dossier, task, calls), *calls.tools]
        if reply := team.ask(task, FreeText, tools, **self._material(dossier, task)):
            dossier.advice.append(Advice(task=task, agent=spec.agent, after=spec.after, text=reply.text))
        if spec.after != "write":  # by then no claim can be added
            dossier.unread += self._retrieval.fetch(dossier, calls.found(), self._pages(dossier, spec.after))
        if spec.after == "read" and dossier.unread:
            self._reader.read(dossier)
            self._fact_checker.merge(dossier)

    def follow_up(self, dossier: Dossier) -> None:
        if self._retrieval.pages_left(dossier) > 0 and (plan := self._plan(dossier)):
            self._searcher.gather(dossier, plan)
        if not dossier.unread:
            return
        new_sources = {reading.source for reading in dossier.unread}
        self._reader.read(dossier)
        self._fact_checker.merge(dossier)
        self._fact_checker.cross_check(dossier)
        # A new page may show that a second party could know a claim after all.
        heard_anew = {ruling.claim for ruling in dossier.rulings if ruling.source in new_sources}
        for statement in dossier.statements:
            statement.is_traced = statement.is_traced and statement.id not in heard_anew
        self._fact_checker.settle(dossier)

    def _plan(self, dossier: Dossier) -> list[PlannedQuery]:
        team, room = self._team, self._team.room("follow_up") // 4
        if not team.is_capable("follow_up") or all(advice.after != "check" for advice in dossier.advice):
            return []
        team.begin("follow_up")
        most = min(self._depth.queries, self._retrieval.pages_left(dossier))
        reply = team.ask(
            "follow_up",
            _FollowUp,
            questions=fence(fit((question.text for question in dossier.questions), room)),
            tried=fence(fit(reversed(dossier.queries), room)),
            max_queries=most,
        )
        fresh = [
            [(item.question, query) for query in map(parse_query, item.queries) if is_new(dossier, query)]
            for item in (reply.questions if reply else [])
        ]
        return [
            PlannedQuery(query=query, question=dossier.question_index(question))
            for question, query in in_turns(fresh)[:most]
        ]

    def _pages(self, dossier: Dossier, point: After) -> int:
        """A task's tools get half a round's pages, so that the Searcher still has some."""
        if point == "check":
            return self._retrieval.pages_left(dossier)
        return max(1, pages_to_read(dossier, self._depth) // 2)

    def _search_tool(self, dossier: Dossier, task: str, calls: ToolCalls) -> SearchTool:
        shortlist = Shortlist(snippet_tokens=60)

        def search(text: str, _claim: str) -> str:
            planned = PlannedQuery(query=parse_query(text), question=closest_question(dossier, text))
            (found,) = self._retrieval.search(dossier, [planned])
            calls.add(found)
            return fence(shortlist.show(found, _SEARCH_RESULT_TOKENS))

        return SearchTool(description=self._team.tool_description(task), search=search)

    def _material(self, dossier: Dossier, task: str) -> dict[str, str]:
        """The placeholders that the task uses share its room. What the short ones leave goes to the next."""
        team, spec = self._team, self._team.config.tasks[task]
        used = placeholders(spec.description + spec.expected_output)
        wanted = [name for name in ("questions", "draft", "claims", "sources") if name in used]
        room = team.room(task) // 2 if _has_tools(team.config, task) else team.room(task)
        values: dict[str, str] = {}
        for position, name in enumerate(wanted):
            share = room // (len(wanted) - position)
            lines = self._lines(dossier, task, name, share)
            values[name] = fence(lines)
            room -= estimate_tokens(values[name])
        return values

    def _lines(self, dossier: Dossier, task: str, name: str, room: int) -> list[str]:
        if name == "questions":
            return fit((question.text for question in dossier.questions), room)
        if name == "sources":
            each = min(_LONGEST_OPENING, room // max(1, len(dossier.sources)) - 2)
            return [clip(_source_line(dossier, source), each) for source in dossier.sources]
        if name == "claims":
            lines = [claim_line(dossier, claim) for claim in rank_claims(dossier.subject, dossier.claims)]
        else:
            lines = list(_draft_lines(dossier))
        return fit_claims(self._team, task, lines, room)


def _has_tools(config: Config, task: str) -> bool:
    agent = config.agents[config.tasks[task].agent or ""]
    return bool(agent.tools or agent.mcps)


def _source_line(dossier: Dossier, source: Source) -> str:
    """Who published it, which claims it backs, and how it begins."""
    backed = [claim.id for claim in dossier.claims if any(item.source == source.id for item in claim.support)]
    facets = [source.id, clip(source.title, 40), source.publisher, source.published or "undated"]
    return " | ".join(filter(None, [*facets, " ".join(backed), source.text[: 10 * _LONGEST_OPENING]]))


def _draft_lines(dossier: Dossier) -> Iterator[str]:
    for section in dossier.drafts:
        yield f"{'#' * section.level} {section.title}"
        yield from map(draft_line, section.all_sentences())
