"""Google and Google Scholar, through SerpApi."""

from typing import Any

from crew.dossier import Hit, Notify, Query
from crew.sources.errors import SearchError
from crew.sources.search.base import TRY_LATER, Service, earliest_day, records, web_hit
from crew.sources.search.routing import hinted, on_site
from crew.text.words import language_of


class SerpApi(Service):
    name = "serpapi"
    label = "SerpApi"
    address = "https://serpapi.com"
    key = "SERPAPI_API_KEY"
    key_from = "serpapi.com"

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        from serpapi import Client

        client = Client(api_key=self.api_key, timeout=self.settings.search_limits.seconds)
        client.BASE_DOMAIN = self.address
        with client.session:
            reply = client.search(_parameters(query))
        # Finding nothing is a success that has an `error` and no list.
        if "organic_results" not in reply and reply["search_metadata"]["status"] != "Success":
            raise SearchError(f"SerpApi could not finish the search. {TRY_LATER}")
        fields = ("link", "title", "snippet", "date")
        return [
            web_hit(*map(item.get, fields), authors=item.get("publication_info", {}).get("authors"))
            for item in records(reply.get("organic_results", []))
        ]


def _parameters(query: Query) -> dict[str, Any]:
    language = "zh-cn" if language_of(query.text) == "zh" else "en"
    if query.kind == "papers":
        since = {"as_ylo": earliest_day(query.days).year} if query.days else {}
        return {"engine": "google_scholar", "q": on_site(query.text, query), "hl": language, **since}
    recent = {"tbs": f"qdr:d{query.days}"} if query.days else {}
    return {"engine": "google", "q": on_site(hinted(query), query), "hl": language, **recent}
