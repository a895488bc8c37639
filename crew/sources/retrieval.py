"""A run's searches and fetches: budgeted, recorded and never repeated."""

import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from crew.dossier import (
    TOOL_SCHEME,
    Document,
    Dossier,
    FoundHit,
    Hit,
    PlannedQuery,
    Query,
    Reading,
    Search,
    Source,
)
from crew.runtime.budget import LimitReachedError
from crew.runtime.journal import Step
from crew.runtime.record import BUDGET, Record
from crew.runtime.threads import in_background, in_parallel
from crew.settings.schema import Depth
from crew.sources.errors import SearchError, UnreadableError
from crew.sources.fusion import page_key
from crew.sources.library import Library
from crew.sources.operators import operators_of
from crew.sources.search.registry import LOCAL
from crew.text.words import terms

T = TypeVar("T")
_QUERY_CHARACTERS = 300
_TRIES_PER_PAGE = 3
_SIGNS_OF_REMOVAL = ("HTTP 404", "HTTP 410", "not a document in the folders")
GONE = "gone"


class Retrieval:
    """Searches and reads through the library, and enters what it did in the dossier."""

    def __init__(self, library: Library, record: Record, depth: Depth, concurrency: int) -> None:
        self._library = library.for_run()
        self._record, self._depth, self._concurrency = record, depth, concurrency
        self._lock = threading.Lock()

    def outage(self, dossier: Dossier) -> str | None:
        """The cause, if there is no source because nothing could be reached rather than found."""
        return None if dossier.sources else self._library.outage()

    def pages_left(self, dossier: Dossier) -> int:
        return self._depth.pages - dossier.pages_used

    def masked(self, text: str) -> str:
        """Without personal contacts, if sources.yaml hides them."""
        return self._library.masked(text)

    def search(self, dossier: Dossier, plan: Sequence[PlannedQuery]) -> list[list[FoundHit]]:
        """For each query, the hits not yet read. A repeated query is not run."""
        results = self._run(dossier, [item.query for item in plan])
        widened = [
            self._widened(dossier, item.query) if hits == [] else None
            for item, hits in zip(plan, results, strict=True)
        ]
        retried = self._run(dossier, widened)
        if cause := self.outage(dossier):
            raise SearchError(cause)
        found, named = [], {page_key(dossier.source(name).url) for name in dossier.named}
        for item, hits, more in zip(plan, results, retried, strict=True):
            unread = [hit for hit in hits or more or [] if hit.url not in dossier.tried]
            unread = [hit for hit in unread if page_key(hit.url) not in named]
            _log(dossier, item, unread)
            found.append(
                [FoundHit(hit=hit, query=_text(item.query), question=item.question) for hit in unread]
            )
        return found

    def fetch(self, dossier: Dossier, found: Iterable[FoundHit], count: int) -> list[Reading]:
        """Add up to `count` sources, in the order given. The next hit takes an unreadable one's place."""
        count = max(0, min(count, self.pages_left(dossier)))
        waiting = [item for item in distinct(found) if item.hit.url not in dossier.tried]
        waiting = waiting[: _TRIES_PER_PAGE * count]
        fetched: list[Reading] = []
        while waiting and (wanted := count - len(fetched)):
            batch, waiting = waiting[:wanted], waiting[wanted:]
            dossier.tried += [item.hit.url for item in batch]
            documents = in_parallel(self._document, [item.hit for item in batch], self._concurrency)
            for item, document in zip(batch, documents, strict=True):
                if document and all(document.url != source.url for source in dossier.sources):
                    source = dossier.add_source(document)
                    fetched.append(Reading(source=source.id, query=item.query, question=item.question))
        self._record.say(pages=len(dossier.sources))
        return fetched

    def read_addresses(self, dossier: Dossier, urls: Sequence[str]) -> dict[str, Source | str]:
        """Add the pages at these addresses. Gives each its source, or why it has none: "" if time is up."""
        hits = {url: self._library.hit_at(url) for url in urls}
        wanted = {hit.url: hit for hit in hits.values()}
        steps = dict(zip(wanted, in_parallel(self._read, [*wanted.values()], self._concurrency), strict=True))
        dossier.tried += [url for url in wanted if url not in dossier.tried]
        outcomes: dict[str, Source | str] = {}
        for url, hit in hits.items():
            if (step := steps[hit.url]) and step.result:
                known = (source for source in dossier.sources if source.url == step.result["url"])
                outcomes[url] = next(known, None) or dossier.add_source(Document(**step.result))
            else:
                outcomes[url] = step.trace.get("problem", "") if step else ""
        self._record.say(pages=len(dossier.sources))
        return outcomes

    def read_again(self, dossier: Dossier) -> list[Document | str]:
        """For each source: its page as it is now, GONE, or "" if that cannot be told."""
        hits = (hit for question in dossier.questions for hit in question.hits)
        local = {hit.url for hit in hits if hit.backend == LOCAL}
        jobs = []
        for source in dossier.sources:
            hit = self._library.hit_at(source.url)
            if LOCAL in self._library.names and (source.url in local or source.url.startswith("file:")):
                hit = Hit(url=source.url, backend=LOCAL)
            known = {"title": source.title, "published": source.published, "authors": source.authors}
            jobs.append(hit.model_copy(update=known))
        steps = in_parallel(
            lambda hit: None if hit.url.startswith(TOOL_SCHEME) else self._read(hit), jobs, self._concurrency
        )
        if cause := self._library.outage():
            raise SearchError(f"{cause} If the earlier run read files of yours, name them with --sources.")
        return [_outcome(step) if step else "" for step in steps]

    def fetch_named(self, dossier: Dossier, urls: Sequence[str]) -> None:
        """Add the pages that the user named, on top of the depth's. A mistyped address is no outage."""
        apart = Retrieval(self._library, self._record, self._depth, self._concurrency)
        used, stored = dossier.pages_used, {page_key(source.url): source for source in dossier.sources}
        outcomes = apart.read_addresses(dossier, [url for url in urls if page_key(url) not in stored])
        found = (stored.get(page_key(url)) or outcomes[url] for url in urls)
        dossier.named = list(dict.fromkeys(item.id for item in found if isinstance(item, Source)))
        dossier.free_pages = len(dossier.sources) - used

    def _run(self, dossier: Dossier, queries: Sequence[Query | None]) -> list[list[Hit] | None]:
        """Each query's hits, or None where it was not run."""
        # Queries are admitted here and not in the threads, so that their order is the same in every run.
        searches = [self._admit(dossier, query) if query else None for query in queries]
        return in_parallel(
            lambda search: self._hits(dossier, search) if search else None, searches, self._concurrency
        )

    def _admit(self, dossier: Dossier, query: Query) -> Search | None:
        depth = self._depth
        allowed = 2 * (depth.rounds * depth.queries + depth.second_sources)  # each may be reworded once
        with self._lock:
            if not is_new(dossier, query):
                return None
            if len(dossier.searches) >= allowed:
                self._record.notice(BUDGET, f"The limit of {allowed} searches was reached.")
                return None
            dossier.searches.append(Search(query=query, text=_shown(query)))
            return dossier.searches[-1]

    def _widened(self, dossier: Dossier, query: Query) -> Query | None:
        plain = Query(text=query.text, avoid=query.avoid)
        if not operators_of(query) or not is_new(dossier, plain):
            return None
        self._record.notice(
            "search_fallback", f"“{_shown(query)}” gave nothing, so it was tried without limits."
        )
        return plain

    def _hits(self, dossier: Dossier, search: Search) -> list[Hit] | None:
        step = self._step(["search", search.query.model_dump()], lambda: self._ask(search))
        if step is None:
            with self._lock:
                dossier.searches.remove(search)
            return None
        if step.failure is None:
            return [Hit(**hit) for hit in step.result]
        search.failed = True
        self._record.notice("search_failed", f"The search for “{search.text}” failed: {step.failure}")
        return []

    def _ask(self, search: Search) -> tuple[Step, bool]:
        self._record.say(f"Searching: {search.text}")
        step = Step(result=[])
        try:
            hits = self._library.search(
                search.query.model_copy(update={"text": _text(search.query)}), step.notice
            )
            step.result = [hit.model_dump() for hit in hits]
        except SearchError as error:
            step.failure = str(error)
        step.trace = {"kind": "search", "query": search.text, "hits": len(step.result)}
        return step, step.failure is None

    def _document(self, hit: Hit) -> Document | None:
        step = self._read(hit)
        return Document(**step.result) if step and step.result else None

    def _read(self, hit: Hit) -> Step | None:
        return self._step(["read", hit.url], lambda: self._load(hit))

    def _load(self, hit: Hit) -> tuple[Step, bool]:
        step = Step(trace={"kind": "read", "url": hit.url, "characters": 0})
        try:
            read = self._library.read_from_tool if hit.address else self._library.read
            document = read(hit, step.notice)
        except UnreadableError as error:
            if hit.address:  # a notice is printed, so it must not pass on what a tool gave as an address
                step.notice(
                    "tool_text_skipped", f"Skipped a text from “{hit.publisher}” by the source rules."
                )
            else:
                step.notice("page_skipped", f"Skipped {hit.url}: {error}")
            step.trace["problem"] = str(error)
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


def is_new(dossier: Dossier, query: Query) -> bool:
    key = _key(query)
    return bool(terms(query.text)) and all(key != _key(search.query) for search in dossier.searches)


def in_turns(groups: Iterable[Sequence[T]]) -> list[T]:
    """Each group's first item, then each one's second, and so on."""
    return [item for turn in zip_longest(*groups) for item in turn if item is not None]


def distinct(found: Iterable[FoundHit]) -> list[FoundHit]:
    first: dict[str, FoundHit] = {}
    for item in found:
        first.setdefault(item.hit.url, item)
    return list(first.values())


def _outcome(step: Step) -> Document | str:
    if step.result:
        return Document(**step.result)
    return GONE if any(sign in step.trace["problem"] for sign in _SIGNS_OF_REMOVAL) else ""


def _log(dossier: Dossier, planned: PlannedQuery, hits: Sequence[Hit]) -> None:
    question = dossier.questions[planned.question]
    if planned.query.text not in question.queries:
        question.queries.append(planned.query.text)
    listed = {hit.url for hit in question.hits}
    question.hits += [hit.model_copy(update={"text": None}) for hit in hits if hit.url not in listed]


def _text(query: Query) -> str:
    return " ".join(query.text.split())[:_QUERY_CHARACTERS]


def _shown(query: Query) -> str:
    return " ".join([_text(query), *operators_of(query)])


def _key(query: Query) -> frozenset[str]:
    """Queries that differ only in order, case or filler words are the same query."""
    return frozenset([*terms(query.text), *operators_of(query), *(f"-{name}" for name in query.avoid)])
