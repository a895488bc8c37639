"""The contract that every reader keeps, and the order in which they are tried."""

import threading

import pytest

from crew.dossier import Hit
from crew.sources.errors import UnreadableError
from crew.sources.readers.registry import READERS
from tests.support.server import Response
from tests.support.sites import TEXT, URL, html
from tests.support.sources import library

KEY = "not-a-real-key-0123"
ROUTES = {"direct": URL, "firecrawl": "/v2/scrape", "jina": "/jina"}
SERVICES = pytest.mark.parametrize("name", ["firecrawl", "jina"])
EVERY = pytest.mark.parametrize("name", [reader.name for reader in READERS])


def page(name, text=TEXT, status=200, url=URL):
    if name == "firecrawl":
        metadata = {"title": "Barrage", "statusCode": status, "url": url}
        return {"success": True, "data": {"markdown": text, "metadata": metadata}}
    if name == "jina":
        warning = {"warning": f"Target URL returned error {status}: No"} if status != 200 else {}
        return {"code": 200, "data": {"title": "Barrage", "url": url, "content": text, **warning}}
    return Response(html(text), status)


@pytest.fixture(autouse=True)
def keys(monkeypatch):
    monkeypatch.setenv("FIRECRAWL_API_KEY", KEY)
    monkeypatch.setenv("JINA_API_KEY", KEY)


def failure(web, name, reply, **settings):
    web.replies[ROUTES[name]] = reply
    with pytest.raises(UnreadableError) as caught:
        web.read(readers=[name], **settings)
    told = f"{caught.value} {web.notices.text}"
    assert KEY not in told
    return told


@EVERY
def test_a_page_is_read(web, name):
    web.replies[ROUTES[name]] = page(name)
    document = web.read(readers=[name])
    assert (document.url, document.text, document.title) == (URL, TEXT, "Barrage")
    assert (KEY in str(web.server.requests[-1].headers)) == (name != "direct")


@EVERY
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": ""}, "no text"),
        ({"status": 404}, "HTTP 404"),
        ({"text": "Subscribe to continue reading. Already a subscriber? Sign in to read it all."}, "paywall"),
        ({"text": TEXT * 99}, "larger than"),
    ],
)
def test_what_is_not_a_page_is_not_evidence(web, name, fields, reason):
    assert reason in failure(web, name, page(name, **fields), page_limits={"megabytes": 0.005})


@EVERY
@pytest.mark.parametrize(("status", "words"), [(401, "rejected"), (500, "HTTP 500")])
def test_a_refusal_is_named_without_the_key(web, name, status, words):
    told = failure(web, name, Response({"error": KEY}, status))
    assert (f"HTTP {status}" if name == "direct" else words) in told
    assert len(web.paths) == 2  # robots.txt, and one try


@EVERY
@pytest.mark.parametrize("reply", [b"\0\1\2", [], {"data": None}, {"success": True, "data": {"content": 7}}])
def test_a_malformed_reply_costs_only_the_page(web, name, reply):
    assert failure(web, name, reply).strip()


@EVERY
def test_a_hanging_reader_is_given_up(web, name):
    release = threading.Event()
    assert "longer than" in failure(web, name, lambda _: str(release.wait()), page_limits={"seconds": 0.2})
    release.set()


@EVERY
def test_a_reader_that_stays_throttled_is_given_up(web, name, clock):
    assert ("HTTP 429" if name == "direct" else "rate") in failure(web, name, Response({"error": KEY}, 429))
    assert clock.now <= 10


@SERVICES
def test_a_readers_spent_key_gives_way_to_the_next(web, name, monkeypatch):
    monkeypatch.setenv(f"{name.upper()}_API_KEY", f"spent-key,{KEY}")
    web.replies[ROUTES[name]] = lambda r: (
        page(name) if KEY in r.headers["authorization"] else Response({}, 402)
    )
    assert web.read(readers=[name]).text == TEXT
    assert "Key 1 of 2" in web.notices.text


@pytest.mark.parametrize(
    ("stated", "published"), [("2019-05-01T08:00:00Z", "2019-05-01"), ("Wed, 01 May 2019 08:00:00 GMT", None)]
)
def test_jinas_last_modified_is_no_date_of_publication(web, stated, published):
    web.replies["/jina"] = {"data": page("jina")["data"] | {"publishedTime": stated}}
    assert web.read(readers=["jina"]).published == published


@EVERY
def test_a_short_retry_after_is_waited_out(web, name, clock):
    replies = iter([Response({}, 429, {"Retry-After": "0"}), page(name)])
    web.replies[ROUTES[name]] = lambda _: next(replies)
    assert web.read(readers=[name]).text == TEXT


@EVERY
def test_no_reader_is_sent_where_robots_txt_forbids(web, name):
    web.replies["http://gazette.example/robots.txt"] = "User-agent: *\nDisallow: /"
    assert "robots.txt" in failure(web, name, page(name))
    assert web.paths == ["/robots.txt"]


@EVERY
def test_a_reader_can_be_probed(web, name):
    web.replies[ROUTES[name]] = page(name)
    assert library().probe(name, URL) is None
    web.replies[ROUTES[name]] = Response({}, 500)
    assert "HTTP 500" in library().probe(name, URL)


@SERVICES
@pytest.mark.parametrize("status", [401, 402])
def test_a_spent_quota_or_rejected_key_is_not_tried_again(web, name, status):
    web.replies[ROUTES[name]] = Response({}, status)
    shared = library(readers=[name])
    for number in range(3):
        with pytest.raises(UnreadableError):
            shared.read(Hit(url=f"{URL}{number}"), web.notices)
    assert web.paths.count(ROUTES[name]) == 1
    assert f"{name.upper()}_API_KEY" in web.notices.text


@SERVICES
def test_a_service_that_ended_at_a_private_address_is_not_believed(web, name):
    assert "private" in failure(web, name, page(name, url=web.server.url))


@pytest.mark.parametrize("blocked", [Response("", 403), "<div id=app>Loading</div>"])
def test_the_next_reader_gets_a_blocked_or_empty_page(web, blocked):
    web.replies |= {URL: blocked, "/v2/scrape": Response({}, 500), "/jina": page("jina")}
    assert web.read().text == TEXT
    assert web.paths == ["/robots.txt", "/barrage", "/v2/scrape", "/jina"]
    assert web.notices.codes == ["reader_fallback"]


@pytest.mark.parametrize("stalled", [URL, "http://gazette.example/robots.txt"])
def test_a_page_that_stalls_reaches_the_next_reader(web, stalled):
    release = threading.Event()
    web.replies |= {stalled: lambda _: str(release.wait()), "/jina": page("jina")}
    assert web.read(readers=["direct", "jina"], page_limits={"seconds": 1}).text == TEXT
    release.set()
    assert "direct: took longer" in web.notices.text


def test_a_third_party_needs_its_key(web, monkeypatch):
    monkeypatch.delenv("FIRECRAWL_API_KEY")
    monkeypatch.delenv("JINA_API_KEY")
    web.replies[URL] = Response("", 403)
    with pytest.raises(UnreadableError, match=r"^HTTP 403$"):
        web.read()
    assert web.paths == ["/robots.txt", "/barrage"]


@pytest.mark.parametrize("case", ["gone", "private", "pause"])
def test_no_third_party_gets_round_a_final_answer(web, case):
    web.replies[URL] = {
        "gone": Response("", 404),
        "private": Response("", 302, {"Location": f"{web.server.url}/inner"}),
        "pause": Response("", 429, {"Retry-After": "3600"}),
    }[case]
    with pytest.raises(UnreadableError):
        web.read()
    assert web.paths == ["/robots.txt", "/barrage"]
