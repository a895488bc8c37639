"""The keyless search, through the real engines and HTTP client of ddgs."""

import threading
from urllib.parse import parse_qs, quote

import pytest

from crew.dossier import Query
from crew.sources.errors import SearchError
from tests.support.backends import URL, duckduckgo_page, send_engines_to
from tests.support.server import Response
from tests.support.sources import library

QUERY = Query(text="harbour tides")
OWN, BRAVE, MOJEEK, YAHOO = (
    "/html.duckduckgo.com",
    "/search.brave.com",
    "/www.mojeek.com",
    "/search.yahoo.com",
)
PUZZLE = '<html><body><div class="anomaly-modal__title">Select all the ducks.</div></body></html>'
FROM_MOJEEK = f'<ul class="results"><li><h2><a href="{URL}">Tides</a></h2></li></ul>'


@pytest.fixture(autouse=True)
def engines(web, monkeypatch, clock):
    monkeypatch.delenv("HTTP_PROXY")
    send_engines_to(monkeypatch, web.server.url)


def found(web, shared=None, query=QUERY):
    return [hit.url for hit in (shared or library()).search(query, web.notices)]


def test_all_years_are_searched_in_the_language_of_the_query(web):
    web.replies[OWN] = duckduckgo_page(URL)
    assert found(web, query=Query(text="港口潮汐")) == [URL]
    assert parse_qs(web.server.requests[0].body.decode()) == {"q": ["港口潮汐"], "l": ["cn-zh"]}


@pytest.mark.parametrize("url", ["https://a.example/Annual%20Report.pdf", "https://a.example/C%23?q=a%26b+c"])
def test_an_address_stays_as_the_engine_gave_it(web, url):
    web.replies[OWN] = duckduckgo_page(url)
    assert found(web) == [url]
    link = f"https://r.search.yahoo.com/x/RU={quote(url, safe='')}/RK=2/RS=y"
    web.replies = {
        YAHOO: f'<div class="relsrch"><div class="Title"><a href="{link}"><h3>T</h3></a></div></div>'
    }
    assert found(web, library(cache=False)) == [url]


def test_no_results_is_an_answer_even_if_the_other_engines_fail(web):
    web.replies[OWN] = duckduckgo_page()
    shared = library()
    assert (found(web, shared), shared.outage()) == ([], None)


@pytest.mark.parametrize("block", [Response(PUZZLE, 202), Response("", 403), PUZZLE])
def test_a_block_is_a_failure_and_is_not_cached(web, block):
    web.replies = {OWN: block, MOJEEK: "<html><body>No pages found.</body></html>"}
    shared = library()
    with pytest.raises(SearchError, match="blocking"):
        found(web, shared)
    assert "TAVILY_API_KEY" in shared.outage()
    web.replies[OWN] = duckduckgo_page(URL)
    assert found(web) == [URL]


def test_a_passing_block_is_waited_out(web, clock):
    web.replies[OWN] = lambda _: Response(PUZZLE, 202) if clock.now < 45 else duckduckgo_page(URL)
    assert found(web) == [URL]
    assert web.paths.count(OWN) == 3


def test_another_engine_stands_in_and_the_blocked_ones_are_left_alone(web):
    web.replies = {OWN: Response(PUZZLE, 202), BRAVE: Response("", 429), MOJEEK: FROM_MOJEEK}
    shared = library()
    assert found(web, shared) == found(web, shared, Query(text="neap tides")) == [URL]
    assert web.paths == [OWN, BRAVE, MOJEEK, MOJEEK]
    assert set(web.notices) == {("search_fallback", "DuckDuckGo gave nothing, so mojeek was asked instead.")}


def test_hanging_engines_do_not_use_up_the_next_ones_time(web):
    release = threading.Event()
    web.replies = dict.fromkeys([OWN, BRAVE], lambda _: str(release.wait())) | {MOJEEK: FROM_MOJEEK}
    try:
        assert found(web, library(search_limits={"seconds": 1})) == [URL]
    finally:
        release.set()


def test_queries_are_paced(web, clock):
    times = []
    web.replies[OWN] = lambda _: times.append(clock.now) or duckduckgo_page(URL)
    shared = library()
    for text in ("spring", "neap", "king"):
        found(web, shared, Query(text=text))
    assert times == [0, 2, 4]


def test_a_misspelt_engine_is_named(web):
    web.replies[OWN] = duckduckgo_page(URL)
    assert found(web, library(duckduckgo_fallback=["brav"])) == [URL]
    assert "no engine is named brav" in web.notices.text
