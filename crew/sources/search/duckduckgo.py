"""DuckDuckGo, which needs no key, and the engines that stand in for it.

We use the engines of `ddgs` one by one. Its own `text` reports a block as "no results", and lets one
hanging engine use up the time of the rest.
"""

import re
import time
from functools import partial
from typing import Any

from crew.dossier import Hit, Notify, Query
from crew.settings.sources import SourceSettings
from crew.sources.addresses import proxy_for
from crew.sources.choices import variable
from crew.sources.deadline import Allowance
from crew.sources.errors import SearchError, ThrottledError
from crew.sources.search.base import CHECK_NETWORK, TRY_LATER, Service, web_hit
from crew.sources.search.routing import hinted, on_site, period
from crew.text.words import language_of

_BLOCK_STATUSES = (202, 403, 418, 429)
_CHALLENGE = re.compile("anomaly-modal|challenge-form|captcha", re.IGNORECASE)
_BLOCK_SECONDS = 30  # before asking again: a block names no time
_LAST_IN_LINE_SECONDS = 120


class DuckDuckGo(Service):
    name = "duckduckgo"
    label = "DuckDuckGo"
    per_minute = 30
    allows_bursts = False  # a burst of queries is what gets an address blocked

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        self._engines: list[str] = []
        self._failed_at: dict[str, float] = {}

    def prepare(self, notify: Notify) -> None:
        from ddgs.engines import ENGINES

        names = [self.name]
        for name in self.settings.duckduckgo_fallback:
            if name in ("auto", "all"):
                names += ENGINES["text"]
            elif name in ENGINES["text"]:
                names.append(name)
            else:
                known = ", ".join(ENGINES["text"])
                notify(
                    "search_failed", f"duckduckgo_fallback: no engine is named {name}. Choose from: {known}."
                )
        self._engines = list(dict.fromkeys(names))
        # Each engine has its own time. The spare second lets the last one's failure be the one reported.
        self.seconds = len(self._engines) * self.settings.search_limits.seconds + 1

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        """The hits of the first engine that has any. Only DuckDuckGo itself can say that there are none."""
        own_failure = None
        for engine in sorted(self._engines, key=self._failed_lately):
            try:
                hits = self._ask(engine, query)
            except SearchError as error:
                self._failed_at[engine] = time.monotonic()
                if engine == self.name:
                    own_failure = error
                continue
            self._failed_at.pop(engine, None)
            if hits:
                if engine != self.name:
                    notify("search_fallback", f"DuckDuckGo gave nothing, so {engine} was asked instead.")
                return hits
        if own_failure:
            raise own_failure
        return []

    def _failed_lately(self, engine: str) -> bool:
        failed_at = self._failed_at.get(engine)
        return failed_at is not None and time.monotonic() - failed_at < _LAST_IN_LINE_SECONDS

    def _ask(self, engine: str, query: Query) -> list[Hit]:
        """The errors speak of DuckDuckGo, since only its own are shown."""
        from ddgs.exceptions import DDGSException, TimeoutException

        seconds = self.settings.search_limits.seconds
        try:
            hits = Allowance(seconds).spend(partial(_search, engine, query, seconds))
        except SearchError:
            raise
        except (TimeoutError, TimeoutException):
            message = f"DuckDuckGo gave no answer within {seconds:g} s. {CHECK_NETWORK}"
        except DDGSException:
            message = f"DuckDuckGo could not be reached. {CHECK_NETWORK}"
        except Exception as error:  # noqa: BLE001 - an engine's parser can fail in any way on a changed page
            message = f"DuckDuckGo gave an unusable reply ({type(error).__name__}). {TRY_LATER}"
        else:
            return hits[: self.settings.search_limits.hits]
        raise SearchError(message)  # outside the handler: the words of ddgs may hold the proxy's password


def _search(name: str, query: Query, seconds: float) -> list[Hit]:
    from ddgs.engines import ENGINES
    from ddgs.results import TextResult

    pages: list[str] = []

    class Result(TextResult):
        def __setattr__(self, field: str, value: str) -> None:
            if field == "href":  # ddgs would turn `a%20b.pdf` into `a+b.pdf`, and `C%23` into `C#`
                object.__setattr__(self, field, value)
            else:
                super().__setattr__(field, value)

    def request(engine: Any, *args: Any, **kwargs: Any) -> str:
        response = engine.http_client.request(*args, **kwargs)
        _check_status(response.status_code)
        pages.append(response.text)
        return pages[-1]

    base = ENGINES["text"][name]
    engine_class = type(base.__name__, (base,), {"request": request, "result_type": Result})
    engine = engine_class(proxy=variable("DDGS_PROXY") or proxy_for(base.search_url), timeout=seconds)
    recent = period(query)
    results = engine.search(
        on_site(hinted(query), query),
        region="cn-zh" if language_of(query.text) == "zh" else "us-en",
        timelimit=recent[0] if recent else None,  # d, w, m or y
    )
    hits = [web_hit(result.href, result.title, result.body) for result in results or () if result.href]
    if not hits and name == DuckDuckGo.name:
        _check_empty_page(pages[-1])
    return hits


def _check_status(status: int) -> None:
    if status in _BLOCK_STATUSES:
        raise _blocked(f"HTTP {status}")
    if status != 200:
        raise SearchError(f"DuckDuckGo answered HTTP {status}. {TRY_LATER}")


def _check_empty_page(page: str) -> None:
    """A page without results may be a puzzle for robots, or no page of results at all."""
    if "no-results" in page:
        return
    if _CHALLENGE.search(page):
        raise _blocked("a check for robots")
    if not re.search(r"no (?:more )?results|id=.links", page, re.IGNORECASE):
        raise SearchError(f"DuckDuckGo gave a page that has no list of results. {TRY_LATER}")


def _blocked(sign: str) -> ThrottledError:
    return ThrottledError(
        f"DuckDuckGo is blocking searches from this address ({sign}). Try again in some minutes, "
        "set TAVILY_API_KEY, or choose another back end with --search.",
        _BLOCK_SECONDS,
    )
