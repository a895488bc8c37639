"""DuckDuckGo, which needs no key."""

from typing import Any

from crew.dossier import Hit, Notify, Query
from crew.sources.errors import SearchError, ThrottledError
from crew.sources.search.base import CHECK_NETWORK, TRY_LATER, Service, web_hit
from crew.sources.search.langchain import community
from crew.sources.search.routing import hinted, on_site, period
from crew.text.words import language_of


class DuckDuckGo(Service):
    name = "duckduckgo"
    label = "DuckDuckGo"
    _wrapper: Any

    def prepare(self, notify: Notify) -> None:
        self._wrapper = community("utilities.duckduckgo_search").DuckDuckGoSearchAPIWrapper

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        # When DuckDuckGo throttles, it looks just like no results, so only other engines can tell.
        try:
            return self._ask(["duckduckgo"], query) or self._ask_others(query, notify)
        except SearchError:
            if hits := self._ask_others(query, notify):
                return hits
            raise

    def _ask_others(self, query: Query, notify: Notify) -> list[Hit]:
        engines = self.settings.duckduckgo_fallback
        try:
            hits = self._ask(engines, query) if engines else []
        except SearchError:
            return []  # DuckDuckGo's own answer stands
        if hits:
            notify("search_fallback", f"DuckDuckGo gave nothing, so {', '.join(engines)} were asked instead.")
        return hits

    def _ask(self, engines: list[str], query: Query) -> list[Hit]:
        from ddgs.exceptions import DDGSException, RatelimitException

        recent = period(query)
        wrapper = self._wrapper(
            backend=",".join(engines),
            region="cn-zh" if language_of(query.text) == "zh" else "us-en",
            time=recent and recent[0],  # the wrapper's default is the last year only
        )
        try:
            results = wrapper.results(on_site(hinted(query), query), self.settings.search_limits.hits)
        except RatelimitException:
            raise ThrottledError(f"DuckDuckGo is limiting the rate of requests. {TRY_LATER}") from None
        except DDGSException as error:
            if "no results" in str(error).lower():
                return []
            raise SearchError(f"DuckDuckGo could not be reached. {CHECK_NETWORK}") from error
        return [web_hit(item.get("link"), item.get("title"), item.get("snippet")) for item in results]
