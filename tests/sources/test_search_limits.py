"""Several keys, throttling, and the pace that each service asks for."""

import pytest

from crew.dossier import Hit, Query
from crew.sources.errors import QuotaError, SearchError
from tests.support.backends import WIRES, point_at
from tests.support.server import Response, serve
from tests.support.sites import URL
from tests.support.sources import Notices, library

KEYS = ["first-key-0001", "second-key-0002", "third-key-0003"]
VARIABLES = {
    "tavily": "TAVILY_API_KEY",
    "serpapi": "SERPAPI_API_KEY",
    "perplexity": "PERPLEXITY_API_KEY",
    "github": "GITHUB_TOKEN",
}


@pytest.fixture
def service(monkeypatch, clock):
    """`search(name, count, refuse)` makes `count` searches. `refuse(request)` may give a reply of its own."""

    class Service:
        notices, times = Notices(), []

        def respond(self, request):
            self.times.append(clock.now)
            return self.refuse(request) or WIRES[self.name].reply(request, 1)

        def search(self, name, count=1, refuse=lambda _: None, **settings):
            self.name, self.refuse = name, refuse
            self.library = library([name], **settings)
            for number in range(count):
                assert self.library.search(Query(text=f"tides {number}0"), self.notices)

        @property
        def keys(self):
            return [key_in(request) for request in self.server.requests]

    service = Service()
    with serve(service.respond) as service.server:
        point_at(monkeypatch, service.server.url)
        yield service


def key_in(request):
    [number] = [number for number, key in enumerate(KEYS, 1) if key in str(request)]
    return number


@pytest.mark.parametrize("name", VARIABLES)
def test_several_keys_are_used_in_turn(service, monkeypatch, name):
    monkeypatch.setenv(VARIABLES[name], " , ".join(KEYS) + ",")
    service.search(name, 4)
    assert service.keys == [1, 2, 3, 1]


@pytest.mark.parametrize("status", [401, 432])
def test_a_rejected_or_spent_key_is_left_out_with_a_notice(service, monkeypatch, status):
    monkeypatch.setenv("TAVILY_API_KEY", ",".join(KEYS))
    service.search("tavily", 4, lambda request: key_in(request) == 2 and Response({}, status))
    assert service.keys == [1, 2, 3, 1, 3]
    assert "Key 2 of 3" in service.notices.text


def test_a_throttled_key_gives_way_without_a_wait(service, monkeypatch, clock):
    monkeypatch.setenv("TAVILY_API_KEY", ",".join(KEYS[:2]))
    service.search("tavily", 2, lambda r: key_in(r) == 1 and Response({}, 429, {"Retry-After": "20"}))
    assert (service.keys, clock.now, service.notices) == ([1, 2, 2], 0, [])


def test_when_every_key_is_spent_the_search_fails(service, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", ",".join(KEYS))
    with pytest.raises(QuotaError):
        service.search("tavily", 1, lambda _: Response({}, 432))
    assert service.keys == [1, 2, 3]


def test_each_of_several_keys_is_kept_out_of_a_page(web, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", ",".join(KEYS))
    web.replies[URL] = f"<p>The barrage opened in 2019, and the key that its town was given is {KEYS[1]}.</p>"
    assert "[key removed]" in web.read().text


@pytest.mark.parametrize(
    ("name", "reply"),
    [
        ("tavily", Response({}, 429, {"Retry-After": "2"})),
        ("serpapi", Response({}, 429, {"Retry-After": "60"})),
        ("perplexity", Response({}, 429)),
        ("arxiv", Response("", 406)),
    ],
)
def test_a_minute_of_throttling_is_waited_out(service, clock, name, reply):
    service.search(name, 1, lambda _: clock.now < 60 and reply)
    assert (60 <= clock.now <= 75, service.notices) == (True, [])


def test_lasting_throttling_is_waited_for_once(service, clock):
    with pytest.raises(SearchError, match="pass_ip"):
        service.search("searxng", 1, lambda _: Response("Too Many Requests", 429))
    with pytest.raises(SearchError, match="pass_ip"):
        service.library.search(Query(text="neap tides"), service.notices)
    assert service.times == [0, 1, 3, 7, 15, 31, 63]


def test_searxngs_limiter_gets_the_headers_that_it_wants(service):
    def limiter(request):
        passes = "text/html" in request.headers["accept"] and request.headers.get("accept-language")
        return not passes and Response("Too Many Requests", 429)

    service.search("searxng", 1, limiter)
    assert service.times == [0]


@pytest.mark.parametrize("plugins", [{}, {"pubmed": {"retriever": "PubMedRetriever", "kind": "papers"}}])
def test_pubmed_gets_two_requests_a_second(service, plugins):
    service.search("pubmed", 3, plugins=plugins)
    assert service.times == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize(("contact", "eleventh"), [(None, 60), ("me@mail.example", 0)])
def test_wikipedias_rate_depends_on_a_contact_address(service, contact, eleventh):
    service.search("wikipedia", 11, contact=contact)
    assert service.times == [0] * 10 + [eleventh]
    assert service.server.requests[0].headers["user-agent"].endswith(f"; {contact or 'research assistant'})")


def test_sites_see_the_contact_address(web):
    library(user_agent="mybot/1", contact="https://me.example/").read(Hit(url=URL), web.notices)
    assert {request.headers["user-agent"] for request in web.server.requests} == {
        "mybot/1 (https://me.example/)"
    }
