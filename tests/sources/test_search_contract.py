"""What every back end promises. Each goes through its real client to a loopback server, except DuckDuckGo."""

import threading
import traceback
from contextlib import contextmanager

import pytest

from crew.dossier import Query
from crew.errors import KeyRejectedError, TwosourceError
from crew.sources.errors import QuotaError, SearchError, ThrottledError
from crew.sources.search.registry import BACKENDS
from tests.support.backends import KEY, SNIPPET, TITLE, URL, WIRES, Wire, listed, point_at, served
from tests.support.server import Response, serve
from tests.support.sources import Notices, library

QUERY = Query(text="harbour tides")
ALL = WIRES | {"duckduckgo": Wire(listed("results", href=URL, title=TITLE, body=SNIPPET))}


@pytest.fixture(params=ALL)
def name(request, monkeypatch):
    if request.param == "duckduckgo":
        stand_in_for_ddgs(monkeypatch)
    return request.param


def stand_in_for_ddgs(monkeypatch):
    """ddgs has no address setting. Like it, this raises one exception for every failure, and for no results."""
    import os

    import httpx
    from ddgs.ddgs import DDGS
    from ddgs.exceptions import DDGSException

    def text(_self, _query, **options):
        try:
            if options["backend"] == "duckduckgo" and (
                found := httpx.get(os.environ["SEARXNG_URL"]).raise_for_status().json()["results"]
            ):
                return found
        except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
            raise DDGSException(error) from None
        raise DDGSException("No results found.")

    monkeypatch.setattr(DDGS, "text", text)


@pytest.fixture
def failure(monkeypatch, name, capfd, caplog):
    """The error that a reply causes, having checked what holds for all errors."""

    def run(reply):
        with (
            served(monkeypatch, name, lambda _: reply) as (backend, server),
            pytest.raises(TwosourceError) as caught,
        ):
            backend.search(QUERY, Notices())
        assert name in str(caught.value).lower()
        assert KEY not in "".join(
            [*traceback.format_exception(caught.value), *capfd.readouterr(), caplog.text]
        )
        assert len(server.requests) == 1, "retrying is the library's business"
        return caught.value

    return run


def refusal(status, **headers):
    return Response({"error": f"Refused for {KEY}", "detail": {"error": KEY}}, status, headers)


def test_no_back_end_is_left_out_of_the_contract():
    assert {backend.name for backend in BACKENDS} <= set(ALL)


def test_results_are_leads_and_never_the_page(monkeypatch, name):
    with served(monkeypatch, name, lambda request: ALL[name].reply(request, 1)) as (backend, server):
        [hit] = backend.search(QUERY, Notices())
    assert (hit.url.removeprefix(server.url), hit.title, hit.snippet) == (ALL[name].url, TITLE, SNIPPET)
    assert hit.text is None
    assert (KEY in str(server.requests[0])) == ALL[name].keyed


def test_finding_nothing_is_not_an_error(monkeypatch, name):
    notices = Notices()
    with served(monkeypatch, name, lambda request: ALL[name].reply(request, 0)) as (backend, _):
        assert backend.search(QUERY, notices) == []
    assert notices == []


def test_401_blames_the_key_only_where_there_is_one(failure, name):
    assert type(failure(refusal(401))) is (KeyRejectedError if ALL[name].keyed else SearchError)


def test_429_passes_on_the_pause_that_was_asked_for(failure, name):
    error = failure(refusal(429, **{"Retry-After": "7"}))
    if name == "duckduckgo":  # ddgs tells neither status nor headers
        assert type(error) is SearchError
    else:
        assert (type(error), error.retry_after) == (ThrottledError, 7)


@pytest.mark.parametrize("status", [400, 403, 500, 503])
def test_any_other_refusal_is_a_search_error(failure, status):
    assert type(failure(refusal(status))) is SearchError


@pytest.mark.parametrize("body", [f"<html>{KEY}</html>", "", '{"results": [', []])
def test_a_malformed_reply_is_a_search_error(failure, body):
    assert type(failure(body)) is SearchError


@contextmanager
def hanging():
    release = threading.Event()
    with serve(lambda _: str(release.wait())) as server:
        try:
            yield server
        finally:
            release.set()


def test_a_hanging_service_is_given_up(monkeypatch, name):
    with hanging() as server, pytest.raises(SearchError, match="no answer within"):
        plugins = point_at(monkeypatch, server.url)
        library([name], plugins=plugins, search_limits={"seconds": 0.1}).search(QUERY, Notices())


@pytest.mark.parametrize(
    ("service", "reply"),
    [
        ("tavily", Response({}, 432)),
        ("serpapi", Response({"error": "Your account has run out of searches."}, 429)),
        ("perplexity", Response({"error": {"type": "insufficient_quota"}}, 401)),
    ],
)
def test_a_spent_quota_is_told_from_throttling_and_from_a_wrong_key(monkeypatch, service, reply):
    with served(monkeypatch, service, lambda _: reply) as (backend, _), pytest.raises(QuotaError):
        backend.search(QUERY, Notices())
