"""Public repositories on GitHub."""

import time
from collections.abc import Mapping

from crew.dossier import Hit, Notify, Query
from crew.errors import TwosourceError
from crew.settings.sources import SourceSettings
from crew.sources.errors import ThrottledError
from crew.sources.search.base import TRY_LATER, Service, earliest_day, records, web_hit
from crew.sources.search.routing import keywords

_MAX_QUERY_CHARACTERS = 256


class GitHub(Service):
    name = "github"
    label = "GitHub"
    kind = "code"
    site = "github.com"
    address = "https://api.github.com"
    key = "GITHUB_TOKEN"

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        self.per_minute = 30 if self.api_key else 10

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        if not (words := " ".join(keywords(query.text))[:_MAX_QUERY_CHARACTERS]):
            return []
        # A token would also find private repositories, whose names don't belong in a report.
        wanted = f"{words} in:name,description,readme is:public"
        if query.days:
            wanted += f" pushed:>={earliest_day(query.days)}"
        headers = {"Accept": "application/vnd.github+json"}
        if self.api_key:
            headers["Authorization"] = f"Bearer {self.api_key}"
        params: dict[str, str | int] = {"q": wanted, "per_page": self.settings.search_limits.hits}
        reply = self.get(f"{self.address}/search/repositories", params, headers).json()
        hits = []
        for item in records(reply["items"]):
            owner = (item.get("owner") or {}).get("login")
            hits.append(
                web_hit(item.get("html_url"), item.get("full_name"), item.get("description"), authors=[owner])
            )
        return hits

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        reset = headers.get("x-ratelimit-reset", "")
        if status in (403, 429) and headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
            advice = TRY_LATER if self.api_key else f"Set {self.key} for a higher limit."
            return ThrottledError(
                f"GitHub is limiting the rate of requests. {advice}", max(0, int(reset) - time.time())
            )
        return super().refusal(status, headers, body)
