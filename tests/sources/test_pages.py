import gzip
import itertools
import socket
import time
from datetime import date

import pytest

from crew.notebook import Hit
from crew.sources.addresses import check_address
from crew.sources.errors import ForbiddenAddressError, UnreadableError
from tests.support.server import Response, serve
from tests.support.sources import Notices, library

TEXT = "The Wrenmouth barrage opened in 2019 and has supplied the whole town with power ever since."
PAGE = f"<html><head><title>Barrage</title></head><body><article><p>{TEXT}</p></article></body></html>"
URL = "http://www.gazette.example/barrage"
KEY = "fc-not-a-real-key"


@pytest.fixture
def read(monkeypatch):
    """Reads through a loopback proxy that plays the web, and Firecrawl too."""

    def run(respond, hit=None, **settings):
        with serve(respond) as proxy:
            run.requests = proxy.requests
            monkeypatch.setenv("HTTP_PROXY", proxy.url)
            monkeypatch.setenv("NO_PROXY", "127.0.0.1")
            monkeypatch.setenv("FIRECRAWL_BASE_URL", proxy.url)
            return library(**settings).read(hit or Hit(url=URL), run.notices)

    run.notices = Notices()
    return run


def redirect(url):
    return Response("", 302, {"Location": url})


def test_a_page_is_read_through_the_proxy_under_its_own_name(read):
    document = read(lambda _: PAGE, Hit(url=URL, published="2020-01"))
    assert (document.text, document.title, document.publisher) == (TEXT, "Barrage", "gazette.example")
    assert (document.published, document.accessed) == ("2020-01", date.today().isoformat())
    assert "twosource" in read.requests[0].headers["user-agent"]


def test_a_page_belongs_to_the_site_that_served_it_whatever_it_declares(read):
    page = PAGE.replace("<title>", '<link rel="canonical" href="https://nature.com/a"><title>')
    document = read(lambda request: redirect("http://other.example/") if request.target == URL else page)
    assert (document.url, document.publisher) == ("http://other.example/", "other.example")


def test_a_redirect_to_a_blocked_site_is_not_evidence(read):
    with pytest.raises(UnreadableError, match="blocked"):
        read(
            lambda request: redirect("http://bad.example/") if request.target == URL else PAGE,
            tiers={"blocked": ["bad.example"]},
        )


def test_text_that_came_with_the_hit_needs_no_request(read):
    assert read(lambda _: "", Hit(url=URL, text=f"{TEXT}\r\n\0")).text == TEXT
    assert read.requests == []


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (Response(PAGE, 404), "HTTP 404"),
        (Response(""), "no text"),
        (Response("<div id=app>Loading</div>"), "JavaScript"),
        (Response(b"x", headers={"Content-Type": "image/png"}), "image/png"),
        (Response(b"%PDF-1.7 ..."), "not text"),
        (Response(b"not packed", headers={"Content-Encoding": "gzip"}), "broken"),
        (Response(itertools.repeat(b"x" * 9999)), "larger than"),
        (Response(gzip.compress(b"x" * 999_999), headers={"Content-Encoding": "gzip"}), "larger than"),
        (redirect(URL), "redirects"),
    ],
)
def test_a_bad_page_gives_a_short_reason_and_never_its_snippet(read, response, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(lambda _: response, Hit(url=URL, snippet=TEXT), page_limits={"megabytes": 0.1})


def test_a_page_that_drips_is_given_up(read):
    drip = (time.sleep(0.02) or b"x" for _ in itertools.count())
    with pytest.raises(UnreadableError, match="longer than"):
        read(lambda _: Response(drip), page_limits={"seconds": 0.2})


def test_a_loopback_page_is_read_only_when_its_host_is_allowed(read):
    with serve(lambda _: PAGE) as inner:
        with pytest.raises(UnreadableError, match="allow_hosts"):
            read(lambda _: "", Hit(url=inner.url))
        with pytest.raises(UnreadableError, match="allow_hosts"):
            read(lambda _: redirect(inner.url))
        assert inner.requests == []
        assert read(lambda _: "", Hit(url=inner.url), allow_hosts=["127.0.0.1"]).text == TEXT


def test_a_hit_cannot_open_a_file(tmp_path):
    (tmp_path / "shelf").mkdir()
    private = tmp_path / "private.txt"
    private.write_text(TEXT)
    for backend in ("searxng", "local"):
        with pytest.raises(UnreadableError):
            library(folders=[tmp_path / "shelf"]).read(Hit(url=private.as_uri(), backend=backend), Notices())


@pytest.mark.parametrize(
    "host", ["localhost", "127.1", "2130706433", "[::1]", "[::ffff:127.0.0.1]", "a.localhost"]
)
def test_every_spelling_of_loopback_is_refused_without_a_lookup(host):
    with pytest.raises(ForbiddenAddressError):
        check_address(f"http://{host}/", [], resolve=False)


def test_a_name_that_resolves_to_a_private_address_is_refused(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("10.0.0.1", 0))])
    with pytest.raises(ForbiddenAddressError):
        check_address(URL, [], resolve=True)


def test_no_proxy_is_honoured(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("127.0.0.1", 0))])
    with serve(lambda _: PAGE) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("NO_PROXY", "gazette.example")
        with pytest.raises(ForbiddenAddressError):
            library().read(Hit(url=URL), Notices())
        assert proxy.requests == []


def behind_a_wall(scrape):
    return lambda request: scrape if request.path == "/v2/scrape" else Response("", 403)


def scraped(status):
    metadata = {"title": "Barrage", "statusCode": status, "url": URL}
    return {"success": True, "data": {"markdown": f"# Power\n\n**{TEXT}**", "metadata": metadata}}


def test_firecrawl_reads_what_we_cannot_but_only_with_a_key(read, monkeypatch):
    with pytest.raises(UnreadableError, match=r"^HTTP 403$"):
        read(behind_a_wall(scraped(200)))
    monkeypatch.setenv("FIRECRAWL_API_KEY", KEY)
    document = read(behind_a_wall(scraped(200)))
    assert (document.text, document.title) == (f"Power\n{TEXT}", "Barrage")
    assert read.notices.codes == ["reader_fallback"]


@pytest.mark.parametrize(
    ("scrape", "reason"),
    [
        (scraped(404), "firecrawl: HTTP 404"),
        (Response({"error": KEY}, 401), "key was rejected"),
        (Response({"error": KEY}, 402), "credits"),
        (Response({"error": KEY}, 429), "rate"),
        (Response({"error": KEY}, 500), "HTTP 500"),
        ("<html>", "no usable answer"),
    ],
)
def test_a_failure_of_firecrawl_costs_only_the_page(read, monkeypatch, scrape, reason):
    monkeypatch.setenv("FIRECRAWL_API_KEY", KEY)
    with pytest.raises(UnreadableError, match=reason) as caught:
        read(behind_a_wall(scrape))
    assert KEY not in str(caught.value) + read.notices.text
