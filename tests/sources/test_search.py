import subprocess
import sys

import pytest

from crew.dossier import Query
from crew.errors import ConfigError
from crew.sources.errors import SearchError
from tests.support.server import Response, serve
from tests.support.sources import Notices, library

KEY = "tvly-not-a-real-key"
QUERY = Query(text="harbour tides")
SERVED = pytest.mark.parametrize("name", ["searxng", "tavily"])


def results(*urls, **fields):
    return {"results": [{"url": url, "title": "Tides", "content": "Twice\na day."} | fields for url in urls]}


@pytest.fixture
def search(monkeypatch):
    """Searches with back ends that all reach one loopback server. Tavily posts; SearXNG gets."""

    def run(names, respond, query=QUERY, **settings):
        with serve(respond) as server:
            monkeypatch.setenv("SEARXNG_URL", server.url)
            monkeypatch.setenv("TAVILY_BASE_URL", server.url)
            monkeypatch.setenv("TAVILY_API_KEY", KEY)
            return library(names, **settings).search(query, run.notices)

    run.notices = Notices()
    return run


@SERVED
def test_hits_carry_publisher_tier_and_date(search, name):
    reply = results(
        "https://www.noaa.gov/t", publishedDate="2024-03-05T10:00:00", published_date="5 Mar 2024"
    )
    [hit] = search([name], lambda _: reply)
    assert (hit.publisher, hit.tier, hit.published) == ("noaa.gov", "trusted", "2024-03-05")
    assert (hit.title, hit.snippet, hit.backend) == ("Tides", "Twice a day.", name)


def test_a_rejected_key_is_a_notice_while_another_back_end_works(search):
    def respond(request):
        return Response({}, 401) if request.method == "POST" else results("https://a.example/")

    assert len(search(["tavily", "searxng"], respond)) == 1
    assert "TAVILY_API_KEY" in search.notices.text


@SERVED
def test_results_that_are_no_list_are_a_search_error(search, name):
    with pytest.raises(SearchError, match="unusable reply"):
        search([name], lambda _: {"results": None})


def test_when_all_fail_each_cause_is_named(search):
    with pytest.raises(SearchError, match=r"Tavily refused.*search\.formats"):
        search(["tavily", "searxng"], lambda _: Response({}, 403))


def test_a_page_that_two_back_ends_found_comes_first_once_and_keeps_its_text(search):
    def respond(request):
        if request.method == "POST":
            assert request.json["include_raw_content"]
            return results(
                "https://a.example/", "http://www.c.example/p/?utm_source=x#top", raw_content="All."
            )
        return results("https://b.example/", "https://c.example/p")

    hits = search(["searxng", "tavily"], respond)
    assert [hit.publisher for hit in hits] == ["c.example", "b.example", "a.example"]
    assert hits[0].text == "All."


def test_blocked_avoided_and_non_web_hits_are_dropped(search):
    urls = ["https://m.facebook.com/a", "https://www.a.example/", "file:///a.md", None, "https://b.example/"]
    hits = search(["searxng"], lambda _: results(*urls), Query(text="tides", avoid=("a.example",)))
    assert [hit.url for hit in hits] == ["https://b.example/"]


def test_the_most_specific_tier_entry_wins(search):
    tiers = {"trusted": ["https://Docs.a.example/"], "blocked": ["*.a.example"]}
    urls = ["https://docs.a.example/", "https://forum.a.example/", "https://nota.example/"]
    assert [hit.tier for hit in search(["searxng"], lambda _: results(*urls), tiers=tiers)] == [
        "trusted",
        "ordinary",
    ]


def test_one_site_cannot_fill_the_list(search):
    urls = [f"https://big.example/{n}" for n in range(20)] + ["https://small.example/"]
    hits = search(["searxng"], lambda _: results(*urls))
    assert (len(hits), hits[3].publisher) == (10, "small.example")


def test_the_choice_of_back_ends(monkeypatch, tmp_path):
    assert library().names == ["duckduckgo"]
    monkeypatch.setenv("TAVILY_API_KEY", KEY)
    assert library().names == ["tavily"]
    assert library(folders=[tmp_path]).names == ["local"]
    assert library(["DuckDuckGo", "duckduckgo"], [tmp_path]).names == ["local", "duckduckgo"]


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"search": ["tavly"]}, "Did you mean 'tavily'"),
        ({"search": ["tavily"]}, "TAVILY_API_KEY"),
        ({"search": ["searxng"]}, "SEARXNG_URL"),
        ({"search": ["local"]}, "--sources"),
        ({"folders": ["no-such-folder"]}, "does not exist"),
        ({"folders": [__file__]}, "cannot read .* Save it as PDF"),
        ({"readers": ["drect"]}, "Did you mean 'direct'"),
        ({"readers": ["firecrawl"]}, "add direct"),
    ],
)
def test_a_wrong_choice_says_what_to_do(choice, message):
    with pytest.raises(ConfigError, match=message):
        library(**choice)


def test_checking_the_configuration_imports_nothing_heavy(request):
    code = "import sys, tests.support.sources as s; s.library(['duckduckgo'], ['.']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=request.config.rootpath, text=True)
    assert not {"httpx", "lxml", "tantivy", "langchain_community", "requests"} & set(loaded.split())
