"""DuckDuckGo, which needs no key. The only module that imports langchain-community."""

import warnings
from typing import TYPE_CHECKING

from crew.notebook import Hit, Notify, Query
from crew.sources.errors import SearchError
from crew.sources.search.base import CHECK_NETWORK, Backend, web_hit
from crew.text import language_of

if TYPE_CHECKING:
    from langchain_community.utilities.duckduckgo_search import DuckDuckGoSearchAPIWrapper


class DuckDuckGo(Backend):
    name = "duckduckgo"
    kind = "web"
    _wrapper: "type[DuckDuckGoSearchAPIWrapper]"

    def prepare(self, notify: Notify) -> None:
        warnings.filterwarnings("ignore", "`langchain-community` is being sunset")
        from langchain_community.utilities.duckduckgo_search import DuckDuckGoSearchAPIWrapper

        self._wrapper = DuckDuckGoSearchAPIWrapper

    def search(self, query: Query, notify: Notify) -> list[Hit]:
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
        from ddgs.exceptions import DDGSException

        wrapper = self._wrapper(
            backend=",".join(engines),
            region="cn-zh" if language_of(query.text) == "zh" else "us-en",
            time=None,  # the wrapper's default is the last year only
        )
        try:
            results = wrapper.results(query.text, self.settings.search_limits.hits)
        except DDGSException as error:
            if "no results" in str(error).lower():
                return []
            raise SearchError(f"DuckDuckGo could not be reached. {CHECK_NETWORK}") from error
        return [web_hit(item.get("link"), item.get("title"), item.get("snippet")) for item in results]
