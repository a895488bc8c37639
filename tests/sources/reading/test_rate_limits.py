import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from crew.dossier import Hit, Query
from crew.sources.errors import QuotaError, ThrottledError, UnreadableError
from crew.sources.rate_limits import Gate, retry_after
from tests.support.server import Response
from tests.support.sites import TEXT, URL, html
from tests.support.sources import library

ROBOTS = "http://gazette.example/robots.txt"


@pytest.mark.parametrize(
    ("robots", "allowed"),
    [
        ("User-agent: *\nDisallow: /private", True),
        ("\ufeffUser-agent: *\nDisallow: /bar*ge$", False),
        ("User-agent: TwoSource\nDisallow: /\n\nUser-agent: *\nAllow: /", False),
        ("User-agent: *\nDisallow: /\nAllow: /barrage", True),
        ("User-agent: Mozilla\nDisallow: /", True),
        (html(), True),
        (Response("", 403), True),
        (Response("", 302, {"Location": ROBOTS}), True),
        (Response("", 503), False),
    ],
)
def test_robots_txt_is_obeyed(web, robots, allowed):
    web.replies[ROBOTS] = robots
    if allowed:
        assert web.read().text == TEXT
    else:
        with pytest.raises(UnreadableError, match=r"robots\.txt"):
            web.read()
        assert "/barrage" not in web.paths


def test_a_long_batch_does_not_hold_the_rules_of_every_site(web, monkeypatch):
    monkeypatch.setattr("crew.sources.robots._MOST_SITES", 1)
    web.replies["http://other.example/a"] = html()
    shared = library(cache=False)
    for url in (URL, URL, "http://other.example/a", URL):
        shared.read(Hit(url=url), web.notices)
    assert web.paths.count("/robots.txt") == 3


def test_robots_txt_also_holds_after_a_redirect(web):
    web.replies["http://short.example/a"] = Response("", 302, {"Location": URL})
    web.replies[ROBOTS] = "User-agent: *\nDisallow: /"
    with pytest.raises(UnreadableError, match=r"robots\.txt"):
        web.read("http://short.example/a")


@pytest.mark.parametrize(("delay", "waited"), [(3, 3), (86400, 10)])
def test_crawl_delay_is_honoured_within_reason(web, clock, delay, waited):
    web.replies[ROBOTS] = f"User-agent: *\nCrawl-delay: {delay}"
    assert (web.read().text, clock.now) == (TEXT, waited)


def test_a_site_gets_two_requests_at_a_time_and_one_for_robots_txt(web):
    inside, counts = [], []

    def slow(_):
        inside.append(1)
        counts.append(len(inside))
        time.sleep(0.03)
        inside.pop()
        return html()

    hits = [Hit(url=f"{URL}{number}") for number in range(6)]
    web.replies |= {hit.url: slow for hit in hits}
    shared = library(cache=False)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda hit: shared.read(hit, web.notices), hits))
    assert max(counts) <= 2
    assert web.paths.count("/robots.txt") == 1


def test_a_burst_is_free_and_the_rest_keep_the_rate(clock):
    gate = Gate(per_minute=60, burst=3)
    assert [gate.call(lambda _: clock.now) for _ in range(7)] == [0, 0, 0, 3, 3, 3, 6]


def test_a_service_is_limited_as_configured(web, clock):
    shared = library(["searxng"], manners={"services": {"searxng": 2}})
    for text in "abc":
        assert shared.search(Query(text=text), web.notices)
    assert clock.now == 60


def test_waiting_for_a_turn_is_not_a_timeout(web):
    library(["searxng"], cache=False).search(Query(text="loads the client"), web.notices)
    replies = iter([Response({}, 429, {"Retry-After": "1"}), web.replies["/search"]])
    web.replies["/search"] = lambda _: next(replies)
    assert library(["searxng"], search_limits={"seconds": 0.9}).search(Query(text="a"), web.notices)


@pytest.mark.parametrize(
    ("error", "times"),
    [(ThrottledError("", 4), [0, 4, 8]), (ThrottledError("", 600), [0]), (QuotaError(""), [0])],
)
def test_a_service_is_left_alone_for_as_long_as_it_asks(clock, error, times):
    gate, asked = Gate(600, 99), []

    def request(_):
        asked.append(clock.now)
        raise error

    for _ in range(2):
        with pytest.raises(type(error)):
            gate.call(request)
    assert asked == times


def test_retry_after_is_a_number_or_a_date():
    assert [retry_after(text) for text in ("7", "-1", "soon", "nan", None)] == [7, 0, None, None, None]
    assert retry_after(formatdate(time.time() + 600, usegmt=True)) == pytest.approx(600, abs=60)
