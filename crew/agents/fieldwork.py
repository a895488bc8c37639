"""A run's searches and fetches: budgeted, recorded and never repeated. Nothing else makes a source."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from crew.agents.operators import operators_of
from crew.agents.parallel import in_parallel
from crew.agents.prompts import clip
from crew.notebook import Document, Hit, Query, Source
from crew.record import Record
from crew.settings.schema import Depth
from crew.sources.errors import SearchError, UnreadableError
from crew.sources.library import Library
from crew.text import terms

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
        admitted = [(query if self._admit(query) else None, question) for query, question in queries]
        found = in_parallel(lambda job: self._search(*job), admitted, self._concurrency)
        if self._failure and not self._has_searched:
            raise self._failure
        return found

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
                self._record.notice("budget", f"The limit of {allowed} searches was reached.")
                return False
            self._queries[_key(query)] = " ".join([_text(query), *operators_of(query)])
            self._record.usage.searches += 1
            return True

    def _search(self, query: Query | None, question: int) -> list[Lead]:
        if query is None:
            return []
        hits = self._hits(query)
        if not hits and operators_of(query):
            plain = Query(text=query.text, avoid=query.avoid)
            if self._admit(plain):
                narrowed = self._queries[_key(query)]
                self._record.notice(
                    "search_fallback", f"“{narrowed}” gave nothing, so it was tried without limits."
                )
                hits = self._hits(plain)
        return [Lead(hit, _text(query), question) for hit in hits if hit.url not in self._tried]

    def _hits(self, query: Query) -> list[Hit]:
        record, text = self._record, self._queries[_key(query)]
        record.raise_if_stopped()
        record.say(f"Searching: {text}")
        started = record.seconds
        try:
            hits = self._library.search(query.model_copy(update={"text": _text(query)}), record.notice)
            self._has_searched = True
        except SearchError as error:
            self._failure, hits = error, []
            if self._has_searched or operators_of(query):  # another back end may yet answer the plain query
                record.notice("search_failed", f"The search for “{text}” failed: {error}")
        record.trace("search", query=text, hits=len(hits), seconds=round(record.seconds - started, 2))
        return hits

    def _fetch(self, lead: Lead) -> Document | None:
        record, started = self._record, self._record.seconds
        record.raise_if_stopped()
        try:
            document = self._library.read(lead.hit, record.notice)
        except UnreadableError as error:
            document = None
            record.notice("page_skipped", f"Skipped {lead.hit.url}: {error}")
        size = len(document.text) if document else 0
        record.trace("read", url=lead.hit.url, characters=size, seconds=round(record.seconds - started, 2))
        return document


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
