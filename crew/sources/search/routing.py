"""Which back ends get a query, in what words, and which of their hits answer it."""

import re
from collections.abc import Sequence

from crew.dossier import Hit, Query
from crew.sources.search.base import Backend, earliest_day
from crew.text.publishers import host_of
from crew.text.words import language_of, terms

_HINTS = {"papers": {"en": "paper", "zh": "论文"}, "code": {"en": "github", "zh": "github"}}
_PERIODS = {"day": 1, "week": 7, "month": 31, "year": 366}


def backends_for(query: Query, backends: Sequence[Backend]) -> list[Backend]:
    """Those of the query's kind; else the web ones, which translate it; else whatever the user chose.

    A plain query also goes to every back end that the user named. Local folders get every query.
    """
    remote = [backend for backend in backends if backend.kind]
    able = [backend for backend in remote if _covers(backend, query.site)]
    general = [backend for backend in able if backend.kind == "web"]
    fitting = [backend for backend in able if _fits(backend, query)]
    chosen = fitting or general or able or remote
    return [backend for backend in backends if backend in chosen or not backend.kind]


def admits(query: Query, hit: Hit) -> bool:
    """Whether a web hit is on the query's site and recent enough."""
    if query.site and not is_within(host_of(hit.url), domain_of(query.site)):
        return False
    return is_recent(query, hit.published)


def is_recent(query: Query, published: str | None) -> bool:
    """Whether a page is recent enough for the query. One without a date may well be."""
    if not query.days or not published:
        return True
    return published >= earliest_day(query.days).isoformat()[: len(published)]


def _fits(backend: Backend, query: Query) -> bool:
    if query.site and backend.site:
        return True
    return backend.kind == query.kind or (query.kind == "web" and backend.asked_for)


def _covers(backend: Backend, site: str | None) -> bool:
    return not (site and backend.site) or is_within(domain_of(site), backend.site)


def domain_of(site: str) -> str:
    return host_of(site).removeprefix("www.")


def is_within(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def hinted(query: Query) -> str:
    """For an engine with no section for papers or code: the text, with a word that draws them."""
    if query.site or query.kind not in _HINTS:
        return query.text
    hint = _HINTS[query.kind][language_of(query.text)]
    return query.text if hint in query.text.lower() else f"{query.text} {hint}"


def on_site(text: str, query: Query) -> str:
    return f"{text} site:{query.site}" if query.site else text


def period(query: Query) -> str | None:
    """The shortest of the usual periods that covers the query's days."""
    return next((name for name, days in _PERIODS.items() if query.days and query.days <= days), None)


def keywords(text: str) -> list[str]:
    """For a service that wants every word to match: no filler, and nothing that it takes for an operator."""
    words = re.findall(r"\w+(?:[.-]\w+)*[+#]*", text.lower())
    return [word for word in words if terms(word) and word != "not"]


def english_keywords(text: str) -> list[str]:
    """For an archive that has no Chinese or Japanese text."""
    return keywords(re.sub("[\u3000-\u9fff]", " ", text))
