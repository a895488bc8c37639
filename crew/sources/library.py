"""Searching and reading. It is thread-safe, so the topics of a batch can share it."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Self

from crew.dossier import Document, Hit, Notify, Query
from crew.errors import KeyRejectedError, TwosourceError
from crew.runtime.threads import in_background
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.cache import Cache
from crew.sources.errors import ForbiddenAddressError, SearchError, UnreadableError
from crew.sources.formats.plain import one_line
from crew.sources.fusion import canonical, fuse, spread
from crew.sources.local.folders import Folders
from crew.sources.pages import Pages
from crew.sources.parsing import start_parser
from crew.sources.policy import Screen
from crew.sources.rate_limits import Gates
from crew.sources.search.base import Backend
from crew.sources.search.registry import web_backends
from crew.sources.search.routing import admits, backends_for
from crew.sources.searches import Answer, Searches
from crew.sources.sites import Reply
from crew.text.publishers import host_of, publisher_of


@dataclass
class _Attempts:
    """Whether any search, or any page, has had an answer; and the latest failure to get one."""

    answered: bool = False
    failure: str | None = None

    @property
    def outage(self) -> str | None:
        return None if self.answered else self.failure


class Library:
    """`search` names web back ends; `folders` without it are searched alone.

    Without `cache`, nothing is taken from or left in the cache folder.
    """

    def __init__(
        self,
        settings: SourceSettings,
        search: Sequence[str],
        folders: Sequence[Path],
        *,
        cache: bool = True,
        gates: Gates | None = None,
    ) -> None:
        gates = gates or Gates()
        self._limits = settings.search_limits
        self._most_characters = settings.page_limits.megabytes * 1e6
        self._screen = Screen(settings)
        self._cache = Cache(settings.cache.megabytes, enabled=cache)
        self._folders = Folders(settings, folders, cache=cache) if folders else None
        web = web_backends(settings, search, has_folders=bool(folders))
        # Folders come first, so that the user's copy of a page stands for it.
        self._backends: list[Backend] = [self._folders, *web] if self._folders else [*web]
        self._searches: dict[Backend, Searches] = {
            backend: Searches(backend, settings, self._cache, gates) for backend in web
        }
        self._pages = Pages(settings, self._screen, self._cache, gates)
        # When each text that came with a hit was fetched, by its hash: the hit may be from the cache.
        self._delivered_on: dict[int, str] = {}
        self._lock = threading.RLock()
        self._prepared = threading.Event()
        self._searched, self._fetched = _Attempts(), _Attempts()

    def for_run(self) -> Self:
        """The same library, sharing everything, except that its `outage` counts from now and for it alone."""
        view = copy(self)
        view._searched, view._fetched = _Attempts(), _Attempts()
        return view

    def outage(self) -> str | None:
        """Why we could not look, with the next step: every search failed, or no page could be reached.

        Runs that share a library each need their own `for_run()`, or one's success hides another's outage.
        """
        return self._searched.outage or self._fetched.outage

    @property
    def names(self) -> list[str]:
        return [backend.name for backend in self._backends]

    @property
    def readers(self) -> list[str]:
        """The readers that are configured, in order."""
        return self._pages.names

    def probe(self, reader: str, url: str) -> str | None:
        """Why one of `readers` cannot read `url` now, or None if it can. The page is fetched afresh."""
        return self._pages.probe(reader, url)

    def prepare(self, notify: Notify) -> None:
        """Bring local indexes up to date. Every caller hears what is wrong with the folders."""
        with self._lock:
            for backend in self._backends:
                backend.prepare(notify)
            self._prepared.set()

    def warm_up(self) -> None:
        """Load what the first hits and pages from the web would wait for."""
        if self._searches:
            start_parser()
            publisher_of("https://example.org")  # which reads the list of public suffixes

    def close(self) -> None:
        with self._lock:
            self._prepared.clear()
            if self._folders:
                self._folders.close()

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        """The best hits of the back ends that suit the query.

        One that fails is a notice if another has hits. If none has, the search fails.
        """
        query = query.model_copy(update={"text": one_line(query.text)})
        if not query.text:
            return []
        self._prepare_once(notify)
        backends = backends_for(query, self._backends)
        pending = [in_background(partial(self._ask, backend, query)) for backend in backends]
        rankings: list[list[Hit]] = []
        failures: list[TwosourceError] = []
        for backend, future in zip(backends, pending, strict=True):
            try:
                answer = future.result()
            except (SearchError, KeyRejectedError) as error:
                failures.append(error)
                continue
            for notice in answer.notices:
                notify(*notice)
            rankings.append(self._wanted(answer.hits, backend, query, notify))
        self._cache.report(notify)
        if failures and not any(rankings):
            self._searched.failure = " ".join(map(str, failures))
            raise failures[0] if len(backends) == 1 else SearchError(self._searched.failure)
        self._searched.answered = True
        for failure in failures:
            notify("search_failed", str(failure))
        hits = sorted(fuse(rankings), key=lambda hit: not self._screen.prefers(hit.url, hit.publisher))
        hits, most = spread(hits, self._limits.hits_per_publisher), self._limits.hits
        # The user's own files are all offered, so that a run with pages to spare misses none.
        return hits[:most] + [
            hit for hit in hits[most:] if self._folders and hit.backend == self._folders.name
        ]

    def hit_at(self, url: str) -> Hit:
        """For an address that was given and not found. The user's own copy of the page stands for it."""
        if self._folders and self._prepared.is_set() and (own := self._folders.copy_of(url)):
            return Hit(url=own, backend=self._folders.name)
        return self._placed(Hit(url=url))

    def download(self, url: str) -> Reply:
        """A page as its site sends it, past the same guards as any. Fails with UnreadableError."""
        return self._pages.download(url)

    def read(self, hit: Hit, notify: Notify) -> Document:
        """The whole text behind a hit, or UnreadableError."""
        try:
            if self._folders and hit.backend == self._folders.name:
                self._prepare_once(notify)
                document = self._folders.read(hit.url)
            else:
                document = self._pages.read(hit, notify, self._delivered_on.get(hash(hit.text)))
        except UnreadableError as error:
            if error.network:
                self._fetched.failure = (
                    f"No page could be reached ({host_of(hit.url)}: {error}). "
                    "Check your connection and proxy, then try again."
                )
            elif not isinstance(error, ForbiddenAddressError):  # which was never asked for
                self._fetched.answered = True
            raise
        finally:
            self._cache.report(notify)
        self._fetched.answered = True
        document = self._screen.cleared(document)
        return document.model_copy(update={"accessed": document.accessed or date.today().isoformat()})

    def read_from_tool(self, hit: Hit, notify: Notify) -> Document:
        """The page at the address that a tool named, if we can read it ourselves; else the tool's text."""
        if is_web_url(address := hit.address or ""):
            if reason := self._screen.refusal(address):
                raise UnreadableError(reason)
            with suppress(UnreadableError):
                return self.read(self._placed(Hit(url=address)), notify)
        if len(hit.text or "") > self._most_characters:
            raise UnreadableError("too large")
        fields = hit.model_dump(include={"url", "text", "title", "publisher", "published"})
        return self._screen.cleared(Document(**fields, accessed=date.today().isoformat()))

    def masked(self, text: str) -> str:
        return self._screen.masked(text)

    def _prepare_once(self, notify: Notify) -> None:
        with self._lock:
            if not self._prepared.is_set():
                self.prepare(notify)

    def _ask(self, backend: Backend, query: Query) -> Answer:
        if backend is self._folders:
            return Answer.of(backend, query)
        answer = self._searches[backend].ask(query)
        self._delivered_on.update({hash(hit.text): answer.day for hit in answer.hits if hit.text})
        return answer

    def _wanted(self, hits: list[Hit], backend: Backend, query: Query, notify: Notify) -> list[Hit]:
        screen, is_local = self._screen, backend is self._folders
        if not is_local:
            hits = [self._placed(hit) for hit in hits if is_web_url(hit.url) and admits(query, hit)]
        avoid = {name.casefold() for name in query.avoid}
        wanted = []
        for hit in hits:
            known = hit.url, f"{hit.title}\n{hit.snippet}", hit.published
            if reason := screen.objection(*known, hit.publisher) if is_local else screen.refusal(*known):
                # The same words for every hit that a rule drops, so that a run has one notice of them.
                notify("hits_filtered", f"Left out search results: {reason}.")
            elif hit.publisher.casefold() not in avoid:
                shown = {"title": screen.masked(hit.title), "snippet": screen.masked(hit.snippet)}
                wanted.append(hit.model_copy(update={"backend": backend.name, **shown}))
        return wanted

    def _placed(self, hit: Hit) -> Hit:
        url = canonical(hit.url)
        placed = {"url": url, "publisher": publisher_of(url), "tier": self._screen.tier_of(url)}
        given = hit.url.partition("#")[0]
        return hit.model_copy(update={**placed, "found_as": given if given != url else None})
