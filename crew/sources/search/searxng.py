"""The user's own SearXNG server. LangChain's wrapper has no timeout and drops dates, so we ask directly."""

from collections.abc import Mapping

from crew.dossier import Hit, Notify, Query
from crew.errors import ConfigError, TwosourceError
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.choices import required_variable, variable
from crew.sources.errors import SearchError
from crew.sources.formats.plain import one_line
from crew.sources.search.base import Service, records, web_hit
from crew.sources.search.routing import on_site, period
from crew.text.publishers import host_of

_URL = "SEARXNG_URL"
_EXAMPLE = "your server's address, such as http://localhost:8080"
_CHECK_SERVER = f"Check that it is running and that {_URL} is its address."
_ADVICE = {
    401: f"Put the user name and password in {_URL}.",
    403: "Add json to search.formats in the server's settings.yml.",
    404: _CHECK_SERVER,
}
# The server's limiter answers 429 unless HTML is accepted, in some language. `format` still gets us JSON.
_HEADERS = {"Accept": "application/json, text/html", "Accept-Language": "*"}
_CATEGORIES = {"papers": "science", "code": "it"}


class Searxng(Service):
    name = "searxng"
    per_minute = 600
    unreachable_advice = _CHECK_SERVER
    throttled_advice = (
        "Its limiter allows few JSON searches: add this machine to pass_ip in the server's limiter.toml, "
        "or set server.limiter to false in its settings.yml."
    )

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        url = required_variable(_URL, self.name, _EXAMPLE)
        if not is_web_url(url):
            raise ConfigError(f"{_URL} is not an http or https address. Set it to {_EXAMPLE}.")
        self.address = url.partition("?")[0].rstrip("/").removesuffix("/search")
        self.label = f"SearXNG at {host_of(url)}"  # the whole address may hold a password

    @classmethod
    def is_configured(cls) -> bool:
        return bool(variable(_URL))

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        params = {"q": on_site(query.text, query), "format": "json"}
        if query.kind in _CATEGORIES and not query.site:  # only general engines know `site:`
            params["categories"] = _CATEGORIES[query.kind]
        if recent := period(query):
            params["time_range"] = recent
        reply = self.get(f"{self.address}/search", params, _HEADERS).json()
        results = records(reply["results"])
        if not results and (failed := reply.get("unresponsive_engines")):
            engines = one_line("; ".join(f"{engine}: {cause}" for engine, cause, *_ in failed))
            raise SearchError(
                f"{self.label} gave no results, and these of its engines did not answer: {engines[:200]}. "
                "Try again later, or enable other engines on the server."
            )
        fields = ("url", "title", "content", "publishedDate")
        return [web_hit(*map(item.get, fields), authors=item.get("authors")) for item in results]

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        if status in _ADVICE:
            return SearchError(f"{self.label} answered HTTP {status}. {_ADVICE[status]}")
        return super().refusal(status, headers, body)
