"""arXiv's preprints. The `arxiv` package has no timeout, so we ask directly."""

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING

from crew.dossier import Hit, Notify, Query
from crew.errors import TwosourceError
from crew.sources.errors import SearchError
from crew.sources.search.base import Service, earliest_day, web_hit
from crew.sources.search.routing import english_keywords

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_ATOM = "{http://www.w3.org/2005/Atom}"


class Arxiv(Service):
    name = "arxiv"
    label = "arXiv"
    kind = "papers"
    site = "arxiv.org"
    address = "https://export.arxiv.org"
    per_minute = 20
    allows_bursts = False  # its terms ask for a pause after every request

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        from defusedxml.ElementTree import fromstring

        words = english_keywords(query.text)
        if not words:
            notify("search_failed", f"arXiv is searched by English keywords, and “{query.text}” has none.")
            return []
        # Abstracts are short, so few have every word. Those with the most come first.
        wanted = " OR ".join(f'all:"{word}"' for word in words)
        if query.days:
            dates = f"{earliest_day(query.days):%Y%m%d}0000 TO {date.today():%Y%m%d}2359"
            wanted = f"({wanted}) AND submittedDate:[{dates}]"
        reply = self.get(
            f"{self.address}/api/query",
            {"search_query": wanted, "sortBy": "relevance", "max_results": self.settings.search_limits.hits},
        )
        feed = fromstring(reply.content)
        if feed.tag != f"{_ATOM}feed":
            raise ValueError("not a feed")
        hits = [_hit(entry) for entry in feed.findall(f"{_ATOM}entry")]
        if any("/api/errors" in hit.url for hit in hits):  # an error comes as an entry
            raise SearchError("arXiv did not accept the query. Try other words.")
        return hits

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        return super().refusal(429 if status == 406 else status, headers, body)  # it throttles with both


def _hit(entry: "Element") -> Hit:
    url, *fields = (entry.findtext(_ATOM + name, "") for name in ("id", "title", "summary", "published"))
    authors = [name.text for name in entry.findall(f"{_ATOM}author/{_ATOM}name")]
    return web_hit(url.replace("http://arxiv.org/", "https://arxiv.org/"), *fields, authors=authors)
