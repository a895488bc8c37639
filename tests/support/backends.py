"""Each search back end, pointed at a loopback server that replies in the service's own format."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import yaml
from ddgs.http_client import HttpClient

from crew.settings.sources import SourceSettings
from crew.sources.search.registry import web_backends
from tests.support.server import serve
from tests.support.sources import DEFAULTS, Notices

KEY = "not-a-real-key-0123456789"
KEYS = (
    "TAVILY_API_KEY",
    "SERPAPI_API_KEY",
    "PERPLEXITY_API_KEY",
    "GITHUB_TOKEN",
    "NCBI_API_KEY",
    "SERPER_API_KEY",
)
URL, TITLE, SNIPPET = "https://tides.example/a", "Tides", "Twice a day."
REAL_REQUEST = HttpClient.request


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
    return f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>123</PMID><Article><ArticleTitle>{TITLE}</ArticleTitle>
      <Abstract><AbstractText>{SNIPPET}</AbstractText></Abstract>
      <ArticleDate><Year>2024</Year><Month>03</Month><Day>05</Day></ArticleDate>
      <AuthorList><Author><LastName>Moon</LastName><ForeName>A.</ForeName></Author></AuthorList>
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
    "duckduckgo": Wire(lambda _, count: duckduckgo_page(*[URL] * count)),
    "arxiv": Wire(arxiv, "https://arxiv.org/abs/2403.00001v2"),
    "github": Wire(listed("items", html_url=URL, full_name=TITLE, description=SNIPPET, owner={"login": "moon"}), keyed=True),
    "wikipedia": Wire(wikipedia, "/wiki/Tides"),
    "serper": Wire(listed("organic", link=URL, title=TITLE, snippet=SNIPPET), keyed=True),
    "pubmed": Wire(pubmed, "https://pubmed.ncbi.nlm.nih.gov/123/", keyed=True),
}  # fmt: skip


def point_at(monkeypatch, url):
    """Send every back end to `url`. Gives the `plugins` setting that does so for two plugins."""
    for name in ("TAVILY", "SERPAPI", "PERPLEXITY", "ARXIV", "GITHUB", "PUBMED", "WIKIPEDIA"):
        monkeypatch.setenv(f"{name}_BASE_URL", url)
    monkeypatch.setenv("SEARXNG_URL", url)
    send_engines_to(monkeypatch, url)
    for name in KEYS:
        monkeypatch.setenv(name, KEY)
    return {
        "serper": {"tool": "SerperDevTool", "options": {"base_url": url}},
        "remote": {"retriever": "RemoteLangChainRetriever", "options": {"url": url}},
    }


def duckduckgo_page(*urls):
    """As html.duckduckgo.com lays it out."""
    rows = [
        f'<h2><a href="{url}">{TITLE}</a></h2><a class="result__snippet" href="{url}">{SNIPPET}</a>'
        for url in urls
    ] or ['<div class="no-results">No results.</div>']
    results = "".join(f'<div class="links_main result__body">{row}</div>' for row in rows)
    return f'<html><body><div id="links" class="results">{results}</div></body></html>'


def send_engines_to(monkeypatch, url):
    """ddgs has no address setting, so each request goes to `url`/HOST instead, through its real client."""

    def request(self, method, address, **options):
        return REAL_REQUEST(self, method, f"{url}/{urlsplit(address).hostname}", **options)

    monkeypatch.setattr(HttpClient, "request", request)


def backends(names, **changes):
    values = yaml.safe_load(DEFAULTS.read_text(encoding="utf-8")) | changes
    return web_backends(SourceSettings(**values), names, has_folders=False)


@contextmanager
def served(monkeypatch, name, respond):
    with serve(respond) as server:
        [backend] = backends([name], plugins=point_at(monkeypatch, server.url), duckduckgo_fallback=[])
        backend.prepare(Notices())
        yield backend, server
