"""Tavily, which delivers each page's text with the hit."""

from crew.dossier import Hit, Notify, Query
from crew.sources.search.base import Service, earliest_day, records, web_hit
from crew.sources.search.routing import hinted

_MAX_QUERY_CHARACTERS = 400
_MAX_RESULTS = 20


class Tavily(Service):
    name = "tavily"
    label = "Tavily"
    address = "https://api.tavily.com"
    key = "TAVILY_API_KEY"
    key_from = "app.tavily.com"
    per_minute = 100

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        from tavily import TavilyClient

        limits = self.settings.search_limits
        with TavilyClient(api_key=self.api_key, api_base_url=self.address) as client:
            # The SDK's own exceptions drop Retry-After, and don't tell a spent quota from a refusal.
            client.session.hooks["response"].append(lambda response, **_: response.raise_for_status())
            reply = client.search(
                hinted(query)[:_MAX_QUERY_CHARACTERS],
                max_results=min(limits.hits, _MAX_RESULTS),
                include_raw_content="text",
                include_domains=[query.site] if query.site else None,
                # The names of local publishers are not for a third party.
                exclude_domains=[name for name in query.avoid if "." in name and " " not in name] or None,
                start_date=earliest_day(query.days).isoformat() if query.days else None,
                timeout=limits.seconds,
            )
        fields = ("url", "title", "content", "published_date", "raw_content")
        return [web_hit(*map(item.get, fields)) for item in records(reply["results"])]
