"""Tavily, which delivers each page's text with the hit."""

from typing import Any

from crew.errors import KeyRejectedError
from crew.notebook import Hit, Notify, Query
from crew.settings.sources import SourceSettings
from crew.sources.choices import required_variable, variable
from crew.sources.errors import SearchError
from crew.sources.search.base import CHECK_NETWORK, TRY_LATER, Backend, web_hit

KEY = "TAVILY_API_KEY"
_MAX_QUERY_CHARACTERS = 400
_MAX_RESULTS = 20


class Tavily(Backend):
    name = "tavily"
    kind = "web"

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        self._key = required_variable(KEY, self.name, "your key from app.tavily.com")
        self._url = variable("TAVILY_BASE_URL").rstrip("/") or None

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        from tavily import errors

        try:
            results = self._request(query)["results"]
        except errors.InvalidAPIKeyError:
            raise KeyRejectedError(
                f"Tavily rejected the key in {KEY}. Correct it, or use --search duckduckgo, which needs none."
            ) from None
        except errors.UsageLimitExceededError:
            raise SearchError(f"Tavily is limiting the rate of requests. {TRY_LATER}") from None
        except errors.ForbiddenError:
            raise SearchError(
                "Tavily refused the search, as it does when a quota is spent. "
                "Check your plan, or choose another back end with --search."
            ) from None
        except errors.BadRequestError:
            raise SearchError("Tavily did not accept the query. Try other words.") from None
        except errors.TimeoutError:
            raise TimeoutError from None
        except OSError as error:  # the base of every error of `requests`
            if (response := getattr(error, "response", None)) is not None:
                raise SearchError(f"Tavily answered HTTP {response.status_code}. {TRY_LATER}") from None
            raise SearchError(f"Tavily gave no usable answer. {CHECK_NETWORK}") from None
        fields = ("url", "title", "content", "published_date", "raw_content")
        return [web_hit(*map(item.get, fields)) for item in results if isinstance(item, dict)]

    def _request(self, query: Query) -> Any:
        from tavily import TavilyClient

        limits = self.settings.search_limits
        with TavilyClient(api_key=self._key, api_base_url=self._url) as client:
            return client.search(
                query.text[:_MAX_QUERY_CHARACTERS],
                max_results=min(limits.hits, _MAX_RESULTS),
                include_raw_content="text",
                # The names of local publishers are not for a third party.
                exclude_domains=[name for name in query.avoid if "." in name and " " not in name] or None,
                timeout=limits.seconds,
            )
