import gzip
import itertools
import socket
import time
from datetime import date

import pytest

from crew.dossier import Hit
from crew.sources.errors import ForbiddenAddressError, UnreadableError
from tests.support.server import Response, serve
from tests.support.sites import without_robots
from tests.support.sources import Notices, library

TEXT = "The Wrenmouth barrage opened in 2019 and has supplied the whole town with power ever since."
PAGE = f"<html><head><title>Barrage</title></head><body><article><p>{TEXT}</p></article></body></html>"
URL = "http://www.gazette.example/barrage"


@pytest.fixture
def read(monkeypatch):
    """Reads through a loopback proxy that plays the web."""

    def run(respond, hit=None, **settings):
        with serve(without_robots(respond)) as proxy:
            run.requests = proxy.requests
            monkeypatch.setenv("HTTP_PROXY", proxy.url)
            monkeypatch.setenv("NO_PROXY", "127.0.0.1")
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
    assert not [request for request in read.requests if "bad.example" in request.target]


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
        (Response(b"%PDF-1.7 ..."), "damaged PDF"),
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


def test_no_proxy_is_honoured(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("127.0.0.1", 0))])
    with serve(lambda _: PAGE) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        monkeypatch.setenv("NO_PROXY", "gazette.example")
        with pytest.raises(ForbiddenAddressError):
            library().read(Hit(url=URL), Notices())
        assert proxy.requests == []


def test_a_wall_that_came_with_the_hit_is_not_taken_for_the_page(read):
    wall = "Subscribe to continue reading. Already a subscriber? Sign in to read the rest of this article."
    document = read(lambda _: PAGE, Hit(url=URL, text=wall, authors=["Ines Varga"]))
    assert (document.text, document.authors) == (TEXT, ["Ines Varga"])


def test_what_a_format_left_out_is_a_notice(read):
    read(lambda _: Response(f"---\ndate: soon\n---\n{TEXT}", headers={"Content-Type": "text/markdown"}))
    assert read.notices.codes == ["page_incomplete"]


@pytest.mark.parametrize("target", ["file:///no/such/file", "ftp://files.example/a"])
def test_a_redirect_cannot_leave_http(read, target):
    with pytest.raises(ForbiddenAddressError, match="not an http"):
        read(lambda _: redirect(target))


def test_a_chain_of_slow_redirects_shares_one_time_limit(read):
    with pytest.raises(UnreadableError, match="longer than"):
        read(lambda _: time.sleep(0.1) or redirect(URL), page_limits={"seconds": 0.3, "redirects": 9})
