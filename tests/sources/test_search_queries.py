"""Where a query goes, and what each service is really asked."""

import time
from datetime import date, timedelta

import pytest

from crew.dossier import Hit, Query
from crew.errors import ConfigError
from crew.sources.errors import ThrottledError
from crew.sources.fusion import canonical, page_key
from crew.sources.search.routing import admits, backends_for
from tests.support.backends import KEY, WIRES, backends, served
from tests.support.server import Response
from tests.support.sources import Notices

SINCE = date.today() - timedelta(days=20)
NARROW = {"site": "noaa.gov", "days": 20}


@pytest.mark.parametrize(
    ("name", "query", "expected"),
    [
        ("tavily", NARROW, {"include_domains": ["noaa.gov"], "start_date": str(SINCE)}),
        ("tavily", {"kind": "code"}, {"query": "tides github"}),
        ("searxng", NARROW, {"q": "tides site:noaa.gov", "time_range": "month"}),
        ("searxng", {"kind": "papers"}, {"q": "tides", "categories": "science"}),
        ("serpapi", NARROW, {"engine": "google", "q": "tides site:noaa.gov", "tbs": "qdr:d20"}),
        ("serpapi", {"kind": "papers", "days": 20}, {"engine": "google_scholar", "as_ylo": str(SINCE.year)}),
        ("perplexity", NARROW, {"search_domain_filter": ["noaa.gov"], "search_after_date_filter": f"{SINCE:%m/%d/%Y}"}),
        ("perplexity", {"kind": "papers"}, {"query": "tides", "search_mode": "academic"}),
        ("arxiv", {"text": 'What are "king" tides (潮汐)?'}, {"search_query": 'all:"king" OR all:"tides"'}),
        ("arxiv", {"days": 20}, {"search_query": f'(all:"tides") AND submittedDate:[{SINCE:%Y%m%d}0000 TO {date.today():%Y%m%d}2359]'}),
        ("github", {"text": "tides in C++", "days": 20}, {"q": f"tides c++ in:name,description,readme is:public pushed:>={SINCE}"}),
        ("wikipedia", {"text": "Why are tides high?"}, {"srsearch": "tides high"}),
        ("pubmed", {"text": "Why are tides high?", "days": 20}, {"term": "tides high", "reldate": "20"}),
        ("serper", NARROW, {"q": "tides site:noaa.gov"}),
    ],
)  # fmt: skip
def test_a_query_is_put_in_the_terms_of_the_service(monkeypatch, name, query, expected):
    with served(monkeypatch, name, lambda request: WIRES[name].reply(request, 0)) as (backend, server):
        backend.search(Query(**{"text": "tides"} | query), Notices())
    [request] = server.requests
    sent = request.json if request.body else request.params
    assert {key: sent.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "site", "edition"),
    [("tides", None, "en"), ("港口潮汐", None, "zh"), ("潮の満ち引き", None, "ja"), ("Gezeiten", "de.wikipedia.org", "de")],
)  # fmt: skip
def test_wikipedia_is_searched_in_the_language_of_the_query(monkeypatch, text, site, edition):
    with served(monkeypatch, "wikipedia", lambda request: WIRES["wikipedia"].reply(request, 1)) as (
        _,
        server,
    ):
        monkeypatch.setenv("WIKIPEDIA_BASE_URL", server.url + "/{language}")
        [hit] = backends(["wikipedia"])[0].search(Query(text=text, site=site), Notices())
    assert (server.requests[0].path, hit.url) == (
        f"/{edition}/w/api.php",
        f"{server.url}/{edition}/wiki/Tides",
    )


@pytest.mark.parametrize(
    ("name", "authors"), [("arxiv", ["A. Moon", "B. Shore"]), ("github", ["moon"]), ("pubmed", ["A. Moon"])]
)
def test_a_work_on_a_shared_host_names_its_authors(monkeypatch, name, authors):
    with served(monkeypatch, name, lambda request: WIRES[name].reply(request, 1)) as (backend, _):
        assert backend.search(Query(text="tides"), Notices())[0].authors == authors


def test_githubs_403_is_a_pause_when_its_limit_is_used_up(monkeypatch):
    reply = Response(
        {}, 403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 600)}
    )
    with (
        served(monkeypatch, "github", lambda _: reply) as (backend, _),
        pytest.raises(ThrottledError) as caught,
    ):
        backend.search(Query(text="tides"), Notices())
    assert 500 < caught.value.retry_after <= 600


@pytest.mark.parametrize(
    ("chosen", "query", "expected"),
    [
        ("duckduckgo arxiv github", {"kind": "papers"}, "arxiv"),
        ("duckduckgo arxiv github", {}, "duckduckgo arxiv github"),
        ("duckduckgo arxiv", {"kind": "code"}, "duckduckgo"),
        ("duckduckgo arxiv", {"kind": "papers", "site": "nature.com"}, "duckduckgo"),
        ("arxiv", {"kind": "code"}, "arxiv"),
        ("advanced", {}, "duckduckgo wikipedia"),
        ("advanced", {"kind": "code"}, "github"),
        ("advanced", {"site": "github.com"}, "duckduckgo github"),
        ("advanced arxiv", {}, "arxiv duckduckgo wikipedia"),
    ],
)
def test_a_query_goes_to_the_chosen_back_ends_that_suit_it(chosen, query, expected):
    routed = backends_for(Query(text="tides", **query), backends(chosen.split()))
    assert [backend.name for backend in routed] == expected.split()


def test_advanced_is_whatever_needs_no_key_or_has_one(monkeypatch):
    monkeypatch.setenv("SERPAPI_API_KEY", KEY)
    chosen = backends(["advanced"], plugins={"pubmed": {"retriever": "PubMedRetriever"}})
    assert [b.name for b in chosen] == ["serpapi", "duckduckgo", "wikipedia", "arxiv", "pubmed", "github"]


def test_a_wrong_address_is_found_before_any_search(monkeypatch):
    monkeypatch.setenv("ARXIV_BASE_URL", "mirror.example")
    with pytest.raises(ConfigError, match="ARXIV_BASE_URL"):
        backends(["arxiv"])


@pytest.mark.parametrize(
    ("url", "published", "admitted"),
    [
        ("https://tides.noaa.gov/", None, True),
        ("https://notnoaa.gov/", None, False),
        ("https://noaa.gov/", str(SINCE), True),
        ("https://noaa.gov/", str(SINCE.year), True),
        ("https://noaa.gov/", str(SINCE - timedelta(days=1)), False),
    ],
)
def test_hits_off_the_site_or_known_to_be_older_are_dropped(url, published, admitted):
    assert admits(Query(text="tides", **NARROW), Hit(url=url, published=published)) is admitted


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://A.example:443/P?id=1%202&utm_source=x&fbclid=y#top", "https://a.example/P?id=1%202"),
        ("https://zh.m.wikipedia.org/wiki/潮汐", "https://zh.wikipedia.org/wiki/潮汐"),
        ("https://m.a.example/p?spmax=1", "https://m.a.example/p?spmax=1"),
        ("file:///notes/a#1.md", "file:///notes/a#1.md"),
    ],
)
def test_a_canonical_address_still_leads_to_the_page(url, expected):
    assert canonical(url) == expected


def test_spellings_of_one_page_are_one_hit():
    assert page_key("http://m.a.example/潮/?b=2&a=1") == page_key("https://www.a.example/%E6%BD%AE?a=1&b=2")
    assert page_key("https://arxiv.org/pdf/2403.00001v2") == page_key("https://arxiv.org/abs/2403.00001")
    assert page_key("https://m.example/p") != page_key("https://www.example/p")
