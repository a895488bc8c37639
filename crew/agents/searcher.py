"""The Searcher, who chooses which hits to read, and the Fact-Checker's search for second sources."""

from collections.abc import Sequence

from pydantic import BaseModel

from crew.agents.tool_calls import ToolCalls
from crew.dossier import Claim, Dossier, FoundHit, PlannedQuery, Query
from crew.extractive.searcher import Shortlist, by_turns, elsewhere, lone_claims, pages_to_read
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import ClaimId, Items, Line, Reply
from crew.llm.team import Team
from crew.llm.tools import SearchTool
from crew.settings.schema import Depth
from crew.sources.retrieval import Retrieval, in_turns
from crew.text.words import terms

_TOKENS_PER_PAGE = 250  # about four hits shown for each page to be read
_TOOL_RESULT_TOKENS = 250
_OWN_TOOL_RESULT_TOKENS = 700
_REWORDINGS = 2
_CLAIMS_SHOWN_PER_SEARCH = 8


class _Picks(Reply):
    read: Items[int] = []
    queries: Items[Line] = []


class _ClaimQuery(BaseModel):
    claim: ClaimId
    query: Line


class _ClaimQueries(Reply):
    queries: Items[_ClaimQuery]


class ModelSearcher:
    def __init__(self, team: Team, retrieval: Retrieval, depth: Depth) -> None:
        self._team, self._retrieval, self._depth = team, retrieval, depth

    def gather(self, dossier: Dossier, plan: Sequence[PlannedQuery]) -> None:
        self._team.begin("pick")
        found = self._retrieval.search(dossier, plan)
        count = pages_to_read(dossier, self._depth)
        picks = self._pick(dossier, plan, found, count)
        if picks:
            count = min(count, len(picks))  # the other hits only stand in for unreadable ones
        dossier.unread += self._retrieval.fetch(dossier, picks + by_turns(found), count)

    def second_sources(self, dossier: Dossier) -> None:
        count = min(self._depth.second_sources, self._retrieval.pages_left(dossier))
        claims = lone_claims(dossier, self._team.config.settings.min_sources, None)
        if claims and count > 0:
            self._team.begin("corroborate")
            found = self._seek(dossier, claims[: _CLAIMS_SHOWN_PER_SEARCH * count], count)
            dossier.readings += self._retrieval.fetch(dossier, found, count)

    def _pick(
        self, dossier: Dossier, plan: Sequence[PlannedQuery], found: list[list[FoundHit]], count: int
    ) -> list[FoundHit]:
        team, room = self._team, self._team.room("pick")
        shortlist = Shortlist(snippet_tokens=35)
        reworded: list[str] = []

        def reword(query: str) -> list[FoundHit]:
            reworded.append(query)
            if len(reworded) > _REWORDINGS:
                return []
            planned = PlannedQuery(query=Query(text=query), question=_closest_question(dossier, plan, query))
            return self._retrieval.search(dossier, [planned])[0]

        tool = SearchTool(
            description=team.tool_description("pick"),
            search=lambda query, _: fence(shortlist.show(reword(query), _TOOL_RESULT_TOKENS)),
        )
        calls = ToolCalls(
            team,
            self._retrieval,
            "pick",
            lambda words: _closest_question(dossier, plan, words),
            lambda hits: shortlist.show(hits, _OWN_TOOL_RESULT_TOKENS),
        )
        questions = dict.fromkeys(clip(dossier.questions[item.question].text, 60) for item in plan)
        empty = [item.query.text for item, hits in zip(plan, found, strict=True) if not hits]
        reply = team.ask(
            "pick",
            _Picks,
            [tool, *calls.tools],
            questions=fence(fit(questions, room // 8)),
            hits=fence(shortlist.show(by_turns(found), min(room * 3 // 4, count * _TOKENS_PER_PAGE))),
            empty=fence(fit(empty, room // 16)),
            max_pages=count,
        )
        if reply is None:
            return []
        rescued = [item for query in reply.queries for item in reword(query)[:2]]
        picks = shortlist.chosen(reply.read)
        return by_turns([picks[: max(0, count - len(rescued))] + rescued + picks])

    def _seek(self, dossier: Dossier, claims: Sequence[Claim], count: int) -> list[FoundHit]:
        team, by_id = self._team, {claim.id: claim for claim in claims}
        found: dict[str, list[FoundHit]] = {}

        def search(*jobs: tuple[str, str]) -> list[FoundHit]:
            """A job is a query and its claim's id. Only a fruitless search may be tried again."""
            queries: dict[str, str] = {}
            for query, claim_id in jobs:
                name = claim_id.strip().upper()
                if name in by_id and not found.get(name) and (name in found or len(found) < count):
                    found[name] = []
                    queries.setdefault(name, query)
            plan = [elsewhere(dossier, by_id[name], query) for name, query in queries.items()]
            found.update(zip(queries, self._retrieval.search(dossier, plan), strict=True))
            return [item for name in queries for item in found[name]]

        def show(query: str, claim_id: str) -> str:
            hits = search((query, claim_id)) or found.get(claim_id.strip().upper(), [])
            return fence(Shortlist(0).show(hits, 50))

        no_more = _ClaimQueries(queries=[]).model_dump_json()
        tool = SearchTool(
            description=team.tool_description("corroborate"),
            search=show,
            search_ahead=search,
            # Only a search that found nothing is worth another turn of the model.
            foregone_reply=lambda: no_more if found and all(found.values()) else "",
        )
        lines = fit((f"{claim.id} {claim.text}" for claim in claims), team.room("corroborate"))
        calls = ToolCalls(
            team, self._retrieval, "corroborate", lambda words: closest_question(dossier, words)
        )
        tools = [tool, *calls.tools]
        reply = team.ask("corroborate", _ClaimQueries, tools, claims=fence(lines), max_claims=count)
        if reply:
            search(*[(item.query, item.claim) for item in reply.queries[:count]])
        else:
            search(*[(claim.text, claim.id) for claim in claims[:count]])
        return in_turns([calls.found(), *(found[claim.id] for claim in claims if claim.id in found)])


def closest_question(dossier: Dossier, text: str) -> int:
    """The index of the sub-question that shares most words with it."""
    words = set(terms(text))
    shared = [len(words.intersection(terms(question.text))) for question in dossier.questions]
    return shared.index(max(shared))


def _closest_question(dossier: Dossier, plan: Sequence[PlannedQuery], query: str) -> int:
    words = set(terms(query))

    def shared_words(item: PlannedQuery) -> int:
        return len(words.intersection(terms(f"{item.query.text} {dossier.questions[item.question].text}")))

    return max(plan, key=shared_words).question
