"""The address guard, with a stub resolver. Nothing here connects to anything but its own loopback servers."""

import socket
from ipaddress import ip_address

import pytest

from crew.dossier import Hit
from crew.sources import addresses
from crew.sources.addresses import check_address
from crew.sources.errors import ForbiddenAddressError
from tests.support.server import serve
from tests.support.sites import TEXT, URL, html, without_robots
from tests.support.sources import Notices, library


def resolve_with(monkeypatch, answer):
    """Gives the list of names that were looked up."""
    asked = []

    def stub(host, port, *_, **__):
        if not host[0].isdigit():
            asked.append(host)
        found = [host] if host[0].isdigit() else answer(len(asked))
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port)) for address in found]

    monkeypatch.setattr(socket, "getaddrinfo", stub)
    return asked


@pytest.mark.parametrize(
    "host",
    [
        *["localhost", "LOCALHOST.", "a.localhost", "127.1", "2130706433", "0x7f.0.0.1", "0177.0.0.1", "0"],
        *["①②⑦.0.0.1", "127。0。0。1", "%31%32%37.0.0.1", "a.example@127.0.0.1", "127.0.0.1\\@a.example"],
        *["[::1]", "[::]", "[::ffff:127.0.0.1]", "[::127.0.0.1]", "[64:ff9b::7f00:1]", "[2002:7f00:1::]"],
    ],
)
def test_every_spelling_of_loopback_is_refused_without_a_lookup(host):
    with pytest.raises(ForbiddenAddressError):
        check_address(f"http://{host}/", [], resolve=False)


@pytest.mark.parametrize(
    "address", ["10.0.0.1", "192.168.1.1", "100.64.0.1", "169.254.7.7", "fe80::1", "fd00::1", "fec0::1"]
)
def test_a_name_that_resolves_to_a_private_address_is_refused(monkeypatch, address):
    resolve_with(monkeypatch, lambda _: [address])
    with pytest.raises(ForbiddenAddressError):
        check_address(URL, [], resolve=True)


@pytest.fixture
def site(monkeypatch):
    """A server on 127.0.0.1, which plays a public address; the rest of loopback stays private."""
    monkeypatch.setattr(addresses, "_is_public", lambda address: address == ip_address("127.0.0.1"))
    with serve(without_robots(lambda _: html())) as server:
        server.page = server.url.replace("127.0.0.1", "gazette.example")
        yield server


def test_the_connection_goes_to_the_address_that_was_checked(monkeypatch, site):
    asked = resolve_with(monkeypatch, lambda count: ["127.0.0.1" if count == 1 else "127.0.0.2"])
    assert library(manners={"robots": False}).read(Hit(url=site.page), Notices()).text == TEXT
    assert asked == ["gazette.example"]
    assert site.requests[0].headers["host"] == site.page.removeprefix("http://")


@pytest.mark.parametrize("later", [["127.0.0.2"], ["127.0.0.1", "127.0.0.2"]])
def test_a_name_that_turns_private_after_robots_txt_is_refused(monkeypatch, site, later):
    resolve_with(monkeypatch, lambda count: ["127.0.0.1"] if count == 1 else later)
    with pytest.raises(ForbiddenAddressError):
        library().read(Hit(url=site.page), Notices())
    assert [request.path for request in site.requests] == ["/robots.txt"]


def test_behind_a_proxy_no_name_is_looked_up(monkeypatch, web):
    asked = resolve_with(monkeypatch, lambda _: [])
    assert (web.read().text, asked) == (TEXT, [])


@pytest.mark.parametrize("answer", [["198.18.0.7"], ["fc00::7", "198.18.0.7"]])
def test_a_name_may_resolve_to_a_proxys_fake_ip(monkeypatch, answer):
    resolve_with(monkeypatch, lambda _: answer)
    assert check_address(URL, [], resolve=True) == ["198.18.0.7"]


@pytest.mark.parametrize("host", ["198.18.0.7", "[::ffff:198.18.0.7]", "3323068423", "router.lan", "wiki"])
def test_a_fake_ip_in_a_link_or_for_an_internal_name_is_refused(monkeypatch, host):
    resolve_with(monkeypatch, lambda _: ["198.18.0.7"])
    with pytest.raises(ForbiddenAddressError):
        check_address(f"http://{host}/", [], resolve=True)


def test_allow_hosts_takes_ranges(monkeypatch):
    ranges = ["wiki.corp.example", "10.20.0.0/16", "fd00::/8"]
    resolve_with(monkeypatch, lambda count: ["10.20.3.4", "fd00::1"] if count == 1 else ["10.21.0.1"])
    assert check_address(URL, ranges, resolve=True) == ["10.20.3.4", "fd00::1"]
    assert check_address("http://10.20.3.4/", ranges, resolve=True) == ["10.20.3.4"]
    for url in (URL, "http://10.21.0.1/"):
        with pytest.raises(ForbiddenAddressError):
            check_address(url, ranges, resolve=True)
