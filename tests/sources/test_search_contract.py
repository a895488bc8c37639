"""What every back end promises. Each goes through its real client to a loopback server."""

import threading
import traceback
from contextlib import contextmanager

import pytest

from crew.dossier import Query
from crew.errors import KeyRejectedError, TwosourceError
from crew.sources.errors import QuotaError, SearchError, ThrottledError
from crew.sources.search.registry import BACKENDS
from tests.support.backends import KEY, SNIPPET, TITLE, WIRES, point_at, served
from tests.support.server import Response, serve
from tests.support.sources import Notices, library

QUERY = Query(text="harbour tides")


@pytest.fixture(params=WIRES)
def name(request):
    return request.param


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
    assert {backend.name for backend in BACKENDS} <= set(WIRES)


def test_results_are_leads_and_never_the_page(monkeypatch, name):
    with served(monkeypatch, name, lambda request: WIRES[name].reply(request, 1)) as (backend, server):
        [hit] = backend.search(QUERY, Notices())
    assert (hit.url.removeprefix(server.url), hit.title, hit.snippet) == (WIRES[name].url, TITLE, SNIPPET)
    assert hit.text is None
    assert (KEY in str(server.requests[0])) == WIRES[name].keyed


def test_finding_nothing_is_not_an_error(monkeypatch, name):
    notices = Notices()
    with served(monkeypatch, name, lambda request: WIRES[name].reply(request, 0)) as (backend, _):
        assert backend.search(QUERY, notices) == []
    assert notices == []


def test_401_blames_the_key_only_where_there_is_one(failure, name):
    assert type(failure(refusal(401))) is (KeyRejectedError if WIRES[name].keyed else SearchError)


def test_429_passes_on_the_pause_that_was_asked_for(failure, name):
    error = failure(refusal(429, **{"Retry-After": "7"}))
    assert (type(error), error.retry_after) == (ThrottledError, 30 if name == "duckduckgo" else 7)


@pytest.mark.parametrize("status", [400, 403, 500, 503])
def test_any_other_refusal_is_a_search_error(failure, name, status):
    is_block = (name, status) == ("duckduckgo", 403)
    assert type(failure(refusal(status))) is (ThrottledError if is_block else SearchError)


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
