"""The user's own SearXNG server. LangChain's wrapper has no timeout and drops dates, so we ask directly."""

from typing import Any

from crew.errors import ConfigError
from crew.notebook import Hit, Notify, Query
from crew.publishers import host_of
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.choices import required_variable
from crew.sources.errors import SearchError
from crew.sources.search.base import TRY_LATER, Backend, web_hit

_EXAMPLE = "your server's address, such as http://localhost:8080"
_CHECK_SERVER = "Check that it is running and that SEARXNG_URL is its address."


class Searxng(Backend):
    name = "searxng"
    kind = "web"

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        url = required_variable("SEARXNG_URL", self.name, _EXAMPLE)
        if not is_web_url(url):
            raise ConfigError(f"SEARXNG_URL is not an http or https address. Set it to {_EXAMPLE}.")
        self._url = url.partition("?")[0].rstrip("/").removesuffix("/search") + "/search"
        self._server = f"SearXNG at {host_of(url)}"  # the whole address may hold a password

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        reply = self._request(query)
        if not reply["results"] and reply.get("unresponsive_engines"):
            notify("search_failed", f"{self._server} found nothing, and some of its engines did not answer.")
        fields = ("url", "title", "content", "publishedDate")
        return [web_hit(*map(item.get, fields)) for item in reply["results"] if isinstance(item, dict)]

    def _request(self, query: Query) -> Any:
        import httpx

        from crew.sources.web import client_for

        params = {"q": query.text, "format": "json"}
        try:
            with client_for(self._url, self.settings.user_agent, self.settings.search_limits.seconds) as web:
                response = web.get(self._url, params=params, follow_redirects=True)
        except httpx.TimeoutException:
            raise TimeoutError from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise SearchError(f"{self._server} could not be reached. {_CHECK_SERVER}") from None
        if not response.is_success:
            raise SearchError(
                f"{self._server} answered HTTP {response.status_code}. {_advice(response.status_code)}"
            )
        try:
            return response.json()
        except ValueError:
            raise SearchError(f"{self._server} did not answer with JSON. {_CHECK_SERVER}") from None


def _advice(status: int) -> str:
    if status == 403:
        return "Add json to search.formats in the server's settings.yml."
    if status == 401:
        return "Put the user name and password in SEARXNG_URL."
    return TRY_LATER if status == 429 or status >= 500 else _CHECK_SERVER
