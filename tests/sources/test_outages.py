"""We could not look is not there is nothing."""

import pytest

from crew.dossier import Hit, Query
from crew.sources.errors import SearchError, UnreadableError
from tests.support.network import dead_address
from tests.support.server import Response
from tests.support.sites import TEXT, URL, html
from tests.support.sources import library

QUERY = Query(text="barrage")
SUSPENDED = {"results": [], "unresponsive_engines": [["google", "Suspended: CAPTCHA"]]}


def unreadable(shared, web, url=URL):
    with pytest.raises(UnreadableError) as caught:
        shared.read(Hit(url=url), web.notices)
    return caught.value


def test_finding_nothing_is_no_outage(web):
    web.replies["/search"] = {"results": []}
    shared = library(["searxng"])
    assert shared.outage() is None
    assert (shared.search(QUERY, web.notices), shared.outage()) == ([], None)


@pytest.mark.parametrize("failure", [Response("", 500), SUSPENDED])
def test_failed_searches_are_an_outage_until_one_is_answered(web, failure):
    working, web.replies["/search"] = web.replies["/search"], failure
    shared = library(["searxng"])
    with pytest.raises(SearchError):
        shared.search(QUERY, web.notices)
    assert "SearXNG" in shared.outage()
    web.replies["/search"] = working
    assert shared.search(QUERY, web.notices)
    assert shared.outage() is None


def test_a_folder_with_nothing_does_not_hide_that_the_web_failed(web, tmp_path):
    (tmp_path / "note.txt").write_text("Bring a coat if you walk here.")
    web.replies["/search"] = Response("", 500)
    shared = library(["searxng"], [tmp_path])
    with pytest.raises(SearchError):
        shared.search(QUERY, web.notices)
    assert "HTTP 500" in shared.outage()


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_a_dead_proxy_is_an_outage(web, monkeypatch, scheme):
    shared = library(["searxng"])
    with dead_address() as address:
        monkeypatch.setenv("HTTP_PROXY", f"{scheme}://{address}")
        assert shared.search(QUERY, web.notices)
        assert not unreadable(shared, web).lasting
    assert "proxy" in shared.outage()


@pytest.mark.parametrize("where", [URL, "http://gazette.example/robots.txt"])
def test_a_proxy_that_reaches_nothing_is_an_outage_and_is_not_cached(web, where):
    web.replies[where] = Response("", 502)
    shared = library()
    unreadable(shared, web)
    assert "HTTP 502" in shared.outage()
    web.replies = {URL: html()}
    assert web.read().text == TEXT


def test_a_page_that_is_gone_is_no_outage(web):
    web.replies[URL] = Response("", 502)
    shared = library()
    unreadable(shared, web)
    unreadable(shared, web, f"{URL}/gone")
    assert shared.outage() is None


def test_one_runs_pages_do_not_hide_anothers_outage(web):
    shared = library()
    first = shared.for_run()
    first.read(Hit(url=URL), web.notices)
    second = shared.for_run()
    web.replies[f"{URL}/2"] = Response("", 502)
    unreadable(second, web, f"{URL}/2")
    assert (first.outage(), bool(second.outage())) == (None, True)
