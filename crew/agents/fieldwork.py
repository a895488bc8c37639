"""A run's searches and fetches: budgeted, recorded and never repeated. Nothing else makes a source."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from crew.agents.operators import operators_of
from crew.dossier import Document, Hit, Query, Source
from crew.llm.prompts import clip
from crew.runtime.budget import LimitReachedError
from crew.runtime.journal import Step
from crew.runtime.record import BUDGET, Record
from crew.runtime.threads import in_background, in_parallel
from crew.settings.schema import Depth
from crew.sources.errors import SearchError, UnreadableError
from crew.sources.library import Library
from crew.text.words import terms

_QUERY_TOKENS = 80


@dataclass(frozen=True)
class Lead:
    """A hit, with what it was sought for."""

    hit: Hit
    query: str
    question: int


class Fieldwork:
    def __init__(self, library: Library, record: Record, depth: Depth, concurrency: int) -> None:
        self.sources: list[Source] = []
        self._library, self._record, self._depth, self._concurrency = library, record, depth, concurrency
        self._queries: dict[frozenset[str], str] = {}
        self._tried: set[str] = set()
        self._failure: SearchError | None = None
        self._has_searched = False
        self._lock = threading.Lock()

    @property
    def queries(self) -> list[str]:
        return list(dict.fromkeys(self._queries.values()))

    @property
    def pages_left(self) -> int:
        return self._depth.pages - len(self.sources)

    def is_new(self, query: Query) -> bool:
        return bool(terms(query.text)) and _key(query) not in self._queries

    def search(self, queries: Sequence[tuple[Query, int]]) -> list[list[Lead]]:
        """For each query and its sub-question, the hits not yet read. A repeated query is not run."""
        found = self._run([query for query, _ in queries])
        # Queries are admitted here and not in the threads, so that their order is the same in every run.
        plain = [
            self._widened(query) if hits == [] else None
            for (query, _), hits in zip(queries, found, strict=True)
        ]
        found = [hits or more for hits, more in zip(found, self._run(plain), strict=True)]
        if self._failure and not self._has_searched:
            raise self._failure
        return [
            [Lead(hit, _text(query), question) for hit in hits or [] if hit.url not in self._tried]
            for (query, question), hits in zip(queries, found, strict=True)
        ]

    def read(self, leads: Iterable[Lead], count: int) -> list[tuple[Source, Lead]]:
        """Read up to `count` pages in the order given. The next lead takes the place of an unreadable one."""
        count = min(count, self.pages_left)
        waiting = [lead for lead in distinct(leads) if lead.hit.url not in self._tried][: 3 * count]
        read: list[tuple[Source, Lead]] = []
        while waiting and (wanted := count - len(read)):
            batch, waiting = waiting[:wanted], waiting[wanted:]
            self._tried.update(lead.hit.url for lead in batch)
            for lead, document in zip(batch, in_parallel(self._fetch, batch, self._concurrency), strict=True):
                if document and all(document.url != source.url for source in self.sources):
                    self.sources.append(Source.of(f"S{len(self.sources) + 1}", document))
                    read.append((self.sources[-1], lead))
        self._record.usage.pages = len(self.sources)
        self._record.say(pages=len(self.sources))
        return read

    def _admit(self, query: Query) -> bool:
        depth = self._depth
        allowed = 2 * (depth.rounds * depth.queries + depth.second_sources)  # each may be reworded once
        with self._lock:
            if not self.is_new(query):
                return False
            if len(self._queries) >= allowed:
                self._record.notice(BUDGET, f"The limit of {allowed} searches was reached.")
                return False
            self._queries[_key(query)] = " ".join([_text(query), *operators_of(query)])
            self._record.usage.searches += 1
            return True

    def _widened(self, query: Query) -> Query | None:
        plain = Query(text=query.text, avoid=query.avoid)
        if not operators_of(query) or not self.is_new(plain):
            return None
        text = f"“{self._queries[_key(query)]}” gave nothing, so it was tried without limits."
        self._record.notice("search_fallback", text)
        return plain

    def _run(self, queries: Sequence[Query | None]) -> list[list[Hit] | None]:
        """Each query's hits, or None where it was not run."""
        admitted = [query if query and self._admit(query) else None for query in queries]
        return in_parallel(lambda query: self._hits(query) if query else None, admitted, self._concurrency)

    def _hits(self, query: Query) -> list[Hit] | None:
        record, text = self._record, self._queries[_key(query)]
        step = self._step(["search", query.model_dump()], lambda: self._ask(query, text))
        with self._lock:
            if step is None:
                del self._queries[_key(query)]
                record.usage.searches -= 1
                return None
        if step.failure is None:
            self._has_searched = True
            return [Hit(**hit) for hit in step.result]
        self._failure = SearchError(step.failure)
        if self._has_searched or operators_of(query):  # another back end may yet answer the plain query
            record.notice("search_failed", f"The search for “{text}” failed: {step.failure}")
        return []

    def _ask(self, query: Query, text: str) -> tuple[Step, bool]:
        self._record.say(f"Searching: {text}")
        step = Step(result=[])
        try:
            hits = self._library.search(query.model_copy(update={"text": _text(query)}), step.notice)
            step.result = [hit.model_dump() for hit in hits]
        except SearchError as error:
            step.failure = str(error)
        step.trace = {"kind": "search", "query": text, "hits": len(step.result)}
        return step, step.failure is None

    def _fetch(self, lead: Lead) -> Document | None:
        step = self._step(["read", lead.hit.url], lambda: self._load(lead.hit))
        return Document(**step.result) if step and step.result else None

    def _load(self, hit: Hit) -> tuple[Step, bool]:
        step = Step(trace={"kind": "read", "url": hit.url, "characters": 0})
        try:
            document = self._library.read(hit, step.notice)
        except UnreadableError as error:
            step.notice("page_skipped", f"Skipped {hit.url}: {error}")
            return step, error.lasting
        step.result, step.trace["characters"] = document.model_dump(), len(document.text)
        return step, True

    def _step(self, asked: list[object], work: Callable[[], tuple[Step, bool]]) -> Step | None:
        """From the journal, else from `work`, which also says whether it is final. None when time is up."""
        record, started = self._record, self._record.seconds
        key = record.journal.key(*asked)
        if step := record.recall(key):
            return step
        try:
            record.budget.check_time("search")
            step, final = in_background(work).result(record.budget.patience("search"))
        except (LimitReachedError, TimeoutError):
            record.reached(record.budget.out_of_time("search"))
            return None
        step.trace["seconds"] = round(record.seconds - started, 2)
        return record.finish(key, step, final=final)


def interleave(found: Sequence[Sequence[Lead]]) -> list[Lead]:
    """Each query's first hit, then each one's second, and so on."""
    return distinct(lead for rank in zip_longest(*found) for lead in rank if lead)


def distinct(leads: Iterable[Lead]) -> list[Lead]:
    first: dict[str, Lead] = {}
    for lead in leads:
        first.setdefault(lead.hit.url, lead)
    return list(first.values())


def _text(query: Query) -> str:
    return clip(query.text, _QUERY_TOKENS).removesuffix("…")


def _key(query: Query) -> frozenset[str]:
    """Queries that differ only in order, case or filler words are the same query."""
    return frozenset([*terms(query.text), *operators_of(query), *(f"-{name}" for name in query.avoid)])
