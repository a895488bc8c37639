"""Perplexity's Search API. Its chat answers are a model's words, so they are never asked for."""

from typing import Any

from crew.dossier import Hit, Notify, Query
from crew.sources.search.base import Service, earliest_day, records, web_hit
from crew.sources.search.routing import hinted

_MAX_RESULTS = 20


class Perplexity(Service):
    name = "perplexity"
    label = "Perplexity"
    address = "https://api.perplexity.ai"
    key = "PERPLEXITY_API_KEY"
    key_from = "perplexity.ai"

    def prepare(self, notify: Notify) -> None:
        import perplexity  # noqa: F401 - slow enough to use up a query's time

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        import perplexity

        from crew.sources.web import client_for

        limits = self.settings.search_limits
        with perplexity.Perplexity(
            api_key=self.api_key,
            base_url=self.address,
            timeout=limits.seconds,
            max_retries=0,
            http_client=client_for(self.address, self.settings.signed_user_agent, limits.seconds),
        ) as client:
            reply = client.search.with_raw_response.create(
                max_results=min(limits.hits, _MAX_RESULTS), **_parameters(query)
            )
            results = records(reply.http_response.json()["results"])
        # However long, `snippet` is a choice of passages and not the page.
        return [web_hit(*map(item.get, ("url", "title", "snippet", "date"))) for item in results]


def _parameters(query: Query) -> dict[str, Any]:
    parameters: dict[str, Any] = {"query": hinted(query)}
    if query.kind == "papers":
        parameters = {"query": query.text, "search_mode": "academic"}
    if query.site:
        parameters["search_domain_filter"] = [query.site]
    if query.days:
        parameters["search_after_date_filter"] = f"{earliest_day(query.days):%m/%d/%Y}"
    return parameters
