"""The Searcher without a capable model: hits are read in rank order, from as many publishers as possible."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from crew.dossier import Claim, Dossier, FoundHit, PlannedQuery, Query, Rerank
from crew.evidence.weighing import count_origins
from crew.extractive.relevance import bears_on, rank_claims
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import NUMBER, Items, Reply, shape, some
from crew.llm.team import Team
from crew.settings.schema import Depth
from crew.sources.retrieval import Retrieval, distinct, in_turns
from crew.sources.search.registry import LOCAL

_LIST_TOKENS = 260


class _Picks(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(read=some(NUMBER, 3))
    read: Items[int] = []


class Shortlist:
    """Hits as an agent sees them: by number, never by address."""

    def __init__(self, snippet_tokens: int) -> None:
        self._shown: list[FoundHit] = []
        self._snippet_tokens = snippet_tokens

    def show(self, found: Iterable[FoundHit], tokens: int) -> list[str]:
        """Add as many new hits as fit in `tokens`, and give their lines."""
        listed = {item.hit.url for item in self._shown}
        new = [item for item in found if item.hit.url not in listed]
        lines = fit((self._line(n, item) for n, item in enumerate(new, len(self._shown) + 1)), tokens)
        self._shown += new[: len(lines)]
        return lines

    def chosen(self, numbers: Iterable[int]) -> list[FoundHit]:
        return [self._shown[number - 1] for number in numbers if 1 <= number <= len(self._shown)]

    def _line(self, number: int, found: FoundHit) -> str:
        hit = found.hit
        facets = [clip(hit.publisher, 15), hit.tier if hit.tier == "trusted" else "", hit.published or ""]
        snippet = clip(hit.snippet, self._snippet_tokens) if self._snippet_tokens else ""
        return f"{number}. " + " | ".join(filter(None, [*facets, clip(hit.title, 25), snippet]))


class ExtractiveSearcher:
    def __init__(self, team: Team, retrieval: Retrieval, depth: Depth, rerank: Rerank | None) -> None:
        self._team, self._retrieval, self._depth, self._rerank = team, retrieval, depth, rerank

    def gather(self, dossier: Dossier, plan: Sequence[PlannedQuery]) -> None:
        team, depth = self._team, self._depth
        team.begin("pick")
        found = self._retrieval.search(dossier, plan)
        on_topic = [list(filter(self._is_on_topic, hits)) for hits in found]
        ranked = distinct(by_turns(on_topic) + by_turns(found))
        # With no Planner to ask for another round, the first reads as much as the rounds that it stands for.
        rounds = 1 if team.has_model("review") else depth.min_rounds
        count = pages_to_read(dossier, depth, rounds)
        if all(item.hit.backend == LOCAL for item in ranked) and len(ranked) <= self._retrieval.pages_left(
            dossier
        ):
            count = len(ranked)  # any of a folder's matching files may be the one that disagrees
        if team.is_small("pick") and len(ranked) > count:
            ranked = self._pick(ranked, count) + ranked
        dossier.unread += self._retrieval.fetch(dossier, ranked, count)

    def second_sources(self, dossier: Dossier) -> None:
        count = min(self._depth.second_sources, self._retrieval.pages_left(dossier))
        claims = lone_claims(dossier, self._team.config.settings.min_sources, self._rerank)[: max(0, count)]
        if claims:
            self._team.begin("corroborate")
            found = self._retrieval.search(dossier, [elsewhere(dossier, c, c.text) for c in claims])
            dossier.readings += self._retrieval.fetch(dossier, in_turns(found), count)

    def _is_on_topic(self, found: FoundHit) -> bool:
        """By its snippet. A new publisher is no reason to read any other."""
        hit = found.hit
        return bears_on(found.query, hit.snippet, f"{hit.title} ({hit.publisher})", self._rerank)

    def _pick(self, ranked: list[FoundHit], count: int) -> list[FoundHit]:
        shortlist = Shortlist(snippet_tokens=0)
        hits = fence(shortlist.show(ranked, _LIST_TOKENS))
        reply = self._team.ask("pick", _Picks, hits=hits, questions="", empty="", max_pages=count)
        return by_turns([shortlist.chosen(reply.read)]) if reply else []


def pages_to_read(dossier: Dossier, depth: Depth, rounds: int = 1) -> int:
    """A round's pages, leaving room for second sources."""
    spare = depth.pages - depth.second_sources - dossier.pages_used
    return max(1, min(rounds * depth.pages_per_round, spare))


def by_turns(found: Iterable[Sequence[FoundHit]]) -> list[FoundHit]:
    """Queries take turns, and a publisher's third page waits for the others' second, and so on."""
    seen: Counter[str] = Counter()

    def turn(item: FoundHit) -> int:
        seen[item.hit.publisher] += 1
        return max(2, seen[item.hit.publisher])

    return sorted(distinct(in_turns(found)), key=turn)


def lone_claims(dossier: Dossier, min_sources: int, rerank: Rerank | None) -> list[Claim]:
    """The facts with too few origins, the most relevant first."""
    sources = {source.id: source for source in dossier.sources}
    facts = [claim for claim in dossier.claims if claim.kind == "fact" and claim.status == "unverified"]
    lone = [claim for claim in facts if count_origins(claim.support, sources) < min_sources]
    return rank_claims(dossier.subject, lone, rerank)


def elsewhere(dossier: Dossier, claim: Claim, query: str) -> PlannedQuery:
    """A search that leaves out the publishers who state the claim already."""
    avoid = {dossier.source(item.source).publisher for item in claim.support}
    return PlannedQuery(query=Query(text=query, avoid=tuple(sorted(avoid))), question=claim.question)
