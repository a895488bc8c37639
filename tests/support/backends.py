"""Each search back end, pointed at a loopback server that replies in the service's own format."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

import yaml

from crew.settings.sources import SourceSettings
from crew.sources.search.registry import web_backends
from tests.support.server import serve
from tests.support.sources import DEFAULTS, Notices

KEY = "not-a-real-key-0123456789"
KEYS = ("TAVILY_API_KEY", "SERPAPI_API_KEY", "PERPLEXITY_API_KEY", "GITHUB_TOKEN", "SERPER_API_KEY")
URL, TITLE, SNIPPET = "https://tides.example/a", "Tides", "Twice a day."


@dataclass
class Wire:
    reply: Callable  # (request, how many results) -> body
    url: str = URL
    keyed: bool = False


def arxiv(_, count):
    entry = f"""<entry><id>http://arxiv.org/abs/2403.00001v2</id><published>2024-03-05T10:00:00Z</published>
      <title>{TITLE}</title><summary>  Twice\na day. </summary>
      <author><name>A. Moon</name></author><author><name>B. Shore</name></author></entry>"""
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>arXiv Query</title>{entry * count}</feed>'


def serpapi(_, count):
    found = {"organic_results": [{"link": URL, "title": TITLE, "snippet": SNIPPET, "date": "Mar 5, 2024"}]}
    nothing = {"error": "Google hasn't returned any results for this query."}
    return {"search_metadata": {"status": "Success"}} | (found if count else nothing)


def pubmed(request, count):
    if "esearch" in request.path:
        return {"esearchresult": {"webenv": "w", "idlist": ["123"] * count}}
    return f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><Article><ArticleTitle>{TITLE}</ArticleTitle>
      <Abstract><AbstractText>{SNIPPET}</AbstractText></Abstract>
      <ArticleDate><Year>2024</Year><Month>03</Month><Day>05</Day></ArticleDate>
      </Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""


def listed(key, **item):
    return lambda _, count: {key: [item] * count, "id": "1"}


def wikipedia(_, count):
    item = {"title": TITLE, "snippet": '<span class="searchmatch">Twice</span> a&#32;day.'}
    return {"query": {"search": [item] * count}}


WIRES = {
    "tavily": Wire(listed("results", url=URL, title=TITLE, content=SNIPPET), keyed=True),
    "searxng": Wire(listed("results", url=URL, title=TITLE, content=SNIPPET)),
    "serpapi": Wire(serpapi, keyed=True),
    "perplexity": Wire(listed("results", url=URL, title=TITLE, snippet=SNIPPET), keyed=True),
    "arxiv": Wire(arxiv, "https://arxiv.org/abs/2403.00001v2"),
    "github": Wire(listed("items", html_url=URL, full_name=TITLE, description=SNIPPET, owner={"login": "moon"}), keyed=True),
    "wikipedia": Wire(wikipedia, "/wiki/Tides"),
    "serper": Wire(listed("organic", link=URL, title=TITLE, snippet=SNIPPET), keyed=True),
    "pubmed": Wire(pubmed, "https://pubmed.ncbi.nlm.nih.gov/123/", keyed=True),
}  # fmt: skip


def point_at(monkeypatch, url):
    """Send every back end to `url`. Gives the `plugins` setting that does so for the two plugins."""
    for name in ("TAVILY", "SERPAPI", "PERPLEXITY", "ARXIV", "GITHUB", "WIKIPEDIA"):
        monkeypatch.setenv(f"{name}_BASE_URL", url)
    monkeypatch.setenv("SEARXNG_URL", url)
    for name in KEYS:
        monkeypatch.setenv(name, KEY)
    ncbi = {"base_url_esearch": f"{url}/esearch?", "base_url_efetch": f"{url}/efetch?", "api_key": KEY}
    return {
        "serper": {"tool": "SerperDevTool", "options": {"base_url": url}},
        "pubmed": {"retriever": "PubMedRetriever", "kind": "papers", "options": ncbi},
    }


def backends(names, **changes):
    values = yaml.safe_load(DEFAULTS.read_text(encoding="utf-8")) | changes
    return web_backends(SourceSettings(**values), names, has_folders=False)


@contextmanager
def served(monkeypatch, name, respond):
    with serve(respond) as server:
        [backend] = backends([name], plugins=point_at(monkeypatch, server.url))
        backend.prepare(Notices())
        yield backend, server
