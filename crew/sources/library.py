"""The one door to searching and reading. It is thread-safe, so the topics of a batch can share it."""

import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from datetime import date
from functools import partial
from pathlib import Path

from crew.errors import KeyRejectedError, TwosourceError
from crew.notebook import Document, Hit, Notify, Query
from crew.publishers import publisher_of
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.deadline import in_background
from crew.sources.errors import SearchError
from crew.sources.formats.plain import one_line
from crew.sources.fusion import fuse, spread
from crew.sources.local.folders import Folders
from crew.sources.pages import Pages
from crew.sources.policy import Policy
from crew.sources.search.base import CHECK_NETWORK, TRY_LATER, Backend
from crew.sources.search.registry import web_backends

_Answer = tuple[list[Hit], list[tuple[str, str]]]
"""A back end's hits and notices."""


class Library:
    """`search` names web back ends; `folders` without it are searched alone.

    Without `cache`, nothing is taken from or left in the cache folder.
    """

    def __init__(
        self, settings: SourceSettings, search: Sequence[str], folders: Sequence[Path], *, cache: bool = True
    ) -> None:
        self._limits = settings.search_limits
        self._policy = Policy(settings.tiers)
        self._folders = Folders(settings, folders, cache=cache) if folders else None
        web = web_backends(settings, search, has_folders=bool(folders))
        # Folders come first, so that the user's copy of a page stands for it.
        self._backends: list[Backend] = [self._folders, *web] if self._folders else web
        self._pages = Pages(settings, self._policy)
        self._lock = threading.RLock()
        self._prepared = False

    @property
    def names(self) -> list[str]:
        return [backend.name for backend in self._backends]

    def prepare(self, notify: Notify) -> None:
        """Bring local indexes up to date. Every caller hears what is wrong with the folders."""
        with self._lock:
            for backend in self._backends:
                backend.prepare(notify)
            self._prepared = True

    def close(self) -> None:
        with self._lock:
            self._prepared = False
            if self._folders:
                self._folders.close()

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        """The best hits of all back ends. One that fails is a notice, unless all do."""
        query = query.model_copy(update={"text": one_line(query.text)})
        if not query.text:
            return []
        self._prepare_once(notify)
        deadline = time.monotonic() + self._limits.seconds
        pending = [in_background(partial(_ask, backend, query)) for backend in self._backends]
        rankings: list[list[Hit]] = []
        failures: list[TwosourceError] = []
        for backend, future in zip(self._backends, pending, strict=True):
            try:
                hits, notices = self._await(backend, future, deadline)
            except (SearchError, KeyRejectedError) as error:
                failures.append(error)
                continue
            rankings.append(self._wanted(hits, backend, query))
            for notice in notices:
                notify(*notice)
        if not rankings:
            raise failures[0] if len(failures) == 1 else SearchError(" ".join(map(str, failures)))
        for failure in failures:
            notify("search_failed", str(failure))
        return spread(fuse(rankings), self._limits.hits_per_publisher)[: self._limits.hits]

    def read(self, hit: Hit, notify: Notify) -> Document:
        """The whole text behind a hit, or UnreadableError."""
        if self._folders and hit.backend == self._folders.name:
            self._prepare_once(notify)
            document = self._folders.read(hit.url)
        else:
            document = self._pages.read(hit, notify)
        return document.model_copy(update={"accessed": document.accessed or date.today().isoformat()})

    def _prepare_once(self, notify: Notify) -> None:
        with self._lock:
            if not self._prepared:
                self.prepare(notify)

    def _await(self, backend: Backend, future: Future[_Answer], deadline: float) -> _Answer:
        try:
            return future.result(None if backend is self._folders else max(0, deadline - time.monotonic()))
        except TimeoutError:
            raise SearchError(
                f"The {backend.name} search gave no answer within {self._limits.seconds:g} s. {CHECK_NETWORK}"
            ) from None
        except (SearchError, KeyRejectedError):
            raise
        except Exception as error:  # noqa: BLE001 - an SDK can fail in any way on a malformed reply
            raise SearchError(
                f"The {backend.name} search gave an unusable reply ({type(error).__name__}). {TRY_LATER}"
            ) from None

    def _wanted(self, hits: list[Hit], backend: Backend, query: Query) -> list[Hit]:
        if backend is not self._folders:
            hits = [self._placed(hit) for hit in hits if is_web_url(hit.url)]
        avoid = {name.casefold() for name in query.avoid}
        return [
            hit.model_copy(update={"backend": backend.name})
            for hit in hits
            if hit.tier != "blocked" and hit.publisher.casefold() not in avoid
        ]

    def _placed(self, hit: Hit) -> Hit:
        return hit.model_copy(
            update={"publisher": publisher_of(hit.url), "tier": self._policy.tier_of(hit.url)}
        )


def _ask(backend: Backend, query: Query) -> _Answer:
    """Notices are held back, so that their order doesn't depend on which back end is quicker."""
    notices: list[tuple[str, str]] = []
    return backend.search(query, lambda code, text: notices.append((code, text))), notices
