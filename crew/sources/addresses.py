"""Which addresses a link may lead to, and which proxy a request takes."""

import socket
from collections.abc import Collection
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from crew.publishers import host_of
from crew.sources.errors import ForbiddenAddressError, UnreadableError

_INTERNAL_SUFFIXES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")


def is_web_url(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and url.isprintable() and bool(host_of(url))


def proxy_for(url: str) -> str | None:
    """The proxy that HTTP_PROXY, HTTPS_PROXY and NO_PROXY give. No proxy can reach our own loopback."""
    host, parts = host_of(url), urlsplit(url)
    address = _literal(host)
    if host == "localhost" or (address and address.is_loopback):
        return None
    proxies = getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def check_address(url: str, allow_hosts: Collection[str], *, resolve: bool) -> None:
    """Refuse all but public web addresses. Pass `resolve` when this machine makes the connection itself."""
    if not is_web_url(url):
        raise ForbiddenAddressError("not an http or https address")
    host = host_of(url)
    if host not in {host_of(allowed) or allowed for allowed in allow_hosts} and _is_private(host, resolve):
        raise ForbiddenAddressError(f"{host} is a private address; allow_hosts in sources.yaml can permit it")


def _is_private(host: str, resolve: bool) -> bool:
    if address := _literal(host):
        return not _is_public(address)
    if "." not in host or host.endswith(_INTERNAL_SUFFIXES):
        return True
    return resolve and not all(_is_public(address) for address in _look_up(host))


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address.sixtofour or address
    return address.is_global and not address.is_multicast


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        # inet_aton also knows the spellings 127.1, 0x7f.0.0.1 and 2130706433.
        return ip_address(host if ":" in host else socket.inet_aton(host))
    except (OSError, ValueError):
        return None


def _look_up(host: str) -> list[IPv4Address | IPv6Address]:
    try:
        return [ip_address(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    except (OSError, UnicodeError) as error:
        raise UnreadableError(f"the name {host} was not found") from error
